/* Draws a guess's edges, and the marks that it misses, on the pictures. */
#include "engine/picture/fit/overlay.h"

#define PANEL 640 /* pixels each way, for each picture */
#define PEN 1.4   /* pixels from the middle of a line to where it has faded */

static const guint8 AGREES[] = {0, 170, 90}, ADDED[] = {230, 20, 50}, LACKING[] = {255, 150, 0};

static void dab(PfPhoto *panel, double x, double y, double radius, const guint8 *colour)
{
    for (int row = MAX(0, y - radius); row < MIN(PANEL, y + radius); row++)
        for (int column = MAX(0, x - radius); column < MIN(PANEL, x + radius); column++) {
            double ink = CLAMP(radius - hypot(column + 0.5 - x, row + 0.5 - y), 0, 1);
            guint8 *pixel = panel->pixels + 3 * (row * PANEL + column);
            for (int c = 0; c < 3; c++)
                pixel[c] = (guint8)lround(pixel[c] + ink * (colour[c] - pixel[c]));
        }
}

static PfPhoto *draw_panel(const PfMatch *match)
{
    const PfPhoto *photo = match->evidence->cutout.photo;
    PfPhoto *panel = pf_photo_crop(photo, (PfSquare){0, 0, photo->width}, PANEL);
    double scale = (double)PANEL / photo->width;
    for (guint i = 0; i < match->pieces->len; i++) {
        const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, i);
        gboolean met = pf_match_is_met(match, g_array_index(match->of_pieces, PfNearest, i));
        for (int k = 0, n = (int)ceil(2 * scale * piece->length); !piece->faint && k <= n; k++) {
            double along = ((double)k / n - 0.5) * piece->length;
            dab(panel, scale * (piece->x + along * piece->dx),
                scale * (piece->y + along * piece->dy), PEN, met ? AGREES : ADDED);
        }
    }
    for (guint i = 0; i < match->of_marks->len; i++) {
        const PfMark *mark = &g_array_index(match->evidence->marks, PfMark, i);
        if (!pf_match_is_met(match, g_array_index(match->of_marks, PfNearest, i)))
            dab(panel, scale * mark->x, scale * mark->y, 1.4 * PEN, LACKING);
    }
    return panel;
}

PfPhoto *pf_overlay_draw(const PfFitter *fitter)
{
    PfPhoto *overlay = pf_photo_new(PANEL * fitter->n_views, PANEL);
    for (int view = 0; view < fitter->n_views; view++) {
        g_autoptr(PfPhoto) panel = draw_panel(&fitter->matches[view]);
        for (int row = 0; row < PANEL; row++)
            memcpy(overlay->pixels + 3 * (row * overlay->width + view * PANEL),
                   panel->pixels + 3 * row * PANEL, 3 * PANEL);
    }
    return overlay;
}
