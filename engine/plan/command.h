/* Commands, and the table of operations that says how each is written and what it does. */
#pragma once

#include "engine/kernel/vector.h"
#include "engine/plan/reference.h"

/* An operation's place in a step. */
typedef enum {
    PF_ROLE_SKETCH,
    PF_ROLE_SHAPE,
    PF_ROLE_PATH_START,
    PF_ROLE_PATH_EDGE,
    PF_ROLE_PATH_CLOSE,
    PF_ROLE_SECTION,
    PF_ROLE_APEX,
    /* These end the step. */
    PF_ROLE_SWEEP,  /* of a sketch with shapes */
    PF_ROLE_LOFT,   /* of sections */
    PF_ROLE_TURNED, /* on a sketch with no shapes */
    PF_ROLE_MODIFY, /* with no sketch */
} PfRole;

typedef enum {
    PF_SLOT_LABEL,
    PF_SLOT_SIZE,   /* a length above zero */
    PF_SLOT_OFFSET, /* a length, its negative, or 0 */
    PF_SLOT_ANGLE,  /* an angle, its negative, or 0 */
    PF_SLOT_COUNT,  /* a whole number from 1 */
    PF_SLOT_FACTOR, /* a plain number above zero */
    PF_SLOT_STEP,
    PF_SLOT_FACE,
    PF_SLOT_EDGES,
} PfSlot;

typedef struct {
    PfSlot slot;
    int column;
    char *word;             /* as typed; a label is spelled as in the table */
    PfParameter *parameter; /* NULL for 0 */
    double value;
    PfReference reference;
} PfArgument;

/* Reads a command's arguments in order. The signature has already checked their kinds. */
typedef struct {
    const PfArgument *next, *end;
} PfArguments;

typedef struct PfRun PfRun;
typedef struct PfOutline PfOutline;

typedef struct {
    const char *name;
    PfRole role;
    gboolean has_faces; /* later steps may name its faces and edges */
    /* What follows the name: labels, <slots>, (a | b), [optional] and {repeated}. A label wins
     * over a parameter of its name, but a ~label yields to one: it came after format 1 was
     * released. */
    const char *signature;
    /* A shape has @draw, and every other operation has @run. */
    gboolean (*run)(PfRun *run, PfArguments *arguments, GError **error);
    gboolean (*draw)(PfOutline *outline, PfArguments *arguments, GError **error);
} PfOperation;

/* Ended by a row with no name. */
extern const PfOperation pf_operations[];

typedef struct {
    const PfOperation *operation;
    gboolean minus;    /* the shape is removed from the sketch */
    GArray *arguments; /* PfArgument, after the operation's name */
    int line, column;
    gboolean after_section; /* an earlier command of its step is a section of a loft */
} PfCommand;

void pf_command_free(PfCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCommand, pf_command_free)

/* The operation that ends a finished step. */
const PfOperation *pf_step_operation(const PfStep *step);

PfArguments pf_command_arguments(const PfCommand *command);
/* Takes the next argument if it is @label. */
gboolean pf_arguments_label(PfArguments *arguments, const char *label);
/* Takes the next argument if it is one of the NULL-terminated @labels. Returns its index or -1. */
int pf_arguments_choice(PfArguments *arguments, const char *const *labels);
/* Takes "x", "y" or "z", and returns 0, 1 or 2. */
int pf_arguments_axis(PfArguments *arguments);
/* Takes "YZ", "XZ" or "XY" if one is next, and returns the axis across it, or -1. */
int pf_arguments_plane(PfArguments *arguments);
gboolean pf_arguments_at(const PfArguments *arguments, PfSlot slot);
double pf_arguments_value(PfArguments *arguments);
/* Takes two or three coordinates. */
PfVec pf_arguments_point(PfArguments *arguments, int dimensions);
const PfArgument *pf_arguments_take(PfArguments *arguments);
/* Takes the pitch of @count copies, or "over" and the distance from the first to the last. */
double pf_arguments_pitch(PfArguments *arguments, int count);
/* Takes "over" or "every" and an angle, if they are next. Gives @count times the angle from one
 * copy to the next, which is otherwise 360. */
gboolean pf_arguments_circuit(PfArguments *arguments, int count, double *circuit, GError **error);
