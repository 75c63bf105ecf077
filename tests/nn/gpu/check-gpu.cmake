# The program that tests and times a CUDA module, for the main build and for the one here.
set(nn ${CMAKE_CURRENT_LIST_DIR}/../../../engine/nn)
add_executable(check-gpu
  ${CMAKE_CURRENT_LIST_DIR}/main.c ${CMAKE_CURRENT_LIST_DIR}/../operations.c
  ${CMAKE_CURRENT_LIST_DIR}/../plain.c ${nn}/check.c ${nn}/llama.c ${nn}/seeded.c ${nn}/tensor.c)
target_link_libraries(check-gpu PRIVATE m ${CMAKE_DL_LIBS})
