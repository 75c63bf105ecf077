/* Loading OpenCASCADE takes longer than most builds, and most builds do not need it. So the worker
 * has these in place of the kernel's C++, and each passes its call on to a module that holds that.
 */
#include "engine/io/file.h"
#include "engine/kernel/foreign.h"
#include "engine/kernel/occt.h"

#include <dlfcn.h>

static void *module;

static gboolean load(GError **error)
{
    if (module)
        return TRUE;
    g_autofree char *path = pf_program_find("planform-occt.so", error);
    if (!path)
        return FALSE;
    module = dlopen(path, RTLD_LAZY);
    return module || pf_fail(error, PF_ERROR_FILE, "OpenCASCADE cannot be loaded: %s", dlerror());
}

/* The function of the loaded module that has the same @name. */
#define REAL(name)                                   \
    ({                                               \
        static __typeof__(name) *real;               \
        real ? real : (real = dlsym(module, #name)); \
    })

/* clang-format off */
#define LOADING(name, ...) { return load(error) ? REAL(name)(__VA_ARGS__, error) : 0; }
/* Whatever is foreign came from the module. */
#define LOADED(name, ...) { return REAL(name)(__VA_ARGS__); }

PfShape *pf_occt_extrude(const PfShape *region, PfVec from, PfVec to, GError **error)
    LOADING(pf_occt_extrude, region, from, to)
PfShape *pf_occt_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                         GError **error)
    LOADING(pf_occt_revolve, region, origin, axis, angle)
PfShape *pf_occt_transform(const PfShape *shape, const PfFrame *frame, GError **error)
    LOADING(pf_occt_transform, shape, frame)
PfShape *pf_occt_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                         double fuzz, GCancellable *cancellable, GError **error)
    LOADING(pf_occt_boolean, kind, shape, tools, fuzz, cancellable)
PfShape *pf_occt_blend(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                       GError **error)
    LOADING(pf_occt_blend, kind, solid, edges, size)
PfShape *pf_occt_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                       GError **error)
    LOADING(pf_occt_shell, solid, open, thickness, step)
PfMesh *pf_occt_mesh(const PfShape *shape, double deflection, double radians, GError **error)
    LOADING(pf_occt_mesh, shape, deflection, radians)
gboolean pf_occt_verify(const PfShape *shape, double *volume, GError **error)
    LOADING(pf_occt_verify, shape, volume)
PfShape *pf_shape_loft(const GPtrArray *regions, const PfVec *apex, GError **error)
    LOADING(pf_shape_loft, regions, apex)
PfShape *pf_occt_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                        GError **error)
    LOADING(pf_occt_taper, prism, base, direction, angle)
GBytes *pf_shape_to_step(const PfShape *shape, const PfStepOptions *options, GError **error)
    LOADING(pf_shape_to_step, shape, options)
GBytes *pf_shape_to_brep(const PfShape *shape, GError **error)
    LOADING(pf_shape_to_brep, shape)
PfShape *pf_shape_from_step(GBytes *file, GError **error)
    LOADING(pf_shape_from_step, file)

PfVec pf_foreign_curve(const PfForeign *curve, double t, PfVec *derivative)
    LOADED(pf_foreign_curve, curve, t, derivative)
PfVec pf_foreign_surface(const PfForeign *surface, PfVec place, PfVec *du, PfVec *dv)
    LOADED(pf_foreign_surface, surface, place, du, dv)
gboolean pf_foreign_reversed(const PfForeign *surface)
    LOADED(pf_foreign_reversed, surface)
PfBox pf_foreign_bulge(PfFace *face)
    LOADED(pf_foreign_bulge, face)
void pf_foreign_knots(const PfForeign *foreign, int axis, double from, double to, GArray *knots)
    LOADED(pf_foreign_knots, foreign, axis, from, to, knots)
    /* clang-format on */

    PfForeign *pf_foreign_move(const PfForeign *foreign, const PfFrame *frame)
{
    return foreign ? REAL(pf_foreign_move)(foreign, frame) : NULL;
}

PfForeign *pf_foreign_ref(PfForeign *foreign)
{
    return foreign ? REAL(pf_foreign_ref)(foreign) : NULL;
}

void pf_foreign_unref(PfForeign *foreign)
{
    if (foreign)
        REAL(pf_foreign_unref)(foreign);
}
