<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/planform/Planform">
    <file>activity-bar.ui</file>
    <file>fit-button.ui</file>
    <file>fit-window.ui</file>
    <file>notices.ui</file>
    <file>parameter-row.ui</file>
    <file>picture-dialog.ui</file>
    <file>plan-panel.ui</file>
    <file>prompt-box.ui</file>
    <file>readout.ui</file>
    <file>scrubber.ui</file>
    <file>selection-bar.ui</file>
    <file>shortcuts.ui</file>
    <file>source-view.ui</file>
    <file>step-card.ui</file>
    <file>step-list.ui</file>
    <file>viewport.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file alias="languages/planform.lang">planform.lang</file>
  </gresource>
</gresources>
