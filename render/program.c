/* Compiles the shaders. Their files have no #version line, because it depends on the context. */
#include "render/program.h"

#include "planform-shaders.h"

#define LOG_SIZE 1024

static gboolean attach_shader(GLuint program, GLenum stage, const char *name, GError **error)
{
    g_autofree char *path =
        g_strconcat("/shaders/", name, stage == GL_VERTEX_SHADER ? ".vert" : ".frag", NULL);
    g_autoptr(GBytes) file = g_resource_lookup_data(pf_shaders_get_resource(), path,
                                                    G_RESOURCE_LOOKUP_FLAGS_NONE, error);
    if (!file)
        return FALSE;

    const char *sources[] = {
        epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n",
        g_bytes_get_data(file, NULL),
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(sources), sources, NULL);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s does not compile: %s", path, log);
    }
    glDeleteShader(shader);
    return compiled;
}

static gboolean link_program(GLuint program, const char *name, GError **error)
{
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "The %s shaders do not link: %s", name,
                    log);
    }
    return linked;
}

GLuint pf_program_new(const char *vertex, const char *fragment, GError **error)
{
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, error) &&
        link_program(program, fragment, error))
        return program;
    glDeleteProgram(program);
    return 0;
}
