/* Shader programs from resources/shaders, for OpenGL 3.3 or OpenGL ES 3.0. */
#pragma once

#include <epoxy/gl.h>
#include <gio/gio.h>

G_BEGIN_DECLS

/* Links @vertex.vert and @fragment.frag in the current context. Returns 0 with @error set on
 * failure. */
GLuint pf_program_new(const char *vertex, const char *fragment, GError **error);

G_END_DECLS
