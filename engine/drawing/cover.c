/* Clips a line to the shadow of each triangle that faces the eye. */
#include "engine/drawing/cover.h"

#include "engine/brep/tree.h"
#include "engine/drawing/strokes.h"

/* A true edge may be this many deflections inside the mesh, and still be in sight. */
#define DEPTH_SLACK 2
/* The cosine below which a triangle is seen edge on. */
#define EDGE_ON 1e-4

/* A point p is in the shadow if normal · p + offset is positive for all four. */
typedef struct {
    PfVec normals[4];
    double offsets[4];
    double area;
} Shadow;

struct PfCover {
    GArray *shadows;
    PfTree *tree;
    GArray *found, *stretches;
    /* The last two shadows that hid a whole line. They mostly hide the next, which saves
     * searching the many triangles that lie in a row behind a flat side. */
    const Shadow *recent[2];
};

static gboolean cast(const PfVec *corners, double slack, Shadow *shadow)
{
    /* Paper has y downward, which mirrors the triangle. */
    PfVec normal =
        pf_vec_cross(pf_vec_sub(corners[2], corners[0]), pf_vec_sub(corners[1], corners[0]));
    if (normal.z <= EDGE_ON * pf_vec_length(normal))
        return FALSE;
    shadow->area = normal.z;
    shadow->normals[3] = pf_vec_scale(pf_vec_unit(normal), -1);
    shadow->offsets[3] = -pf_vec_dot(shadow->normals[3], corners[0]) - slack;
    for (int i = 0; i < 3; i++) {
        PfVec side = pf_vec_sub(corners[(i + 1) % 3], corners[i]);
        shadow->normals[i] = pf_vec_unit(pf_vec(side.y, -side.x, 0));
        /* A little wide, so that no line shows between two triangles. */
        shadow->offsets[i] = PF_PAPER_TOLERANCE / 2 - pf_vec_dot(shadow->normals[i], corners[i]);
    }
    return TRUE;
}

PfCover *pf_cover_new(const PfSubject *subject, const PfFrame *to_paper)
{
    PfCover *cover = g_new(PfCover, 1);
    *cover = (PfCover){g_array_new(FALSE, FALSE, sizeof(Shadow)), NULL, pf_indices_new(),
                       g_array_new(FALSE, FALSE, sizeof(PfStretch))};
    double slack = DEPTH_SLACK * subject->deflection * pf_vec_length(to_paper->x);
    PfBox *boxes = g_new(PfBox, subject->mesh->n_triangles + 1);
    for (guint i = 0; i < subject->mesh->n_triangles; i++) {
        PfVec corners[3];
        PfBox box = pf_box_empty();
        for (int j = 0; j < 3; j++) {
            corners[j] = pf_frame_point(to_paper, pf_subject_corner(subject, i, j));
            box = pf_box_add(box, corners[j]);
        }
        Shadow shadow;
        if (cast(corners, slack, &shadow)) {
            boxes[cover->shadows->len] = box;
            g_array_append_val(cover->shadows, shadow);
        }
    }
    cover->tree = pf_tree_new(boxes, cover->shadows->len);
    return cover;
}

void pf_cover_free(PfCover *cover)
{
    g_array_unref(cover->shadows);
    pf_tree_free(cover->tree);
    g_array_unref(cover->found);
    g_array_unref(cover->stretches);
    g_free(cover);
}

/* Adds the stretch that @shadow hides, if there is one. Returns whether it is the whole line. */
static gboolean shade(PfCover *cover, const Shadow *shadow, PfVec from, PfVec to)
{
    PfStretch stretch = {0, 1};
    for (int i = 0; i < 4; i++) {
        double a = pf_vec_dot(shadow->normals[i], from) + shadow->offsets[i],
               b = pf_vec_dot(shadow->normals[i], to) + shadow->offsets[i];
        if (a <= 0 && b <= 0)
            return FALSE;
        if (a < 0)
            stretch.from = MAX(stretch.from, a / (a - b));
        if (b < 0)
            stretch.to = MIN(stretch.to, a / (a - b));
    }
    if (stretch.from < stretch.to)
        g_array_append_val(cover->stretches, stretch);
    return stretch.from == 0 && stretch.to == 1;
}

static void search(PfCover *cover, PfVec from, PfVec to)
{
    PfBox box = pf_box_union(pf_box_around(from, PF_PAPER_TOLERANCE),
                             pf_box_around(to, PF_PAPER_TOLERANCE));
    box.min.z += 2 * PF_PAPER_TOLERANCE;
    box.max.z = INFINITY;
    pf_tree_find(cover->tree, &box, cover->found);
    const Shadow *largest = NULL;
    for (guint i = 0; i < cover->found->len; i++) {
        const Shadow *shadow = &g_array_index(cover->shadows, Shadow, pf_index(cover->found, i));
        if ((!largest || shadow->area > largest->area) && shade(cover, shadow, from, to))
            largest = shadow;
    }
    if (largest) {
        cover->recent[1] = cover->recent[0];
        cover->recent[0] = largest;
    }
}

const GArray *pf_cover_find(PfCover *cover, PfVec from, PfVec to)
{
    g_array_set_size(cover->stretches, 0);
    gboolean whole = FALSE;
    for (int i = 0; i < 2 && !whole; i++)
        whole = cover->recent[i] && shade(cover, cover->recent[i], from, to);
    if (!whole)
        search(cover, from, to);

    g_array_sort(cover->stretches, pf_compare_doubles);
    PfStretch *stretches = (PfStretch *)cover->stretches->data;
    guint n = 0;
    for (guint i = 0; i < cover->stretches->len; i++) {
        if (n && stretches[i].from <= stretches[n - 1].to)
            stretches[n - 1].to = fmax(stretches[n - 1].to, stretches[i].to);
        else
            stretches[n++] = stretches[i];
    }
    return g_array_set_size(cover->stretches, n);
}
