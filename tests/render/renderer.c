/* Draws with no display, in OpenGL and in OpenGL ES, and looks at the pixels. */
#include "render/canvas.h"
#include "render/pick.h"
#include "tests/engine/support.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#define SIDE 64 /* pixels */

typedef struct {
    EGLenum api;
    EGLint version[2];
} Api;

typedef struct {
    guint8 red, green, blue, alpha;
} Pixel;

static EGLDisplay open_context(const Api *api)
{
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    g_assert_true(eglInitialize(display, NULL, NULL));
    g_assert_true(eglBindAPI(api->api));
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, api->version[0],
                                 EGL_CONTEXT_MINOR_VERSION, api->version[1], EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    g_assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    pf_canvas_bind_destination(SIDE, SIDE);
    return display;
}

static Pixel pixel_at(int x, int y)
{
    Pixel pixel;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

/* A red square that faces the eye and spans the middle half of the view, with a blue edge across
 * it and another that stands behind it. */
static void draw_square(PfRenderer *renderer, float r)
{
    PfMesh mesh = {
        .positions = (float[]){-r, 0, -r, r, 0, -r, r, 0, r, -r, 0, r},
        .normals = (float[]){0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0},
        .n_vertices = 4,
        .triangles = (guint32[]){0, 1, 2, 0, 2, 3},
        .n_triangles = 2,
        .segments = (float[]){-r, 0, 0, r, 0, 0, 0, r / 100, -r, 0, r / 100, r},
        .n_segments = 2,
    };
    PfDrawOptions options = {SIDE, SIDE, 3, .face_colour = {1, 0, 0}, .edge_colour = {0, 0, 1}};
    pf_renderer_set_mesh(renderer, &mesh);
    pf_renderer_draw(renderer, &(PfCamera){.reach = 2 * r}, &options);
}

/* A tube from the front, cut through its axis: wall, bore, wall. */
static void check_section(PfRenderer *renderer)
{
    g_autoptr(PfBuild) tube = build("sketch XY; circle 40; minus circle 20; extrude 40 new");
    g_autoptr(PfMesh) mesh = pf_build_mesh(tube, NULL);
    PfCamera camera = {{0, 0, 20}, .reach = 32};
    PfSection whole = {0}, section = {{0, -1, 0}, 0.01};
    g_assert_cmpfloat(pf_pick(mesh, &camera, &whole, 0, 0, 0.01).element->radius, ==, 20);
    g_assert_null(pf_pick(mesh, &camera, &section, 0.47, 0, 0.01).element);
    PfHighlight bore = {pf_pick(mesh, &camera, &section, 0, 0, 0.01).element, (float[]){0, 1, 0}};
    g_assert_cmpfloat(bore.element->radius, ==, 10);

    PfDrawOptions options = {SIDE, SIDE, 2, {0, 0, 1}, .highlights = &bore, 1, section};
    pf_renderer_set_mesh(renderer, mesh);
    pf_renderer_draw(renderer, &camera, &options);
    g_assert_cmpint(pixel_at(SIDE / 2 + 15, SIDE / 2).red, >, 128);
    g_assert_cmpint(pixel_at(SIDE / 2, SIDE / 2).green, >, 128);
    g_assert_cmpint(pixel_at(SIDE / 2, SIDE / 2).red, <, 64);

    /* The silhouette is just outside the solid, in the edges' colour. */
    options.section = whole;
    pf_renderer_draw(renderer, &camera, &options);
    g_assert_cmpint(pixel_at(SIDE / 2 + 20, SIDE / 2).alpha, >, 200);
    g_assert_cmpint(pixel_at(SIDE / 2 + 20, SIDE / 2).blue, <, 32);
}

static void test_draw(gconstpointer api)
{
    EGLDisplay display = open_context(api);
    g_autoptr(GError) error = NULL;
    PfRenderer *renderer = pf_renderer_new(&error);
    g_assert_no_error(error);

    const float sizes[] = {0.005F, 40, 5000};
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        draw_square(renderer, sizes[i]);
        g_assert_cmpint(pixel_at(4, 4).alpha, ==, 0);
        g_assert_cmpint(pixel_at(24, SIDE / 2).blue, ==, 255);
        g_assert_cmpint(pixel_at(SIDE / 2, 24).red, >, 128);
        /* The edge covers half of this pixel. */
        Pixel border = pixel_at(24, SIDE / 2 + 1);
        g_assert_cmpfloat_with_epsilon(border.blue, 128, 70);
    }
    check_section(renderer);
    g_assert_cmpint(glGetError(), ==, GL_NO_ERROR);

    pf_renderer_free(renderer);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

int main(int argc, char **argv)
{
    static const Api desktop = {EGL_OPENGL_API, {3, 3}}, embedded = {EGL_OPENGL_ES_API, {3, 0}};
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/renderer/opengl", &desktop, test_draw);
    g_test_add_data_func("/renderer/opengl-es", &embedded, test_draw);
    return g_test_run();
}
