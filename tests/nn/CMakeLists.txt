add_library(nn-support STATIC support.c)
target_link_libraries(nn-support PUBLIC planform-nn PkgConfig::CJSON m)
target_compile_definitions(nn-support PRIVATE PF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(bench-nn bench.c)
target_link_libraries(bench-nn PRIVATE nn-support)
set_target_properties(bench-nn PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)

foreach(name backend files hub network tokenizer)
  pf_add_test(nn-${name} SOURCES test_${name}.c LIBRARIES nn-support)
endforeach()
pkg_check_modules(SOUP REQUIRED IMPORTED_TARGET libsoup-3.0)
target_link_libraries(test-nn-hub PRIVATE PkgConfig::SOUP)
