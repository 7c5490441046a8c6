#include "exporting.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

static GError *try_export(TestExport export)
{
    g_autofree char *before = g_get_current_dir();
    g_autofree char *folder = test_path("");
    g_assert_cmpint(chdir(folder), ==, 0);

    GError *error = NULL;
    g_auto(GStrv) args = NULL;
    g_assert_true(!export.options || g_shell_parse_argv(export.options, NULL, &args, NULL));
    g_autoptr(DupSettings) settings = dup_settings_from_args((const char *const *)args, &error);
    g_assert_no_error(error);
    g_autoptr(DupInput) input =
        dup_input_open(export.input ?: "in.csv", &settings->read, NULL, &error);
    g_assert_no_error(error);
    DupCheck check = {.input = input, .settings = settings, .chunk_size = export.chunk_size};
    g_autoptr(DupSummary) summary = dup_export_run(&check, &export.to, &error);
    g_assert_true(!summary != !error);
    g_assert_cmpint(chdir(before), ==, 0);
    return error;
}

void test_export(TestExport export)
{
    g_autoptr(GError) error = try_export(export);
    g_assert_no_error(error);
}

void test_export_fails(TestExport export, const char *part)
{
    g_autoptr(GError) error = try_export(export);
    g_assert_nonnull(error);
    test_assert_holds(error->message, part);
}

char *test_unpack(const char *name, const char *member)
{
    g_autofree char *path = test_path(name);
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_zstd(archive);
    if (member)
        archive_read_support_format_zip(archive);
    else
        archive_read_support_format_raw(archive);
    g_assert_cmpint(archive_read_open_filename(archive, path, 65536), ==, ARCHIVE_OK);
    g_assert_cmpint(archive_filter_count(archive), ==, member ? 1 : 2);
    struct archive_entry *entry;
    do
        g_assert_cmpint(archive_read_next_header(archive, &entry), ==, ARCHIVE_OK);
    while (member && !g_str_equal(archive_entry_pathname(entry), member));

    GString *text = g_string_new(NULL);
    char block[16384];
    for (la_ssize_t size; (size = archive_read_data(archive, block, sizeof block)) != 0;) {
        g_assert_cmpint(size, >, 0);
        g_string_append_len(text, block, size);
    }
    archive_read_free(archive);
    return g_string_free(text, FALSE);
}
