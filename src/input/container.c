/* Peels one layer after another off a file until text is left. */
#include "config.h"

#include "input/container.h"

#include "input/database.h"
#include "input/gzip.h"
#include "input/layout/finder.h"
#include "input/temporary.h"
#include "input/unpacking.h"
#include "input/workbook/workbook.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

/* An archive can be made to hold itself. */
#define MOST_LAYERS 4

typedef enum {
    KIND_TEXT,
    KIND_GZIP,
    KIND_COMPRESSED,
    KIND_ZIP,
    KIND_DATABASE,
    KIND_OLD_WORKBOOK,
    KIND_OTHER_ARCHIVE,
    KIND_OTHER_FORMAT,
} Kind;

#define MAGIC(bytes) (bytes), sizeof(bytes) - 1

static const struct {
    Kind kind;
    gsize offset;
    const char *bytes;
    gsize size;
    const char *name;
} signatures[] = {
    {KIND_GZIP, 0, MAGIC("\x1F\x8B")},
    {KIND_COMPRESSED, 0, MAGIC("\x28\xB5\x2F\xFD")}, /* zstd */
    {KIND_COMPRESSED, 0, MAGIC("\x50\x2A\x4D\x18")}, /* zstd, as pzstd writes it */
    {KIND_COMPRESSED, 0, MAGIC("\xFD\x37zXZ")},
    {KIND_ZIP, 0, MAGIC("PK\3\4")},
    {KIND_ZIP, 0, MAGIC("PK\5\6")},
    {KIND_DATABASE, 0, MAGIC("SQLite format 3\0")},
    {KIND_OLD_WORKBOOK, 0, MAGIC("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")},
    {KIND_OTHER_ARCHIVE, 257, MAGIC("ustar\0"), "tar"},
    {KIND_OTHER_ARCHIVE, 257, MAGIC("ustar  \0"), "tar"},
    {KIND_OTHER_ARCHIVE, 0, MAGIC("7z\xBC\xAF"), "7z"},
    {KIND_OTHER_ARCHIVE, 0, MAGIC("Rar!\x1A"), "RAR"},
    {KIND_OTHER_FORMAT, 0, MAGIC("%PDF-"), "PDF"},
    {KIND_OTHER_FORMAT, 0, MAGIC("PAR1\x15"), "Parquet"},
    {KIND_OTHER_FORMAT, 0, MAGIC("ARROW1\0"), "Arrow"},
};

static gboolean has_bytes(const DupBuffer *head, gsize offset, const char *bytes, gsize size)
{
    return head->size >= offset + size && memcmp(head->data + offset, bytes, size) == 0;
}

static Kind recognise(const DupBuffer *head, const char **name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++) {
        *name = signatures[i].name;
        if (has_bytes(head, signatures[i].offset, signatures[i].bytes, signatures[i].size))
            return signatures[i].kind;
    }
    /* Text could start with "BZh", so the mark of a block or of the end must follow. */
    gboolean is_bzip2 =
        has_bytes(head, 0, MAGIC("BZh")) &&
        (has_bytes(head, 4, MAGIC("1AY&SY")) || has_bytes(head, 4, MAGIC("\x17rE8P\x90")));
    return is_bzip2 ? KIND_COMPRESSED : KIND_TEXT;
}

/* A zip is read from its end, so one that comes as a stream is first put in a file. */
static gboolean spool(DupSource *source, int fd, guint64 *size, GCancellable *cancellable,
                      GError **error)
{
    g_autofree char *bytes = g_malloc(DUP_SAMPLE_BYTES);
    while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
        gssize count = dup_source_read(source, bytes, DUP_SAMPLE_BYTES, cancellable, error);
        if (count <= 0)
            return count == 0;
        if (!dup_temporary_write(fd, *size, bytes, (gsize)count, error))
            break;
        *size += (gsize)count;
    }
    return FALSE;
}

/* How likely a packed file is to be the table, by its name; 0 for what systems leave behind. */
static int rank_entry(const char *path)
{
    static const char *const endings[] = {".csv", ".tsv", ".tab", ".psv", ".xlsx", ".gz"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *name = g_path_get_basename(lower);
    if (name[0] == '.' || g_str_has_prefix(name, "~$") || strstr(path, "__MACOSX/") ||
        g_str_equal(name, "thumbs.db") || g_str_equal(name, "desktop.ini"))
        return 0;
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return 2;
    gboolean is_about = g_str_has_prefix(name, "readme") || g_str_has_prefix(name, "licen") ||
                        g_str_has_suffix(name, ".pdf") || g_str_has_suffix(name, ".json") ||
                        g_str_has_suffix(name, ".xml") || g_str_has_suffix(name, ".md") ||
                        g_str_has_suffix(name, ".html");
    return is_about ? 1 : 2;
}

static gboolean open_packed_table(DupZip *zip, const char **table, DupContents *contents,
                                  GError **error)
{
    if (dup_zip_has(zip, "mimetype") && dup_zip_has(zip, "content.xml"))
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                        _("OpenDocument files cannot be read. Save the sheet as .xlsx or CSV."));
    const char *const *names = dup_zip_names(zip);
    int best = 1;
    for (guint i = 0; names[i]; i++)
        best = MAX(best, rank_entry(names[i]));
    g_autoptr(GStrvBuilder) tables = g_strv_builder_new();
    for (guint i = 0; names[i]; i++)
        if (rank_entry(names[i]) == best)
            g_strv_builder_add(tables, names[i]);
    g_auto(GStrv) found = g_strv_builder_end(tables);

    /* With nothing to choose here, the name is left for a workbook inside. */
    const char *name = found[0];
    if (!found[0] || found[1]) {
        guint index;
        g_strfreev(contents->tables);
        contents->tables = g_steal_pointer(&found);
        if (!dup_contents_choose(contents, g_steal_pointer(table), &index, error))
            return FALSE;
        name = contents->table;
    }
    contents->source = dup_zip_open_entry(zip, name, error);
    return contents->source != NULL;
}

static gboolean open_zip(const DupFile *file, const char **table, DupContents *contents,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(DupSource) source = g_steal_pointer(&contents->source);
    g_autoptr(DupZip) zip = NULL;
    if (file->is_regular && !contents->is_unpacked) {
        zip = dup_zip_open(file->fd, file->size, error);
    } else {
        int fd = dup_temporary_open(error);
        if (fd < 0)
            return FALSE;
        guint64 size = 0;
        if (spool(source, fd, &size, cancellable, error))
            zip = dup_zip_open(fd, size, error);
        close(fd);
    }
    if (!zip)
        return FALSE;
    return dup_zip_has(zip, "_rels/.rels")
               ? dup_workbook_open(zip, *table, contents, cancellable, error)
               : open_packed_table(zip, table, contents, error);
}

static gboolean refuse(Kind kind, const char *name, GError **error)
{
    if (kind == KIND_OLD_WORKBOOK)
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                        _("This is an old Excel file (.xls), or one with a password. Save it as "
                          ".xlsx without a password, or as CSV."));
    if (kind == KIND_OTHER_ARCHIVE)
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                        _("This is a %s archive. Unpack it, then open the table in it."), name);
    return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                    _("This is a binary file in %s format, which cannot be read. Export the data "
                      "as CSV or .xlsx."),
                    name);
}

static gboolean open_database(const DupFile *file, const char *table, DupContents *contents,
                              GError **error)
{
    if (!file->path || !file->is_regular || contents->is_unpacked)
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                        _("An SQLite database cannot be read from a pipe or an archive. Save it as "
                          "a file of its own, then open that."));
    g_autoptr(DupSource) start = g_steal_pointer(&contents->source);
    return dup_database_open(file->path, dup_buffer_text(&start->ahead), table, contents, error);
}

gboolean dup_container_open(const DupFile *file, const char *table, DupContents *contents,
                            GCancellable *cancellable, GError **error)
{
    contents->source = file->is_regular ? dup_source_new_file(file->fd, file->size)
                                        : dup_source_new_pipe(file->fd);
    for (int layer = 0; layer <= MOST_LAYERS; layer++) {
        if (!dup_source_look_ahead(contents->source, DUP_SAMPLE_BYTES, cancellable, error))
            return FALSE;
        const char *name = NULL;
        Kind kind = recognise(&contents->source->ahead, &name);
        if (kind == KIND_TEXT || contents->format != DUP_FORMAT_TEXT)
            return TRUE;

        if (kind == KIND_GZIP) {
            contents->source = dup_source_new_gzip(contents->source);
        } else if (kind == KIND_COMPRESSED) {
            contents->source = dup_source_new_decompressor(contents->source);
        } else if (kind == KIND_ZIP) {
            if (!open_zip(file, &table, contents, cancellable, error))
                return FALSE;
        } else if (kind == KIND_DATABASE) {
            if (!open_database(file, table, contents, error))
                return FALSE;
        } else {
            return refuse(kind, name, error);
        }
        contents->is_unpacked = TRUE;
    }
    return dup_fail(error, DUP_ERROR_LIMIT,
                    _("The file is packed too many times over. Unpack it first."));
}
