/* Reading, writing and resampling pictures. */
#include "engine/picture/photo.h"

#include "engine/io/file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define MAX_MEGAPIXELS 250
#define PALE 200 /* of 255 */

PfPhoto *pf_photo_new(int width, int height)
{
    PfPhoto *photo = g_malloc0(sizeof(PfPhoto) + (gsize)width * height * 3);
    photo->width = width;
    photo->height = height;
    return photo;
}

static gboolean is_pale(const GdkPixbuf *pixbuf)
{
    double sum = 0, weight = 0;
    const guint8 *pixels = gdk_pixbuf_read_pixels(pixbuf);
    for (gsize i = 0; i + 3 < gdk_pixbuf_get_byte_length(pixbuf); i += 4) {
        sum += pixels[i + 3] * (pixels[i] + pixels[i + 1] + pixels[i + 2]) / 3.0;
        weight += pixels[i + 3];
    }
    return sum > PALE * weight;
}

static PfPhoto *flatten(const GdkPixbuf *pixbuf)
{
    PfPhoto *photo = pf_photo_new(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf));
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    int behind = channels == 4 && is_pale(pixbuf) ? 0 : 255;
    guint8 *to = photo->pixels;
    for (int y = 0; y < photo->height; y++) {
        const guint8 *from = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < photo->width; x++, from += channels)
            for (int c = 0, alpha = channels == 4 ? from[3] : 255; c < 3; c++)
                *to++ = (from[c] * alpha + behind * (255 - alpha)) / 255;
    }
    return photo;
}

static GdkPixbuf *read_pixbuf(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    if (!stream)
        return NULL;
    int width = 0, height = 0;
    GdkPixbufFormat *format = gdk_pixbuf_get_file_info(path, &width, &height);
    g_autofree char *kind = format ? gdk_pixbuf_format_get_name(format) : NULL;
    if (g_strcmp0(kind, "png") != 0 && g_strcmp0(kind, "jpeg") != 0) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "%s is not a PNG or JPEG picture; save it as one of those", path);
        return NULL;
    }
    if ((double)width * height > MAX_MEGAPIXELS * 1e6) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s is %d by %d pixels, over %d megapixels",
                    path, width, height, MAX_MEGAPIXELS);
        return NULL;
    }
    int side = MIN(MAX(width, height), PF_PHOTO_SIDE);
    GdkPixbuf *pixbuf =
        gdk_pixbuf_new_from_stream_at_scale(G_INPUT_STREAM(stream), side, side, TRUE, NULL, error);
    g_prefix_error(error, "%s: ", path);
    return pixbuf;
}

PfPhoto *pf_photo_load(const char *path, GError **error)
{
    g_autoptr(GdkPixbuf) stored = read_pixbuf(path, error);
    g_autoptr(GdkPixbuf) upright = stored ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;
    return upright ? flatten(upright) : NULL;
}

gboolean pf_photo_save(const PfPhoto *photo, const char *path, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(photo->pixels, GDK_COLORSPACE_RGB, FALSE, 8, photo->width,
                                 photo->height, 3 * photo->width, NULL, NULL);
    gboolean jpeg = g_str_has_suffix(path, ".jpg");
    g_autofree char *bytes = NULL;
    gsize length;
    return gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &length, jpeg ? "jpeg" : "png", error,
                                     jpeg ? "quality" : NULL, "95", NULL) &&
           pf_file_write(path, bytes, length, error);
}

/* Adds to @out the mean of @n_lines lines of @length values, from @low to @high. */
static void average(const float *lines, int n_lines, int length, double low, double high,
                    float *out)
{
    for (int i = floor(low); i < high; i++) {
        float weight = (MIN(i + 1, high) - MAX(i, low)) / (high - low);
        const float *line = lines + (gsize)CLAMP(i, 0, n_lines - 1) * length;
        for (int k = 0; k < length; k++)
            out[k] += weight * line[k];
    }
}

PfPhoto *pf_photo_crop(const PfPhoto *photo, PfSquare square, int side)
{
    double step = square.side / side, half = MAX(step, 1) / 2;
    gsize n_values = (gsize)photo->width * photo->height * 3;
    g_autofree float *values = g_new(float, n_values);
    g_autofree float *line = g_new(float, 3 * photo->width);
    for (gsize i = 0; i < n_values; i++)
        values[i] = photo->pixels[i];
    PfPhoto *crop = pf_photo_new(side, side);
    guint8 *to = crop->pixels;
    for (int row = 0; row < side; row++) {
        double y = square.y + (row + 0.5) * step;
        memset(line, 0, sizeof(float) * 3 * photo->width);
        average(values, photo->height, 3 * photo->width, y - half, y + half, line);
        for (int column = 0; column < side; column++) {
            double x = square.x + (column + 0.5) * step;
            float colour[3] = {0.5F, 0.5F, 0.5F};
            average(line, photo->width, 3, x - half, x + half, colour);
            for (int c = 0; c < 3; c++)
                *to++ = (guint8)MIN(colour[c], 255);
        }
    }
    return crop;
}
