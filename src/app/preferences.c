/* Finds the schema, wherever the program was built or installed. */
#include "config.h"

#include "app/preferences.h"

static GSettings *open_beside_program(const char *relative_folder)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    g_autofree char *folder = g_canonicalize_filename(relative_folder, program);
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, NULL);
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, DUP_APPLICATION_ID, FALSE) : NULL;
    return schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

GSettings *dup_preferences(void)
{
    static GSettings *preferences;
    if (!preferences)
        preferences = open_beside_program("../../share/glib-2.0/schemas");
    if (!preferences)
        preferences = open_beside_program(".."); /* the build tree */
    if (!preferences)
        preferences = g_settings_new(DUP_APPLICATION_ID);
    return preferences;
}

DupSettings *dup_preferences_new_settings(void)
{
    DupSettings *settings = dup_settings_new();
    settings->memory_limit = g_settings_get_uint64(dup_preferences(), "memory-limit");
    settings->threads = g_settings_get_uint(dup_preferences(), "threads");
    return settings;
}

void dup_preferences_keep_limits(const DupSettings *settings)
{
    g_settings_set_uint64(dup_preferences(), "memory-limit", settings->memory_limit);
    g_settings_set_uint(dup_preferences(), "threads", settings->threads);
}
