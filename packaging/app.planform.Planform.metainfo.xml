<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.planform.Planform</id>
  <name>Planform</name>
  <summary>Describe a part, edit its plan, and export exact STEP</summary>
  <developer_name>The Planform authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Type the part you need. A small model on your own computer plans it and builds it step by
      step. Edit the plan's dimensions, watch the solid follow, and export STEP, meshes or a shop
      drawing.
    </p>
    <p>The first prompt downloads the model. Nothing that you type leaves the machine.</p>
  </description>
  <launchable type="desktop-id">app.planform.Planform.desktop</launchable>
  <provides>
    <binary>planform</binary>
    <mediatype>application/x-planform</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
