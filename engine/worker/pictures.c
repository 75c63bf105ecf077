/* Pictures and drawings, by modules that are loaded only when one is asked for. Here, a graphics
 * driver's crash costs one export, and neither OpenGL nor Pango meets the window's threads. */
#include "engine/drawing/drawing.h"
#include "engine/io/file.h"
#include "engine/worker/requests.h"

#include <dlfcn.h>

/* A module is never closed, so opening it again costs nothing. */
static void *find_function(const char *module_name, const char *name, GError **error)
{
    g_autofree char *path = pf_program_find(module_name, error);
    if (!path)
        return NULL;
    void *module = dlopen(path, RTLD_NOW), *function = module ? dlsym(module, name) : NULL;
    if (!function)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s cannot be loaded: %s", module_name,
                    dlerror());
    return function;
}

static GVariant *give_file(const PfRequest *request, GBytes *file)
{
    request->blocks[0] = file;
    return file ? g_variant_new("()") : NULL;
}

GVariant *pf_answer_png(const PfRequest *request, GError **error)
{
    GBytes *(*draw)(const PfMesh *, GError **) =
        find_function("planform-png.so", "pf_offscreen_png", error);
    g_autoptr(PfMesh) mesh = draw ? pf_build_mesh(request->build, error) : NULL;
    return give_file(request, mesh ? draw(mesh, error) : NULL);
}

GVariant *pf_answer_drawing(const PfRequest *request, GError **error)
{
    __typeof__(pf_drawing_make) *make =
        find_function("planform-drawing.so", "pf_drawing_make", error);
    PfDrawingOrder order = {pf_build_solid(request->build), pf_build_plan(request->build),
                            .cancellable = request->cancellable};
    g_autofree const char **doubts = NULL;
    g_variant_get(request->arguments, "(&s^a&sbb)", &order.name, &doubts, &order.svg,
                  &order.inches);
    order.doubts = doubts;
    return give_file(request, make ? make(&order, error) : NULL);
}
