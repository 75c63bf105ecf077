add_executable(probe-heads probe-heads.c)
target_link_libraries(probe-heads PRIVATE planform-engine)
set_target_properties(probe-heads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_dependencies(probe-heads planform-worker)

add_executable(probe-reader probe-reader.c)
target_link_libraries(probe-reader PRIVATE planform-picture emulated-cuda)
target_compile_definitions(probe-reader PRIVATE PF_EMULATED_CUDA="$<TARGET_FILE:emulated-cuda>")
set_target_properties(probe-reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)

add_executable(bench-readings bench-readings.c)
target_link_libraries(bench-readings PRIVATE planform-picture)
set_target_properties(bench-readings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
