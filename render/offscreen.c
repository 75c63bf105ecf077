/* Gives the renderer a context with no window, and reads its pixels back. */
#include "render/offscreen.h"

#include "render/canvas.h"
#include "render/renderer.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <gio/gio.h>
#include <png.h>

#define WIDTH 1600
#define HEIGHT 1200
#define MAX_DEVICES 8

static gboolean make_current(EGLDisplay display)
{
    static const struct {
        EGLenum api;
        EGLint major, minor;
    } apis[] = {{EGL_OPENGL_API, 3, 3}, {EGL_OPENGL_ES_API, 3, 0}};
    if (!display || !eglInitialize(display, NULL, NULL))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(apis); i++) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, apis[i].major,
                                     EGL_CONTEXT_MINOR_VERSION, apis[i].minor, EGL_NONE};
        EGLContext context = eglBindAPI(apis[i].api) ? eglCreateContext(display, EGL_NO_CONFIG_KHR,
                                                                        EGL_NO_CONTEXT, attributes)
                                                     : NULL;
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
            return TRUE;
    }
    eglTerminate(display);
    return FALSE;
}

/* Epoxy aborts at a call that the machine lacks, so each is asked about first. */
static gboolean open_context(void)
{
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(NULL, "EGL_EXT_platform_base"))
        return FALSE;
    if (epoxy_has_egl_extension(NULL, "EGL_MESA_platform_surfaceless") &&
        make_current(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)))
        return TRUE;
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint n_devices = 0;
    if (epoxy_has_egl_extension(NULL, "EGL_EXT_device_enumeration"))
        eglQueryDevicesEXT(MAX_DEVICES, devices, &n_devices);
    for (int i = 0; i < n_devices; i++)
        if (make_current(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return TRUE;
    return FALSE;
}

static PfRenderer *open_renderer(GError **error)
{
    /* Mesa complains of each driver that it passes over. */
    g_setenv("EGL_LOG_LEVEL", "fatal", FALSE);
    if (!open_context()) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            "a PNG needs OpenGL 3.3 or OpenGL ES 3.0 through EGL; with no graphics "
                            "card, install Mesa (libegl1 and libgl1-mesa-dri on Debian)");
        return NULL;
    }
    pf_canvas_bind_destination(WIDTH, HEIGHT);
    return pf_renderer_new(error);
}

static void draw(PfRenderer *renderer, const PfMesh *mesh)
{
    graphene_box_t bounds;
    PfCamera camera = pf_camera_default();
    pf_mesh_bounds(mesh, &bounds);
    pf_camera_fit(&camera, &bounds, (double)WIDTH / HEIGHT);
    pf_renderer_set_mesh(renderer, mesh);
    pf_renderer_draw(renderer, &camera,
                     &(PfDrawOptions){.width = WIDTH,
                                      .height = HEIGHT,
                                      .edge_width = 2,
                                      .face_colour = PF_FACE_COLOUR,
                                      .edge_colour = PF_EDGE_COLOUR});
}

/* From premultiplied RGBA to RGB, in place. Dark edges would be lost on a viewer's dark ground. */
static void lay_on_white(guint8 *pixels)
{
    for (gsize i = 0; i < WIDTH * HEIGHT; i++) {
        int clear = 255 - pixels[4 * i + 3];
        for (int channel = 0; channel < 3; channel++)
            pixels[3 * i + channel] = MIN(pixels[4 * i + channel] + clear, 255);
    }
}

GBytes *pf_offscreen_png(const PfMesh *mesh, GError **error)
{
    static PfRenderer *renderer;
    if (!renderer)
        renderer = open_renderer(error);
    if (!renderer)
        return NULL;
    draw(renderer, mesh);
    g_autofree guint8 *pixels = g_malloc(4 * WIDTH * HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    lay_on_white(pixels);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH,
                       .height = HEIGHT,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    /* OpenGL's rows run upward, which a negative stride says. */
    if (glGetError() == GL_NO_ERROR &&
        png_image_write_to_memory(&image, file, &size, FALSE, pixels, -3 * WIDTH, NULL))
        return g_bytes_new(file, size);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, "the picture could not be drawn");
    return NULL;
}
