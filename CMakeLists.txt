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

set(PF_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
if(PF_SANITIZE)
  add_compile_options(-fsanitize=${PF_SANITIZE} -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${PF_SANITIZE})
endif()
option(PF_FUZZ "Link the targets in tests/fuzz with libFuzzer, which needs Clang" OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0>=2.74)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

# Always compiled, so that it is always checked.
add_library(tsan-glib STATIC tests/tsan-glib.c)
target_link_libraries(tsan-glib PRIVATE PkgConfig::GIO)
set_target_properties(tsan-glib PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(PF_SANITIZE STREQUAL thread)
  foreach(name mutex_lock mutex_unlock cond_wait once_impl once_init_enter once_init_leave
               thread_pool_new thread_pool_push thread_pool_free)
    add_link_options(LINKER:--wrap=g_${name})
  endforeach()
  link_libraries(tsan-glib)
  # A clone would be chosen by instrumented code, before the sanitizer has started.
  add_compile_options("-Dtarget_clones(...)=")
endif()

option(PF_CUDA "Build the CUDA module if nvcc is found" ON)
if(PF_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    enable_language(CUDA)
  endif()
endif()

# A program looks for all that it needs beside itself, and the test programs have their own folder.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
foreach(name resources plugin)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${CMAKE_BINARY_DIR}/${name} SYMBOLIC)
endforeach()
foreach(name resources planform-kernel)
  file(CREATE_LINK ../${name} ${CMAKE_BINARY_DIR}/tests/${name} SYMBOLIC)
endforeach()

enable_testing()

# pf_add_test(NAME SOURCES a.c... LIBRARIES target...) builds and registers a GLib test program.
function(pf_add_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LAUNCHER;ARGUMENTS" ${ARGN})
  add_executable(test-${name} ${TEST_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${TEST_LIBRARIES})
  target_compile_definitions(test-${name} PRIVATE PF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${TEST_LAUNCHER} $<TARGET_FILE:test-${name}> ${TEST_ARGUMENTS})
  if(PF_SANITIZE)
    set_property(TEST ${name} PROPERTY ENVIRONMENT G_SLICE=always-malloc
                 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1)
  endif()
endfunction()

foreach(folder engine render ui app tests/nn tests/engine tests/fuzz tests/render tests/train tests/ui)
  add_subdirectory(${folder})
endforeach()
if(TARGET planform-cuda)
  add_dependencies(planform planform-cuda)
endif()
add_subdirectory(packaging)
