/* One SELECT, so the rows are one snapshot. The database is closed as soon as they have ended. */
#include "config.h"

#include "input/database.h"

#include "core/cell.h"
#include "input/number-text.h"
#include "input/portal.h"

#include <glib/gi18n-lib.h>
#include <sqlite3.h>

#define BATCH_BYTES ((gsize)64 << 10)
#define BUSY_MILLISECONDS 3000
#define STEPS_BETWEEN_CANCEL_CHECKS 20000

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

typedef struct {
    DupSource source;
    sqlite3 *database;
    sqlite3_stmt *rows; /* NULL after the last */
    GCancellable *cancellable;
    gboolean was_interrupted;
    guint64 row_count, rows_done;
    DupBuffer text;
    gsize given;
} Table;

static gboolean fail(Table *self, GError **error)
{
    int code = sqlite3_errcode(self->database);
    if (code == SQLITE_NOMEM)
        return dup_fail_memory(error);
    if (code == SQLITE_TOOBIG)
        return dup_fail_scan(error, DUP_SCAN_ROW_TOO_LONG, self->rows_done + 2);
    if (code == SQLITE_BUSY)
        return dup_fail(error, DUP_ERROR_READ,
                        _("Another program is writing to the database. Try again when it has "
                          "finished."));
    g_autofree char *detail = g_utf8_make_valid(sqlite3_errmsg(self->database), -1);
    return dup_fail(error, code == SQLITE_CORRUPT ? DUP_ERROR_DAMAGED : DUP_ERROR_READ,
                    _("The database could not be read: %s."), detail);
}

static gboolean append_blob(DupBuffer *text, const guchar *bytes, gsize size)
{
    if (!dup_buffer_reserve(text, 2 * size + 3))
        return FALSE;
    char *at = g_stpcpy(text->data + text->size, "X'");
    for (gsize i = 0; i < size; i++) {
        *at++ = "0123456789ABCDEF"[bytes[i] >> 4];
        *at++ = "0123456789ABCDEF"[bytes[i] & 15];
    }
    text->size += 2 * size + 2;
    return dup_buffer_append(text, "'", 1);
}

static gboolean append_real(DupBuffer *text, double value)
{
    char digits[DUP_NUMBER_BYTES];
    gsize size = dup_real_to_text(value, digits);
    gboolean looks_whole = strspn(digits, "-0123456789") == size;
    return dup_buffer_append(text, digits, size) &&
           dup_buffer_append(text, ".0", looks_whole ? 2 : 0);
}

static gboolean append_value(DupBuffer *text, sqlite3_stmt *rows, int column)
{
    int type = sqlite3_column_type(rows, column);
    if (type == SQLITE_NULL)
        return TRUE;
    if (type == SQLITE_FLOAT)
        return append_real(text, sqlite3_column_double(rows, column));
    const guchar *bytes =
        type == SQLITE_BLOB ? sqlite3_column_blob(rows, column) : sqlite3_column_text(rows, column);
    gsize size = (gsize)sqlite3_column_bytes(rows, column);
    if (type == SQLITE_BLOB)
        return append_blob(text, bytes, size);
    return bytes && dup_cell_write(text, (DupText){(const char *)bytes, size}, ',');
}

static gboolean append_row(Table *self, GError **error)
{
    gsize start = self->text.size;
    for (int i = 0, count = sqlite3_data_count(self->rows); i < count; i++) {
        if (!append_value(&self->text, self->rows, i) ||
            !dup_buffer_append(&self->text, i + 1 < count ? "," : "\n", 1))
            return dup_fail_memory(error);
        if (self->text.size - start > DUP_MAX_ROW_BYTES + 1)
            return dup_fail_scan(error, DUP_SCAN_ROW_TOO_LONG, self->rows_done + 2);
    }
    self->rows_done++;
    return TRUE;
}

static gboolean append_header(Table *self)
{
    for (int i = 0, count = sqlite3_column_count(self->rows); i < count; i++) {
        const char *name = sqlite3_column_name(self->rows, i);
        if (!name)
            return FALSE;
        /* A row of blank names would be passed over as empty. */
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        if (name[strspn(name, " \t")] == '\0')
            name = number;
        if (!dup_cell_write(&self->text, (DupText){name, strlen(name)}, ',') ||
            !dup_buffer_append(&self->text, i + 1 < count ? "," : "\n", 1))
            return FALSE;
    }
    return TRUE;
}

static void close_database(Table *self)
{
    g_clear_pointer(&self->rows, sqlite3_finalize);
    g_clear_pointer(&self->database, sqlite3_close);
}

static gboolean append_rows(Table *self, GError **error)
{
    /* Stepping on would start again from the first row. */
    if (self->was_interrupted)
        return dup_fail(error, DUP_ERROR_READ, _("Reading was interrupted. Open the file again."));
    while (self->rows && self->text.size < BATCH_BYTES) {
        int status = sqlite3_step(self->rows);
        if (status == SQLITE_DONE) {
            close_database(self);
        } else if (status == SQLITE_INTERRUPT) {
            self->was_interrupted = TRUE;
            g_cancellable_set_error_if_cancelled(self->cancellable, error);
            return FALSE;
        } else if (status == SQLITE_ROW ? !append_row(self, error) : !fail(self, error)) {
            close_database(self);
            return FALSE;
        }
    }
    return TRUE;
}

static gssize read_table(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                         GError **error)
{
    Table *self = (Table *)source;
    self->cancellable = cancellable;
    gboolean has_text = self->given > 0 || append_rows(self, error);
    self->cancellable = NULL;
    return has_text ? dup_source_hand_over(&self->text, &self->given, bytes, size) : -1;
}

static guint64 estimate_table(DupSource *source)
{
    Table *self = (Table *)source;
    guint64 composed = source->made + self->text.size - self->given;
    return (guint64)((double)composed * (double)self->row_count / (double)MAX(self->rows_done, 1));
}

static void clear_table(DupSource *source)
{
    close_database((Table *)source);
    dup_buffer_clear(&((Table *)source)->text);
}

static int is_cancelled(void *data)
{
    return g_cancellable_is_cancelled(((Table *)data)->cancellable);
}

static gboolean connect_to(Table *self, const char *path, DupText start, GError **error)
{
    enum { READ_VERSION_OFFSET = 19, WAL_VERSION = 2 };
    gboolean keeps_log =
        start.size > READ_VERSION_OFFSET && start.data[READ_VERSION_OFFSET] == WAL_VERSION;
    /* The newest rows may be in a log that cannot be seen. */
    if (keeps_log && dup_path_is_from_portal(path))
        return dup_fail_portal_database(error);

    /* Even a reader makes a log and an index beside a database in WAL mode, and leaves them there.
     * With no log there is no writer, and the file is all there is to read. */
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *log = g_strconcat(real ? real : path, "-wal", NULL);
    gboolean is_at_rest = keeps_log && !g_file_test(log, G_FILE_TEST_EXISTS);
    g_autofree char *escaped = g_uri_escape_string(real ? real : path, "/", FALSE);
    g_autofree char *uri = g_strconcat("file:", escaped, is_at_rest ? "?immutable=1" : "", NULL);
    if (sqlite3_open_v2(uri, &self->database,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK) /* older portals refuse SQLite's O_NOFOLLOW */
        return dup_path_is_from_portal(path) ? dup_fail_portal_database(error) : fail(self, error);
    sqlite3_db_config(self->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(self->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_limit(self->database, SQLITE_LIMIT_LENGTH, (int)DUP_MAX_ROW_BYTES);
    sqlite3_busy_timeout(self->database, BUSY_MILLISECONDS);
    sqlite3_progress_handler(self->database, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, self);
    return TRUE;
}

/* `format` takes the name through SQLite's %w or %Q. */
static sqlite3_stmt *prepare(Table *self, const char *format, const char *name)
{
    char *sql = sqlite3_mprintf(format, name);
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(self->database, sql, -1, &statement, NULL);
    sqlite3_free(sql);
    return statement;
}

static gboolean list_tables(Table *self, DupContents *contents, GError **error)
{
    g_autoptr(sqlite3_stmt) query =
        prepare(self,
                "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type != 'shadow' "
                "AND name NOT GLOB 'sqlite_*' ORDER BY type = 'view', name",
                NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    int status = SQLITE_ERROR;
    while (query && (status = sqlite3_step(query)) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(query, 0);
        if (name && g_utf8_validate(name, -1, NULL))
            g_strv_builder_add(names, name);
    }
    contents->tables = status == SQLITE_DONE ? g_strv_builder_end(names) : NULL;
    return contents->tables || fail(self, error);
}

/* 0 for a view, where counting could take as long as reading. */
static guint64 count_rows(Table *self, const char *name)
{
    g_autoptr(sqlite3_stmt) is_table =
        prepare(self, "SELECT 1 FROM pragma_table_list(%Q) WHERE type = 'table'", name);
    g_autoptr(sqlite3_stmt) count = prepare(self, "SELECT count(*) FROM \"%w\"", name);
    return sqlite3_step(is_table) == SQLITE_ROW && sqlite3_step(count) == SQLITE_ROW
               ? (guint64)sqlite3_column_int64(count, 0)
               : 0;
}

gboolean dup_database_open(const char *path, DupText start, const char *table,
                           DupContents *contents, GError **error)
{
    static const DupSourceClass class = {read_table, estimate_table, clear_table};
    Table *self = dup_source_new(&class, sizeof *self, NULL);
    contents->source = &self->source;
    contents->format = DUP_FORMAT_DATABASE;
    guint index;
    if (!connect_to(self, path, start, error) || !list_tables(self, contents, error) ||
        !dup_contents_choose(contents, table, &index, error))
        return FALSE;
    contents->rows = self->row_count = count_rows(self, contents->table);
    /* An index that covers every column would give the rows in its own order. */
    self->rows = prepare(self, "SELECT * FROM \"%w\" NOT INDEXED", contents->table);
    if (!self->rows)
        return fail(self, error);
    return append_header(self) || dup_fail_memory(error);
}
