<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/shaders">
    <file>cap.frag</file>
    <file>edges.frag</file>
    <file>edges.vert</file>
    <file>faces.frag</file>
    <file>faces.vert</file>
    <file>grid.frag</file>
    <file>square.vert</file>
  </gresource>
</gresources>
