<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-planform">
    <comment>Planform plan</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.planform.Planform"/>
    <glob pattern="*.plan"/>
    <magic>
      <match type="string" offset="0" value="planform 1"/>
    </magic>
  </mime-type>
</mime-info>
