/* Records checks and finds them again. Nothing of a summary is stored but its totals, because
 * partition values and warnings quote cells. */
#include "history/history.h"

#include "core/keys.h"
#include "history/transaction.h"
#include "input/columns.h"

#include <glib/gstdio.h>

#define ENTRY_FIELDS                                                                               \
    "time, path, columns, arguments, file_size, row_count, repeats, proven, seconds"
#define SELECT_ENTRIES "SELECT id, " ENTRY_FIELDS " FROM checks "

/* A statement uses those that it needs, by name. */
typedef struct {
    gint64 id;
    const char *path;
    const char *columns;
    guint limit;
} Query;

typedef struct {
    DupInput *input;
    const DupSettings *settings;
    const DupSummary *summary;
} Record;

void dup_history_entry_free(DupHistoryEntry *entry)
{
    g_free(entry->path);
    g_free(entry->columns);
    g_strfreev(entry->arguments);
    g_free(entry);
}

double dup_history_entry_rate(const DupHistoryEntry *entry)
{
    return entry->rows > 0 ? (double)entry->repeats / (double)entry->rows : 0;
}

static char *absolute_path(const char *path)
{
    return g_str_equal(path, "-") ? g_strdup(path) : g_canonicalize_filename(path, NULL);
}

/* Each word ends in a NUL, the one byte that a word cannot hold. */
static GString *join_words(char **words)
{
    GString *joined = g_string_new(NULL);
    for (; *words; words++)
        g_string_append_len(joined, *words, (gssize)strlen(*words) + 1);
    return joined;
}

static GStrv split_words(const char *bytes, gsize size)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (gsize at = 0; at < size;) {
        g_autofree char *word = g_strndup(bytes + at, size - at);
        g_strv_builder_add(words, word);
        at += strlen(word) + 1;
    }
    return g_strv_builder_end(words);
}

/* A digest, because a header that is really a row of data holds cell values. */
static char *digest_columns(DupInput *input)
{
    g_autoptr(GString) names = join_words(dup_input_layout(input)->columns);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, names->str, (gssize)names->len);
}

/* What decides which rows count as repeats, spelt the same however the columns were named. */
static char *describe_question(DupInput *input, const DupSettings *settings)
{
    const DupLayout *layout = dup_input_layout(input);
    guint partition = DUP_NO_COLUMN;
    if (settings->partition)
        dup_columns_find(layout, settings->partition, &partition, NULL);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "partition=%d ignore=%u verbatim=%d blanks-distinct=%d against=%d keys=",
                    (int)partition, settings->matching.ignore, settings->matching.verbatim,
                    settings->blank_keys == DUP_BLANK_DISTINCT,
                    settings->against && settings->against[0]);
    g_autoptr(GArray) keys = dup_columns_find_all(layout, (const char **)settings->keys, NULL);
    for (guint i = 0; keys && keys->len < layout->column_count && i < keys->len; i++)
        g_string_append_printf(text, "%u,", g_array_index(keys, guint, i));
    return g_string_free(text, FALSE);
}

/* The files that it was checked against must be found again from any folder. */
static GString *describe_settings(const DupSettings *settings)
{
    g_autoptr(DupSettings) copy = dup_settings_copy(settings);
    for (char **path = copy->against; path && *path; path++) {
        g_autofree char *given = *path;
        *path = absolute_path(given);
    }
    g_auto(GStrv) arguments = dup_settings_to_args(copy);
    return join_words(arguments);
}

/* What comes down a pipe is new each time. */
static gint64 modification_time(const char *path)
{
    GStatBuf file;
    if (g_str_equal(path, "-") || g_stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return g_get_real_time();
    return (gint64)file.st_mtim.tv_sec * G_USEC_PER_SEC + file.st_mtim.tv_nsec / 1000;
}

static void bind_record(sqlite3_stmt *statement, gconstpointer data)
{
    const Record *record = data;
    const char *path = dup_input_path(record->input);
    g_autoptr(GString) arguments = describe_settings(record->settings);
    sqlite3_bind_int64(statement, 1, g_get_real_time() / G_USEC_PER_SEC);
    sqlite3_bind_text(statement, 2, absolute_path(path), -1, g_free);
    sqlite3_bind_text(statement, 3, digest_columns(record->input), -1, g_free);
    sqlite3_bind_blob64(statement, 4, arguments->str, arguments->len, SQLITE_TRANSIENT);
    sqlite3_bind_int64(statement, 5, (gint64)dup_input_file_size(record->input));
    sqlite3_bind_int64(statement, 6, (gint64)record->summary->rows);
    sqlite3_bind_int64(statement, 7, (gint64)record->summary->repeats);
    sqlite3_bind_int(statement, 8, record->summary->proven);
    sqlite3_bind_double(statement, 9, record->summary->seconds);
    sqlite3_bind_text(statement, 10, describe_question(record->input, record->settings), -1,
                      g_free);
    sqlite3_bind_int64(statement, 11, modification_time(path));
}

gboolean dup_history_record(DupInput *input, const DupSettings *settings, const DupSummary *summary,
                            GError **error)
{
    DupStatement statement = {
        .sql = "REPLACE INTO checks (" ENTRY_FIELDS ", question, file_time)"
               " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        .writes = TRUE,
        .bind = bind_record,
        .parameters = &(Record){input, settings, summary},
    };
    return dup_store_run(&statement, error);
}

/* SQLite passes over a name that the statement lacks: its index is 0, which is out of range. */
static void bind_query(sqlite3_stmt *statement, gconstpointer data)
{
    const Query *query = data;
    sqlite3_bind_int64(statement, sqlite3_bind_parameter_index(statement, ":id"), query->id);
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":path"), query->path, -1,
                      SQLITE_STATIC);
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":columns"),
                      query->columns, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, sqlite3_bind_parameter_index(statement, ":limit"),
                       query->limit > 0 ? (gint64)query->limit : -1);
}

static char *read_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return g_strdup(text ? text : "");
}

static gpointer read_entry(sqlite3_stmt *statement)
{
    const char *arguments = sqlite3_column_blob(statement, 4);
    DupHistoryEntry entry = {
        .id = sqlite3_column_int64(statement, 0),
        .time = sqlite3_column_int64(statement, 1),
        .path = read_text(statement, 2),
        .columns = read_text(statement, 3),
        .arguments = split_words(arguments, (gsize)sqlite3_column_bytes(statement, 4)),
        .file_size = (guint64)sqlite3_column_int64(statement, 5),
        .rows = (guint64)sqlite3_column_int64(statement, 6),
        .repeats = (guint64)sqlite3_column_int64(statement, 7),
        .proven = sqlite3_column_int(statement, 8),
        .seconds = sqlite3_column_double(statement, 9),
    };
    return g_memdup2(&entry, sizeof entry);
}

static GPtrArray *select_entries(const char *sql, Query query, GError **error)
{
    g_autoptr(GPtrArray) entries =
        g_ptr_array_new_with_free_func((GDestroyNotify)dup_history_entry_free);
    DupStatement statement = {
        .sql = sql,
        .bind = bind_query,
        .parameters = &query,
        .read = read_entry,
        .items = entries,
    };
    return dup_store_run(&statement, error) ? g_steal_pointer(&entries) : NULL;
}

GPtrArray *dup_history_list(const char *path, guint limit, GError **error)
{
    g_autofree char *absolute = path ? absolute_path(path) : NULL;
    return select_entries(SELECT_ENTRIES "WHERE :path IS NULL OR path = :path"
                                         " ORDER BY id DESC LIMIT :limit",
                          (Query){.path = absolute, .limit = limit}, error);
}

GPtrArray *dup_history_list_recent(guint limit, GError **error)
{
    return select_entries(SELECT_ENTRIES
                          "WHERE id IN (SELECT max(id) FROM checks WHERE path != '-' GROUP BY path)"
                          " ORDER BY id DESC LIMIT :limit",
                          (Query){.limit = limit}, error);
}

GPtrArray *dup_history_list_trend(const DupHistoryEntry *entry, GError **error)
{
    return select_entries(SELECT_ENTRIES "WHERE (columns, question) ="
                                         " (SELECT columns, question FROM checks WHERE id = :id)"
                                         " ORDER BY id",
                          (Query){.id = entry->id}, error);
}

DupSettings *dup_history_find_settings(DupInput *input, GError **error)
{
    g_autofree char *path = absolute_path(dup_input_path(input));
    g_autofree char *columns = digest_columns(input);
    g_autoptr(GPtrArray) found = select_entries(
        SELECT_ENTRIES "WHERE columns = :columns ORDER BY path = :path DESC, id DESC LIMIT 1",
        (Query){.path = path, .columns = columns}, error);
    if (!found || found->len == 0)
        return NULL;

    const DupHistoryEntry *entry = found->pdata[0];
    DupSettings *settings = dup_settings_from_args((const char **)entry->arguments, error);
    if (!settings)
        return NULL;
    g_free(settings->read.encoding);
    g_free(settings->read.table);
    settings->read = (DupReadOptions){0};

    /* These were about the other file, and this one may be among those it was checked against. */
    if (!g_str_equal(entry->path, path)) {
        g_clear_pointer(&settings->against, g_strfreev);
        settings->expected_keys = 0;
    }
    return settings;
}

gboolean dup_history_delete(gint64 id, GError **error)
{
    DupStatement statement = {
        .sql = "DELETE FROM checks WHERE id = :id",
        .writes = TRUE,
        .bind = bind_query,
        .parameters = &(Query){.id = id},
    };
    return dup_store_run(&statement, error);
}

gboolean dup_history_clear(GError **error)
{
    return dup_store_run(&(DupStatement){.sql = "DELETE FROM checks", .writes = TRUE}, error);
}
