add_executable(planform batch.c build.c cli.c dataset.c eval.c generate.c main.c report.c)
target_compile_definitions(planform PRIVATE PF_VERSION="${PROJECT_VERSION}")
target_link_libraries(planform PRIVATE planform-engine planform-ui)
