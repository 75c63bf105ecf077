/* Short ways for tests to write a plan and measure its part. */
#pragma once

#include "engine/build/build.h"
#include "engine/build/part.h"

/* Expands a plan in which ";" ends a line, "|" starts the next step (named a, b, c...), and a
 * command may hold numbers: 5 is a length, 5d an angle and 5n a count. */
char *expand_plan(const char *shorthand);

/* These build in the test's own process, so that it can look at the shapes. */
PfBuild *try_build(const char *shorthand, GError **error);
PfBuild *build(const char *shorthand);
PfBuild *build_example(const char *name);
PfMeasures measure(const PfBuild *build);

/* The same plan as the rest of the program builds it. Takes @build. */
PfPart *as_part(PfBuild *build);

#define assert_close(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-7 * fabs((double)(b)) + 1e-9)

#define assert_says(error, text)                                      \
    do {                                                              \
        g_assert_nonnull(error);                                      \
        if (!strstr((error)->message, text))                          \
            g_error("expected “%s” in “%s”", text, (error)->message); \
    } while (0)

/* Fails the test and goes on, so that every bad row of a table is reported. */
#define fail_case(...) (g_test_message(__VA_ARGS__), g_test_fail())
