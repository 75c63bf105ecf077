/* STEP, which the worker writes and reads. */
#include "engine/io/encode.h"

GBytes *pf_encode_step(const PfExport *export, GError **error)
{
    const PfExportOptions *options = &export->options;
    GVariant *arguments = g_variant_new("(sbb)", export->name, options->ap242, options->inches);
    return pf_export_ask(export, (PfCall){"step", "writing STEP", arguments}, error);
}

gboolean pf_step_file_measure(const char *path, PfMeasures *measures, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"measure-step", "reading a STEP file", g_variant_new_bytestring(path)};
    if (!pf_worker_call(NULL, &call, &answer, error))
        return FALSE;
    pf_variant_get_struct(answer.value, measures, sizeof *measures);
    return TRUE;
}
