cmake_minimum_required(VERSION 3.25)
project(planform VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0>=2.74)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

enable_testing()

# pf_add_test(NAME SOURCES a.c... LIBRARIES target...) builds and registers a GLib test program.
function(pf_add_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LAUNCHER" ${ARGN})
  add_executable(test-${name} ${TEST_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${TEST_LIBRARIES})
  target_compile_definitions(test-${name} PRIVATE PF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${TEST_LAUNCHER} $<TARGET_FILE:test-${name}>)
endfunction()

foreach(folder engine render ui app tests/nn tests/engine tests/render tests/ui)
  add_subdirectory(${folder})
endforeach()
