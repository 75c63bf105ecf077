add_library(engine-test-support STATIC support.c)
target_link_libraries(engine-test-support PUBLIC planform-engine)

foreach(name
    checks
    export
    operations
    part
    plan)
  pf_add_test(engine-${name} SOURCES ${name}.c LIBRARIES engine-test-support)
endforeach()
