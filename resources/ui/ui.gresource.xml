<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/planform/Planform">
    <file>activity-bar.ui</file>
    <file>notices.ui</file>
    <file>parameter-row.ui</file>
    <file>plan-panel.ui</file>
    <file>prompt-box.ui</file>
    <file>step-card.ui</file>
    <file>viewport.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
