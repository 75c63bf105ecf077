/* DeepCAD's quantised form of a design, and RealCAD's revision of it.
 *
 * A unit is one profile's loops and then an extrusion. In the revised form all sketches are at one
 * scale, so the size is unused, and places are measured from the first unit's. */
#pragma once

#include "engine/import/deepcad.h"

typedef enum {
    PF_VECTOR_LINE,
    PF_VECTOR_ARC,
    PF_VECTOR_CIRCLE,
    PF_VECTOR_END,
    PF_VECTOR_LOOP,
    PF_VECTOR_EXTRUDE,
    PF_N_VECTOR_COMMANDS,
} PfVectorCommand;

typedef enum {
    PF_FIELD_COMMAND,
    PF_FIELD_X,
    PF_FIELD_Y,
    PF_FIELD_SWEEP,
    PF_FIELD_ANTICLOCKWISE,
    PF_FIELD_RADIUS,
    PF_FIELD_ANGLES,                      /* theta, phi and gamma */
    PF_FIELD_PLACE = PF_FIELD_ANGLES + 3, /* x, y and z */
    PF_FIELD_SIZE = PF_FIELD_PLACE + 3,
    PF_FIELD_DEPTHS,                          /* along the normal, and against it */
    PF_FIELD_OPERATION = PF_FIELD_DEPTHS + 2, /* 0 for a new body, or else 1 + its PfMode */
    PF_FIELD_SIDES,                           /* 0 for one, 1 for symmetric, 2 for two */
    PF_N_FIELDS,
} PfVectorField;

enum {
    PF_VECTOR_UNUSED = -1,
    PF_VECTOR_ZERO = 128,
    PF_VECTOR_MOST = 255,
    PF_VECTOR_SKETCH_STEPS = 95, /* that a sketch's size spans */
    PF_VECTOR_SHARED_SIZE = 192, /* of every revised sketch */
};

typedef struct {
    int fields[PF_N_FIELDS];
} PfVectorRow;

typedef struct {
    GArray *rows; /* PfVectorRow, without the end */
    gboolean revised;
} PfVectors;

#define pf_vectors_fields(vectors, i) (g_array_index((vectors)->rows, PfVectorRow, i).fields)

PfVectors *pf_vectors_new(gboolean revised);
void pf_vectors_free(PfVectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfVectors, pf_vectors_free)

/* Returns the fields of a new row, all unused. They move when the next is added. */
int *pf_vectors_add(PfVectors *vectors, PfVectorCommand command);

/* Fails if a profile is open, or if a sketch is slanted and the form is @revised. */
PfVectors *pf_design_vectors(const PfDesign *design, gboolean revised, GError **error);
/* The vectors hold no lengths: a step of place or depth becomes 1 mm. */
PfDesign *pf_vectors_design(const PfVectors *vectors);

/* The JSON is a list of rows. */
gboolean pf_vectors_are_in(const cJSON *json);
/* Checks the rows, and stops at the first end. */
PfVectors *pf_vectors_read(const cJSON *json, GError **error);
char *pf_vectors_print(const PfVectors *vectors);

typedef struct {
    int commands, right_commands;     /* the truth's rows */
    int parameters, right_parameters; /* on the rows whose command is right */
} PfVectorScore;

/* DeepCAD's accuracies: rows are paired by position, and a parameter is right within 2 steps, or
 * exactly if it is a choice. A revised first unit's place is not counted. Both have one form. */
PfVectorScore pf_vectors_score(const PfVectors *guess, const PfVectors *truth);
