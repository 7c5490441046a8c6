/* Opens a table: gets at its text, names its encoding and finds its layout. Plain files are then
 * read by offset, and everything else through a stream. */
#include "config.h"

#include "input/input.h"

#include "input/container.h"
#include "input/encoding.h"
#include "input/layout/finder.h"
#include "input/row-estimate.h"
#include "input/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_SAMPLE_BYTES (DUP_MAX_ROW_BYTES + DUP_AMPLE_SAMPLE_BYTES)

/* More than one bzip2 block, so that the rate of packing shows. */
#define ESTIMATE_BYTES ((gsize)1 << 20)

struct DupInput {
    DupInput *model; /* of an excerpt, which has only a file of its own */
    DupFile file;
    struct timespec modified;

    char *path;
    char *display_name;
    DupContents contents;
    DupStream *stream; /* NULL for a plain file */
    DupLayout layout;
    const char *encoding; /* atomic; NULL while only ASCII has been seen */
    gboolean is_converted;
};

/* The input that knows what the table is like. */
static DupInput *origin(DupInput *input)
{
    return input->model ? input->model : input;
}

static gboolean open_file(DupInput *input, GError **error)
{
    DupFile *file = &input->file;
    file->path = g_str_equal(input->path, "-") ? NULL : input->path;
    /* Without O_NONBLOCK, a named pipe would wait for its writer beyond the reach of Cancel. */
    file->fd = file->path ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)
                          : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat status;
    if (file->fd < 0 || fstat(file->fd, &status) != 0)
        return dup_fail(error, DUP_ERROR_READ, _("The file could not be opened: %s."),
                        g_strerror(errno));
    if (S_ISDIR(status.st_mode))
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE, _("This is a folder. Choose a file in it."));

    /* Files under /proc claim to be empty, and a script may have read some of standard input. */
    file->is_regular =
        S_ISREG(status.st_mode) && status.st_size > 0 && lseek(file->fd, 0, SEEK_CUR) == 0;
    file->size = file->is_regular ? (guint64)status.st_size : 0;
    input->modified = status.st_mtim;
    return TRUE;
}

/* At most `size` bytes, so that the layout never depends on how much happened to be read. */
static DupSample take_sample(DupInput *input, gsize size)
{
    const DupSource *source = input->contents.source;
    return (DupSample){
        .text = {source->ahead.data, MIN(source->ahead.size, size)},
        .whole = source->ended && source->ahead.size < size,
        .paused = source->ahead.size < size,
        .format = input->contents.format,
    };
}

static gboolean convert(DupInput *input, GCancellable *cancellable, GError **error)
{
    input->is_converted = TRUE;
    input->contents.source = dup_source_new_converter(input->contents.source, input->encoding);
    return dup_source_look_ahead(input->contents.source, DUP_SAMPLE_BYTES, cancellable, error);
}

static gboolean find_layout(DupInput *input, const DupReadOptions *options,
                            GCancellable *cancellable, GError **error)
{
    DupSource *source = input->contents.source;
    for (gsize size = DUP_SAMPLE_BYTES;;) {
        DupSample sample = take_sample(input, size);
        if (!input->encoding)
            input->encoding = dup_encoding_detect_narrow(sample.text, sample.whole, ',');
        sample.encoding = dup_input_text_encoding(input);
        DupFinding finding = dup_layout_find(&sample, options, &input->layout, error);
        if (finding != DUP_LAYOUT_NEEDS_MORE)
            return finding == DUP_LAYOUT_FOUND;
        if (sample.text.size == LARGEST_SAMPLE_BYTES)
            return dup_fail(error, DUP_ERROR_LIMIT,
                            _("There is no header in the first %zu MiB of the file."),
                            DUP_MAX_ROW_BYTES >> 20);
        if (sample.text.size == size)
            size = MIN(size * 4, LARGEST_SAMPLE_BYTES);
        if (size == DUP_MAX_ROW_BYTES)
            size = LARGEST_SAMPLE_BYTES;
        if (!dup_source_look_ahead(source, size, cancellable, error))
            return FALSE;
    }
}

static gboolean open_text(DupInput *input, const DupReadOptions *options, GCancellable *cancellable,
                          GError **error)
{
    DupSample sample = take_sample(input, DUP_SAMPLE_BYTES);
    if (options->encoding) {
        input->encoding = dup_encoding_look_up(options->encoding, sample.text, error);
        if (!input->encoding)
            return FALSE;
    } else {
        input->encoding = dup_encoding_detect(sample.text, sample.whole);
    }
    if (input->encoding && !dup_encoding_can_scan(input->encoding, ',') &&
        !convert(input, cancellable, error))
        return FALSE;
    /* Judged once converted, since a run of zeros or of small numbers is also valid UTF-32. */
    if (!options->delimiter && !options->encoding &&
        dup_text_is_binary(take_sample(input, DUP_SAMPLE_BYTES).text))
        return dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                        _("This is a binary file, not a table. Export the data as CSV or .xlsx. If "
                          "it is text after all, name its encoding (--encoding) or separator "
                          "(--delimiter)."));
    if (!find_layout(input, options, cancellable, error))
        return FALSE;

    /* In the likes of Shift JIS, the delimiter that was found may also be half of a character. */
    char delimiter = input->layout.dialect.delimiter;
    if (dup_encoding_can_scan(dup_input_text_encoding(input), delimiter))
        return TRUE;
    sample = take_sample(input, DUP_AMPLE_SAMPLE_BYTES);
    const char *surer = dup_encoding_detect_narrow(sample.text, sample.whole, delimiter);
    if (!options->encoding && surer)
        input->encoding = surer;
    dup_layout_clear(&input->layout);
    return (dup_encoding_can_scan(input->encoding, delimiter) ||
            convert(input, cancellable, error)) &&
           find_layout(input, options, cancellable, error);
}

static gboolean start_stream(DupInput *input, GCancellable *cancellable, GError **error)
{
    DupSource *source = input->contents.source;
    if (input->file.is_regular) {
        if (input->contents.format == DUP_FORMAT_TEXT &&
            !dup_source_look_ahead(source, ESTIMATE_BYTES, cancellable, error))
            return FALSE;
        guint64 start = input->layout.data_offset;
        guint64 size = dup_source_estimate_size(source);
        DupText head = {source->ahead.data + start, source->ahead.size - start};
        if (size > start && input->contents.rows == 0)
            input->contents.rows =
                dup_estimate_rows_from_head(input->layout.dialect, head, size - start);
    }
    input->stream = dup_stream_new(g_steal_pointer(&input->contents.source));
    return TRUE;
}

static gboolean open_table(DupInput *input, const DupReadOptions *options,
                           GCancellable *cancellable, GError **error)
{
    DupContents *contents = &input->contents;
    if (!open_file(input, error) ||
        !dup_container_open(&input->file, options->table, contents, cancellable, error))
        return FALSE;

    if (contents->format == DUP_FORMAT_TEXT) {
        if (!open_text(input, options, cancellable, error))
            return FALSE;
    } else {
        /* We wrote this text, so how it is written is not the user's to say. */
        DupReadOptions own = *options;
        own.delimiter = ',';
        own.no_quotes = FALSE;
        own.no_header &= contents->format != DUP_FORMAT_DATABASE;
        input->encoding = DUP_UTF8;
        if (!find_layout(input, &own, cancellable, error))
            return FALSE;
    }
    for (guint i = 0; contents->warnings && contents->warnings[i]; i++)
        dup_add_warning(&input->layout.warnings, "%s", contents->warnings[i]);
    if (!input->file.is_regular || contents->is_unpacked || input->is_converted)
        return start_stream(input, cancellable, error);
    g_clear_pointer(&contents->source, dup_source_free);
    return TRUE;
}

/* A check may read several files, so each error says which one it is about. */
static void name_file_in_error(DupInput *input, GError **error)
{
    if (error && *error && (*error)->domain == DUP_ERROR)
        g_prefix_error(error, "%s: ", origin(input)->display_name);
}

static DupInput *new_input(const char *path)
{
    DupInput *input = g_atomic_rc_box_new0(DupInput);
    input->path = g_strdup(path);
    input->display_name =
        g_str_equal(path, "-") ? g_strdup(_("Standard input")) : g_filename_display_basename(path);
    return input;
}

GStrv dup_input_list_tables(const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(DupInput) input = new_input(path);
    g_autoptr(GError) failure = NULL;
    if (open_file(input, &failure))
        dup_container_open(&input->file, NULL, &input->contents, cancellable, &failure);
    if (failure && !input->contents.tables) {
        name_file_in_error(input, &failure);
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return g_steal_pointer(&input->contents.tables);
}

DupInput *dup_input_open(const char *path, const DupReadOptions *options, GCancellable *cancellable,
                         GError **error)
{
    g_autoptr(DupInput) input = new_input(path);
    if (open_table(input, options ? options : &(DupReadOptions){0}, cancellable, error))
        return g_steal_pointer(&input);
    name_file_in_error(input, error);
    return NULL;
}

DupInput *dup_input_new_excerpt(DupInput *model, int fd, guint64 size)
{
    DupInput *input = g_atomic_rc_box_new0(DupInput);
    input->model = dup_input_ref(origin(model));
    input->file = (DupFile){.fd = fd, .is_regular = TRUE, .size = size};
    input->layout = model->layout; /* borrowed */
    input->layout.data_offset = 0;
    return input;
}

DupInput *dup_input_ref(DupInput *input)
{
    return g_atomic_rc_box_acquire(input);
}

static void clear_input(gpointer data)
{
    DupInput *input = data;
    g_clear_pointer(&input->stream, dup_stream_free);
    dup_contents_clear(&input->contents);
    if (input->file.fd >= 0)
        close(input->file.fd);
    if (input->model)
        dup_input_unref(input->model);
    else
        dup_layout_clear(&input->layout);
    g_free(input->display_name);
    g_free(input->path);
}

void dup_input_unref(DupInput *input)
{
    g_atomic_rc_box_release_full(input, clear_input);
}

const char *dup_input_path(DupInput *input)
{
    return origin(input)->path;
}

const char *dup_input_display_name(DupInput *input)
{
    return origin(input)->display_name;
}

DupFormat dup_input_format(DupInput *input)
{
    return origin(input)->contents.format;
}

const DupLayout *dup_input_layout(DupInput *input)
{
    return &input->layout;
}

guint64 dup_input_file_size(DupInput *input)
{
    return input->file.size;
}

const char *dup_input_table(DupInput *input)
{
    return origin(input)->contents.table;
}

const char *const *dup_input_tables(DupInput *input)
{
    return (const char *const *)origin(input)->contents.tables;
}

const char *dup_input_file_encoding(DupInput *input)
{
    const char *encoding = g_atomic_pointer_get(&origin(input)->encoding);
    return encoding ? encoding : DUP_UTF8;
}

const char *dup_input_text_encoding(DupInput *input)
{
    return origin(input)->is_converted ? DUP_UTF8 : dup_input_file_encoding(input);
}

void dup_input_settle_encoding(DupInput *input, DupText rows)
{
    const char **encoding = &origin(input)->encoding;
    if (!g_atomic_pointer_get(encoding))
        g_atomic_pointer_compare_and_exchange(encoding, NULL,
                                              dup_encoding_detect_narrow(rows, TRUE, ','));
}

gboolean dup_input_is_stream(DupInput *input)
{
    return input->stream != NULL;
}

gboolean dup_input_is_rereadable(DupInput *input)
{
    return !input->stream || dup_stream_is_kept(input->stream);
}

gboolean dup_input_keep(DupInput *input, GError **error)
{
    /* A database is locked against writers until its last row has been read. */
    gboolean at_once = input->contents.format == DUP_FORMAT_DATABASE;
    return !input->stream || dup_stream_keep(input->stream, at_once, error);
}

static gboolean fail_changed(DupInput *input, GError **error)
{
    dup_fail(error, DUP_ERROR_CHANGED,
             _("The file changed while it was being read. Let the program that writes it finish, "
               "then open it again."));
    name_file_in_error(input, error);
    return FALSE;
}

gssize dup_input_read(DupInput *input, guint64 offset, char *bytes, gsize size,
                      GCancellable *cancellable, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return -1;
    gssize count;
    if (input->stream) {
        count = dup_stream_read(input->stream, offset, bytes, size, cancellable, error);
    } else {
        size = offset < input->file.size ? MIN(size, input->file.size - offset) : 0;
        count = dup_read_at(input->file.fd, offset, bytes, size, error);
        if (count >= 0 && (gsize)count < size) {
            fail_changed(input, error);
            return -1;
        }
    }
    if (count < 0)
        name_file_in_error(input, error);
    return count;
}

guint64 dup_input_estimate_size(DupInput *input)
{
    return input->stream ? dup_stream_estimate_size(input->stream) : input->file.size;
}

guint64 dup_input_estimate_rows(DupInput *input)
{
    if (input->stream)
        return input->contents.rows;
    return dup_estimate_rows_in_file(input->layout.dialect, input->file.fd,
                                     input->layout.data_offset, input->file.size);
}

gboolean dup_input_check_unchanged(DupInput *input, GError **error)
{
    if (input->model || !input->file.is_regular)
        return TRUE;
    struct stat status;
    return (fstat(input->file.fd, &status) == 0 && (guint64)status.st_size == input->file.size &&
            status.st_mtim.tv_sec == input->modified.tv_sec &&
            status.st_mtim.tv_nsec == input->modified.tv_nsec) ||
           fail_changed(input, error);
}
