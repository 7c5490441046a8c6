/* Opens the store, brings its schema up to date, and sets it aside when it is damaged. */
#include "config.h"

#include "history/transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define BUSY_MILLISECONDS 5000

/* Entry n takes a store from version n to n + 1. Add to the end, and never change an entry. */
static const char *const migrations[] = {
    "CREATE TABLE checks ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, path TEXT NOT NULL,"
    "  columns TEXT NOT NULL, arguments BLOB NOT NULL, file_size INTEGER NOT NULL,"
    "  row_count INTEGER NOT NULL, repeats INTEGER NOT NULL, proven INTEGER NOT NULL,"
    "  seconds REAL NOT NULL, question TEXT NOT NULL, file_time INTEGER NOT NULL,"
    "  UNIQUE (path, file_time, file_size, arguments));"
    "CREATE INDEX checks_by_columns ON checks (columns, question);"
    "CREATE TABLE decisions ("
    "  review TEXT NOT NULL, group_number INTEGER NOT NULL, verdict INTEGER NOT NULL,"
    "  survivor INTEGER NOT NULL, PRIMARY KEY (review, group_number)) WITHOUT ROWID;",
};

#define VERSION ((int)G_N_ELEMENTS(migrations))

/* Closing any descriptor of a file drops all of the process's locks on it, so one thread must not
 * be creating the file while another is in a transaction. */
static GMutex store_lock;

G_LOCK_DEFINE_STATIC(notice);
static char *notice;

G_DEFINE_QUARK(dup_store_error, dup_store_error)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

char *dup_store_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "dupflag", "history.sqlite", NULL);
}

char *dup_store_take_notice(void)
{
    G_LOCK(notice);
    char *taken = g_steal_pointer(&notice);
    G_UNLOCK(notice);
    return taken;
}

static gboolean fail(GError **error, DupStoreError code, const char *path, const char *cause)
{
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, DUP_STORE_ERROR, code, _("Cannot use the history in “%s”: %s"), name, cause);
    return FALSE;
}

static gboolean fail_in_system(GError **error, const char *path)
{
    return fail(error, DUP_STORE_ERROR_FAILED, path, g_strerror(errno));
}

/* Our SQL is fixed, so a plain SQLITE_ERROR means that the tables are not as we left them. */
static gboolean fail_in_sqlite(GError **error, sqlite3 *db, const char *path)
{
    int code = sqlite3_errcode(db);
    gboolean damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    return fail(error, damaged ? DUP_STORE_ERROR_DAMAGED : DUP_STORE_ERROR_FAILED, path,
                sqlite3_errmsg(db));
}

static gboolean execute(sqlite3 *db, const char *sql)
{
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static gboolean read_version(sqlite3 *db, int *version)
{
    g_autoptr(sqlite3_stmt) query = NULL;
    if (sqlite3_prepare_v2(db, "PRAGMA user_version", -1, &query, NULL) != SQLITE_OK ||
        sqlite3_step(query) != SQLITE_ROW)
        return FALSE;
    *version = sqlite3_column_int(query, 0);
    return TRUE;
}

static gboolean migrate(sqlite3 *db, int version)
{
    for (int step = version; step < VERSION; step++) {
        g_autofree char *sql =
            g_strdup_printf("%s PRAGMA user_version = %d", migrations[step], step + 1);
        if (!execute(db, sql))
            return FALSE;
    }
    return TRUE;
}

static gboolean step_through(sqlite3 *db, const DupStatement *statement)
{
    g_autoptr(sqlite3_stmt) prepared = NULL;
    if (sqlite3_prepare_v2(db, statement->sql, -1, &prepared, NULL) != SQLITE_OK)
        return FALSE;
    if (statement->bind)
        statement->bind(prepared, statement->parameters);
    int status;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW)
        g_ptr_array_add(statement->items, statement->read(prepared));
    return status == SQLITE_DONE;
}

/* Closing the connection rolls back whatever was not committed. */
static gboolean transact(const char *path, const DupStatement *statement, GError **error)
{
    g_autoptr(sqlite3) db = NULL;
    if (sqlite3_open_v2(path, &db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return fail_in_sqlite(error, db, path);
    sqlite3_busy_timeout(db, BUSY_MILLISECONDS);

    /* Readers take the write lock too, since any of them may have to migrate. */
    int version;
    if (!execute(db, "PRAGMA secure_delete = ON; BEGIN IMMEDIATE") || !read_version(db, &version))
        return fail_in_sqlite(error, db, path);
    if (version > VERSION)
        return fail(error, DUP_STORE_ERROR_NEWER, path,
                    _("a newer version of Dupflag wrote it. Upgrade Dupflag to use it."));
    if (version < 0)
        return fail(error, DUP_STORE_ERROR_DAMAGED, path, sqlite3_errstr(SQLITE_CORRUPT));
    if (!migrate(db, version) || !step_through(db, statement) || !execute(db, "COMMIT"))
        return fail_in_sqlite(error, db, path);
    return TRUE;
}

/* SQLite would make it readable by all. Its journal takes the permissions of this file. */
static gboolean create_private(const char *path, GError **error)
{
    int fd = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_in_system(error, path);
    fchmod(fd, 0600);
    close(fd);
    return TRUE;
}

static gboolean set_aside(const char *path)
{
    g_autofree char *aside = NULL;
    for (guint number = 1; !aside || g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%u", path, number);
    }
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    g_autofree char *journal_aside = g_strconcat(aside, "-journal", NULL);
    if ((g_rename(journal, journal_aside) != 0 && errno != ENOENT) || g_rename(path, aside) != 0)
        return FALSE;

    g_autofree char *name = g_filename_display_name(aside);
    G_LOCK(notice);
    g_free(notice);
    notice = g_strdup_printf(
        _("The history was damaged, so a new one was started. The old one is kept as “%s”."), name);
    G_UNLOCK(notice);
    return TRUE;
}

static gboolean attempt(const char *path, const DupStatement *statement, GError **error)
{
    if (statement->items)
        g_ptr_array_set_size(statement->items, 0);
    if (statement->writes)
        return create_private(path, error) && transact(path, statement, error);
    if (g_access(path, F_OK) == 0)
        return transact(path, statement, error);
    return errno == ENOENT || fail_in_system(error, path);
}

static gboolean is_damage(const GError *error)
{
    return g_error_matches(error, DUP_STORE_ERROR, DUP_STORE_ERROR_DAMAGED);
}

/* A file system that has no such locks still has a history. */
static gboolean try_lock(int folder, int kind)
{
    return flock(folder, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* It looks again first, as another process may have started a sound store meanwhile. */
static void start_anew(const char *path, const DupStatement *statement, GError **failure)
{
    if (!attempt(path, statement, failure) && is_damage(*failure) && set_aside(path)) {
        g_clear_error(failure);
        attempt(path, statement, failure);
    }
}

/* SQLite finds the store and its journal by name, so neither may be renamed while any process uses
 * them. Users share a lock on the folder, and the one who renames holds it alone. Returns FALSE if
 * a lock is not to be had just now. */
static gboolean take_turn(int folder, const char *path, const DupStatement *statement,
                          GError **failure)
{
    if (!try_lock(folder, LOCK_SH))
        return FALSE;
    if (attempt(path, statement, failure) || !is_damage(*failure))
        return TRUE;
    g_clear_error(failure);
    flock(folder, LOCK_UN);
    if (!try_lock(folder, LOCK_EX))
        return FALSE;
    start_anew(path, statement, failure);
    return TRUE;
}

static gboolean run_in_folder(int folder, const char *path, const DupStatement *statement,
                              GError **error)
{
    gint64 deadline = g_get_monotonic_time() + BUSY_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
    GError *failure = NULL;
    while (!take_turn(folder, path, statement, &failure)) {
        if (g_get_monotonic_time() > deadline)
            return fail(error, DUP_STORE_ERROR_FAILED, path, sqlite3_errstr(SQLITE_BUSY));
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

gboolean dup_store_run(const DupStatement *statement, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store_lock);
    g_autofree char *path = dup_store_path();
    g_autofree char *folder_path = g_path_get_dirname(path);
    if (statement->writes && g_mkdir_with_parents(folder_path, 0700) != 0)
        return fail_in_system(error, path);
    int folder = g_open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (folder < 0)
        return (errno == ENOENT && !statement->writes) || fail_in_system(error, path);
    gboolean done = run_in_folder(folder, path, statement, error);
    close(folder);
    return done;
}
