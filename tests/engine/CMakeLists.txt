add_library(engine-test-support STATIC cases.c compare.c support.c)
target_link_libraries(engine-test-support PUBLIC planform-engine)
add_dependencies(engine-test-support planform-worker)

foreach(name
    checks
    export
    features
    hard-cases
    inspect
    locales
    operations
    part
    plan
    planes
    rearrange
    shapes
    shortcuts
    standards
    worker)
  pf_add_test(engine-${name} SOURCES ${name}.c LIBRARIES engine-test-support)
endforeach()
pf_add_test(metrics SOURCES metrics.c LIBRARIES planform-engine)
pf_add_test(engine-references SOURCES judge.c references.c LIBRARIES engine-test-support)
pf_add_test(engine-prisms SOURCES prisms.c LIBRARIES engine-test-support planform-picture)

# One test crashes the worker on purpose, and in the other GLib loses the folders that it isolates.
set_property(TEST engine-worker APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=handle_segv=0)
set_property(TEST engine-locales APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
