/* The outer loops of invented profiles. Each is drawn from (0, 0) to about (@w, @h), and stands on
 * y = 0 if it has a foot. */
#pragma once

#include "engine/picture/invent/loops.h"

/* Any outline, at about the place and size of @box. Returns FALSE if it is unsound. */
gboolean pf_invent_outline(PfDoodler *pen, PfBox box);

void pf_invent_slot(PfDoodler *pen, double w, double h);
void pf_invent_link(PfDoodler *pen, double w, double h);
void pf_invent_tab(PfDoodler *pen, double w, double h);
void pf_invent_lobes(PfDoodler *pen, double w, double h);
void pf_invent_part_disc(PfDoodler *pen, double w, double h);
void pf_invent_arch(PfDoodler *pen, double w, double h);
void pf_invent_keyhole(PfDoodler *pen, double w, double h);
void pf_invent_cog(PfDoodler *pen, double w, double h);
void pf_invent_bent_strip(PfDoodler *pen, double w, double h);
void pf_invent_triangle(PfDoodler *pen, double w, double h);
void pf_invent_trapezoid(PfDoodler *pen, double w, double h);
