pf_add_test(camera SOURCES camera.c LIBRARIES planform-render)
pf_add_test(renderer SOURCES renderer.c LIBRARIES planform-render engine-test-support)
