/* What the formats' encoders are given, and what they share. */
#pragma once

#include "engine/io/export.h"

#include <cJSON.h>

struct PfExport {
    const PfPart *part;
    const char *name; /* of the file, without its extension: UTF-8 with no control characters */
    PfExportOptions options;
    GPtrArray *doubts; /* char *, or NULL */
};

typedef GBytes *PfEncodeFunc(const PfExport *export, GError **error);
PfEncodeFunc pf_encode_step, pf_encode_stl, pf_encode_3mf, pf_encode_glb, pf_encode_gltf,
    pf_encode_dxf, pf_encode_pdf, pf_encode_svg, pf_encode_png, pf_encode_json;

/* The options' deflection and radians, or their defaults for this part. */
gboolean pf_export_fineness(const PfExport *export, double *deflection, double *radians,
                            GError **error);

/* Returns the file that the part's worker answers @call with. */
GBytes *pf_export_ask(const PfExport *export, PfCall call, GError **error);

/* Adds a reason to check the file, unless another file has given it. */
void pf_export_doubt(const PfExport *export, const char *doubt);

/* What a .json file holds. */
cJSON *pf_part_to_json(const PfPart *part);

/* Frees @json, and returns its text. */
GBytes *pf_json_free_to_bytes(cJSON *json);
