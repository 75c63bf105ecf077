/* The canvas's framebuffers. */
#include "render/canvas.h"

#define SAMPLES 4 /* the most that OpenGL ES 3.0 promises */

static void attach(const PfCanvas *canvas, int index, GLenum attachment, GLenum format, int samples)
{
    GLuint renderbuffer = canvas->renderbuffers[index];
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, canvas->width,
                                     canvas->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void allocate(PfCanvas *canvas, int width, int height)
{
    if (!canvas->sampled) {
        glGenFramebuffers(1, &canvas->sampled);
        glGenFramebuffers(1, &canvas->resolved);
        glGenRenderbuffers(G_N_ELEMENTS(canvas->renderbuffers), canvas->renderbuffers);
    }
    canvas->width = width;
    canvas->height = height;

    GLint samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    samples = MIN(samples, SAMPLES);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
    attach(canvas, 0, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach(canvas, 1, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->resolved);
    attach(canvas, 2, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
}

void pf_canvas_begin(PfCanvas *canvas, int width, int height)
{
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &canvas->destination);
    if (width != canvas->width || height != canvas->height)
        allocate(canvas, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->sampled);
    glViewport(0, 0, width, height);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void copy(const PfCanvas *canvas, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void pf_canvas_end(PfCanvas *canvas)
{
    /* OpenGL ES resolves samples only between equal formats, and the destination's is not ours. */
    copy(canvas, canvas->sampled, canvas->resolved);
    copy(canvas, canvas->resolved, canvas->destination);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->destination);
}

void pf_canvas_clear(PfCanvas *canvas)
{
    glDeleteFramebuffers(1, &canvas->sampled);
    glDeleteFramebuffers(1, &canvas->resolved);
    glDeleteRenderbuffers(G_N_ELEMENTS(canvas->renderbuffers), canvas->renderbuffers);
    *canvas = (PfCanvas){0};
}

void pf_canvas_bind_destination(int width, int height)
{
    GLuint framebuffer, renderbuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
}
