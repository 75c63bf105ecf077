/* The passes of a frame: the grid, the faces, their silhouettes, the cut face, and the edges. */
#include "render/passes.h"

#define GRID_REACH 2.4       /* view units from the target */
#define FINEST_PITCH 0.025   /* view units */
#define HIGHLIGHT_WIDTH 2.4F /* times an edge's */

typedef struct {
    const PfRenderer *renderer;
    const PfCamera *camera;
    const PfDrawOptions *options;
    GLuint program; /* in use */
} Frame;

static GLint uniform(const Frame *frame, const char *name)
{
    return glGetUniformLocation(frame->program, name);
}

static void set_vector(const Frame *frame, const char *name, PfVec v)
{
    glUniform3f(uniform(frame, name), v.x, v.y, v.z);
}

/* Depths within @bounds are kept. */
static void begin(Frame *frame, const Pass *pass, const graphene_box_t *bounds)
{
    const PfDrawOptions *options = frame->options;
    graphene_matrix_t matrix;
    float to_clip[16];
    pf_camera_matrix(frame->camera, bounds, (double)options->width / options->height, &matrix);
    graphene_matrix_to_float(&matrix, to_clip);
    glUseProgram(frame->program = pass->program);
    glBindVertexArray(pass->vertex_array);
    glUniformMatrix4fv(uniform(frame, "to_clip"), 1, GL_FALSE, to_clip);
    glUniform2f(uniform(frame, "view_size"), options->width, options->height);
    PfVec normal = options->section.normal;
    glUniform4f(uniform(frame, "section"), normal.x, normal.y, normal.z, -options->section.level);
}

static void draw_square(const Frame *frame, PfVec centre, int across, double half)
{
    set_vector(frame, "centre", centre);
    set_vector(frame, "u", pf_vec_scale(pf_vec_axis((across + 1) % 3), half));
    set_vector(frame, "v", pf_vec_scale(pf_vec_axis((across + 2) % 3), half));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

double pf_grid_pitch(const PfCamera *camera)
{
    return pow(10, ceil(log10(FINEST_PITCH * camera->reach)));
}

/* With no depth, so that it never covers the part. */
static void draw_grid(Frame *frame)
{
    graphene_point3d_t low;
    graphene_box_get_min(&frame->renderer->bounds, &low);
    const PfCamera *camera = frame->camera;
    PfVec centre = {camera->target[0], camera->target[1], low.z};
    double half = GRID_REACH * camera->reach;
    graphene_box_t bounds;
    graphene_box_init(&bounds, &GRAPHENE_POINT3D_INIT(centre.x - half, centre.y - half, low.z),
                      &GRAPHENE_POINT3D_INIT(centre.x + half, centre.y + half, low.z));
    begin(frame, &frame->renderer->grid, &bounds);
    glUniform4fv(uniform(frame, "colour"), 1, frame->options->grid_colour);
    glUniform1f(uniform(frame, "pitch"), pf_grid_pitch(camera));
    glUniform1f(uniform(frame, "width"), frame->options->edge_width);
    draw_square(frame, centre, 2, half);
}

static void draw_triangles(const Frame *frame, guint first, guint count, const float colour[3])
{
    glUniform3fv(uniform(frame, "colour"), 1, colour);
    glDrawElements(GL_TRIANGLES, 3 * count, GL_UNSIGNED_INT,
                   GSIZE_TO_POINTER(first * sizeof(guint32[3])));
}

static void draw_segments(const Frame *frame, guint first, guint count, const float colour[3])
{
    glUniform3fv(uniform(frame, "colour"), 1, colour);
    glBindBuffer(GL_ARRAY_BUFFER, frame->renderer->buffers[SEGMENTS]);
    for (GLuint end = 0; end < 2; end++)
        glVertexAttribPointer(end, 3, GL_FLOAT, GL_FALSE, 2 * POINT_BYTES,
                              GSIZE_TO_POINTER((2 * (gsize)first + end) * POINT_BYTES));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

/* Neighbours in one colour go in one call, since a step may have thousands. */
static void draw_highlights(const Frame *frame, gboolean edges)
{
    const PfHighlight *end = frame->options->highlights + frame->options->n_highlights;
    for (const PfHighlight *at = frame->options->highlights, *next; at < end; at = next) {
        guint count = at->element->count;
        for (next = at + 1;
             next < end && next->colour == at->colour && next->element == next[-1].element + 1 &&
             pf_element_is_edge(next->element) == pf_element_is_edge(at->element);
             next++)
            count += next->element->count;
        if (pf_element_is_edge(at->element) == edges)
            (edges ? draw_segments : draw_triangles)(frame, at->element->first, count, at->colour);
    }
}

/* Faces are set back by as much as they rise across an edge line, or they would hide half of it. */
static void draw_faces(Frame *frame)
{
    const PfDrawOptions *options = frame->options;
    PfCameraAxes axes = pf_camera_axes(frame->camera);
    float to_eye[9];
    for (int i = 0; i < 3; i++) {
        to_eye[3 * i] = axes.right[i];
        to_eye[3 * i + 1] = axes.up[i];
        to_eye[3 * i + 2] = axes.toward_eye[i];
    }
    guint count = frame->renderer->faces.count;
    begin(frame, &frame->renderer->faces, &frame->renderer->bounds);
    glUniformMatrix3fv(uniform(frame, "to_eye"), 1, GL_FALSE, to_eye);
    glUniform1f(uniform(frame, "swell"), 0);
    glEnable(GL_CULL_FACE);
    glPolygonOffset(options->edge_width, 8);
    draw_triangles(frame, 0, count, options->face_colour);
    draw_highlights(frame, FALSE);

    /* The faces that look away, a little swollen, show only as a line round those that do not. */
    glUniform1f(uniform(frame, "swell"), options->edge_width);
    glCullFace(GL_FRONT);
    glPolygonOffset(0, 8);
    draw_triangles(frame, 0, count, options->edge_colour);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    glUniform1f(uniform(frame, "swell"), 0);
}

/* The plane is inside the solid where an odd number of faces is left along the line of sight. */
static void draw_cap(Frame *frame)
{
    glEnable(GL_STENCIL_TEST);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
    draw_triangles(frame, 0, frame->renderer->faces.count, frame->options->face_colour);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_DEPTH_TEST);
    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);

    graphene_sphere_t ball;
    graphene_point3d_t middle;
    graphene_box_get_bounding_sphere(&frame->renderer->bounds, &ball);
    graphene_sphere_get_center(&ball, &middle);
    PfVec centre = {middle.x, middle.y, middle.z}, normal = frame->options->section.normal;
    centre =
        pf_vec_along(centre, normal, frame->options->section.level - pf_vec_dot(centre, normal));
    begin(frame, &frame->renderer->cap, &frame->renderer->bounds);
    glUniform1f(uniform(frame, "width"), frame->options->edge_width);
    glPolygonOffset(frame->options->edge_width, 8);
    draw_square(frame, centre,
                pf_vec_greatest(pf_vec(fabs(normal.x), fabs(normal.y), fabs(normal.z))),
                graphene_sphere_get_radius(&ball));
    glDisable(GL_STENCIL_TEST);
}

static void draw_edges(Frame *frame)
{
    begin(frame, &frame->renderer->edges, &frame->renderer->bounds);
    glUniform1f(uniform(frame, "width"), frame->options->edge_width);
    draw_segments(frame, 0, frame->renderer->edges.count, frame->options->edge_colour);
    /* A chosen edge shows through the part, so that the user sees all that a change would touch. */
    glDisable(GL_DEPTH_TEST);
    glUniform1f(uniform(frame, "width"), HIGHLIGHT_WIDTH * frame->options->edge_width);
    draw_highlights(frame, TRUE);
}

void pf_renderer_draw(PfRenderer *renderer, const PfCamera *camera, const PfDrawOptions *options)
{
    g_return_if_fail(options->width > 0 && options->height > 0);

    pf_canvas_begin(&renderer->canvas, options->width, options->height);
    Frame frame = {renderer, camera, options};
    if (renderer->faces.count > 0) {
        if (options->grid_colour[3] > 0)
            draw_grid(&frame);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glEnable(GL_POLYGON_OFFSET_FILL);
        draw_faces(&frame);
        if (pf_vec_length(options->section.normal) > 0)
            draw_cap(&frame);
        glDisable(GL_POLYGON_OFFSET_FILL);
        draw_edges(&frame);
        glBindVertexArray(0);
        glUseProgram(0);
    }
    pf_canvas_end(&renderer->canvas);
}
