/* Rows to prisms and back, and which rows may follow which. */
#include "engine/picture/rows.h"

enum {
    MIDDLE = PF_BINS / 2,
    LAST = PF_BINS - 1,
    N_KINDS = 6,
    STRAIGHT = MIDDLE
};

/* A value is low + step * bin. The steps make isometric views and quarter circles exact. */
static const struct {
    double low, step;
} SCALES[PF_N_LANES] = {
    {-0.5, 1.0 / LAST},
    {-0.5, 1.0 / LAST},
    {-0.5, 1.0 / LAST},
    [PF_LANE_RADIUS] = {0, 0.5 / LAST},
    [PF_LANE_SWEEP] = {-MIDDLE * G_PI / 32, G_PI / 32},
    [PF_LANE_KIND] = {0, 1},
    [PF_LANE_AZIMUTH] = {0, G_PI_2 / LAST},
    [PF_LANE_ELEVATION] = {0, PF_ISOMETRIC_ELEVATION / 49},
    [PF_LANE_PERSPECTIVE] = {0, 0.5 / LAST},
};

static int bin_of(PfLane lane, double value)
{
    return (int)lround((value - SCALES[lane].low) / SCALES[lane].step);
}

static double value_of(PfLane lane, int bin)
{
    return lane == PF_LANE_SWEEP && bin == STRAIGHT ? 0
                                                    : SCALES[lane].low + SCALES[lane].step * bin;
}

/* The last row up to @row that has @command, or NULL. */
static const PfDecoderRow *latest(const PfRows *rows, int row, PfRowCommand command)
{
    while (row >= 0 && rows->rows[row].command != command)
        row--;
    return row < 0 ? NULL : &rows->rows[row];
}

PfLane pf_rows_lane(const PfRows *rows, int row, int field)
{
    PfRowCommand command = rows->rows[row].command;
    if (command == PF_ROW_VIEW || command == PF_ROW_END)
        return PF_LANE_AZIMUTH + field;
    if (command == PF_ROW_PRISM && field == 0)
        return PF_LANE_KIND;
    int axis = latest(rows, row, PF_ROW_PRISM)->values[0] / 2;
    return command == PF_ROW_PRISM    ? axis
           : field == 0               ? pf_prism_x_axis(axis)
           : field == 1               ? pf_prism_y_axis(axis)
           : command == PF_ROW_CIRCLE ? PF_LANE_RADIUS
                                      : PF_LANE_SWEEP;
}

static gboolean loop_can_close(const PfRows *rows)
{
    const PfDecoderRow *last = &rows->rows[rows->n_rows - 1];
    if (last->command != PF_ROW_CORNER)
        return last->command != PF_ROW_LOOP;
    return last[-1].command == PF_ROW_CORNER || last[-1].values[2] != STRAIGHT ||
           last->values[2] != STRAIGHT;
}

gboolean pf_rows_allow_command(const PfRows *rows, PfRowCommand command)
{
    if (rows->n_rows < 2)
        return command == (rows->n_rows ? PF_ROW_PRISM : PF_ROW_VIEW);
    PfRowCommand last = rows->rows[rows->n_rows - 1].command;
    int room = PF_MAX_ROWS - 1 - rows->n_rows, n_prisms = 0;
    for (int i = 0; i < rows->n_rows; i++)
        n_prisms += rows->rows[i].command == PF_ROW_PRISM;
    gboolean closed = loop_can_close(rows), drawn = closed && last != PF_ROW_PRISM;
    switch (command) {
    case PF_ROW_END:
        return drawn;
    case PF_ROW_PRISM:
        return drawn && room >= 2 && n_prisms < PF_MAX_PRISMS;
    case PF_ROW_CIRCLE:
        return closed && room >= 1;
    case PF_ROW_LOOP:
        return closed && room >= 3;
    case PF_ROW_CORNER:
        return (last == PF_ROW_LOOP || last == PF_ROW_CORNER) && room >= 1;
    default:
        return FALSE;
    }
}

static gboolean is_new_corner(const PfDecoderRow *row, int y)
{
    for (const PfDecoderRow *other = row; other->command == PF_ROW_CORNER; other--)
        if (other[-1].values[0] == row->values[0] && other[-1].values[1] == y)
            return FALSE;
    return TRUE;
}

gboolean pf_rows_allow_value(const PfRows *rows, int field, int value)
{
    const PfDecoderRow *row = &rows->rows[rows->n_rows];
    if (value < 0 || value > LAST)
        return FALSE;
    if (row->command == PF_ROW_PRISM)
        return field == 0   ? value < N_KINDS && (rows->n_rows > 1 || value % 2 == 0)
               : field == 1 ? value < LAST
                            : value > row->values[1];
    if (row->command == PF_ROW_CIRCLE)
        return field < 2 || value > 0;
    return field != 1 || is_new_corner(row, value);
}

static gboolean append(PfRows *rows, PfRowCommand command, double a, double b, double c)
{
    if (!pf_rows_allow_command(rows, command))
        return FALSE;
    PfDecoderRow *row = &rows->rows[rows->n_rows];
    *row = (PfDecoderRow){command};
    double values[] = {a, b, c};
    for (int field = 0; field < PF_ROW_VALUES; field++) {
        int bin = bin_of(pf_rows_lane(rows, rows->n_rows, field), values[field]);
        /* A sheet that is thinner than a step still has two sides. */
        if (command == PF_ROW_PRISM && field)
            bin = field == 1 ? CLAMP(bin, 0, LAST - 1) : CLAMP(bin, row->values[1] + 1, LAST);
        if (!pf_rows_allow_value(rows, field, bin))
            return FALSE;
        row->values[field] = bin;
    }
    rows->n_rows++;
    return TRUE;
}

gboolean pf_rows_write(const PfPrisms *prisms, const PfLens *lens, PfRows *rows)
{
    int quarters = (int)floor(lens->azimuth / G_PI_2);
    PfPrisms turned = *prisms;
    pf_prisms_turn(&turned, -quarters);
    pf_prisms_sort(&turned);
    rows->n_rows = 0;
    gboolean fits = append(rows, PF_ROW_VIEW, lens->azimuth - quarters * G_PI_2, lens->elevation,
                           lens->perspective);
    for (const PfPrism *p = turned.prisms; fits && p < turned.prisms + turned.n_prisms; p++) {
        fits = append(rows, PF_ROW_PRISM, 2 * p->axis + p->cuts, p->from, p->to);
        for (int i = p->first; fits && i < p->first + p->count; i++) {
            const PfStroke *s = &turned.strokes[i];
            fits = s->radius > 0
                       ? append(rows, PF_ROW_CIRCLE, s->x, s->y, s->radius)
                       : append(rows, s->first ? PF_ROW_LOOP : PF_ROW_CORNER, s->x, s->y, s->sweep);
        }
    }
    return fits && append(rows, PF_ROW_END, 0, 0, 0);
}

void pf_rows_read(const PfRows *rows, PfPrisms *prisms, PfLens *lens)
{
    prisms->n_prisms = prisms->n_strokes = 0;
    for (int i = 0; i < rows->n_rows; i++) {
        const PfDecoderRow *row = &rows->rows[i];
        double v[PF_ROW_VALUES];
        for (int field = 0; field < PF_ROW_VALUES; field++)
            v[field] = value_of(pf_rows_lane(rows, i, field), row->values[field]);
        if (row->command == PF_ROW_VIEW)
            *lens = (PfLens){v[0], v[1], .perspective = v[2], .scale = 1};
        else if (row->command == PF_ROW_PRISM)
            pf_prisms_add(prisms, row->values[0] / 2, v[1], v[2], row->values[0] % 2);
        else if (row->command == PF_ROW_CIRCLE)
            pf_prisms_add_stroke(prisms, (PfStroke){v[0], v[1], .radius = v[2]});
        else if (row->command != PF_ROW_END)
            pf_prisms_add_stroke(
                prisms, (PfStroke){v[0], v[1], v[2], .first = row->command == PF_ROW_LOOP});
    }
}
