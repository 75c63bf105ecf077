/* Reduces by averaging, since GTK's own scaling would drop thin lines. */
#include "ui/thumbnail.h"

GdkTexture *pf_thumbnail_new(const PfPhoto *photo, int panel, int n_panels, int side)
{
    int width = photo->width / n_panels, height = photo->height;
    int longer = MAX(side, MAX(width, height));
    g_autoptr(GdkPixbuf) whole =
        gdk_pixbuf_new_from_data(photo->pixels + 3 * panel * width, GDK_COLORSPACE_RGB, FALSE, 8,
                                 width, height, 3 * photo->width, NULL, NULL);
    /* At the same size this is a copy, which the texture needs. */
    g_autoptr(GdkPixbuf) reduced = gdk_pixbuf_scale_simple(
        whole, MAX(1, width * side / longer), MAX(1, height * side / longer), GDK_INTERP_BILINEAR);
    return gdk_texture_new_for_pixbuf(reduced);
}
