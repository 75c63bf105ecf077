/* Meshes the solid once for all the views, and sets how finely its sizes are given. */
#include "engine/drawing/subject.h"

#include "engine/plan/number.h"

/* Of the diagonal. On the largest sheet this is a tenth of a thin line's width. */
#define DEFLECTION 8e-5
/* Of the largest coordinate: a few steps of a single-precision number. */
#define NOISE 5e-7
#define MM_DECIMALS 3
#define INCH_DECIMALS 4

PfSubject *pf_subject_new(const PfDrawingOrder *order, GError **error)
{
    PfBox box = order->solid->box;
    double deflection = DEFLECTION * pf_box_diagonal(box);
    PfMesh *mesh = pf_shape_mesh(order->solid, deflection, PF_SUBJECT_RADIANS, error);
    if (!mesh)
        return NULL;
    double noise = NOISE * fmax(pf_vec_length(box.min), pf_vec_length(box.max));
    PfSubject *subject = g_new(PfSubject, 1);
    *subject = (PfSubject){order->solid, pf_joints_new(order->solid), mesh, deflection, noise,
                           order->inches};
    return subject;
}

void pf_subject_free(PfSubject *subject)
{
    pf_joints_free(subject->joints);
    pf_mesh_free(subject->mesh);
    g_free(subject);
}

char *pf_subject_figure(const PfSubject *subject, double mm)
{
    /* A length below 1 mm keeps as many digits as that has. */
    int more = fabs(mm) > PF_TOLERANCE ? MAX(0, (int)ceil(-log10(fabs(mm)))) : 0;
    /* Equal lengths that end in a 5 must not round apart. */
    mm += copysign(PF_SAME_DISTANCE / 10, mm);
    return subject->inches ? pf_decimal_format(mm / PF_MM_PER_INCH, INCH_DECIMALS + more)
                           : pf_decimal_format(mm, MM_DECIMALS + MIN(more, 3));
}
