/* Each thread reads a block and takes it through three turns:
 *
 *   cut     It takes the unfinished row of the block before, and hands its own on. Where its last
 *           whole row ends is only a guess, as quotes make that depend on all that came earlier.
 *   admit   By now it has scanned. If the guess before it was wrong, that left bytes over, and it
 *           scans again with those in front. So a wrong guess costs time and never a row.
 *   commit  After the caller's work.
 */
#include "config.h"

#include "check/pass.h"

#include "check/turn.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DupTurn cut, admit, commit;
    const DupPass *pass;
    DupInput *input;
    DupDialect dialect;
    gboolean is_stream;
    gsize block_size;
    GCancellable *cancellable; /* also stops a read that is waiting on a pipe */

    GMutex read_lock;
    guint64 next_index;
    guint64 next_offset;
    gboolean read_all;

    DupBuffer carry; /* in the cut turn */

    DupBuffer leftover;  /* in the admit turn */
    gsize leftover_seen; /* its size when it was last scanned and held no whole row */
    DupPosition position;

    GMutex end_lock;
    atomic_uint_fast64_t end; /* chunks from this index on are dropped */
    GError *error;
} Run;

typedef struct {
    DupChunk chunk;
    Run *run;
    GThread *thread;
    DupBuffer block;  /* room for a carry, then the block */
    DupBuffer joined; /* the chunk's text when there was a leftover */
    DupText text;
    gboolean last;
    gboolean paused; /* a pipe had no more for now */
    DupScanStatus status;
} Worker;

guint dup_pass_default_threads(void)
{
    return MIN(g_get_num_processors(), DUP_SHARDS);
}

static gboolean is_wanted(const Worker *worker)
{
    return worker->chunk.index < atomic_load(&worker->run->end);
}

/* The earliest chunk to end the pass decides how it ends, whichever thread gets here first. */
static void end_at(Run *run, guint64 index, GError *error)
{
    g_mutex_lock(&run->end_lock);
    if (index < run->end) {
        run->end = index;
        /* A read that was cut short by the cancelling below is not the cause. */
        if (!run->error || !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
            g_clear_error(&run->error);
            run->error = g_steal_pointer(&error);
        }
    }
    gboolean failed = run->error != NULL;
    g_mutex_unlock(&run->end_lock);
    g_clear_error(&error);
    if (failed)
        g_cancellable_cancel(run->cancellable);
}

static gssize read_at(Worker *worker, guint64 offset, GError **error)
{
    Run *run = worker->run;
    if (g_cancellable_set_error_if_cancelled(run->cancellable, error))
        return -1;
    if (!dup_buffer_reserve(&worker->block, 2 * run->block_size)) {
        dup_fail_memory(error);
        return -1;
    }
    char *bytes = worker->block.data + run->block_size;
    gssize size =
        dup_input_read(run->input, offset, bytes, run->block_size, run->cancellable, error);
    worker->text = (DupText){bytes, (gsize)MAX(size, 0)};
    worker->paused = worker->text.size < run->block_size;
    worker->last = run->is_stream ? size <= 0 : worker->paused;
    return size;
}

/* Takes the next index and reads its block. Files are read side by side, and streams in order. */
static gboolean read_block(Worker *worker)
{
    Run *run = worker->run;
    GError *error = NULL;
    g_mutex_lock(&run->read_lock);
    if (run->read_all || run->next_index >= run->end) {
        g_mutex_unlock(&run->read_lock);
        return FALSE;
    }
    worker->chunk.index = run->next_index++;
    guint64 offset = run->next_offset;
    if (run->is_stream) {
        gssize size = read_at(worker, offset, &error);
        run->read_all = size <= 0;
        run->next_offset += MAX(size, 0);
        g_mutex_unlock(&run->read_lock);
    } else {
        run->next_offset += run->block_size;
        g_mutex_unlock(&run->read_lock);
        read_at(worker, offset, &error);
    }
    if (error)
        end_at(run, worker->chunk.index, error);
    return TRUE;
}

static gsize guess_cut(const Worker *worker)
{
    DupText text = worker->text;
    /* A wrong guess here would hold finished rows back until the pipe has more. */
    if (worker->last || (worker->paused && text.data[text.size - 1] == '\n'))
        return text.size;
    gsize cut = dup_guess_last_row_end(worker->run->dialect, text);
    return cut > 0 ? cut : text.size;
}

static gboolean swap_carry(Worker *worker, gsize cut, GError **error)
{
    DupBuffer *carry = &worker->run->carry;
    DupText rest = {worker->text.data + cut, worker->text.size - cut};
    char *start = (char *)worker->text.data - carry->size;
    if (carry->size > 0)
        memcpy(start, carry->data, carry->size);
    worker->text = (DupText){start, carry->size + cut};
    carry->size = 0;
    return dup_buffer_append(carry, rest.data, rest.size) || dup_fail_memory(error);
}

static void cut_and_scan(Worker *worker)
{
    Run *run = worker->run;
    GError *error = NULL;
    gsize cut = is_wanted(worker) ? guess_cut(worker) : 0;
    /* A lone CR ends its row only in sight of the next byte, which is still in the block. */
    gsize beyond = cut > 0 && cut < worker->text.size && worker->text.data[cut - 1] == '\r';
    dup_turn_wait(&run->cut, worker->chunk.index);
    if (is_wanted(worker) && !swap_carry(worker, cut, &error))
        end_at(run, worker->chunk.index, error);
    dup_turn_end(&run->cut);
    if (!is_wanted(worker))
        return;
    DupText text = {worker->text.data, worker->text.size + beyond};
    worker->status = dup_scan(&worker->chunk.scan, run->dialect, text, worker->last);
}

/* A very long row is scanned only each time it doubles, which keeps its cost linear. */
static gboolean is_worth_scanning(const Worker *worker)
{
    const Run *run = worker->run;
    gsize size = run->leftover.size;
    gsize most = run->pass->row_budget ? run->pass->row_budget : DUP_MAX_ROW_BYTES;
    return worker->last || size >= 2 * run->leftover_seen || size > most ||
           (worker->paused && size < DUP_CHUNK_SIZE);
}

static gboolean scan_with_leftover(Worker *worker)
{
    Run *run = worker->run;
    DupScan *scan = &worker->chunk.scan;
    if (!dup_buffer_append(&run->leftover, worker->text.data, worker->text.size))
        return FALSE;
    worker->text = (DupText){"", 0};
    if (!is_worth_scanning(worker)) {
        worker->status = dup_scan(scan, run->dialect, worker->text, FALSE);
        return TRUE;
    }
    worker->status = dup_scan(scan, run->dialect, dup_buffer_text(&run->leftover), worker->last);
    run->leftover_seen = run->leftover.size;
    if (worker->status == DUP_SCAN_OK && scan->consumed == 0) {
        worker->status = dup_scan(scan, run->dialect, worker->text, FALSE);
        return TRUE;
    }
    dup_buffer_clear(&worker->joined);
    worker->joined = run->leftover;
    worker->text = dup_buffer_text(&worker->joined);
    run->leftover = (DupBuffer){0};
    run->leftover_seen = 0;
    return TRUE;
}

static gboolean check_rows(Worker *worker, GError **error)
{
    const Run *run = worker->run;
    const DupScan *scan = &worker->chunk.scan;
    if (worker->status != DUP_SCAN_OK) {
        guint64 lines = dup_count_line_ends((DupText){scan->text, scan->fault});
        return dup_fail_scan(error, worker->status, run->position.line + lines);
    }
    if (!run->pass->row_budget || run->leftover_seen <= run->pass->row_budget)
        return TRUE;
    g_autofree char *size = g_format_size_full(run->pass->row_budget, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *line = g_strdup_printf("%" G_GUINT64_FORMAT, run->position.line);
    return dup_fail(error, DUP_ERROR_MEMORY,
                    _("The row on line %s is longer than %s, which is all that the memory limit "
                      "leaves for one row. Raise --memory-limit, or use --no-quotes if a quote "
                      "there is never closed."),
                    line, size);
}

static gboolean place_chunk(Worker *worker, GError **error)
{
    Run *run = worker->run;
    DupChunk *chunk = &worker->chunk;
    const DupScan *scan = &chunk->scan;
    if (run->leftover.size > 0 && !scan_with_leftover(worker))
        return dup_fail_memory(error);
    if (!check_rows(worker, error))
        return FALSE;
    if (!dup_buffer_append(&run->leftover, worker->text.data + scan->consumed,
                           worker->text.size - scan->consumed))
        return dup_fail_memory(error);

    if (scan->has_non_ascii)
        dup_input_settle_encoding(run->input, (DupText){scan->text, scan->consumed});
    chunk->encoding = dup_input_text_encoding(run->input);
    chunk->offset = run->position.offset;
    chunk->first_row = run->position.row;
    chunk->first_line = run->position.line;
    run->position.offset += scan->consumed;
    run->position.row += scan->row_count;
    run->position.line += scan->lines;
    return TRUE;
}

static gboolean take_step(Worker *worker, DupStep step)
{
    GError *error = NULL;
    if (!step || step(worker->run->pass->data, &worker->chunk, &error))
        return TRUE;
    end_at(worker->run, worker->chunk.index, error);
    return FALSE;
}

static gboolean admit(Worker *worker)
{
    Run *run = worker->run;
    GError *error = NULL;
    if (!place_chunk(worker, &error)) {
        end_at(run, worker->chunk.index, error);
        return FALSE;
    }
    if (!take_step(worker, run->pass->admit))
        return FALSE;
    if (worker->last || (run->pass->row_limit && run->position.row >= run->pass->row_limit))
        end_at(run, worker->chunk.index + 1, NULL);
    return TRUE;
}

static gpointer work(gpointer data)
{
    Worker *worker = data;
    Run *run = worker->run;
    while (read_block(worker)) {
        cut_and_scan(worker);

        dup_turn_wait(&run->admit, worker->chunk.index);
        gboolean admitted = is_wanted(worker) && admit(worker);
        dup_turn_end(&run->admit);

        if (admitted)
            take_step(worker, run->pass->work);

        dup_turn_wait(&run->commit, worker->chunk.index);
        if (is_wanted(worker))
            take_step(worker, run->pass->commit);
        dup_turn_end(&run->commit);
    }
    dup_scan_clear(&worker->chunk.scan);
    dup_buffer_clear(&worker->block);
    dup_buffer_clear(&worker->joined);
    return NULL;
}

static void run_workers(Run *run)
{
    guint64 size = dup_input_estimate_size(run->input);
    guint64 most = size > 0 || !run->is_stream ? size / run->block_size + 1 : G_MAXUINT;
    guint count = CLAMP(run->pass->threads, 1, most);
    g_autofree Worker *workers = g_new0(Worker, count);
    for (guint i = 0; i < count; i++) {
        workers[i] = (Worker){.chunk.worker = i, .run = run, .text = {"", 0}};
        /* A thread that cannot start leaves its share to the others. */
        if (i > 0)
            workers[i].thread = g_thread_try_new("dupflag-pass", work, &workers[i], NULL);
    }
    work(&workers[0]);
    for (guint i = 1; i < count; i++)
        if (workers[i].thread)
            g_thread_join(workers[i].thread);
}

static void forward_cancel(GCancellable *from, gpointer to)
{
    g_cancellable_cancel(to);
}

gboolean dup_pass_run(const DupPass *pass, DupInput *input, GCancellable *cancellable,
                      GError **error)
{
    const DupLayout *layout = dup_input_layout(input);
    g_autoptr(GCancellable) own = g_cancellable_new();
    Run run = {
        .pass = pass,
        .input = input,
        .dialect = layout->dialect,
        .is_stream = dup_input_is_stream(input),
        .block_size = pass->chunk_size ? pass->chunk_size : DUP_CHUNK_SIZE,
        .cancellable = own,
        .position = pass->start.line ? pass->start
                                     : (DupPosition){layout->data_offset, 0, layout->data_line},
        .end = G_MAXUINT64,
    };
    run.next_offset = run.position.offset;
    gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(forward_cancel), own, NULL) : 0;
    g_mutex_init(&run.read_lock);
    g_mutex_init(&run.end_lock);
    run_workers(&run);
    g_mutex_clear(&run.read_lock);
    g_mutex_clear(&run.end_lock);
    g_cancellable_disconnect(cancellable, handler);
    dup_buffer_clear(&run.carry);
    dup_buffer_clear(&run.leftover);

    /* A file that changes can cause any other error, so that is the one to tell of. */
    g_autoptr(GError) failure = run.error;
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !dup_input_check_unchanged(input, error))
        return FALSE;
    if (!failure)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
