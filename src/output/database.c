/* SQLite output. An existing database gains the table in one transaction. A new one is built in a
 * temporary file that has lost its name, and then copied to the destination like any other file.
 *
 * A formatted row is its cells, each a guint32 size and that many bytes, then its surplus cells as
 * one more such text, then the guint64 of each added column. */
#include "config.h"

#include "output/database.h"

#include "core/column-name.h"
#include "input/portal.h"
#include "input/temporary.h"
#include "output/format.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

/* Starting a statement costs more than a row does, so each inserts many. */
#define BATCH_ROWS 64
#define BUSY_MILLISECONDS 5000

typedef struct {
    DupWriter writer;
    sqlite3 *database;
    int draft; /* the new database, or -1 */
    char *table;
    char surplus_column[DUP_NAME_SIZE];
    gboolean has_surplus_column;
    guint batch_rows;
    sqlite3_stmt *insert_batch;
    sqlite3_stmt *insert_one;
} Database;

static gboolean fail(const Database *self, GError **error)
{
    return dup_fail_write(error, self->writer.path, sqlite3_errmsg(self->database));
}

/* Runs and frees text that SQLite composed. */
static gboolean run(const Database *self, char *sql, GError **error)
{
    if (!sql)
        return dup_fail_memory(error);
    int status = sqlite3_exec(self->database, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    return status == SQLITE_OK || fail(self, error);
}

static bool add_text(DupBuffer *out, DupText text)
{
    guint32 size = (guint32)text.size;
    return text.data && dup_buffer_append(out, &size, sizeof size) &&
           dup_buffer_append(out, text.data, text.size);
}

static DupText take_text(const char **at)
{
    guint32 size;
    memcpy(&size, *at, sizeof size);
    *at += sizeof size + size;
    return (DupText){*at - size, size};
}

/* The cells past the table's last column, as one row of CSV. */
static bool add_surplus(const DupSlice *slice, size_t columns)
{
    size_t width = dup_scan_row_width(slice->scan, &slice->scan->rows[slice->row], columns);
    g_auto(DupBuffer) cells = {0};
    for (size_t column = columns; column < width; column++) {
        DupText value = dup_slice_value(slice, column);
        if (!value.data || (column > columns && !dup_buffer_append(&cells, ",", 1)) ||
            !dup_cell_write(&cells, value, ','))
            return false;
    }
    return add_text(slice->out, cells.size > 0 ? dup_buffer_text(&cells) : (DupText){"", 0});
}

static gboolean format(DupWriter *writer, DupSlice *slice, GError **error)
{
    size_t columns = writer->layout->column_count;
    for (; dup_slice_next(slice); slice->row++) {
        for (size_t column = 0; column < columns; column++)
            if (!add_text(slice->out, dup_slice_value(slice, column)))
                return dup_fail_memory(error);
        guint64 added[DUP_MAX_ADDED_COLUMNS];
        guint count = dup_writer_added_cells(writer, slice, added);
        if (!add_surplus(slice, columns) ||
            !dup_buffer_append(slice->out, added, count * sizeof *added))
            return dup_fail_memory(error);
    }
    return TRUE;
}

static guint table_width(const Database *self)
{
    return self->writer.layout->column_count + self->writer.added_count + self->has_surplus_column;
}

static gboolean prepare_insert(Database *self, guint rows, sqlite3_stmt **statement, GError **error)
{
    sqlite3_str *sql = sqlite3_str_new(self->database);
    /* OR FAIL spares SQLite a journal for each statement; any error undoes the whole table. */
    sqlite3_str_appendf(sql, "INSERT OR FAIL INTO \"%w\" VALUES ", self->table);
    for (guint row = 0; row < rows; row++) {
        sqlite3_str_appendall(sql, row > 0 ? ",(?" : "(?");
        for (guint column = 1; column < table_width(self); column++)
            sqlite3_str_appendall(sql, ",?");
        sqlite3_str_appendall(sql, ")");
    }
    char *text = sqlite3_str_finish(sql);
    if (!text)
        return dup_fail_memory(error);
    sqlite3_finalize(*statement);
    int status = sqlite3_prepare_v2(self->database, text, -1, statement, NULL);
    sqlite3_free(text);
    return status == SQLITE_OK || fail(self, error);
}

static gboolean prepare_inserts(Database *self, GError **error)
{
    guint most_values = (guint)sqlite3_limit(self->database, SQLITE_LIMIT_VARIABLE_NUMBER, -1);
    self->batch_rows = CLAMP(MIN(most_values, 2048) / table_width(self), 1, BATCH_ROWS);
    return prepare_insert(self, self->batch_rows, &self->insert_batch, error) &&
           prepare_insert(self, 1, &self->insert_one, error);
}

/* Counts the formatted rows, and says whether any has surplus cells. */
static gsize survey(const Database *self, DupText bytes, gboolean *has_surplus)
{
    gsize rows = 0;
    for (size_t offset = 0; offset < bytes.size; rows++) {
        const char *at = bytes.data + offset;
        for (guint column = 0; column < self->writer.layout->column_count; column++)
            take_text(&at);
        *has_surplus |= take_text(&at).size > 0;
        offset = (size_t)(at - bytes.data) + self->writer.added_count * sizeof(guint64);
    }
    return rows;
}

/* Binding cannot fail: the texts are not copied, and a row is far below SQLite's limit. */
static void bind_row(const Database *self, sqlite3_stmt *statement, int index, const char **at)
{
    for (guint column = 0; column < self->writer.layout->column_count; column++) {
        DupText text = take_text(at);
        sqlite3_bind_text(statement, index++, text.data, (int)text.size, SQLITE_STATIC);
    }
    DupText surplus = take_text(at);
    for (guint i = 0; i < self->writer.added_count; i++) {
        guint64 number;
        memcpy(&number, *at, sizeof number);
        *at += sizeof number;
        if (number == DUP_NO_NUMBER)
            sqlite3_bind_null(statement, index++);
        else
            sqlite3_bind_int64(statement, index++, (sqlite3_int64)number);
    }
    if (self->has_surplus_column)
        sqlite3_bind_text(statement, index, surplus.size > 0 ? surplus.data : NULL,
                          (int)surplus.size, SQLITE_STATIC);
}

static gboolean add_surplus_column(Database *self, GError **error)
{
    self->has_surplus_column = TRUE;
    return run(self,
               sqlite3_mprintf("ALTER TABLE \"%w\" ADD COLUMN \"%w\" TEXT", self->table,
                               self->surplus_column),
               error) &&
           prepare_inserts(self, error);
}

static gboolean store(DupWriter *writer, const DupVerdicts *verdicts, DupText bytes, GError **error)
{
    Database *self = (Database *)writer;
    gboolean has_surplus = FALSE;
    gsize left = survey(self, bytes, &has_surplus);
    if (has_surplus && !self->has_surplus_column && !add_surplus_column(self, error))
        return FALSE;
    for (const char *at = bytes.data; left > 0;) {
        guint rows = left >= self->batch_rows ? self->batch_rows : 1;
        sqlite3_stmt *statement = rows > 1 ? self->insert_batch : self->insert_one;
        for (guint row = 0; row < rows; row++)
            bind_row(self, statement, (int)(1 + row * table_width(self)), &at);
        sqlite3_step(statement);
        if (sqlite3_reset(statement) != SQLITE_OK)
            return fail(self, error);
        left -= rows;
    }
    return TRUE;
}

static gboolean commit(DupWriter *writer, GError **error)
{
    return run((Database *)writer, sqlite3_mprintf("COMMIT"), error);
}

static gboolean finish(DupWriter *writer, GError **error)
{
    Database *self = (Database *)writer;
    return self->draft < 0 ||
           (commit(writer, error) &&
            dup_destination_copy(writer->destination, self->draft, writer->cancellable, error));
}

static void clear(DupWriter *writer)
{
    Database *self = (Database *)writer;
    sqlite3_finalize(self->insert_batch);
    sqlite3_finalize(self->insert_one);
    sqlite3_close(self->database); /* which rolls back what was not committed */
    if (self->draft >= 0)
        close(self->draft);
    g_free(self->table);
}

static gboolean connect_to(Database *self, const char *path, GError **error)
{
    /* A relative path could be taken for a URI. */
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    if (sqlite3_open_v2(plain, &self->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return fail(self, error);
    sqlite3_busy_timeout(self->database, BUSY_MILLISECONDS);
    return TRUE;
}

static gboolean connect_to_draft(Database *self, GError **error)
{
    self->writer.destination = dup_destination_open(self->writer.path, error);
    if (!self->writer.destination)
        return FALSE;
    dup_destination_spare_newcomer(self->writer.destination);
    g_autofree char *path =
        g_build_filename(dup_temporary_folder() ?: g_get_tmp_dir(), "dupflag-XXXXXX", NULL);
    self->draft = g_mkstemp_full(path, O_RDONLY | O_CLOEXEC, 0600);
    if (self->draft < 0)
        return dup_fail_write(error, path, g_strerror(errno));
    gboolean connected =
        connect_to(self, path, error) &&
        run(self,
            sqlite3_mprintf("PRAGMA page_size = 16384; PRAGMA journal_mode = OFF;"
                            "PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE"),
            error);
    unlink(path);
    return connected;
}

static gboolean refuse_taken_name(const Database *self, GError **error)
{
    sqlite3_stmt *query;
    if (sqlite3_prepare_v2(self->database,
                           "SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE", -1, &query,
                           NULL) != SQLITE_OK)
        return fail(self, error);
    sqlite3_bind_text(query, 1, self->table, -1, SQLITE_STATIC);
    gboolean is_taken = sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    g_autofree char *file = g_filename_display_name(self->writer.path);
    return !is_taken ||
           dup_fail(error, DUP_ERROR_WRITE,
                    _("“%s” already has something called “%s”. Give the new table another name "
                      "(--output-table)."),
                    file, self->table);
}

/* SQL needs names that differ, so an empty or repeated one gives way to the column's number. */
static gboolean create_table(Database *self, GError **error)
{
    const DupLayout *layout = self->writer.layout;
    const char *const *taken = (const char *const *)layout->columns;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sqlite3_str *sql = sqlite3_str_new(self->database);
    sqlite3_str_appendf(sql, "CREATE TABLE \"%w\" (", self->table);
    for (guint column = 0; column < layout->column_count; column++) {
        const char *name = layout->header ? layout->columns[column] : "";
        char other[DUP_NAME_SIZE];
        if (!*name || !g_hash_table_add(used, g_ascii_strdown(name, -1))) {
            g_autofree char *numbered = g_strdup_printf("column_%u", column + 1);
            dup_name_new_column(numbered, taken, layout->column_count, other);
            name = other;
        }
        sqlite3_str_appendf(sql, "%s\"%w\" TEXT", column > 0 ? ", " : "", name);
    }
    for (char **name = self->writer.added; *name; name++)
        sqlite3_str_appendf(sql, ", \"%w\" INTEGER", *name);
    sqlite3_str_appendall(sql, ")");
    dup_name_new_column("surplus_cells", taken, layout->column_count, self->surplus_column);
    return run(self, sqlite3_str_finish(sql), error);
}

static gboolean refuse_too_wide(const Database *self, GError **error)
{
    guint most = (guint)sqlite3_limit(self->database, SQLITE_LIMIT_COLUMN, -1);
    return table_width(self) <= most ||
           dup_fail(error, DUP_ERROR_LIMIT,
                    _("The output has %s columns, and an SQLite table holds only %s. Write a .csv "
                      "file instead."),
                    dup_format_count(table_width(self)).text, dup_format_count(most).text);
}

static char *name_after(DupInput *input)
{
    if (dup_input_table(input))
        return g_strdup(dup_input_table(input));
    g_autofree char *name = g_filename_display_basename(dup_input_path(input));
    name[strcspn(name, ".")] = '\0';
    return g_strdup(*name && !g_str_equal(name, "-") ? name : "checked");
}

DupWriter *dup_database_writer_open(const DupCheck *check, const char *path, const char *table,
                                    GError **error)
{
    static const DupWriterClass class = {
        .format = format, .store = store, .finish = finish, .publish = commit, .clear = clear};
    g_autoptr(DupWriter) writer = dup_writer_new(&class, sizeof(Database), check, path);
    Database *self = (Database *)writer;
    self->draft = -1;
    self->table = table && *table ? g_utf8_make_valid(table, -1) : name_after(check->input);
    struct stat old;
    gboolean exists = stat(path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0;
    /* Other programs would not see our journal, nor we their log. */
    if (exists && dup_path_is_from_portal(path)) {
        dup_fail_portal_database(error);
        return NULL;
    }
    gboolean is_open =
        (exists ? connect_to(self, path, error) : connect_to_draft(self, error)) &&
        refuse_too_wide(self, error) && run(self, sqlite3_mprintf("BEGIN IMMEDIATE"), error) &&
        refuse_taken_name(self, error) && create_table(self, error) && prepare_inserts(self, error);
    return is_open ? g_steal_pointer(&writer) : NULL;
}
