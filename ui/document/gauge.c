/* Reduces each element to a point, a line or a plane. */
#include "ui/document/gauge.h"

#include "engine/plan/number.h"
#include "ui/document/amounts.h"

#define PARALLEL 1e-7 /* the sine of the angle, at most */

typedef enum {
    NOTHING,
    POINT,
    LINE,
    PLANE,
} Form;

static const Form forms[] = {
    [PF_ELEMENT_PLANE] = PLANE,   [PF_ELEMENT_CYLINDER] = LINE, [PF_ELEMENT_CONE] = LINE,
    [PF_ELEMENT_SPHERE] = POINT,  [PF_ELEMENT_TORUS] = POINT,   [PF_ELEMENT_SURFACE] = NOTHING,
    [PF_ELEMENT_LINE] = LINE,     [PF_ELEMENT_CIRCLE] = POINT,  [PF_ELEMENT_ARC] = POINT,
    [PF_ELEMENT_CURVE] = NOTHING,
};

static void add(GString *text, const char *name, const char *value)
{
    g_string_append_printf(text, "%s%s %s", text->len ? "   " : "", name, value);
}

static void add_length(GString *text, const char *name, double mm, gboolean inches)
{
    g_autofree char *value = pf_amount_length(fabs(mm) < PF_TOLERANCE ? 0 : fabs(mm), inches);
    add(text, name, value);
}

static void add_angle(GString *text, double radians)
{
    g_autofree char *number = pf_decimal_format(radians * 180 / G_PI, 3);
    g_autofree char *value = g_strconcat(number, "°", NULL);
    add(text, "Angle", value);
}

char *pf_gauge_element(const PfElement *element, gboolean inches)
{
    GString *text = g_string_new(NULL);
    if (element->radius && element->kind != PF_ELEMENT_TORUS)
        add_length(text, "Diameter", 2 * element->radius, inches);
    if (element->radius && element->kind != PF_ELEMENT_CIRCLE)
        add_length(text, "Radius", element->radius, inches);
    if (element->length && element->kind != PF_ELEMENT_CIRCLE)
        add_length(text, "Length", element->length, inches);
    return g_string_free(text, FALSE);
}

static gboolean is_centre(const PfElement *element)
{
    return element->kind != PF_ELEMENT_LINE && element->kind != PF_ELEMENT_PLANE;
}

static void add_offsets(GString *text, PfVec apart, gboolean inches)
{
    const double offsets[] = {apart.x, apart.y, apart.z};
    int n = 0;
    for (int axis = 0; axis < 3; axis++)
        n += fabs(offsets[axis]) > PF_TOLERANCE;
    for (int axis = 0; n > 1 && axis < 3; axis++)
        if (fabs(offsets[axis]) > PF_TOLERANCE)
            add_length(text, (const char *[]){"ΔX", "ΔY", "ΔZ"}[axis], offsets[axis], inches);
}

/* @a has no more dimensions than @b. */
static void measure(GString *text, const PfElement *a, const PfElement *b, gboolean inches)
{
    Form first = forms[a->kind], second = forms[b->kind];
    PfVec apart = pf_vec_sub(a->point, b->point);
    double cosine = pf_vec_dot(a->axis, b->axis),
           sine = pf_vec_length(pf_vec_cross(a->axis, b->axis));
    if (first == PLANE && sine > PARALLEL) {
        add_angle(text, atan2(sine, -cosine));
    } else if (first == LINE && (second == LINE ? sine : fabs(cosine)) > PARALLEL) {
        add_angle(text, second == LINE ? atan2(sine, fabs(cosine)) : atan2(fabs(cosine), sine));
    } else {
        PfVec along = pf_vec_scale(b->axis, second == POINT ? 0 : pf_vec_dot(apart, b->axis));
        PfVec gap = second == PLANE ? along : pf_vec_sub(apart, along);
        int n_centres = is_centre(a) + is_centre(b);
        add_length(text,
                   (const char *[]){"Distance", "To the centre", "Between centres"}[n_centres],
                   pf_vec_length(gap), inches);
        add_offsets(text, gap, inches);
    }
}

char *pf_gauge_pair(const PfElement *a, const PfElement *b, gboolean inches)
{
    GString *text = g_string_new(NULL);
    gboolean swap = forms[a->kind] > forms[b->kind];
    if (forms[a->kind] && forms[b->kind])
        measure(text, swap ? b : a, swap ? a : b, inches);
    return g_string_free(text, FALSE);
}
