/* A multisampled surface with depth and a stencil, for a framebuffer that has none of them. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

G_BEGIN_DECLS

/* Starts zeroed. The same context must be current for every call. */
typedef struct {
    int width, height; /* pixels */
    GLuint sampled, resolved;
    GLuint renderbuffers[3];
    GLint destination;
} PfCanvas;

/* Sends drawing to the canvas, cleared to transparent. */
void pf_canvas_begin(PfCanvas *canvas, int width, int height);

/* Copies the picture to the framebuffer that was bound before, and binds that again. */
void pf_canvas_end(PfCanvas *canvas);

void pf_canvas_clear(PfCanvas *canvas);

/* Binds a new RGBA framebuffer, for a context that has no window. It lasts as long as the context.
 */
void pf_canvas_bind_destination(int width, int height);

G_END_DECLS
