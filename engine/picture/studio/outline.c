/* Draws a part's edges, without those that it hides. */
#include "engine/picture/studio/canvas.h"

/* How far a line may be from a face and still lie on it, in samples. */
#define ON_FACE 0.4F
#define ON_FACETED_FACE 1.2F
#define ARC_STEP 0.15 /* radians */

typedef struct {
    const PfCanvas *canvas;
    float width; /* in samples */
    guint8 *ink; /* for each sample */
    float tolerance;
    gboolean on_faces; /* only, and not in the air */
} Inking;

/* The face's plane is taken at the line itself, so that a steep face does not hide its own edge. */
static gboolean shows(const Inking *inking, int sample, PfFloats at)
{
    const PfDepths *samples = inking->canvas->samples;
    float above = at[2] - pf_facet_at(&samples->facets[samples->nearest[sample]], at[0], at[1])[3];
    if (inking->on_faces)
        return fabsf(above) < inking->tolerance;
    return above > -inking->tolerance || at[2] > samples->heights[sample];
}

/* As OpenGL does, this measures the width along a row or a column. */
static void draw_line(const Inking *inking, PfVec from, PfVec to)
{
    const PfDepths *samples = inking->canvas->samples;
    PfFloats a = pf_canvas_project(inking->canvas, from), b = pf_canvas_project(inking->canvas, to);
    int along = fabsf(b[1] - a[1]) > fabsf(b[0] - a[0]), across = !along;
    int sizes[] = {samples->width, samples->height}, strides[] = {1, samples->width};
    int first = MAX(pf_paint_floor(MIN(a[along], b[along]) + 0.5F), 0);
    int end = MIN(pf_paint_floor(MAX(a[along], b[along]) + 0.5F), sizes[along]);
    if (first >= end)
        return;
    PfFloats step = (b - a) / (b[along] - a[along]);
    for (int i = first; i < end; i++) {
        PfFloats at = a + step * (i + 0.5F - a[along]);
        float low = at[across] - inking->width / 2, high = low + inking->width;
        for (int j = MAX(pf_paint_floor(low), 0); j < high && j < sizes[across]; j++) {
            int sample = i * strides[along] + j * strides[across];
            int ink = (int)(255 * (MIN(j + 1, high) - MAX(j, low)));
            if (ink > inking->ink[sample] && shows(inking, sample, at))
                inking->ink[sample] = ink;
        }
    }
}

/* Where a curved face turns away within one triangle. The line is moved just clear of the face. */
static void draw_silhouette(const Inking *inking, const guint32 *corners)
{
    const PfCanvas *canvas = inking->canvas;
    const PfMesh *mesh = canvas->subject.mesh;
    PfVec points[3], ends[2];
    double facing[3];
    for (int i = 0; i < 3; i++) {
        PfVec point = pf_mesh_point(mesh->positions, corners[i]);
        PfVec normal = pf_mesh_point(mesh->normals, corners[i]);
        facing[i] = pf_vec_dot(normal, pf_lens_toward(&canvas->lens, &canvas->frame, point));
        points[i] = pf_vec_along(point, normal, inking->width / 4 / canvas->lens.scale);
    }
    int n_ends = 0;
    for (int i = 0, j = 2; i < 3; j = i++)
        if ((facing[i] > PF_TOLERANCE) != (facing[j] > PF_TOLERANCE) && n_ends < 2)
            ends[n_ends++] = pf_vec_along(points[i], pf_vec_sub(points[j], points[i]),
                                          (facing[i] - PF_TOLERANCE) / (facing[i] - facing[j]));
    if (n_ends == 2)
        draw_line(inking, ends[0], ends[1]);
}

static void draw_curve(const Inking *inking, const PfStrokeCurve *curve, int axis, double along)
{
    int n_steps = 1 + (int)(fabs(curve->sweep) / ARC_STEP);
    PfVec from = curve->from;
    for (int i = 1; i <= n_steps; i++) {
        PfVec to = pf_stroke_curve_point(curve, (double)i / n_steps);
        draw_line(inking, pf_prism_point(axis, from.x, from.y, along),
                  pf_prism_point(axis, to.x, to.y, along));
        from = to;
    }
}

/* The prism's own edges, where they lie on the part's faces. */
static void draw_prism(Inking *inking, const PfPen *pen, const PfPrism *prism)
{
    const PfPrisms *prisms = inking->canvas->subject.prisms;
    gboolean joints = pen->joints && !prism->cuts;
    for (int i = prism->first; i < prism->first + prism->count; i++) {
        PfStrokeCurve curve = pf_prisms_curve(prisms, i);
        inking->tolerance = curve.sweep != 0 ? ON_FACETED_FACE : ON_FACE;
        if (prisms->strokes[i].radius > 0 ? pen->seams : joints)
            draw_line(inking, pf_prism_point(prism->axis, curve.to.x, curve.to.y, prism->from),
                      pf_prism_point(prism->axis, curve.to.x, curve.to.y, prism->to));
        if (pen->halves && !prism->cuts)
            draw_curve(inking, &curve, prism->axis, (prism->from + prism->to) / 2);
        if (joints) {
            draw_curve(inking, &curve, prism->axis, prism->from);
            draw_curve(inking, &curve, prism->axis, prism->to);
        }
    }
}

void pf_canvas_outline(PfCanvas *canvas, const PfPen *pen)
{
    const PfMesh *mesh = canvas->subject.mesh;
    const PfPrisms *prisms = canvas->subject.prisms;
    int width = canvas->width;
    g_autofree guint8 *ink = g_malloc0((gsize)4 * width * canvas->height);
    Inking inking = {canvas, 2 * pen->width, ink, ON_FACE};
    for (guint i = 0; i < mesh->n_segments; i++)
        draw_line(&inking, pf_mesh_point(mesh->segments, 2 * i),
                  pf_mesh_point(mesh->segments, 2 * i + 1));
    for (guint i = 0; pen->silhouettes && i < mesh->n_triangles; i++)
        draw_silhouette(&inking, mesh->triangles + 3 * i);
    inking.on_faces = TRUE;
    for (int i = 0; prisms && i < prisms->n_prisms; i++)
        draw_prism(&inking, pen, &prisms->prisms[i]);
    for (int row = 0; row < canvas->height; row++) {
        const guint8 *top = ink + 4 * row * width, *bottom = top + 2 * width;
        PfFloats *colours = canvas->colours + row * width;
        for (int x = 0; x < width; x++) {
            int sum = top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1];
            if (sum)
                colours[x] = pf_floats_mix(colours[x], pen->colour, sum * pen->opacity / (4 * 255));
        }
    }
}
