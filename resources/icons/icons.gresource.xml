<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/planform/Planform/icons/scalable/apps">
    <file>app.planform.Planform.svg</file>
  </gresource>
</gresources>
