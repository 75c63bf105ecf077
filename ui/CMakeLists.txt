pkg_check_modules(ADWAITA REQUIRED IMPORTED_TARGET gtk4>=4.8 libadwaita-1>=1.2 gtksourceview-5>=5.6)

add_library(planform-ui STATIC
  document/amounts.c
  document/changes.c
  document/document-changes.c
  document/document-files.c
  document/document-pictures.c
  document/document-prompts.c
  document/document-watch.c
  document/document.c
  document/export.c
  document/faults.c
  document/features.c
  document/gauge.c
  document/generation.c
  document/history.c
  document/inquiry.c
  document/job.c
  document/picture-fit.c
  document/preview.c
  document/rebuild.c
  document/reconstruction.c
  document/recovery.c
  document/selection.c
  document/suggest.c
  activity-bar.c
  application.c
  axes.c
  chooser.c
  completion.c
  dialogs.c
  dimension-figure.c
  dimension-layer.c
  export-choices.c
  file-flow.c
  fit-button.c
  highlights.c
  navigation.c
  notices.c
  parameter-row.c
  picking.c
  picture-dialog.c
  plan-panel.c
  prompt-box.c
  readings.c
  readout.c
  recent.c
  rename-dialog.c
  scene.c
  scrubber.c
  selection-bar.c
  settings.c
  source-view.c
  step-card.c
  step-list.c
  text.c
  thumbnail.c
  view-cube.c
  viewport.c
  window-actions.c
  window.c)
pf_embed_resources(planform-ui icons)
pf_embed_resources(planform-ui ui)
target_link_libraries(planform-ui PUBLIC
  planform-engine planform-picture planform-render PkgConfig::ADWAITA)
add_dependencies(planform-ui planform-worker)

# Newer toolkits then warn of nothing that they deprecate, and of anything that Debian 12 lacks.
target_compile_definitions(planform-ui PUBLIC
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
  ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2)
target_compile_definitions(planform-ui PRIVATE PF_VERSION="${PROJECT_VERSION}")
