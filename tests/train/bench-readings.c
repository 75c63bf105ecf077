/* DeepCAD's command and parameter accuracy of the network's likeliest rows, with no fitting.
 *
 * Usage: bench-readings FOLDER [WEIGHTS], where `planform dataset --pictures` made the folder. Both
 * parts are put in RealCAD's revised form with the same origin, scale and order of loops. */
#include "engine/io/file.h"
#include "engine/nn/json.h"
#include "engine/picture/convert.h"
#include "engine/picture/reader.h"

#include <stdio.h>

static const char *const DOMAINS[] = {"outlined", "shaded", "photo"};

static PfVectors *vectors_of(const PfRows *rows)
{
    PfPrisms prisms;
    PfLens lens;
    pf_rows_read(rows, &prisms, &lens);
    return pf_prisms_vectors(&prisms, TRUE, NULL);
}

static PfRows rows_of(const cJSON *list)
{
    PfRows rows = {0};
    for (const cJSON *row = list->child; row && rows.n_rows < PF_MAX_ROWS; row = row->next) {
        PfDecoderRow *own = &rows.rows[rows.n_rows++];
        own->command = row->child->valueint;
        for (int field = 0; field < PF_ROW_VALUES; field++)
            own->values[field] = cJSON_GetArrayItem(row, 1 + field)->valueint;
    }
    return rows;
}

static void add_picture(PfReader *reader, const char *folder, const cJSON *entry,
                        PfVectorScore *sum)
{
    PfRows meant = rows_of(pf_json_member(entry, "rows")), read;
    g_autoptr(PfVectors) truth = meant.n_rows ? vectors_of(&meant) : NULL;
    if (!truth)
        return;
    g_autofree char *path =
        g_build_filename(folder, pf_json_member(entry, "image")->valuestring, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPhoto) photo = pf_photo_load(path, &error);
    g_assert_no_error(error);
    g_assert_cmpint(photo->width, ==, PF_ENCODER_SIDE);
    float mask[PF_MASK_SIDE * PF_MASK_SIDE];
    pf_reader_look(reader, photo, mask);
    pf_reader_write(reader, NULL, 0, &read);
    g_autoptr(PfVectors) guess = vectors_of(&read);
    PfVectorScore score =
        guess ? pf_vectors_score(guess, truth) : (PfVectorScore){(int)truth->rows->len};
    sum->commands += score.commands;
    sum->right_commands += score.right_commands;
    sum->parameters += score.parameters;
    sum->right_parameters += score.right_parameters;
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >=, 2);
    g_autoptr(GError) error = NULL;
    g_autofree char *index = g_build_filename(argv[1], "index.jsonl", NULL);
    g_auto(GStrv) lines = pf_file_read_lines(index, G_MAXINT, &error);
    g_autoptr(PfReader) reader = lines ? pf_reader_new(argv[2], NULL, NULL, NULL, &error) : NULL;
    g_assert_no_error(error);
    for (gsize domain = 0; lines && domain < G_N_ELEMENTS(DOMAINS); domain++) {
        PfVectorScore sum = {0};
        for (char **line = lines; *line; line++) {
            g_autoptr(cJSON) entry = cJSON_Parse(*line);
            if (pf_json_equals(pf_json_member(entry, "domain"), DOMAINS[domain]))
                add_picture(reader, argv[1], entry, &sum);
        }
        printf("%s: commands %.1f%% of %d, parameters %.1f%% of %d\n", DOMAINS[domain],
               100.0 * sum.right_commands / sum.commands, sum.commands,
               100.0 * sum.right_parameters / sum.parameters, sum.parameters);
    }
    return 0;
}
