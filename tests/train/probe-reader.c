/* Prints what the reader makes of a picture, and what the grammar allowed, for test_reader.py.
 *
 *   probe-reader WEIGHTS PICTURE cpu|gpu|gpu-fails-in-load|-in-look|-in-write TEMPERATURE... */
#include "engine/picture/reader.h"
#include "tests/nn/emulator/emulator.h"

#include <cJSON.h>
#include <stdio.h>

enum {
    CALLS_BEFORE_FAILURE = 20
};

static const char *device;

static void enter_stage(const char *stage)
{
    if (g_str_has_suffix(device, stage))
        pf_emulator.failing_call = pf_emulator.n_calls + CALLS_BEFORE_FAILURE;
}

/* The row's command and values, its lanes, and for each of those four choices what was allowed. */
static cJSON *describe_row(PfRows rows, int index)
{
    const PfDecoderRow *row = &rows.rows[index];
    rows.n_rows = index;
    int lanes[PF_ROW_VALUES], allowed[1 + PF_ROW_VALUES][PF_BINS] = {0};
    for (int command = 0; command < PF_N_ROW_COMMANDS; command++)
        allowed[0][command] = pf_rows_allow_command(&rows, command);
    for (int field = 0; field < PF_ROW_VALUES; field++) {
        lanes[field] = pf_rows_lane(&rows, index, field);
        for (int value = 0; value < PF_BINS; value++)
            allowed[1 + field][value] =
                row->command == PF_ROW_END ? value == 0 : pf_rows_allow_value(&rows, field, value);
    }
    cJSON *json = cJSON_CreateObject(), *choices = cJSON_AddArrayToObject(json, "allowed");
    for (int i = 0; i <= PF_ROW_VALUES; i++)
        cJSON_AddItemToArray(choices, cJSON_CreateIntArray(allowed[i], PF_BINS));
    cJSON_AddNumberToObject(json, "command", row->command);
    cJSON_AddItemToObject(json, "values", cJSON_CreateIntArray(row->values, PF_ROW_VALUES));
    cJSON_AddItemToObject(json, "lanes", cJSON_CreateIntArray(lanes, PF_ROW_VALUES));
    return json;
}

static cJSON *write_rows(PfReader *reader, GRand *rand, double temperature)
{
    PfRows rows;
    cJSON *json = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(json, "rows");
    cJSON_AddNumberToObject(json, "log_probability",
                            pf_reader_write(reader, rand, temperature, &rows));
    for (int i = 0; i < rows.n_rows; i++)
        cJSON_AddItemToArray(list, describe_row(rows, i));
    return json;
}

static cJSON *look(PfReader *reader, const PfPhoto *picture)
{
    float mask[PF_MASK_SIDE * PF_MASK_SIDE];
    if (g_str_equal(device, "cpu")) {
        /* Nothing of an earlier picture may remain. */
        g_autoptr(PfPhoto) black = pf_photo_new(PF_ENCODER_SIDE, PF_ENCODER_SIDE);
        pf_reader_look(reader, black, mask);
    }
    pf_reader_look(reader, picture, mask);
    return cJSON_CreateFloatArray(mask, G_N_ELEMENTS(mask));
}

static void probe(PfReader *reader, const PfPhoto *picture, char **temperatures)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    cJSON *json = cJSON_CreateObject(), *written = cJSON_AddArrayToObject(json, "written");
    enter_stage("look");
    cJSON_AddItemToObject(json, "mask", look(reader, picture));
    enter_stage("write");
    for (; *temperatures; temperatures++)
        cJSON_AddItemToArray(written,
                             write_rows(reader, rand, g_ascii_strtod(*temperatures, NULL)));
    cJSON_AddStringToObject(json, "device", pf_reader_device(reader));
    cJSON_AddStringToObject(json, "notice", pf_reader_notice(reader));
    g_autofree char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_Delete(json);
}

/* The file holds only the pixels. */
static PfPhoto *read_picture(const char *path)
{
    g_autofree char *pixels = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &pixels, &size, NULL));
    g_assert_cmpuint(size, ==, PF_ENCODER_SIDE * PF_ENCODER_SIDE * 3);
    PfPhoto *picture = pf_photo_new(PF_ENCODER_SIDE, PF_ENCODER_SIDE);
    memcpy(picture->pixels, pixels, size);
    return picture;
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >=, 4);
    device = argv[3];
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPhoto) picture = read_picture(argv[2]);
    PfNetworkOptions options = {.cpu_only = g_str_equal(device, "cpu"),
                                .gpu_module = PF_EMULATED_CUDA};
    PfReader *reader = pf_reader_new_with_options(argv[1], &options, NULL, NULL, &error);
    if (reader && g_str_has_suffix(device, "load")) {
        pf_emulator.memory_limit = pf_emulator.memory_used - 1;
        pf_reader_free(reader);
        reader = pf_reader_new_with_options(argv[1], &options, NULL, NULL, &error);
    }
    if (reader) {
        probe(reader, picture, argv + 4);
        pf_reader_free(reader);
    } else {
        fprintf(stderr, "%s\n", error->message);
    }
    g_assert_true(pf_emulator.memory_used == 0 && pf_emulator.n_objects == 0);
    return error != NULL;
}
