add_executable(planform batch.c build.c cli.c dataset.c eval.c generate.c main.c report.c)
target_compile_definitions(planform PRIVATE PF_VERSION="${PROJECT_VERSION}")
target_link_libraries(planform PRIVATE planform-engine planform-ui)

# This table of operations is found before the engine's, whose functions would link OpenCASCADE.
target_sources(planform PRIVATE ${PROJECT_SOURCE_DIR}/engine/build/operations.c)
target_compile_definitions(planform PRIVATE PF_WITHOUT_GEOMETRY)
target_link_options(planform PRIVATE LINKER:--as-needed)
