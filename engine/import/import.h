/* Opening a file as a plan, whether it is one or is a DeepCAD design. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* Whether @path ends in .json, in any case. A plan must never be saved over such a file. */
gboolean pf_import_is_design(const char *path);

/* Whether @path is a design, and @output is the same file. */
gboolean pf_import_would_replace(const char *path, const char *output);

/* Reads a design's file as JSON of any kind. */
struct cJSON *pf_import_json(const char *path, GError **error);

/* A design is built on the way, to leave out the steps that change nothing. */
PfPlan *pf_import_plan(const char *path, GError **error);

/* The same, and then builds the plan. */
PfPart *pf_import_part(const char *path, const PfPartOptions *options, GError **error);

G_END_DECLS
