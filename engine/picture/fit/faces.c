/* Traces every contour of every picture. */
#include "engine/picture/fit/faces.h"

#define MOST_CONTOURS 60
#define EDGE_ON 0.12     /* the cosine below which a face is too foreshortened to read */
#define AXIS_MARGIN 12.0 /* of a tracing's cost over the best axis's */

/* How far the silhouette goes past the contour, which is the depth if the part is one extrusion. */
static double overhang(const PfEvidence *evidence, const PfContour *contour, PfVec way)
{
    double all = -INFINITY, own = -INFINITY;
    for (guint i = 0; i < evidence->marks->len; i++) {
        const PfMark *mark = &g_array_index(evidence->marks, PfMark, i);
        all = MAX(all, mark->x * way.x + mark->y * way.y);
    }
    for (guint i = 0; i < contour->points->len; i++)
        own = MAX(own, pf_vec_dot(g_array_index(contour->points, PfVec, i), way));
    return MAX(all - own, 1);
}

static void find_echoes(PfSeenFace *face, const PfEvidence *evidence, const PfFrame *frame)
{
    PfVec axis = pf_vec_axis(face->tracing.axis);
    face->front = pf_vec_dot(axis, frame->z) > 0 ? 1 : -1;
    PfVec seen = {pf_vec_dot(axis, frame->x), -pf_vec_dot(axis, frame->y)};
    double shortening = MAX(pf_vec_length(seen), EDGE_ON);
    for (int toward = 0; toward < 2; toward++) {
        PfVec way = pf_vec_scale(seen, (toward ? face->front : -face->front) / shortening);
        double *echoes = face->echoes[toward];
        int n = pf_contour_echoes(face->contour, evidence->lines, way, echoes, PF_ECHOES);
        echoes[n] = overhang(evidence, face->contour, way);
        face->n_echoes[toward] = n + (!toward && (!n || fabs(echoes[n] - echoes[0]) > 2));
        for (int i = 0; i <= n; i++)
            echoes[i] /= shortening;
    }
}

static void trace_contour(GArray *faces, const PfEvidence *evidence, const PfLens *lens, int view,
                          const PfContour *contour)
{
    PfFrame frame = pf_lens_frame(lens);
    PfSeenFace across[3] = {0};
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        across[axis] = (PfSeenFace){view, contour};
        if (fabs(pf_vec_dot(frame.z, pf_vec_axis(axis))) > EDGE_ON)
            pf_tracing_read(&across[axis].tracing, contour, lens, axis, evidence->blur);
        if (across[axis].tracing.n_strokes)
            least = MIN(least, across[axis].tracing.cost);
    }
    for (PfSeenFace *face = across; face < across + 3; face++)
        if (face->tracing.n_strokes && face->tracing.cost < 1.25 * least + AXIS_MARGIN) {
            find_echoes(face, evidence, &frame);
            g_array_append_vals(faces, face, 1);
        }
}

void pf_seen_faces_find(PfSeenFaces *seen, PfEvidence *const *views, int n_views,
                        const PfLens *lenses)
{
    *seen = (PfSeenFaces){g_array_new(FALSE, FALSE, sizeof(PfSeenFace))};
    for (int view = 0; view < n_views; view++) {
        const PfEvidence *evidence = views[view];
        GArray *contours = seen->contours[view] = pf_contours_find(evidence, MOST_CONTOURS);
        for (guint i = 0; i < contours->len; i++)
            trace_contour(seen->faces, evidence, &lenses[view], view,
                          &g_array_index(contours, PfContour, i));
    }
}

void pf_seen_faces_clear(PfSeenFaces *seen)
{
    g_clear_pointer(&seen->faces, g_array_unref);
    for (int view = 0; view < PF_MAX_PICTURES; view++)
        g_clear_pointer(&seen->contours[view], g_array_unref);
}

static gboolean draw_loop(const PfSeenFace *face, double level, PfGuess *guess)
{
    PfStroke strokes[PF_TRACING_STROKES];
    if (guess->prisms.n_strokes + face->tracing.n_strokes > PF_MAX_STROKES)
        return FALSE;
    pf_tracing_place(&face->tracing, &guess->lenses[face->view], level, strokes);
    for (int i = 0; i < face->tracing.n_strokes; i++)
        pf_prisms_add_stroke(&guess->prisms, strokes[i]);
    return TRUE;
}

gboolean pf_seen_face_draw(const PfSeenFaces *seen, const PfSeenFace *face, double level,
                           gboolean with_holes, PfGuess *guess)
{
    gboolean drawn = draw_loop(face, level, guess);
    for (guint i = 0; drawn && with_holes && i < seen->faces->len; i++) {
        const PfSeenFace *hole = &g_array_index(seen->faces, PfSeenFace, i);
        if (hole != face && hole->view == face->view && hole->tracing.axis == face->tracing.axis &&
            hole->contour->region == face->contour->region && hole->contour->area < 0)
            draw_loop(hole, level, guess);
    }
    return drawn;
}
