/* Sets up a canvas for a look to paint, and turns it into a picture. */
#include "engine/picture/studio/canvas.h"

static PfBox outline_bounds(const PfMesh *mesh, const PfLens *lens)
{
    PfFrame frame = pf_lens_frame(lens);
    PfBox box = pf_box_empty();
    for (guint i = 0; i < mesh->n_vertices; i++)
        box = pf_box_add(box, pf_lens_project(lens, &frame, pf_mesh_point(mesh->positions, i)));
    return box;
}

static double longer_side(PfBox box)
{
    return MAX(box.max.x - box.min.x, box.max.y - box.min.y);
}

void pf_studio_frame(const PfMesh *mesh, PfSquare square, PfLens *lens)
{
    lens->scale = 1;
    lens->x = lens->y = 0;
    PfBox box = mesh->n_vertices ? outline_bounds(mesh, lens) : (PfBox){{0}, {1, 1}};
    PfVec middle = pf_vec_middle(box.min, box.max);
    lens->scale = square.side / longer_side(box);
    lens->x = square.x + square.side / 2 - lens->scale * middle.x;
    lens->y = square.y + square.side / 2 - lens->scale * middle.y;
}

static void sample(PfCanvas *canvas)
{
    const PfMesh *mesh = canvas->subject.mesh;
    g_autofree PfFloats *seen = g_new(PfFloats, mesh->n_vertices);
    for (guint i = 0; i < mesh->n_vertices; i++)
        seen[i] = pf_canvas_project(canvas, pf_mesh_point(mesh->positions, i));
    int width = canvas->width;
    canvas->samples = pf_depths_new(2 * width, 2 * canvas->height, mesh, seen);
    for (int row = 0; row < canvas->height; row++) {
        const int *top = canvas->samples->nearest + 4 * row * width, *bottom = top + 2 * width;
        guint8 *covered = canvas->covered + row * width;
        for (gsize x = 0; x < (gsize)width; x++)
            covered[x] = !!top[2 * x] + !!top[2 * x + 1] + !!bottom[2 * x] + !!bottom[2 * x + 1];
    }
}

static PfPhoto *to_photo(const PfCanvas *canvas)
{
    gsize width = canvas->width;
    PfPhoto *photo = pf_photo_new(canvas->width, canvas->height);
    g_autofree guint8 *bytes = g_malloc(4 * width);
    for (int row = 0; row < canvas->height; row++) {
        const float *values = (const float *)(canvas->colours + row * width);
        for (gsize i = 0; i < 4 * width; i++) {
            int value = (int)(255 * values[i] + 0.5F);
            bytes[i] = CLAMP(value, 0, 255);
        }
        for (gsize x = 0; x < width; x++)
            memcpy(photo->pixels + 3 * (row * width + x), bytes + 4 * x, 3);
    }
    return photo;
}

PfPhoto *pf_studio_draw(const PfSubject *subject, const PfLens *lens, PfLook look, int width,
                        int height, GRand *rand, guint8 *coverage)
{
    gsize n_pixels = (gsize)width * height;
    g_autofree guint8 *covered = g_malloc0(n_pixels);
    g_autofree PfFloats *colours = g_new(PfFloats, n_pixels);
    double span =
        subject->mesh->n_vertices ? longer_side(outline_bounds(subject->mesh, lens)) : lens->scale;
    PfCanvas canvas = {*subject, *lens,  pf_lens_frame(lens), width, height, span, NULL,
                       covered,  colours};
    sample(&canvas);
    if (look == PF_LOOK_PHOTO)
        pf_canvas_photograph(&canvas, rand);
    else
        pf_canvas_view(&canvas, look == PF_LOOK_OUTLINED, rand);
    pf_depths_free(canvas.samples);
    for (gsize i = 0; coverage && i < n_pixels; i++)
        coverage[i] = covered[i] * 255 / 4;
    return to_photo(&canvas);
}
