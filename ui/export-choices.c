/* A format's options, as choices in the file chooser. */
#include "ui/export-choices.h"

#include "engine/plan/command.h"

#define LARGEST "largest"

/* The first is the default, and the rest are in mm and radians. */
static const struct {
    const char *id;
    double deflection, radians;
} qualities[] = {{"normal"}, {"coarse", 0.1, 0.5}, {"fine", 0.002, 0.05}};

static void add(GtkFileChooser *chooser, const char *id, const char *label, const char **options,
                const char **labels)
{
    gtk_file_chooser_add_choice(chooser, id, label, options, labels);
    gtk_file_chooser_set_choice(chooser, id, options[0]);
}

static void add_faces(GtkFileChooser *chooser, const PfPlan *plan)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, LARGEST, "top", "bottom", "front", "back", "left", "right",
                            NULL);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *step = plan->steps->pdata[i];
        g_autofree char *end = g_strconcat(step->name, ".end", NULL);
        if (pf_step_operation(step)->has_faces)
            g_strv_builder_add(builder, end);
    }
    g_auto(GStrv) faces = g_strv_builder_end(builder);
    add(chooser, "face", "Face", (const char **)faces, (const char **)faces);
}

void pf_export_choices_add(GtkFileChooser *chooser, const PfFormat *format, const PfPlan *plan)
{
    if (format->choices & PF_EXPORT_SCHEMA)
        add(chooser, "schema", "Schema", (const char *[]){"ap214", "ap242", NULL},
            (const char *[]){"AP214", "AP242", NULL});
    if (format->choices & PF_EXPORT_FACE)
        add_faces(chooser, plan);
    if (format->choices & PF_EXPORT_MESH)
        add(chooser, "quality", "Quality",
            (const char *[]){qualities[0].id, qualities[1].id, qualities[2].id, NULL},
            (const char *[]){"Normal (0.01 mm)", "Coarse (0.1 mm)", "Fine (0.002 mm)", NULL});
    if (format->choices & PF_EXPORT_UNIT)
        add(chooser, "unit", "Unit", (const char *[]){"mm", "in", NULL},
            (const char *[]){"Millimetres", "Inches", NULL});
}

PfExportOptions pf_export_choices_read(GtkFileChooser *chooser, const PfFormat *format)
{
    PfExportOptions options = {0};
    if (format->choices & PF_EXPORT_SCHEMA)
        options.ap242 = g_strcmp0(gtk_file_chooser_get_choice(chooser, "schema"), "ap242") == 0;
    if (format->choices & PF_EXPORT_UNIT)
        options.inches = g_strcmp0(gtk_file_chooser_get_choice(chooser, "unit"), "in") == 0;
    if (format->choices & PF_EXPORT_FACE) {
        const char *face = gtk_file_chooser_get_choice(chooser, "face");
        options.face = g_strcmp0(face, LARGEST) == 0 ? NULL : g_intern_string(face);
    }
    for (gsize i = 0; (format->choices & PF_EXPORT_MESH) && i < G_N_ELEMENTS(qualities); i++) {
        if (g_strcmp0(gtk_file_chooser_get_choice(chooser, "quality"), qualities[i].id) == 0) {
            options.deflection = qualities[i].deflection;
            options.radians = qualities[i].radians;
        }
    }
    return options;
}
