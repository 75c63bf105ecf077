# Each target is a test that replays its seeds. With PF_FUZZ, the same program is a fuzzer too.
set(app ${PROJECT_SOURCE_DIR}/app)
add_library(fuzz-support STATIC fuzz.c ${app}/batch.c ${app}/cli.c ${app}/report.c ${app}/rpc.c ${app}/serve.c)
target_link_libraries(fuzz-support PUBLIC planform-picture)
target_compile_definitions(fuzz-support PRIVATE PF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(fuzz-support PUBLIC LINKER:--as-needed)
add_dependencies(fuzz-support planform-worker)

if(PF_FUZZ)
  set(replay -runs=0)
  target_compile_options(fuzz-support PUBLIC -fsanitize=fuzzer-no-link)
  target_link_options(fuzz-support PUBLIC -fsanitize=fuzzer)
  # Only the readers guide the search, so that the other tests of the same build are no slower.
  foreach(target planform-engine planform-nn planform-picture)
    get_target_property(sources ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX
         "^(plan/|import/|sketch/|io/(parse-json|records|table)|safetensors|json|rows|prisms|convert)")
    list(TRANSFORM sources PREPEND ${folder}/)
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES
                                COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  endforeach()
else()
  target_sources(fuzz-support PRIVATE replay.c)
endif()

foreach(name batch design formula plan rows safetensors serve table vectors)
  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  if(name STREQUAL plan)
    set(seeds ${PROJECT_SOURCE_DIR}/resources/examples)
  endif()
  pf_add_test(fuzz-${name} SOURCES ${name}.c LIBRARIES fuzz-support ARGUMENTS ${replay} ${seeds})
endforeach()
