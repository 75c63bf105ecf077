/* A picture of a part while it is drawn. Each pixel is sampled twice each way. */
#pragma once

#include "engine/picture/studio/depths.h"
#include "engine/picture/studio/studio.h"

typedef struct {
    PfSubject subject;
    PfLens lens;
    PfFrame frame; /* the lens's */
    int width, height;
    double span;       /* of the part's outline, in pixels */
    PfDepths *samples; /* twice the width and height */
    guint8 *covered;   /* [height][width], how many of a pixel's 4 samples are on the part */
    PfFloats *colours; /* [height][width] */
} PfCanvas;

/* Returns a sample's column and row, and a height that is linear in them and in the same unit. */
static inline PfFloats pf_canvas_project(const PfCanvas *canvas, PfVec point)
{
    PfVec seen = pf_lens_project(&canvas->lens, &canvas->frame, point);
    seen.z *= canvas->lens.scale / (1 - canvas->lens.perspective * seen.z);
    return 2 * pf_floats(seen);
}

/* A place on the part, in one pixel. */
typedef struct {
    int column, row;
    PfFloats point, normal;
} PfSpot;

typedef PfFloats PfShadeFunc(const PfSpot *spot, gconstpointer user_data);

/* Lays the part over the colours. Inline, so that @shade is too. */
static inline void pf_canvas_shade(PfCanvas *canvas, PfShadeFunc *shade, gconstpointer user_data)
{
    const PfDepths *samples = canvas->samples;
    const float unit = 0.5 / canvas->lens.scale, perspective = canvas->lens.perspective;
    const float middle_x = 2 * canvas->lens.x, middle_y = 2 * canvas->lens.y;
    const PfFloats right = pf_floats(canvas->frame.x), up = pf_floats(canvas->frame.y);
    const PfFloats toward = pf_floats(canvas->frame.z), xyz = {1, 1, 1};
    for (int row = 0, pixel = 0; row < canvas->height; row++)
        for (int column = 0; column < canvas->width; column++, pixel++) {
            if (!canvas->covered[pixel])
                continue;
            const int *top = samples->nearest + 2 * (row * samples->width + column);
            int facets[] = {top[0], top[1], top[samples->width], top[samples->width + 1]};
            int n = top[0] == top[1] && top[0] == facets[2] && top[0] == facets[3] ? 1 : 4;
            PfFloats sum = {0}, colour = {0};
            for (int i = 0; i < n; i++) {
                if (!facets[i]) {
                    colour = canvas->colours[pixel];
                } else if (i == 0 || facets[i] != facets[i - 1]) {
                    float x = 2 * column + 0.5F + (i & 1), y = 2 * row + 0.5F + (i >> 1);
                    PfFloats at = pf_facet_at(&samples->facets[facets[i]], x, y);
                    PfFloats point = right * (x - middle_x) + up * (middle_y - y) + toward * at[3];
                    PfSpot spot = {column, row, point * (unit / (1 + perspective * unit * at[3])),
                                   at * xyz};
                    colour = shade(&spot, user_data);
                }
                sum += colour;
            }
            canvas->colours[pixel] = n == 1 ? sum : sum * 0.25F;
        }
}

typedef struct {
    PfFloats colour;
    float width; /* in pixels */
    float opacity;
    gboolean silhouettes, seams;
    gboolean joints; /* where the faces of two prisms lie in one surface */
    gboolean halves; /* round the middle of each prism, as if it were extruded both ways */
} PfPen;

/* Draws the part's visible edges. */
void pf_canvas_outline(PfCanvas *canvas, const PfPen *pen);

/* These fill the colours, in PF_LOOK_PHOTO and in the other looks. */
void pf_canvas_photograph(PfCanvas *canvas, GRand *rand);
void pf_canvas_view(PfCanvas *canvas, gboolean outlined, GRand *rand);
