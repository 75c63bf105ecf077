<?xml version="1.0" encoding="UTF-8"?>
<package format="1" xmlns="https://wiki.freecad.org/Package_Metadata">
  <name>Planform</name>
  <description>Describe a part, and get a parametric solid. It needs the planform program.</description>
  <version>0.1.0</version>
  <date>2027-01-04</date>
  <maintainer email="">The Planform authors</maintainer>
  <license file="LICENSE">MIT</license>
  <icon>freecad/planform/planform.svg</icon>
  <freecadmin>0.20.0</freecadmin>
  <content>
    <workbench>
      <classname>PlanformWorkbench</classname>
      <subdirectory>./</subdirectory>
    </workbench>
  </content>
</package>
