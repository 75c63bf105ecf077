/* Reading, writing and resampling pictures. */
#define _GNU_SOURCE
#include "engine/picture/photo.h"

#include "engine/io/file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define MAX_MEGAPIXELS 250
#define MAX_BYTES (256 << 20)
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

/* The decoder fills in what a file that was cut short lacks, and says nothing. A JPEG's header
 * holds a thumbnail with an end mark of its own. */
static gboolean has_end_mark(const guint8 *bytes, gsize length, gboolean jpeg)
{
    gsize at = 2;
    while (jpeg && at + 4 < length && bytes[at] == 0xff && bytes[at + 1] != 0xda)
        at += 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
    const char *mark = jpeg ? "\xff\xd9" : "IEND";
    return at < length && memmem(bytes + at, length - at, mark, strlen(mark));
}

/* Sets @side to the longer that the picture is to be read at. */
static gboolean check_picture(const char *path, const char *bytes, gsize length, int *side,
                              GError **error)
{
    int width = 0, height = 0;
    GdkPixbufFormat *format = gdk_pixbuf_get_file_info(path, &width, &height);
    g_autofree char *kind = format ? gdk_pixbuf_format_get_name(format) : NULL;
    gboolean jpeg = g_strcmp0(kind, "jpeg") == 0;
    if (!jpeg && g_strcmp0(kind, "png") != 0)
        return pf_fail(error, PF_ERROR_FILE,
                       "this is not a PNG or JPEG picture; save it as one of those");
    if ((double)width * height > MAX_MEGAPIXELS * 1e6)
        return pf_fail(error, PF_ERROR_FILE,
                       "the picture is %d by %d pixels, which is over %d megapixels", width, height,
                       MAX_MEGAPIXELS);
    *side = MIN(MAX(width, height), PF_PHOTO_SIDE);
    return has_end_mark((const guint8 *)bytes, length, jpeg) ||
           pf_fail(error, PF_ERROR_FILE, "the picture's file is cut short; copy it again");
}

static GdkPixbuf *read_pixbuf(const char *path, GError **error)
{
    gsize length;
    int side = 0;
    g_autofree char *bytes = pf_file_read(path, MAX_BYTES, &length, error);
    if (!bytes && (*error)->domain != PF_ERROR) /* GLib has named the file. */
        return NULL;
    g_autoptr(GInputStream) stream =
        bytes && check_picture(path, bytes, length, &side, error)
            ? g_memory_input_stream_new_from_data(bytes, (gssize)length, NULL)
            : NULL;
    GdkPixbuf *pixbuf =
        stream ? gdk_pixbuf_new_from_stream_at_scale(stream, side, side, TRUE, NULL, error) : NULL;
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
    g_autofree float *values = g_new0(float, n_values);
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
