add_library(nn-support STATIC support.c tiny.c)
target_link_libraries(nn-support PUBLIC planform-nn PkgConfig::CJSON m)
target_compile_definitions(nn-support PRIVATE PF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(bench-nn bench.c)
target_link_libraries(bench-nn PRIVATE nn-support)

foreach(name backend chat fallback files hub layouts names network tokenizer)
  pf_add_test(nn-${name} SOURCES test_${name}.c LIBRARIES nn-support)
endforeach()
target_sources(test-nn-backend PRIVATE operations.c plain.c)
pkg_check_modules(SOUP REQUIRED IMPORTED_TARGET libsoup-3.0)
target_link_libraries(test-nn-hub PRIVATE PkgConfig::SOUP)
target_link_libraries(test-nn-names PRIVATE PkgConfig::SOUP)

add_subdirectory(emulator)
foreach(test test-nn-fallback test-nn-layouts)
  target_link_libraries(${test} PRIVATE emulated-cuda)
  target_compile_definitions(${test} PRIVATE PF_EMULATED_CUDA="$<TARGET_FILE:emulated-cuda>")
endforeach()
if(TARGET planform-cuda)
  add_dependencies(test-nn-fallback planform-cuda)
  target_compile_definitions(test-nn-fallback PRIVATE PF_REAL_CUDA="$<TARGET_FILE:planform-cuda>")
  # A program looks for the module beside itself.
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  file(CREATE_LINK ../planform-cuda.so ${CMAKE_BINARY_DIR}/tests/planform-cuda.so SYMBOLIC)
endif()

include(gpu/check-gpu.cmake)
add_test(NAME nn-emulated-gpu COMMAND check-gpu $<TARGET_FILE:emulated-cuda> --tiny)
set_target_properties(bench-nn check-gpu PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
