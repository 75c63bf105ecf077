/* Shadows from the mesh as the light sees it, and from the mesh flattened onto the table. */
#include "engine/picture/studio/shadows.h"

enum {
    LIT_SIDE = 128
};

#define LIT_SCALE (LIT_SIDE / 1.8F) /* cells for a length of 1, so that any part fits */
#define CONTACT_REACH 0.03          /* how far the dark spreads from the part's foot */
#define CONTACT_HEIGHT 0.25F        /* what is higher than this hides no sky */
#define HOLLOW_REACH 0.08
#define NEAREST 0.8 /* of the way to the camera; a long shadow is cut off there */

/* Has a border of one cell. */
static PfShadowMap new_map(const PfShadows *shadows, const PfCanvas *canvas)
{
    int width = (int)(canvas->width * shadows->shrink) + 3;
    int height = (int)(canvas->height * shadows->shrink) + 3;
    return (PfShadowMap){width, height, g_new0(float, (gsize)width *height)};
}

static void blur(const PfShadows *shadows, const PfCanvas *canvas, PfShadowMap map, double reach)
{
    int radius = (int)lround(reach * canvas->lens.scale * shadows->shrink);
    pf_paint_blur(map.values, map.width, map.height, MAX(radius, 1));
}

/* Flattens the part's underside along @light. It is darkest where lowest if @fade is above 0. */
static PfShadowMap flatten(const PfShadows *shadows, const PfCanvas *canvas, PfVec light,
                           float fade, double reach)
{
    const PfMesh *mesh = canvas->subject.mesh;
    PfShadowMap map = new_map(shadows, canvas);
    g_autofree PfFloats *seen = g_new(PfFloats, mesh->n_vertices);
    for (guint i = 0; i < mesh->n_vertices; i++) {
        PfVec point = pf_mesh_point(mesh->positions, i);
        double above = point.z - shadows->table;
        point = pf_vec_along(point, light, -above / light.z);
        double nearness = canvas->lens.perspective * pf_vec_dot(point, canvas->frame.z);
        point = pf_vec_scale(point, NEAREST / MAX(nearness, NEAREST));
        PfVec at = pf_lens_project(&canvas->lens, &canvas->frame, point);
        /* Mirrored, so that it is the underside that faces the viewer. */
        seen[i] = (PfFloats){map.width - 1 - at.x * shadows->shrink, 1 + at.y * shadows->shrink,
                             1 - fade * above};
    }
    g_autoptr(PfDepths) depths = pf_depths_new(map.width, map.height, mesh, seen);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            map.values[y * map.width + x] =
                pf_paint_clamp(depths->heights[(y + 1) * map.width - 1 - x]);
    blur(shadows, canvas, map, reach);
    return map;
}

static PfShadowMap find_rim(const PfShadows *shadows, const PfCanvas *canvas)
{
    const PfDepths *samples = canvas->samples;
    PfShadowMap map = new_map(shadows, canvas);
    float step = 2 / shadows->shrink, unit = 0.5 / canvas->lens.scale;
    for (int y = 0; y < map.height; y++) {
        int row = CLAMP((int)((y - 0.5F) * step), 0, samples->height - 1);
        for (int x = 0; x < map.width; x++) {
            int column = CLAMP((int)((x - 0.5F) * step), 0, samples->width - 1);
            float height = unit * samples->heights[row * samples->width + column];
            map.values[y * map.width + x] =
                MAX(height / (1 + (float)canvas->lens.perspective * MAX(height, -0.5F)), -0.5F);
        }
    }
    blur(shadows, canvas, map, HOLLOW_REACH);
    return map;
}

static PfFloats as_lit(const PfShadows *shadows, PfFloats point)
{
    return (PfFloats){LIT_SIDE / 2.0F + pf_floats_dot(point, shadows->lit_x),
                      LIT_SIDE / 2.0F - pf_floats_dot(point, shadows->lit_y),
                      pf_floats_dot(point, shadows->lit_z)};
}

PfShadows *pf_shadows_new(const PfCanvas *canvas, PfVec light, double softness)
{
    const PfMesh *mesh = canvas->subject.mesh;
    PfShadows *shadows = g_new0(PfShadows, 1);
    PfVec across = pf_vec_unit(pf_vec_cross(pf_vec_axis(2), light));
    shadows->lit_x = pf_floats(across) * LIT_SCALE;
    shadows->lit_y = pf_floats(pf_vec_cross(light, across)) * LIT_SCALE;
    shadows->lit_z = pf_floats(light) * LIT_SCALE;
    g_autofree PfFloats *seen = g_new(PfFloats, mesh->n_vertices);
    for (guint i = 0; i < mesh->n_vertices; i++) {
        PfVec point = pf_mesh_point(mesh->positions, i);
        shadows->table = MIN(shadows->table, point.z);
        seen[i] = as_lit(shadows, pf_floats(point));
    }
    shadows->lit = pf_depths_new(LIT_SIDE, LIT_SIDE, mesh, seen);
    shadows->shrink = 0.5F;
    shadows->cast = flatten(shadows, canvas, light, 0, softness);
    shadows->contact = flatten(shadows, canvas, pf_vec_axis(2), 1 / CONTACT_HEIGHT, CONTACT_REACH);
    shadows->rim = find_rim(shadows, canvas);
    return shadows;
}

void pf_shadows_free(PfShadows *shadows)
{
    g_free(shadows->cast.values);
    g_free(shadows->contact.values);
    g_free(shadows->rim.values);
    pf_depths_free(shadows->lit);
    g_free(shadows);
}

float pf_shadows_light(const PfShadows *shadows, const PfSpot *spot)
{
    /* From a little way off the face, which would otherwise shade itself. */
    PfFloats at = as_lit(shadows, spot->point + spot->normal * (1.5F / LIT_SCALE)) - 0.5F;
    int x = (int)at[0], y = (int)at[1];
    if (x < 0 || y < 0 || x >= LIT_SIDE - 1 || y >= LIT_SIDE - 1)
        return 1;
    const float *top = shadows->lit->heights + y * LIT_SIDE + x;
    PfFloats heights = {top[0], top[1], top[LIT_SIDE], top[LIT_SIDE + 1]};
    PfFloats lit = __builtin_convertvector(-(heights < at[2] + 1), PfFloats);
    float u = at[0] - x, a = lit[0] + u * (lit[1] - lit[0]);
    return a + (at[1] - y) * (lit[2] + u * (lit[3] - lit[2]) - a);
}
