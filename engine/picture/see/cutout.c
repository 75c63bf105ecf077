/* Tells a part from its background: by colour where that is plain, and otherwise by the network. */
#include "engine/picture/see/cutout.h"

#include "engine/kernel/vector.h"

#define WORKING_SIDE 448
#define PLAIN_NOISE 3     /* levels of 255 by which a plain background may vary */
#define PLAIN_CONTRAST 14 /* and by which a part differs from it */
#define LEAST_PART 24     /* pixels along its longer side */
#define SPECK 0.03        /* of the largest piece's area: smaller ones are noise in a photograph */
#define LINES_ONLY 0.03   /* of a mask is more than a pixel inside it */
#define FAINTEST_LINE 0.1F
#define COLOUR_BINS 16

static const guint8 *pixel_at(const PfPhoto *photo, int x, int y)
{
    return photo->pixels + 3 * ((gsize)y * photo->width + x);
}

static int difference(const guint8 *a, const guint8 *b)
{
    return MAX(MAX(abs(a[0] - b[0]), abs(a[1] - b[1])), abs(a[2] - b[2]));
}

/* Whether each row's two ends agree, and the first and last rows have one colour. */
static gboolean has_plain_background(const PfPhoto *photo)
{
    int right = photo->width - 1, bottom = photo->height - 1, uneven = 0;
    for (int y = 0; y <= bottom; y++)
        uneven +=
            difference(pixel_at(photo, 0, y), pixel_at(photo, right, y)) > PLAIN_NOISE ||
            difference(pixel_at(photo, 0, y), pixel_at(photo, 0, MAX(y - 1, 0))) > PLAIN_NOISE;
    for (int x = 0; x <= right; x++)
        uneven += difference(pixel_at(photo, x, 0), pixel_at(photo, 0, 0)) > PLAIN_NOISE ||
                  difference(pixel_at(photo, x, bottom), pixel_at(photo, 0, bottom)) > PLAIN_NOISE;
    return uneven < 0.01 * (right + bottom);
}

/* Returns a picture that is white where @photo differs from its plain background. */
static PfPhoto *mark_foreground(const PfPhoto *photo)
{
    PfPhoto *marked = pf_photo_new(photo->width, photo->height);
    for (int y = 0; y < photo->height; y++)
        for (int x = 0; x < photo->width; x++)
            if (difference(pixel_at(photo, x, y), pixel_at(photo, 0, y)) > PLAIN_CONTRAST)
                memset(marked->pixels + 3 * ((gsize)y * photo->width + x), 255, 3);
    return marked;
}

static PfGrey *crop_marks(const PfPhoto *marked, PfSquare square, int side)
{
    g_autoptr(PfPhoto) crop = pf_photo_crop(marked, square, side);
    PfGrey *mask = pf_grey_of_photo(crop, 0);
    for (int i = 0; i < side * side; i++)
        mask->values[i] /= 255;
    return mask;
}

/* Rounds to 0 and 1, without the pieces that are under @share of the largest. */
static void drop_specks(PfGrey *mask, double share)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *labels = pf_grey_label(mask, areas);
    int largest = 0;
    for (guint i = 0; i < areas->len; i++)
        largest = MAX(largest, g_array_index(areas, int, i));
    for (int i = 0; i < mask->side * mask->side; i++)
        mask->values[i] = g_array_index(areas, int, labels[i]) > share * largest;
}

/* The bounds, in the whole picture, of a @mask of its @square. */
static PfBox bound_mask(const PfGrey *mask, PfSquare square)
{
    PfBox box = pf_box_empty();
    double step = square.side / mask->side;
    for (int y = 0; y < mask->side; y++)
        for (int x = 0; x < mask->side; x++)
            if (pf_grey_at(mask, x, y) > 0.5F) {
                PfVec corner = {square.x + x * step, square.y + y * step};
                box = pf_box_union(box, (PfBox){corner, {corner.x + step, corner.y + step}});
            }
    return box;
}

/* A line drawing differs from its background only in its lines, so it is what they enclose. */
static void fill_line_drawing(PfGrey *mask)
{
    g_autoptr(PfGrey) core = pf_grey_spread(mask, -1);
    double thick = 0, all = 0;
    for (int i = 0; i < mask->side * mask->side; i++) {
        thick += core->values[i] > 0.5F;
        all += mask->values[i];
        core->values[i] = mask->values[i] < FAINTEST_LINE;
    }
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *labels = pf_grey_label(core, areas);
    for (int i = 0; thick < LINES_ONLY * all && i < mask->side * mask->side; i++)
        mask->values[i] = labels[i] != labels[0];
}

static PfSquare square_round(PfBox box, double margin)
{
    double side = ceil(margin * MAX(box.max.x - box.min.x, box.max.y - box.min.y));
    PfVec middle = pf_vec_middle(box.min, box.max);
    return (PfSquare){round(middle.x - side / 2), round(middle.y - side / 2), side};
}

static PfGrey *look(PfReader *reader, const PfPhoto *photo, PfSquare square)
{
    g_autoptr(PfPhoto) small = pf_photo_crop(photo, square, PF_ENCODER_SIDE);
    PfGrey *mask = pf_grey_new(PF_MASK_SIDE);
    pf_reader_look(reader, small, mask->values);
    return mask;
}

static int colour_bin(const guint8 *pixel)
{
    int width = 256 / COLOUR_BINS;
    return (pixel[0] / width * COLOUR_BINS + pixel[1] / width) * COLOUR_BINS + pixel[2] / width;
}

/* The network's mask is coarse, so the colours on and off the part decide near its outline. */
static PfGrey *sharpen_mask(const PfGrey *coarse, const PfPhoto *photo)
{
    int side = photo->width;
    double scale = (double)coarse->side / side;
    g_autoptr(PfGrey) prior = pf_grey_new(side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            prior->values[y * side + x] =
                pf_grey_sample(coarse, (x + 0.5) * scale, (y + 0.5) * scale);
    PfGrey *mask = pf_grey_blur(prior, 1);
    for (int round = 0; round < 3; round++) {
        float counts[COLOUR_BINS * COLOUR_BINS * COLOUR_BINS][2] = {0};
        double totals[2] = {1, 1};
        for (int i = 0; i < side * side; i++) {
            counts[colour_bin(photo->pixels + 3 * i)][mask->values[i] > 0.5F]++;
            totals[mask->values[i] > 0.5F]++;
        }
        g_autoptr(PfGrey) odds = mask;
        for (int i = 0; i < side * side; i++) {
            const float *count = counts[colour_bin(photo->pixels + 3 * i)];
            double p = CLAMP(prior->values[i], 0.002, 0.998);
            double on = p * (count[1] / totals[1] + 2e-4),
                   off = (1 - p) * (count[0] / totals[0] + 2e-4);
            odds->values[i] = on / (on + off);
        }
        mask = pf_grey_blur(odds, 1.2);
    }
    drop_specks(mask, SPECK);
    return mask;
}

/* Returns the part's bounds, which are empty if there is none. @marked may be NULL. */
static PfBox locate(PfReader *reader, const PfPhoto *photo, const PfPhoto *marked)
{
    PfSquare square = square_round((PfBox){.max = {photo->width, photo->height}}, 1);
    PfBox box = pf_box_empty();
    for (int round = 0; round < (marked ? 1 : 3); round++) {
        g_autoptr(PfGrey) mask =
            marked ? crop_marks(marked, square, square.side) : look(reader, photo, square);
        drop_specks(mask, marked ? SPECK / 30 : SPECK);
        box = bound_mask(mask, square);
        if (pf_box_is_empty(box))
            break;
        square = square_round(box, PF_ENCODER_MARGIN + 0.2);
    }
    return box;
}

gboolean pf_cutout_find(PfCutout *cutout, PfReader *reader, const PfPhoto *photo, GError **error)
{
    gboolean roomy = MIN(photo->width, photo->height) >= LEAST_PART;
    g_autoptr(PfPhoto) marked = has_plain_background(photo) ? mark_foreground(photo) : NULL;
    PfBox box = roomy ? locate(reader, photo, marked) : pf_box_empty();
    if (pf_box_is_empty(box))
        return pf_fail(
            error, PF_ERROR_FILE,
            "no part was found in the picture; show one whole part on a plain background");
    if (MAX(box.max.x - box.min.x, box.max.y - box.min.y) < LEAST_PART)
        return pf_fail(error, PF_ERROR_FILE, "the part is too small in the picture; come closer");
    PfSquare square = square_round(box, PF_ENCODER_MARGIN);
    /* Resampling would blur thin lines, so a size that is near enough is kept. */
    int side = fabs(square.side / WORKING_SIDE - 0.9) < 0.35 ? square.side : WORKING_SIDE;
    g_autoptr(PfGrey) coarse = look(reader, photo, square);
    cutout->photo = pf_photo_crop(photo, square, side);
    cutout->mask = marked ? crop_marks(marked, square, side) : sharpen_mask(coarse, cutout->photo);
    if (marked)
        fill_line_drawing(cutout->mask);
    cutout->plain = marked != NULL;
    cutout->cut_off = box.min.x < 1 || box.min.y < 1 || box.max.x > photo->width - 1 ||
                      box.max.y > photo->height - 1;
    return TRUE;
}

void pf_cutout_clear(PfCutout *cutout)
{
    g_clear_pointer(&cutout->photo, g_free);
    g_clear_pointer(&cutout->mask, g_free);
}
