/* The renderer's programs and buffers. */
#include "render/passes.h"
#include "render/program.h"

void pf_mesh_bounds(const PfMesh *mesh, graphene_box_t *bounds)
{
    graphene_box_init_from_points(bounds, mesh->n_vertices,
                                  (const graphene_point3d_t *)mesh->positions);
}

static void bind_points(GLuint location, GLuint buffer)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

static void create_vertex_arrays(PfRenderer *renderer)
{
    glGenBuffers(N_BUFFERS, renderer->buffers);

    glGenVertexArrays(1, &renderer->faces.vertex_array);
    glBindVertexArray(renderer->faces.vertex_array);
    bind_points(0, renderer->buffers[POSITIONS]);
    bind_points(1, renderer->buffers[NORMALS]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[TRIANGLES]);

    glGenVertexArrays(1, &renderer->edges.vertex_array);
    glBindVertexArray(renderer->edges.vertex_array);
    for (GLuint end = 0; end < 2; end++) {
        glEnableVertexAttribArray(end);
        glVertexAttribDivisor(end, 1);
    }
    /* These two make their own corners. */
    glGenVertexArrays(1, &renderer->grid.vertex_array);
    glGenVertexArrays(1, &renderer->cap.vertex_array);
    glBindVertexArray(0);
}

static gboolean pass_link(Pass *pass, const char *vertex, const char *fragment, GError **error)
{
    pass->program = pf_program_new(vertex, fragment, error);
    return pass->program != 0;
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
    if (!pass_link(&renderer->faces, "faces", "faces", error) ||
        !pass_link(&renderer->edges, "edges", "edges", error) ||
        !pass_link(&renderer->grid, "square", "grid", error) ||
        !pass_link(&renderer->cap, "square", "cap", error))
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
    pass_clear(&renderer->grid);
    pass_clear(&renderer->cap);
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
    renderer->faces.count = mesh ? mesh->n_triangles : 0;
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
