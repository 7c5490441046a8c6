/* The tables are read as comma-separated with a header, so that no test rests on finding a layout.
 */
#include "profile/profiling.h"

#include "support/files.h"

DupInput *test_open_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = test_write("table.csv", text, -1);
    DupReadOptions options = {.delimiter = ',', .has_skip_lines = TRUE};
    DupInput *input = dup_input_open(path, &options, NULL, &error);
    g_assert_no_error(error);
    return input;
}

DupProfile *test_profile(const char *text, DupProfileJob job)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupInput) input = test_open_text(text);
    job.input = input;
    DupProfile *profile = dup_profile_run(&job, &error);
    g_assert_no_error(error);
    return profile;
}

char *test_spell_counts(const GArray *counts)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < counts->len; i++) {
        const DupValueCount *entry = &g_array_index(counts, DupValueCount, i);
        g_string_append_printf(text, "%s%s=%" G_GUINT64_FORMAT, i > 0 ? " " : "", entry->value,
                               entry->count);
    }
    return g_string_free(text, FALSE);
}
