/* What is wrong with a document, and at which field to say so. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct PfFaults PfFaults;

/* Stands for a parameter's name where the field is the plan's whole text. */
#define PF_SOURCE_FIELD ""
/* Why no other part is started while that field holds rejected text. */
#define PF_SOURCE_WOULD_BE_LOST "Correct or undo the plan’s source first, or it would be lost."

PfFaults *pf_faults_new(void);
void pf_faults_free(PfFaults *faults);

/* Text that could not go into the plan stays in its field, with the reason. */
void pf_faults_reject(PfFaults *faults, const char *name, const char *typed, const char *reason);
void pf_faults_forget_rejection(PfFaults *faults, const char *name);
void pf_faults_forget_rejections(PfFaults *faults);
gboolean pf_faults_has_rejections(const PfFaults *faults);
/* Returns NULL unless the field holds rejected text. */
const char *pf_faults_rejected_text(const PfFaults *faults, const char *name);

/* Records why the plan does not build, or NULL when it does. A new reason is blamed on the
 * parameter that was @edited, if any; one that was already there stays where it was. */
void pf_faults_set_build_error(PfFaults *faults, const char *reason, const char *edited);

/* These return a message, or NULL when all is well: for one field, for any field, and for a
 * build that fails through no edit. */
const char *pf_faults_of_parameter(const PfFaults *faults, const char *name);
const char *pf_faults_of_any_parameter(const PfFaults *faults);
const char *pf_faults_of_plan(const PfFaults *faults);
/* Why the plan does not build, with the line and the column, whatever is blamed. */
const char *pf_faults_of_build(const PfFaults *faults);

G_END_DECLS
