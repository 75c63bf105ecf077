add_executable(planform
  batch.c
  build.c
  cases.c
  cli.c
  compare.c
  dataset.c
  describe.c
  eval.c
  export-options.c
  family.c
  generate.c
  install-freecad.c
  main.c
  page.c
  reconstruct.c
  report.c
  rpc.c
  serve.c
  tables.c
  tally.c
  transcribe.c
  vectors.c)
target_compile_definitions(planform PRIVATE PF_VERSION="${PROJECT_VERSION}")
target_link_libraries(planform PRIVATE planform-picture)

add_executable(planform-window window.c)
target_link_libraries(planform-window PRIVATE planform-ui)
add_dependencies(planform planform-window planform-worker)

# This table of operations is found before the engine's, whose functions would link OpenCASCADE.
foreach(program planform planform-window)
  target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/engine/build/operations.c)
  target_compile_definitions(${program} PRIVATE PF_WITHOUT_GEOMETRY)
  target_link_options(${program} PRIVATE LINKER:--as-needed)
endforeach()
