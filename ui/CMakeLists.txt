pkg_check_modules(ADWAITA REQUIRED IMPORTED_TARGET gtk4>=4.8 libadwaita-1>=1.2)

add_library(planform-ui STATIC
  document/document.c
  document/document-changes.c
  document/document-files.c
  document/export.c
  document/faults.c
  document/generation.c
  document/history.c
  document/job.c
  document/preview.c
  document/rebuild.c
  activity-bar.c
  application.c
  axes.c
  chooser.c
  dialogs.c
  export-choices.c
  file-flow.c
  navigation.c
  notices.c
  parameter-row.c
  plan-panel.c
  prompt-box.c
  scene.c
  step-card.c
  text.c
  viewport.c
  window.c)
pf_embed_resources(planform-ui icons)
pf_embed_resources(planform-ui ui)
target_link_libraries(planform-ui PUBLIC planform-engine planform-render PkgConfig::ADWAITA)
add_dependencies(planform-ui planform-worker)

# Newer toolkits then warn of nothing that they deprecate, and of anything that Debian 12 lacks.
target_compile_definitions(planform-ui PUBLIC
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
  ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2)
