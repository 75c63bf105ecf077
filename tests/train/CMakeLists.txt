add_executable(probe-heads probe-heads.c)
target_link_libraries(probe-heads PRIVATE planform-engine)
set_target_properties(probe-heads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_dependencies(probe-heads planform-worker)
