<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/shaders">
    <file>edges.frag</file>
    <file>edges.vert</file>
    <file>faces.frag</file>
    <file>faces.vert</file>
  </gresource>
</gresources>
