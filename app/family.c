/* Builds a table's rows on several threads, each with its own worker. */
#include "app/family.h"

#include "app/batch.h"
#include "engine/io/replace.h"
#include "engine/io/table.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Unless more are asked for. Each costs a process, and the disk soon limits them. */
#define MOST_JOBS 8
/* Of the meshes unless others are asked for, in mm and radians: a family is many files. */
#define DEFLECTION 0.1
#define RADIANS 0.3

/* report.jsonl, written a line at a time so that an interrupted run has its report. */
typedef struct {
    int fd;
    off_t length; /* of its whole lines */
    int failure;  /* an errno, or 0 */
} Log;

typedef struct {
    const PfFamily *family;
    const PfTable *table;
    PfExportOptions options;
    guint n_begun; /* atomic */

    GMutex mutex;      /* guards the rest */
    PfReport *reports; /* for each row; zero until it is done */
    guint n_told;
    Log *log;
    PfStatus status;
} Progress;

/* Its lock keeps the rows of two tables from being mixed in one folder. */
static gboolean log_open(Log *log, const char *path, GError **error)
{
    log->fd = g_open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (log->fd < 0)
        return pf_file_fail_writing(path, errno, error);
    if (flock(log->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(log->fd);
        return pf_fail(
            error, PF_ERROR_FILE,
            "another planform is writing “%s”. Wait for it, or choose another --out-dir.", path);
    }
    log->failure = ftruncate(log->fd, 0) == 0 ? 0 : errno;
    return TRUE;
}

static void log_add(Log *log, const GString *line)
{
    if (log->failure)
        return;
    if (pf_write_all(log->fd, line->str, line->len)) {
        log->length += (off_t)line->len;
        return;
    }
    int cause = errno;
    log->failure = ftruncate(log->fd, log->length) == 0 ? cause : errno;
}

static PfReport build_row(const Progress *progress, guint index, PfWorker *worker)
{
    gint64 started = g_get_monotonic_time();
    const PfFamily *family = progress->family;
    g_autofree char *path =
        g_strdup_printf("%s/%u.%s", family->out_dir, index + 1, family->extension);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_table_apply(progress->table, index, &error);
    g_autoptr(PfPart) part =
        plan ? pf_part_build(plan, &(PfPartOptions){.measured = TRUE, .worker = worker}, &error)
             : NULL;
    PfOutputs outputs = {(char *[]){path, NULL}, progress->options, .hurried = TRUE};
    PfReport report = pf_report_new(part, error, &outputs, started);
    if (report.status == PF_STATUS_FAILED && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(report.messages,
                        g_strdup_printf("“%s” is from an earlier run, and not this row's", path));
    return report;
}

static void tell_next(Progress *progress)
{
    guint index = progress->n_told++;
    g_auto(PfReport) report = progress->reports[index];
    g_autofree char *id = g_strdup_printf("%u", index + 1);
    g_autofree char *label = g_strconcat("row ", id, NULL);
    g_autoptr(cJSON) json = pf_report_to_json(&report, id);
    cJSON_AddNumberToObject(json, "line", pf_table_line(progress->table, index));
    g_autoptr(GString) line = g_string_new(NULL);
    pf_cli_append_json(line, json);
    log_add(progress->log, line);
    if (progress->family->json)
        fputs(line->str, stdout);
    else
        pf_report_print_row(&report, label);
    progress->status = pf_status_worst(progress->status, report.status);
}

static gpointer take_rows(gpointer data)
{
    Progress *progress = data;
    g_autoptr(PfWorker) worker = pf_worker_new();
    guint n_rows = pf_table_count(progress->table);
    for (guint index; (index = g_atomic_int_add(&progress->n_begun, 1)) < n_rows;) {
        PfReport report = build_row(progress, index, worker);
        g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&progress->mutex);
        progress->reports[index] = report;
        while (progress->n_told < n_rows && progress->reports[progress->n_told].messages)
            tell_next(progress);
    }
    return NULL;
}

static PfStatus run_rows(const PfFamily *family, const PfTable *table, Log *log)
{
    g_autofree PfReport *reports = g_new0(PfReport, pf_table_count(table));
    Progress progress = {family, table, family->options, .reports = reports, .log = log};
    if (pf_format_for_extension(family->extension, NULL)->choices & PF_EXPORT_MESH) {
        progress.options.deflection =
            family->options.deflection ? family->options.deflection : DEFLECTION;
        progress.options.radians = family->options.radians ? family->options.radians : RADIANS;
    }
    g_mutex_init(&progress.mutex);
    guint n_jobs = family->n_jobs ? (guint)family->n_jobs : MIN(g_get_num_processors(), MOST_JOBS);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while (threads->len < MIN(n_jobs, pf_table_count(table)))
        g_ptr_array_add(threads, g_thread_new("rows", take_rows, &progress));
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_mutex_clear(&progress.mutex);
    return progress.status;
}

PfStatus pf_family_build(const PfFamily *family, PfPlan *plan)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfTable) table = pf_table_load(family->table_path, plan, &error);
    if (!table) {
        pf_cli_name_file(&error, family->table_path);
        return pf_report_failure(error, family->json);
    }
    g_autofree char *path = g_build_filename(family->out_dir, "report.jsonl", NULL);
    Log log = {0};
    if (!pf_batch_make_folder(family->out_dir, &error) || !log_open(&log, path, &error))
        return pf_report_failure(error, family->json);
    PfStatus status = run_rows(family, table, &log);
    if (close(log.fd) == 0 && !log.failure)
        return status;
    pf_file_fail_writing(path, log.failure ? log.failure : errno, &error);
    return pf_report_failure(error, family->json);
}
