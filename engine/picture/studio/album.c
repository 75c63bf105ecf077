/* Builds parts, and writes their pictures and the index. */
#include "engine/picture/studio/album.h"

#include "engine/import/import.h"
#include "engine/io/export.h"
#include "engine/io/file.h"
#include "engine/nn/json.h"
#include "engine/picture/convert.h"
#include "engine/picture/invent/invent.h"
#include "engine/picture/studio/shot.h"

#include <errno.h>

enum {
    SHOTS = 2, /* of a part */
    FILES_A_FOLDER = 1000,
    MAX_FAILURES_IN_A_ROW = 1000
};

#define SIZE 100.0      /* mm, of an invented part */
#define DEFLECTION 0.25 /* pixels */
#define FACET_RADIANS 0.6
#define LOOSE_SHARE 0.12 /* of parts, which get one more picture */
#define BARE_SHARE 0.25  /* of those, which leave the part out */

static const char *const DOMAINS[] = {
    [PF_LOOK_OUTLINED] = "outlined", [PF_LOOK_SHADED] = "shaded", [PF_LOOK_PHOTO] = "photo"};

typedef struct {
    PfAlbumOptions options;
    GRand *rand;
    GFileOutputStream *index;
    int n_pictures;
} Album;

/* A part that is ready to be drawn. */
typedef struct {
    PfPrisms prisms; /* normalised; none if they cannot express it */
    PfMesh *mesh;    /* likewise */
    GBytes *step;    /* for whole pictures */
    PfShot shots[SHOTS];
} Sitter;

static void album_clear(Album *album)
{
    g_clear_pointer(&album->rand, g_rand_free);
    g_clear_object(&album->index);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Album, album_clear)

static void sitter_clear(Sitter *sitter)
{
    g_clear_pointer(&sitter->mesh, pf_mesh_free);
    g_clear_pointer(&sitter->step, g_bytes_unref);
    for (int i = 0; i < SHOTS; i++)
        pf_shot_clear(&sitter->shots[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sitter, sitter_clear)

/* Returns the path of @name in the album, once its folder is there. */
static char *make_path(const Album *album, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(album->options.folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return g_steal_pointer(&path);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the folder %s cannot be made: %s", folder,
                g_strerror(errno));
    return NULL;
}

static gboolean album_open(Album *album, const PfAlbumOptions *options, GError **error)
{
    *album = (Album){*options, g_rand_new_with_seed(options->seed)};
    g_autofree char *path = make_path(album, "index.jsonl", error);
    if (!path)
        return FALSE;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return pf_fail(error, PF_ERROR_FILE, "%s is already there; choose a new folder", path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    album->index = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
    return album->index != NULL;
}

static void add_rows(cJSON *line, const PfRows *rows)
{
    g_autoptr(GString) values = g_string_new("[");
    g_autoptr(GString) lanes = g_string_new("[");
    for (int i = 0; i < rows->n_rows; i++) {
        const int *v = rows->rows[i].values;
        g_string_append_printf(values, "%s[%d,%d,%d,%d]", i ? "," : "", rows->rows[i].command, v[0],
                               v[1], v[2]);
        g_string_append_printf(lanes, "%s[%d,%d,%d]", i ? "," : "", pf_rows_lane(rows, i, 0),
                               pf_rows_lane(rows, i, 1), pf_rows_lane(rows, i, 2));
    }
    cJSON_AddRawToObject(line, "rows", g_string_append_c(values, ']')->str);
    cJSON_AddRawToObject(line, "lanes", g_string_append_c(lanes, ']')->str);
}

/* The index gains a line only once its picture is whole, so it can be read at any time. */
static gboolean write_shot(Album *album, const char *part, const PfShot *shot, GError **error)
{
    const char *domain = DOMAINS[shot->look];
    int number = album->n_pictures++;
    g_autofree char *image =
        album->options.side ? g_strdup_printf("%s/%s.png", domain, part)
                            : g_strdup_printf("%03d/%06d.jpg", number / FILES_A_FOLDER, number);
    g_autofree char *path = make_path(album, image, error);
    if (!path || !pf_photo_save(shot->photo, path, error))
        return FALSE;
    g_autofree char *mask = g_base64_encode(shot->mask, sizeof shot->mask);
    g_autoptr(cJSON) line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "part", part);
    cJSON_AddStringToObject(line, "image", image);
    cJSON_AddStringToObject(line, "domain", domain);
    add_rows(line, &shot->rows);
    cJSON_AddStringToObject(line, "mask", mask);
    g_autofree char *text = cJSON_PrintUnformatted(line);
    return g_output_stream_printf(G_OUTPUT_STREAM(album->index), NULL, NULL, error, "%s\n", text);
}

static gboolean write_step(const Album *album, const char *part, PfLook look, GBytes *step,
                           GError **error)
{
    g_autofree char *name = g_strdup_printf("%s/%s.step", DOMAINS[look], part);
    g_autofree char *path = make_path(album, name, error);
    return path && pf_file_write(path, g_bytes_get_data(step, NULL), g_bytes_get_size(step), error);
}

static gboolean write_sitter(Album *album, const char *name, Sitter *sitter, GError **error)
{
    int side = album->options.side;
    PfSubject subject = {sitter->mesh, &sitter->prisms};
    for (PfShot *shot = sitter->shots; shot < sitter->shots + SHOTS; shot++) {
        if (side)
            pf_shot_take_whole(shot, &subject, side, album->rand);
        else
            pf_shot_take_close(shot, &subject, album->rand);
        if ((side && !write_step(album, name, shot->look, sitter->step, error)) ||
            !write_shot(album, name, shot, error))
            return FALSE;
    }
    if (side || g_rand_double(album->rand) >= LOOSE_SHARE)
        return TRUE;
    gboolean bare = g_rand_double(album->rand) < BARE_SHARE;
    g_autofree char *shown = g_strconcat(name, bare ? "-bare" : "", NULL);
    g_auto(PfShot) loose = pf_shot_choose_loose(album->rand);
    pf_shot_take_loose(&loose, bare ? &(PfSubject){&(PfMesh){0}} : &subject, album->rand);
    return write_shot(album, shown, &loose, error);
}

/* Returns whether every shot got its rows. */
static gboolean choose_shots(const Album *album, Sitter *sitter)
{
    gboolean labelled = TRUE;
    for (int i = 0; i < SHOTS; i++) {
        PfShot *shot = &sitter->shots[i];
        *shot = album->options.side
                    ? pf_shot_choose(i ? PF_LOOK_PHOTO : PF_LOOK_OUTLINED, TRUE, album->rand)
                    : pf_shot_choose_any(album->rand);
        if (!pf_rows_write(&sitter->prisms, &shot->lens, &shot->rows)) {
            shot->rows.n_rows = 0;
            labelled = FALSE;
        }
    }
    return labelled;
}

static void normalise(float *points, gsize n_points, PfVec middle, double size)
{
    const double centre[] = {middle.x, middle.y, middle.z};
    for (gsize i = 0; i < 3 * n_points; i++)
        points[i] = (points[i] - centre[i % 3]) / size;
}

/* The part's @middle and @size in mm become the origin and a length of 1. */
static gboolean seat(const Album *album, Sitter *sitter, const PfPart *part, PfVec middle,
                     double size, GError **error)
{
    int side = album->options.side;
    PfMesh *mesh = sitter->mesh = pf_part_shaded_mesh(
        part, size * DEFLECTION / (side ? side : PF_ENCODER_SIDE), FACET_RADIANS, NULL, error);
    if (!mesh)
        return FALSE;
    normalise(mesh->positions, mesh->n_vertices, middle, size);
    normalise(mesh->segments, 2 * mesh->n_segments, middle, size);
    sitter->step = side ? pf_export_encode(part, "part.step", NULL, NULL, error) : NULL;
    return !side || sitter->step;
}

static gboolean invent(const Album *album, Sitter *sitter, GError **error)
{
    pf_prisms_invent(album->rand, &sitter->prisms);
    if (!choose_shots(album, sitter))
        return pf_fail(error, PF_ERROR_GEOMETRY, "the part does not fit the decoder's rows");
    PfPrisms sized = sitter->prisms;
    pf_prisms_move(&sized, pf_vec(0, 0, 0), SIZE);
    g_autoptr(PfPlan) plan = pf_prisms_plan(&sized, NULL, error);
    g_autoptr(PfPart) part = plan ? pf_part_build(plan, NULL, error) : NULL;
    return part && seat(album, sitter, part, pf_vec(0, 0, 0), SIZE, error);
}

static void report(const Album *album, int done, int count)
{
    g_autofree char *message = g_strdup_printf("%d of %d parts", done, count);
    if (album->options.progress)
        album->options.progress(message, (double)done / count, album->options.user_data);
}

gboolean pf_album_invent(const PfAlbumOptions *options, int count, GError **error)
{
    g_auto(Album) album = {0};
    if (!album_open(&album, options, error))
        return FALSE;
    for (int made = 0, failures = 0; made < count;) {
        g_auto(Sitter) sitter = {0};
        if (!invent(&album, &sitter, failures == MAX_FAILURES_IN_A_ROW ? error : NULL)) {
            if (failures++ == MAX_FAILURES_IN_A_ROW)
                return FALSE;
            continue;
        }
        failures = 0;
        g_autofree char *name = g_strdup_printf("%u-%d", options->seed, made);
        if (!write_sitter(&album, name, &sitter, error))
            return FALSE;
        report(&album, ++made, count);
    }
    return TRUE;
}

static gboolean import(const Album *album, Sitter *sitter, const char *path, GError **error)
{
    g_autoptr(PfPart) part = pf_import_part(path, NULL, error);
    PfBox box;
    if (!part || !pf_part_bounds_after(part, pf_part_plan(part)->steps->len - 1, &box, error))
        return FALSE;
    g_autoptr(cJSON) json = pf_json_load(path, NULL);
    g_autoptr(PfDesign) design = json ? pf_design_read(json, NULL) : NULL;
    if (design && pf_design_prisms(design, &sitter->prisms)) {
        box = pf_prisms_bounds(&sitter->prisms);
        pf_prisms_normalise(&sitter->prisms);
    } else {
        sitter->prisms = (PfPrisms){0};
    }
    choose_shots(album, sitter);
    PfVec size = pf_vec_sub(box.max, box.min);
    return seat(album, sitter, part, pf_vec_middle(box.min, box.max),
                MAX(size.x, MAX(size.y, size.z)), error);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_designs(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (pf_import_is_design(name))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    if (names->len)
        return g_steal_pointer(&names);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s holds no .json design", folder);
    return NULL;
}

gboolean pf_album_import(const PfAlbumOptions *options, const char *designs, GPtrArray *skipped,
                         GError **error)
{
    g_autoptr(GPtrArray) names = list_designs(designs, error);
    g_auto(Album) album = {0};
    if (!names || !album_open(&album, options, error))
        return FALSE;
    for (guint i = 0; i < names->len; i++) {
        char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(designs, name, NULL);
        *strrchr(name, '.') = '\0';
        g_auto(Sitter) sitter = {0};
        g_autoptr(GError) cause = NULL;
        if (!import(&album, &sitter, path, &cause))
            g_ptr_array_add(skipped, g_strdup_printf("%s: %s", name, cause->message));
        else if (!write_sitter(&album, name, &sitter, error))
            return FALSE;
        report(&album, i + 1, names->len);
    }
    return album.n_pictures ||
           pf_fail(error, PF_ERROR_FILE, "none of the designs in %s can be drawn", designs);
}
