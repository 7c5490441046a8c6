#include "packing.h"

#include "support/files.h"

#include <archive.h>
#include <archive_entry.h>

static la_ssize_t collect(struct archive *archive, void *data, const void *bytes, size_t size)
{
    g_byte_array_append(data, bytes, (guint)size);
    return (la_ssize_t)size;
}

static GBytes *pack(struct archive *archive, const TestFile *files)
{
    GByteArray *packed = g_byte_array_new();
    archive_write_set_bytes_in_last_block(archive, 1);
    g_assert_cmpint(archive_write_open(archive, packed, NULL, collect, NULL), ==, ARCHIVE_OK);
    for (; files->name; files++) {
        gsize size = files->size ? files->size : strlen(files->bytes);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, files->name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)size);
        g_assert_cmpint(archive_write_header(archive, entry), ==, ARCHIVE_OK);
        g_assert_cmpint(archive_write_data(archive, files->bytes, size), ==, (la_ssize_t)size);
        archive_entry_free(entry);
    }
    g_assert_cmpint(archive_write_free(archive), ==, ARCHIVE_OK);
    return g_byte_array_free_to_bytes(packed);
}

GBytes *test_compress(const char *filter, const char *bytes, gsize size)
{
    struct archive *archive = archive_write_new();
    g_assert_cmpint(archive_write_add_filter_by_name(archive, filter), ==, ARCHIVE_OK);
    archive_write_set_options(archive, "compression-level=1");
    archive_write_set_format_raw(archive);
    return pack(archive, (TestFile[]){{"data", bytes, size}, {NULL}});
}

GBytes *test_zip(const TestFile *files, gboolean deflate)
{
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_options(archive, deflate ? "compression-level=1" : "compression=store");
    return pack(archive, files);
}

static char *wrap(const char *start, const char *content, const char *end)
{
    return g_strconcat(start, content ? content : "", end, NULL);
}

GBytes *test_workbook(const TestWorkbook *workbook, gboolean deflate)
{
    static const char sheet_end[] = "</sheetData></worksheet>";
    g_autofree char *start = wrap("", workbook->prolog, "<worksheet><sheetData>");
    g_autofree char *first = wrap(start, workbook->rows, sheet_end);
    g_autofree char *second = wrap("<worksheet><sheetData>", workbook->second_rows, sheet_end);
    g_autofree char *strings = wrap("<sst>", workbook->strings, "</sst>");
    g_autofree char *styles = wrap("<styleSheet>", workbook->styles, "</styleSheet>");
    g_autofree char *book =
        wrap("<workbook>", workbook->book ? workbook->book : "<sheet name='Data' r:id='r1'/>",
             "</workbook>");
    const TestFile files[] = {
        {"_rels/.rels", "<Relationships><Relationship Type='r/officeDocument' "
                        "Target='xl/workbook.xml'/></Relationships>"},
        {"xl/_rels/workbook.xml.rels",
         "<Relationships><Relationship Id='r1' Type='r/worksheet' Target='sheets/1.xml'/>"
         "<Relationship Id='r2' Type='r/worksheet' Target='/xl/sheets/2.xml'/>"
         "<Relationship Id='r3' Type='r/sharedStrings' Target='../xl/Strings.xml'/>"
         "<Relationship Id='r4' Type='r/styles' Target='styles.xml'/></Relationships>"},
        {"xl/workbook.xml", book},
        {"xl/sheets/1.xml", first},
        {"xl/sheets/2.xml", second},
        {"xl/strings.xml", strings},
        {"xl/styles.xml", styles},
        {NULL},
    };
    return test_zip(files, deflate);
}

GString *test_read_rows(DupInput *input, gsize step, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *bytes = g_malloc(step);
    guint64 start = dup_input_layout(input)->data_offset;
    gssize count;
    while ((count = dup_input_read(input, start + text->len, bytes, step, NULL, error)) > 0)
        g_string_append_len(text, bytes, count);
    return count == 0 ? g_steal_pointer(&text) : NULL;
}

char *test_write_bytes(const char *name, GBytes *bytes)
{
    char *path = test_write(name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    return path;
}

DupInput *test_open(const char *path, const DupReadOptions *options)
{
    g_autoptr(GError) error = NULL;
    DupInput *input = dup_input_open(path, options, NULL, &error);
    g_assert_no_error(error);
    return input;
}

void test_assert_table(const char *path, const DupReadOptions *options, const char *wanted)
{
    g_autoptr(DupInput) input = test_open(path, options);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) rows = test_read_rows(input, 10007, &error);
    g_assert_no_error(error);
    g_autofree char *columns = g_strjoinv("/", dup_input_layout(input)->columns);
    g_autofree char *found = g_strconcat(columns, "\n", rows->str, NULL);
    g_assert_cmpstr(found, ==, wanted);
}

void test_assert_refused(const char *path, const DupReadOptions *options, DupErrorCode code,
                         const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupInput) input = dup_input_open(path, options, NULL, &error);
    g_autoptr(GString) rows = input ? test_read_rows(input, 1 << 16, &error) : NULL;
    g_assert_null(rows);
    g_assert_error(error, DUP_ERROR, (int)code);
    if (!strstr(error->message, words))
        g_assert_cmpstr(error->message, ==, words);
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(50000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

GThread *test_cancel_soon(GCancellable *cancellable)
{
    return g_thread_new(NULL, cancel_soon, cancellable);
}
