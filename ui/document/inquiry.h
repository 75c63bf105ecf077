/* The jobs that ask about a solid on the screen. */
#pragma once

#include "engine/build/inspect.h"
#include "ui/document/job.h"
#include "ui/document/preview.h"

G_BEGIN_DECLS

/* Its result is a PfDimension. */
PfJob *pf_inquiry_dimension(PfPreview *preview, const char *parameter,
                            const PfJobListener *listener, gpointer owner);

/* Its result is a pointer to a PfNaming pointer, which the listener may take. */
PfJob *pf_inquiry_name(PfPreview *preview, const PfElement *element, const PfJobListener *listener,
                       gpointer owner);

G_END_DECLS
