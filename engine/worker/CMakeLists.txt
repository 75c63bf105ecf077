add_executable(planform-worker
  dimension.c late.c main.c names.c outline.c pictures.c recent.c requests.c scene.c step-file.c)
set_target_properties(planform-worker PROPERTIES OUTPUT_NAME planform-kernel ENABLE_EXPORTS ON)
target_link_libraries(planform-worker PRIVATE planform-engine ${CMAKE_DL_LIBS})
target_link_options(planform-worker PRIVATE LINKER:--as-needed)
add_dependencies(planform-worker planform-occt)
if(PF_SANITIZE)
  target_compile_definitions(planform-worker PRIVATE PF_SANITIZED)
endif()
