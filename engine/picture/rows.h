/* A view and a part as the rows that the decoder writes, and the grammar of those rows.
 *
 * This is RealCAD's revised form, with each unit's translation folded into its coordinates: all are
 * at one scale, from the middle of the part. The part is turned so that the camera is in front of
 * it and to its right. */
#pragma once

#include "engine/picture/lens.h"
#include "engine/picture/prisms.h"

enum {
    PF_ROW_VALUES = 3,
    PF_BINS = 127,
    PF_MAX_ROWS = 64
};

typedef enum {
    PF_ROW_END,
    PF_ROW_VIEW,   /* azimuth, elevation, perspective; the first row, and no other */
    PF_ROW_PRISM,  /* 2 * axis + cuts, from, to */
    PF_ROW_CIRCLE, /* x, y, radius */
    PF_ROW_LOOP,   /* x, y, sweep: a loop's first corner */
    PF_ROW_CORNER, /* x, y, sweep: its next */
    PF_N_ROW_COMMANDS,
} PfRowCommand;

/* What a value measures. The first three are the world's axes. */
typedef enum {
    PF_LANE_RADIUS = 3,
    PF_LANE_SWEEP,
    PF_LANE_KIND,
    PF_LANE_AZIMUTH,
    PF_LANE_ELEVATION,
    PF_LANE_PERSPECTIVE,
    PF_N_LANES,
} PfLane;

typedef struct {
    PfRowCommand command;
    int values[PF_ROW_VALUES]; /* below PF_BINS */
} PfDecoderRow;

typedef struct {
    PfDecoderRow rows[PF_MAX_ROWS];
    int n_rows; /* when whole, the last is PF_ROW_END */
} PfRows;

/* Of value @field in row @row. The row's command must be set, and its values before @field. */
PfLane pf_rows_lane(const PfRows *rows, int row, int field);

/* The grammar: whether row number n_rows may have @command, and, once that row has its command
 * and its values before @field, whether @field may be @value. Rows can always be finished. */
gboolean pf_rows_allow_command(const PfRows *rows, PfRowCommand command);
gboolean pf_rows_allow_value(const PfRows *rows, int field, int value);

/* @prisms are normalised. Returns FALSE if they do not fit the rows or the grammar once rounded. */
gboolean pf_rows_write(const PfPrisms *prisms, const PfLens *lens, PfRows *rows);
/* The lens gets its angles and perspective, and a scale of 1. */
void pf_rows_read(const PfRows *rows, PfPrisms *prisms, PfLens *lens);
