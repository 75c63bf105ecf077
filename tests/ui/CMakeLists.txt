# Found when the tests run, so that the program builds without the test tools.
set(xvfb xvfb-run --auto-servernum "--server-args=-screen 0 2800x1600x24 -nolisten tcp")
pkg_check_modules(GTK_X11 REQUIRED IMPORTED_TARGET gtk4-x11)

add_library(window-driver STATIC driver.c widgets.c)
target_link_libraries(window-driver PUBLIC planform-ui PkgConfig::GTK_X11)

pf_add_test(amounts SOURCES amounts.c LIBRARIES planform-ui)
pf_add_test(document SOURCES document.c LIBRARIES planform-ui)
pf_add_test(window SOURCES window.c LIBRARIES window-driver LAUNCHER ${xvfb})
pf_add_test(window-picking SOURCES picking.c LIBRARIES window-driver LAUNCHER ${xvfb})
pf_add_test(window-plan SOURCES plan.c LIBRARIES window-driver LAUNCHER ${xvfb})
pf_add_test(window-files SOURCES files.c LIBRARIES window-driver LAUNCHER ${xvfb})
pf_add_test(window-pictures SOURCES pictures.c LIBRARIES window-driver LAUNCHER ${xvfb})
pf_add_test(main-job SOURCES main-job.c LIBRARIES window-driver LAUNCHER ${xvfb})

add_test(NAME window-hidpi COMMAND ${xvfb} $<TARGET_FILE:test-window> -p /window/viewport)
add_test(NAME window-picking-hidpi COMMAND ${xvfb} $<TARGET_FILE:test-window-picking> -p /picking/measures)
add_test(NAME window-gles COMMAND ${xvfb} $<TARGET_FILE:test-window> -p /window/viewport)
add_test(NAME window-no-gl COMMAND ${xvfb} $<TARGET_FILE:test-window> -p /window/edit-and-export)
set_tests_properties(window-hidpi window-picking-hidpi PROPERTIES ENVIRONMENT GDK_SCALE=2)
set_tests_properties(window-gles PROPERTIES ENVIRONMENT GDK_DEBUG=gl-gles)
set_tests_properties(window-no-gl PROPERTIES ENVIRONMENT "GDK_DEBUG=gl-disable;GDK_DISABLE=gl")

add_executable(bench-window bench.c)
target_link_libraries(bench-window PRIVATE window-driver)
set_target_properties(bench-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)

# xvfb-run can hand two tests the same display when they start together.
set_tests_properties(window window-hidpi window-gles window-no-gl main-job
                     window-picking window-picking-hidpi window-plan window-files window-pictures
                     PROPERTIES RESOURCE_LOCK xvfb)
# The first run downloads the model.
set_tests_properties(main-job window-pictures PROPERTIES TIMEOUT 1800)
