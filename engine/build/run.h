/* One step as it runs, and the operations that act on it. */
#pragma once

#include "engine/build/stage.h"
#include "engine/sketch/outline.h"

/* How far a cut runs on past the part, in mm, so that its ends never graze a round side. */
#define PF_OVERRUN 1.0

/* The round side that a sheet touches. */
typedef struct {
    PfVec centre, axis;
    double radius; /* 0 if the sheet is on anything else */
    gboolean hollow;
} PfBarrel;

/* A sketch on one face. A step that made several pieces gives a sheet on each. */
typedef struct PfSheet {
    PfFrame frame;       /* its z is out of the face */
    PfFrame turn;        /* what took the frame from being square to the axes */
    PfVec forward;       /* the way that the step's operation will go */
    PfFrame face;        /* the frame before the sketch's own tilt */
    PfBox edges;         /* of the face, in the sheet's own x and y */
    PfBox drawn;         /* the same for the shapes so far */
    PfBox disc;          /* the same for the first of them, if it is a circle */
    PfShape *region;     /* the shapes so far, or NULL */
    GPtrArray *sections; /* PfShape: the regions before this one, for a loft */
    PfBarrel barrel;
} PfSheet;

struct PfRun {
    const PfStep *step;
    const PfCommand *command;
    const GPtrArray *stages; /* of the steps before */
    const PfStage *previous; /* NULL in the first step */
    PfStage *stage;          /* being filled in */
    GCancellable *cancellable;

    GArray *sheets; /* PfSheet */
    gboolean on_face;
    PfOutline *path;
    gboolean path_minus;
    gboolean apex;
};

/* Runs a step after @stages, and checks its solid. Errors give the line, column and step. */
PfStage *pf_run_step(const PfStep *step, const char *key, const GPtrArray *stages,
                     GCancellable *cancellable, GError **error);

typedef gboolean PfRunFunc(PfRun *run, PfArguments *arguments, GError **error);

PfRunFunc pf_run_sketch, pf_run_shape, pf_run_section, pf_run_point;
PfRunFunc pf_run_start, pf_run_line, pf_run_arc, pf_run_close;
PfRunFunc pf_run_extrude, pf_run_revolve, pf_run_loft, pf_run_sweep;
PfRunFunc pf_run_hole, pf_run_cone, pf_run_sphere, pf_run_dome, pf_run_torus, pf_run_capsule;
PfRunFunc pf_run_groove, pf_run_keyway, pf_run_flat, pf_run_flats;
PfRunFunc pf_run_fillet, pf_run_chamfer, pf_run_shell;
PfRunFunc pf_run_mirror, pf_run_repeat, pf_run_move, pf_run_scale;

/* Takes the clauses after @outline, and adds its copies to every sheet or removes them. */
gboolean pf_run_draw(PfRun *run, PfOutline *outline, gboolean minus, PfArguments *arguments,
                     GError **error);

/* Takes the next argument if it is a mode. Returns a PfMode, or -1. */
int pf_arguments_mode(PfArguments *arguments);

/* Makes the stage's solid from the one before and @tools, by the feature's mode. */
gboolean pf_run_apply(PfRun *run, const GPtrArray *tools, GError **error);

/* Records that the step goes along @direction on its first sheet. */
void pf_run_set_direction(PfRun *run, PfVec direction);

/* Of a sketch on @site, in @stage. */
PfFrame pf_site_frame(const PfSite *site, const PfStage *stage);

/* The bounds of @shape in the sheet's own x and y, with z the distance forward. */
gboolean pf_sheet_bounds(const PfSheet *sheet, const PfShape *shape, PfBox *box, GError **error);
/* The same for the part so far. Fails in the first step. */
gboolean pf_sheet_part_bounds(const PfRun *run, const PfSheet *sheet, PfBox *box, GError **error);
/* How far behind a sheet that leans on a face something must start, to meet that face everywhere
 * within @area of the sheet. */
double pf_sheet_lean(const PfRun *run, const PfSheet *sheet, PfBox area);
/* Shortens *@depth to end in the first gap that @region, on the sheet, meets behind material. */
gboolean pf_sheet_stop_after_wall(const PfRun *run, const PfSheet *sheet, const PfShape *region,
                                  PfBox area, double *depth, GError **error);

static inline PfSheet *pf_run_sheet(const PfRun *run, guint i)
{
    return &g_array_index(run->sheets, PfSheet, i);
}
