/* Measures faces and edges, from their exact geometry and never from the mesh. */
#pragma once

#include "engine/kernel/mesh.h"

G_BEGIN_DECLS

/* Returns text such as "Diameter 5 mm", which is empty if there is nothing to say. */
char *pf_gauge_element(const PfElement *element, gboolean inches);

/* The same for the distance or the angle between two. A circle or a sphere stands for its centre,
 * and any other round face for its axis. */
char *pf_gauge_pair(const PfElement *a, const PfElement *b, gboolean inches);

G_END_DECLS
