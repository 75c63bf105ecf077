/* Reads, prints and compares rows of vectors. */
#include "engine/import/vectors.h"

#define MAX_ROWS 10000
#define TOLERANCE 3 /* steps by which a parameter is wrong */

static const char *const NAMES[PF_N_FIELDS] = {"command", "x",   "y",     "alpha", "f",  "r",
                                               "theta",   "phi", "gamma", "px",    "py", "pz",
                                               "s",       "e1",  "e2",    "b",     "u"};

PfVectors *pf_vectors_new(gboolean revised)
{
    PfVectors *vectors = g_new(PfVectors, 1);
    *vectors = (PfVectors){g_array_new(FALSE, FALSE, sizeof(PfVectorRow)), revised};
    return vectors;
}

void pf_vectors_free(PfVectors *vectors)
{
    g_array_unref(vectors->rows);
    g_free(vectors);
}

static PfVectorRow blank_row(PfVectorCommand command)
{
    PfVectorRow row = {{command}};
    for (int field = 1; field < PF_N_FIELDS; field++)
        row.fields[field] = PF_VECTOR_UNUSED;
    return row;
}

int *pf_vectors_add(PfVectors *vectors, PfVectorCommand command)
{
    PfVectorRow row = blank_row(command);
    g_array_append_val(vectors->rows, row);
    return pf_vectors_fields(vectors, vectors->rows->len - 1);
}

static gboolean uses(const PfVectors *vectors, PfVectorCommand command, int field)
{
    if (field >= PF_FIELD_ANGLES)
        return command == PF_VECTOR_EXTRUDE && !(vectors->revised && field == PF_FIELD_SIZE);
    return field <= PF_FIELD_Y        ? command <= PF_VECTOR_CIRCLE
           : field == PF_FIELD_RADIUS ? command == PF_VECTOR_CIRCLE
                                      : command == PF_VECTOR_ARC;
}

static int most_of(int field)
{
    return field == PF_FIELD_ANTICLOCKWISE ? 1
           : field == PF_FIELD_OPERATION   ? 3
           : field == PF_FIELD_SIDES       ? 2
                                           : PF_VECTOR_MOST;
}

static gboolean check_order(int before, int command, GError **error)
{
    gboolean open = before == PF_VECTOR_LOOP || before <= PF_VECTOR_ARC,
             drawn = before <= PF_VECTOR_CIRCLE;
    if (command <= PF_VECTOR_ARC)
        return open ||
               pf_fail(error, PF_ERROR_FILE,
                       "a line or an arc must follow the start of a loop, a line or an arc");
    if (command == PF_VECTOR_CIRCLE)
        return before == PF_VECTOR_LOOP ||
               pf_fail(error, PF_ERROR_FILE, "a circle must be a loop by itself");
    if (command == PF_VECTOR_LOOP)
        return before != PF_VECTOR_LOOP ||
               pf_fail(error, PF_ERROR_FILE, "the loop before it has no curves");
    return drawn || pf_fail(error, PF_ERROR_FILE, "an extrusion must follow a curve");
}

static gboolean read_row(PfVectors *vectors, const cJSON *row, int before, gboolean first_unit,
                         GError **error)
{
    gint64 command = pf_json_count(cJSON_GetArrayItem(row, 0), PF_N_VECTOR_COMMANDS - 1);
    if (!cJSON_IsArray(row) || cJSON_GetArraySize(row) != PF_N_FIELDS || command < 0)
        return pf_fail(error, PF_ERROR_FILE, "expected %d whole numbers, the first from 0 to %d",
                       PF_N_FIELDS, PF_N_VECTOR_COMMANDS - 1);
    if (!check_order(before, (int)command, error))
        return FALSE;
    gboolean sizeless =
        cJSON_GetNumberValue(cJSON_GetArrayItem(row, PF_FIELD_SIZE)) == PF_VECTOR_UNUSED;
    if (command == PF_VECTOR_EXTRUDE && first_unit)
        vectors->revised = sizeless;
    if (command == PF_VECTOR_EXTRUDE && vectors->revised != sizeless)
        return pf_fail(error, PF_ERROR_FILE, "“s” must be -1 in every extrusion or in none");
    int *fields = pf_vectors_add(vectors, command);
    for (int field = 1; field < PF_N_FIELDS; field++) {
        if (!uses(vectors, command, field))
            continue;
        fields[field] = (int)pf_json_count(cJSON_GetArrayItem(row, field), most_of(field));
        if (fields[field] < 0)
            return pf_fail(error, PF_ERROR_FILE, "“%s” must be a whole number from 0 to %d",
                           NAMES[field], most_of(field));
    }
    return TRUE;
}

static gboolean read_rows(PfVectors *vectors, const cJSON *json, GError **error)
{
    int before = PF_VECTOR_END, n_units = 0;
    for (const cJSON *row = cJSON_IsArray(json) ? json->child : NULL; row; row = row->next) {
        guint n = vectors->rows->len;
        if (cJSON_GetNumberValue(cJSON_GetArrayItem(row, 0)) == PF_VECTOR_END)
            break;
        if (n == MAX_ROWS)
            return pf_fail(error, PF_ERROR_FILE, "there may be at most %d rows", MAX_ROWS);
        if (!read_row(vectors, row, before, !n_units, error)) {
            g_prefix_error(error, "row %u: ", n + 1);
            return FALSE;
        }
        before = pf_vectors_fields(vectors, n)[PF_FIELD_COMMAND];
        n_units += before == PF_VECTOR_EXTRUDE;
    }
    return before == PF_VECTOR_EXTRUDE ||
           pf_fail(error, PF_ERROR_FILE, "a list of DeepCAD vectors must end with an extrusion");
}

gboolean pf_vectors_are_in(const cJSON *json)
{
    return cJSON_IsArray(json) && cJSON_IsArray(json->child);
}

PfVectors *pf_vectors_read(const cJSON *json, GError **error)
{
    g_autoptr(PfVectors) vectors = pf_vectors_new(FALSE);
    return read_rows(vectors, json, error) ? g_steal_pointer(&vectors) : NULL;
}

char *pf_vectors_print(const PfVectors *vectors)
{
    GString *text = g_string_new("[\n");
    const PfVectorRow end = blank_row(PF_VECTOR_END);
    for (guint i = 0; i <= vectors->rows->len; i++) {
        const int *fields = i < vectors->rows->len ? pf_vectors_fields(vectors, i) : end.fields;
        for (int field = 0; field < PF_N_FIELDS; field++)
            g_string_append_printf(text, "%s%3d", field ? ", " : "  [", fields[field]);
        g_string_append(text, i < vectors->rows->len ? "],\n" : "]\n]\n");
    }
    return g_string_free(text, FALSE);
}

PfVectorScore pf_vectors_score(const PfVectors *guess, const PfVectors *truth)
{
    PfVectorScore score = {.commands = (int)truth->rows->len};
    gboolean first_unit = TRUE;
    for (guint i = 0; i < MIN(guess->rows->len, truth->rows->len); i++) {
        const int *ours = pf_vectors_fields(guess, i), *theirs = pf_vectors_fields(truth, i);
        gboolean paired = ours[PF_FIELD_COMMAND] == theirs[PF_FIELD_COMMAND];
        score.right_commands += paired;
        for (int field = 1; paired && field < PF_N_FIELDS; field++) {
            gboolean fixed =
                truth->revised && first_unit && field >= PF_FIELD_PLACE && field < PF_FIELD_SIZE;
            if (fixed || theirs[field] == PF_VECTOR_UNUSED)
                continue;
            score.parameters++;
            score.right_parameters += abs(ours[field] - theirs[field]) <
                                      (most_of(field) == PF_VECTOR_MOST ? TOLERANCE : 1);
        }
        first_unit &= theirs[PF_FIELD_COMMAND] != PF_VECTOR_EXTRUDE;
    }
    return score;
}
