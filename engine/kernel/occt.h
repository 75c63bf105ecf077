/* What OpenCASCADE does for the kernel. Those named after a function of kernel.h do the same as it,
 * for any shape, and more slowly than the direct way. */
#pragma once

#include "engine/kernel/kernel.h"

G_BEGIN_DECLS

PfShape *pf_occt_extrude(const PfShape *region, PfVec from, PfVec to, GError **error);
PfShape *pf_occt_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                         GError **error);
PfShape *pf_occt_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                       GError **error);
PfShape *pf_occt_transform(const PfShape *shape, const PfFrame *frame, GError **error);
/* What is within @fuzz mm counts as touching. */
PfShape *pf_occt_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools, double fuzz,
                         GCancellable *cancellable, GError **error);
PfShape *pf_occt_blend(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                       GError **error);
PfShape *pf_occt_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                       GError **error);
PfMesh *pf_occt_mesh(const PfShape *shape, double deflection, double radians, GError **error);

/* Fails unless OpenCASCADE finds the shape valid. @volume, unless it is NULL, gets its figure. */
gboolean pf_occt_verify(const PfShape *shape, double *volume, GError **error);

gboolean pf_kernel_is_plain(void);
/* How many times OpenCASCADE has been called on. */
guint pf_occt_count_calls(void);

G_END_DECLS
