pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
find_library(CSV csv REQUIRED)

add_subdirectory(kernel)
add_subdirectory(nn)
add_subdirectory(worker)

add_library(planform-engine STATIC
  build/build.c
  build/dress.c
  build/extrude.c
  build/loft.c
  build/operations.c
  build/part.c
  build/path.c
  build/repeat.c
  build/revolve.c
  build/run.c
  build/select-edges.c
  build/select-faces.c
  build/sheet.c
  build/sketch.c
  build/stage.c
  build/tilt.c
  build/turned.c
  dataset/assembly.c
  dataset/dataset.c
  dataset/expand.c
  dataset/recipe.c
  dataset/rename.c
  dataset/scope.c
  dataset/style.c
  generate/attempt.c
  generate/audit.c
  generate/drafter.c
  generate/generate.c
  generate/grammar.c
  generate/mentions.c
  generate/search.c
  generate/shorten.c
  generate/writer.c
  import/boundary.c
  import/deepcad.c
  import/draw.c
  import/figure.c
  import/heal.c
  import/import.c
  import/loops.c
  import/parameters.c
  import/plane.c
  import/profile.c
  import/segment.c
  import/write.c
  io/3mf.c
  io/dxf.c
  io/export.c
  io/file.c
  io/gltf.c
  io/json.c
  io/records.c
  io/step.c
  io/stl.c
  io/table.c
  io/watertight.c
  metrics/cloud.c
  plan/command.c
  plan/formula.c
  plan/number.c
  plan/parser.c
  plan/plan.c
  plan/reference.c
  plan/signature.c
  plan/standards.c
  plan/syntax.c
  sketch/modify.c
  sketch/outline.c
  sketch/place.c
  sketch/round-shapes.c
  sketch/straight-shapes.c
  worker/message.c
  worker/process.c
  worker/worker.c
)
target_compile_definitions(planform-engine PUBLIC PF_RESOURCE_DIR="${PROJECT_SOURCE_DIR}/resources")
target_link_libraries(planform-engine PUBLIC planform-kernel planform-nn PkgConfig::CJSON
                                      PRIVATE PkgConfig::ZIP ${CSV})
