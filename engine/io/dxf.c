/* A face's outline as DXF R12, which every cutter reads: lines, arcs and circles on one layer. */
#include "engine/io/encode.h"
#include "engine/plan/number.h"

#define DECIMALS 10
#define MM_PER_INCH 25.4

typedef struct {
    GString *text;
    double scale; /* from mm to the file's unit */
} Drawing;

static void add_number(Drawing *drawing, int code, double value)
{
    g_autofree char *digits = pf_decimal_format(value, DECIMALS);
    g_string_append_printf(drawing->text, "%3d\n%s\n", code, digits);
}

static void add_point(Drawing *drawing, int code, PfVec point)
{
    add_number(drawing, code, point.x * drawing->scale);
    add_number(drawing, code + 10, point.y * drawing->scale);
    add_number(drawing, code + 20, 0);
}

static void begin_entity(Drawing *drawing, const char *kind)
{
    g_string_append_printf(drawing->text, "  0\n%s\n  8\n0\n", kind);
}

static void add_angle(Drawing *drawing, int code, PfVec centre, PfVec point)
{
    double degrees = atan2(point.y - centre.y, point.x - centre.x) * 180 / G_PI;
    add_number(drawing, code, degrees < -pow(10, -DECIMALS) ? degrees + 360 : fmax(degrees, 0));
}

static void add_arc(Drawing *drawing, const PfCurve *arc)
{
    /* The middle is @height above the chord's, and the centre is on the line through both. */
    PfVec foot = pf_vec_middle(arc->a, arc->c), rise = pf_vec_sub(arc->b, foot);
    PfVec half = pf_vec_sub(arc->c, foot);
    double height = pf_vec_length(rise);
    double radius = (pf_vec_dot(half, half) / height + height) / 2;
    PfVec centre = pf_vec_along(arc->b, rise, -radius / height);
    gboolean whole = pf_vec_same(arc->a, arc->c);
    begin_entity(drawing, whole ? "CIRCLE" : "ARC");
    add_point(drawing, 10, centre);
    add_number(drawing, 40, radius * drawing->scale);
    if (!whole) {
        gboolean anticlockwise = pf_vec_cross(rise, half).z > 0;
        add_angle(drawing, 50, centre, anticlockwise ? arc->a : arc->c);
        add_angle(drawing, 51, centre, anticlockwise ? arc->c : arc->a);
    }
}

static void add_curve(Drawing *drawing, const PfCurve *curve)
{
    if (curve->kind == PF_CURVE_ARC && !pf_vec_same(curve->b, pf_vec_middle(curve->a, curve->c))) {
        add_arc(drawing, curve);
        return;
    }
    begin_entity(drawing, "LINE");
    add_point(drawing, 10, curve->a);
    add_point(drawing, 11, curve->c);
}

static GBytes *draw(GBytes *outline, gboolean inches)
{
    Drawing drawing = {g_string_new(NULL), inches ? 1 / MM_PER_INCH : 1};
    g_string_printf(drawing.text,
                    "  0\nSECTION\n  2\nHEADER\n  9\n$ACADVER\n  1\nAC1009\n"
                    "  9\n$INSUNITS\n 70\n%d\n  9\n$MEASUREMENT\n 70\n%d\n  0\nENDSEC\n"
                    "  0\nSECTION\n  2\nENTITIES\n",
                    inches ? 1 : 4, !inches);
    gsize size;
    const PfCurve *curves = g_bytes_get_data(outline, &size);
    for (gsize i = 0; i < size / sizeof *curves; i++)
        add_curve(&drawing, &curves[i]);
    return g_string_free_to_bytes(g_string_append(drawing.text, "  0\nENDSEC\n  0\nEOF\n"));
}

GBytes *pf_encode_dxf(const PfExport *export, GError **error)
{
    const PfExportOptions *options = &export->options;
    double deflection, radians;
    if (!pf_export_fineness(export, &deflection, &radians, error))
        return NULL;
    g_auto(PfMessage) answer = {0};
    PfCall call = {"outline", "outlining a face",
                   g_variant_new("(sdd)", options->face ? options->face : "", deflection, radians),
                   .cancellable = options->cancellable};
    if (!pf_part_call(export->part, call, &answer, error))
        return NULL;
    if (!options->face && !g_variant_get_boolean(answer.value))
        pf_export_doubt(export, "The DXF is of the largest flat face, and cutting that from a "
                                "sheet does not make the whole part.");
    return draw(answer.blocks[0], options->inches);
}
