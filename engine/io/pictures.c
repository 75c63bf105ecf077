/* Pictures and shop drawings, which the worker makes. */
#include "engine/io/encode.h"

GBytes *pf_encode_png(const PfExport *export, GError **error)
{
    return pf_export_ask(export, (PfCall){"png", "drawing a picture"}, error);
}

static GBytes *encode_drawing(const PfExport *export, gboolean svg, GError **error)
{
    GVariant *arguments = g_variant_new("(s^asbb)", export->name, pf_part_doubts(export->part), svg,
                                        export->options.inches);
    return pf_export_ask(export, (PfCall){"drawing", "making a drawing", arguments}, error);
}

GBytes *pf_encode_pdf(const PfExport *export, GError **error)
{
    return encode_drawing(export, FALSE, error);
}

GBytes *pf_encode_svg(const PfExport *export, GError **error)
{
    return encode_drawing(export, TRUE, error);
}
