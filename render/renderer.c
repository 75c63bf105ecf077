/* The two passes of a frame: faces, then edges. */
#include "render/renderer.h"

#include "render/canvas.h"
#include "render/program.h"

#define POINT_BYTES (3 * sizeof(float))

enum {
    POSITIONS,
    NORMALS,
    TRIANGLES,
    SEGMENTS,
    N_BUFFERS
};

typedef struct {
    GLuint program;
    GLuint vertex_array;
    GLsizei count;
} Pass;

struct PfRenderer {
    PfCanvas canvas;
    Pass faces, edges;
    GLuint buffers[N_BUFFERS];
    graphene_box_t bounds;
};

void pf_mesh_bounds(const PfMesh *mesh, graphene_box_t *bounds)
{
    graphene_box_init_from_points(bounds, mesh->n_vertices,
                                  (const graphene_point3d_t *)mesh->positions);
}

static void bind_points(GLuint location, GLuint buffer, GLsizei stride, gsize offset)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, stride, GSIZE_TO_POINTER(offset));
}

static void create_vertex_arrays(PfRenderer *renderer)
{
    glGenBuffers(N_BUFFERS, renderer->buffers);

    glGenVertexArrays(1, &renderer->faces.vertex_array);
    glBindVertexArray(renderer->faces.vertex_array);
    bind_points(0, renderer->buffers[POSITIONS], 0, 0);
    bind_points(1, renderer->buffers[NORMALS], 0, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[TRIANGLES]);

    glGenVertexArrays(1, &renderer->edges.vertex_array);
    glBindVertexArray(renderer->edges.vertex_array);
    for (GLuint end = 0; end < 2; end++) {
        bind_points(end, renderer->buffers[SEGMENTS], 2 * POINT_BYTES, end * POINT_BYTES);
        glVertexAttribDivisor(end, 1);
    }
    glBindVertexArray(0);
}

PfRenderer *pf_renderer_new(GError **error)
{
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    "OpenGL 3.3 or OpenGL ES 3.0 is needed, and the driver has %s",
                    (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    g_autoptr(PfRenderer) renderer = g_new0(PfRenderer, 1);
    renderer->faces.program = pf_program_new("faces", error);
    if (!renderer->faces.program)
        return NULL;
    renderer->edges.program = pf_program_new("edges", error);
    if (!renderer->edges.program)
        return NULL;
    create_vertex_arrays(renderer);
    return g_steal_pointer(&renderer);
}

static void pass_clear(Pass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
}

void pf_renderer_free(PfRenderer *renderer)
{
    pass_clear(&renderer->faces);
    pass_clear(&renderer->edges);
    glDeleteBuffers(N_BUFFERS, renderer->buffers);
    pf_canvas_clear(&renderer->canvas);
    g_free(renderer);
}

static void upload(GLenum target, GLuint buffer, const void *data, gsize bytes)
{
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
}

void pf_renderer_set_mesh(PfRenderer *renderer, const PfMesh *mesh)
{
    renderer->faces.count = mesh ? 3 * mesh->n_triangles : 0;
    renderer->edges.count = mesh ? mesh->n_segments : 0;
    if (!mesh)
        return;
    pf_mesh_bounds(mesh, &renderer->bounds);

    const GLuint *buffers = renderer->buffers;
    glBindVertexArray(renderer->faces.vertex_array);
    upload(GL_ARRAY_BUFFER, buffers[POSITIONS], mesh->positions, mesh->n_vertices * POINT_BYTES);
    upload(GL_ARRAY_BUFFER, buffers[NORMALS], mesh->normals, mesh->n_vertices * POINT_BYTES);
    upload(GL_ARRAY_BUFFER, buffers[SEGMENTS], mesh->segments, mesh->n_segments * POINT_BYTES * 2);
    upload(GL_ELEMENT_ARRAY_BUFFER, buffers[TRIANGLES], mesh->triangles,
           mesh->n_triangles * sizeof(guint32) * 3);
    glBindVertexArray(0);
}

static void pass_begin(const Pass *pass, const float to_clip[16], const float colour[3])
{
    glUseProgram(pass->program);
    glBindVertexArray(pass->vertex_array);
    glUniformMatrix4fv(glGetUniformLocation(pass->program, "to_clip"), 1, GL_FALSE, to_clip);
    glUniform3fv(glGetUniformLocation(pass->program, "colour"), 1, colour);
}

static void draw_faces(const Pass *pass, const float to_clip[16], const PfCamera *camera,
                       const PfDrawOptions *options)
{
    PfCameraAxes axes = pf_camera_axes(camera);
    float to_eye[9];
    for (int i = 0; i < 3; i++) {
        to_eye[3 * i] = axes.right[i];
        to_eye[3 * i + 1] = axes.up[i];
        to_eye[3 * i + 2] = axes.toward_eye[i];
    }
    pass_begin(pass, to_clip, options->face_colour);
    glUniformMatrix3fv(glGetUniformLocation(pass->program, "to_eye"), 1, GL_FALSE, to_eye);

    /* A sloping face is set back by as much as it rises across an edge line, or it would hide
     * half of that line. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(options->edge_width, 8);
    glDrawElements(GL_TRIANGLES, pass->count, GL_UNSIGNED_INT, NULL);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void draw_edges(const Pass *pass, const float to_clip[16], const PfDrawOptions *options)
{
    pass_begin(pass, to_clip, options->edge_colour);
    glUniform2f(glGetUniformLocation(pass->program, "view_size"), options->width, options->height);
    glUniform1f(glGetUniformLocation(pass->program, "width"), options->edge_width);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, pass->count);
}

void pf_renderer_draw(PfRenderer *renderer, const PfCamera *camera, const PfDrawOptions *options)
{
    g_return_if_fail(options->width > 0 && options->height > 0);

    pf_canvas_begin(&renderer->canvas, options->width, options->height);
    if (renderer->faces.count > 0) {
        graphene_matrix_t matrix;
        float to_clip[16];
        double aspect = (double)options->width / options->height;
        pf_camera_matrix(camera, &renderer->bounds, aspect, &matrix);
        graphene_matrix_to_float(&matrix, to_clip);

        glEnable(GL_DEPTH_TEST);
        draw_faces(&renderer->faces, to_clip, camera, options);
        draw_edges(&renderer->edges, to_clip, options);
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(0);
        glUseProgram(0);
    }
    pf_canvas_end(&renderer->canvas);
}
