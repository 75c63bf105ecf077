/* A view's frame, and what can be learnt of its outline from the mesh. */
#include "engine/drawing/view.h"

static PfVec vertex_at(const PfView *view, guint i)
{
    return pf_frame_point(&view->frame, pf_floats_at(view->subject->mesh->positions, i));
}

PfView pf_view_new(const PfSubject *subject, PfVec eye, PfVec right)
{
    PfFrame axes = {{0}, right, pf_vec_cross(right, eye), eye};
    PfView view = {subject, pf_frame_invert(&axes), .scale = 1};
    PfBox seen = pf_box_empty();
    /* The solid's box is exact, but fits only the views along its axes. */
    if (pf_is_world_axis(eye))
        seen = pf_box_add(pf_box_add(seen, pf_frame_point(&view.frame, subject->solid->box.min)),
                          pf_frame_point(&view.frame, subject->solid->box.max));
    else
        for (guint i = 0; i < subject->mesh->n_vertices; i++)
            seen = pf_box_add(seen, vertex_at(&view, i));
    view.frame.origin = pf_vec_scale(seen.min, -1);
    view.size = pf_vec_sub(seen.max, seen.min);
    return view;
}

PfFrame pf_view_to_paper(const PfView *view)
{
    PfFrame placing = {view->corner, {view->scale, 0, 0}, {0, view->scale, 0}, {0, 0, view->scale}};
    return pf_frame_compose(&placing, &view->frame);
}

PfBox pf_view_contact(const PfView *view, int axis, int end)
{
    PfVec way = pf_vec_scale(pf_vec_axis(axis), end ? 1 : -1);
    double furthest = -INFINITY, noise = view->subject->noise;
    PfBox contact = pf_box_empty();
    for (guint i = 0; i < view->subject->mesh->n_vertices; i++) {
        PfVec point = vertex_at(view, i);
        double level = pf_vec_dot(point, way);
        if (level > furthest + noise) {
            furthest = level;
            contact = pf_box_empty();
        }
        if (level >= furthest - noise)
            contact = pf_box_add(contact, point);
    }
    return contact;
}

gboolean pf_view_is_circle(const PfView *view, PfVec centre, double radius)
{
    if (fabs(view->size.x - 2 * radius) + fabs(view->size.y - 2 * radius) > PF_CLEAR_DISTANCE)
        return FALSE;
    centre = pf_frame_point(&view->frame, centre);
    for (guint i = 0; i < view->subject->mesh->n_vertices; i++) {
        PfVec offset = pf_vec_sub(vertex_at(view, i), centre);
        if (hypot(offset.x, offset.y) > radius + view->subject->deflection)
            return FALSE;
    }
    return TRUE;
}
