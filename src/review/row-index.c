/* Cuts chunks into blocks. Going by bytes, not rows, bounds the cost of reading one row back
 * however wide the table is. */
#include "review/row-index.h"

#define BLOCK_BYTES (16 << 10)

/* A short run shows its first rows sooner, and keeps more of those before a fault. */
#define FEW_ROWS 10000
#define SMALL_CHUNK_BYTES (64 << 10)

struct DupRowIndex {
    DupInput *input;
    DupBuffer blocks;
    guint64 count;
};

DupRowIndex *dup_row_index_new(DupInput *input)
{
    DupRowIndex *index = g_atomic_rc_box_new0(DupRowIndex);
    index->input = dup_input_ref(input);
    return index;
}

DupRowIndex *dup_row_index_ref(DupRowIndex *index)
{
    return g_atomic_rc_box_acquire(index);
}

static void clear(gpointer data)
{
    DupRowIndex *index = data;
    dup_input_unref(index->input);
    dup_buffer_clear(&index->blocks);
}

void dup_row_index_unref(DupRowIndex *index)
{
    g_atomic_rc_box_release_full(index, clear);
}

/* The last row that ends within a block's length, or `first` itself if that is longer. */
static gsize last_row_of_block(const DupScan *scan, gsize first)
{
    gsize limit = (gsize)scan->rows[first].start + BLOCK_BYTES;
    gsize low = first;
    gsize high = scan->row_count - 1;
    while (low < high) {
        gsize middle = (low + high + 1) / 2;
        if (scan->rows[middle].end < limit)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

gboolean dup_row_index_add(DupRowIndex *index, const DupChunk *chunk, GError **error)
{
    const DupScan *scan = &chunk->scan;
    for (gsize first = 0; first < scan->row_count;) {
        gsize last = last_row_of_block(scan, first);
        DupBlock block = {
            .offset = chunk->offset + scan->rows[first].start,
            .size = scan->rows[last].end - scan->rows[first].start,
            .first_row = index->count,
            .row_count = last + 1 - first,
        };
        if (!dup_buffer_append(&index->blocks, &block, sizeof block))
            return dup_fail_memory(error);
        index->count += block.row_count;
        first = last + 1;
    }
    return TRUE;
}

static gboolean add_chunk(gpointer index, const DupChunk *chunk, GError **error)
{
    return dup_row_index_add(index, chunk, error);
}

DupRowIndex *dup_row_index_run(DupInput *input, guint64 row_limit, GCancellable *cancellable,
                               GError **error)
{
    DupRowIndex *index = dup_row_index_new(input);
    gboolean few = row_limit > 0 && row_limit <= FEW_ROWS;
    DupPass pass = {
        .threads = few ? 1 : dup_pass_default_threads(),
        .row_limit = row_limit,
        .chunk_size = few ? SMALL_CHUNK_BYTES : 0,
        .commit = add_chunk,
        .data = index,
    };
    dup_pass_run(&pass, input, cancellable, error);
    return index;
}

DupInput *dup_row_index_input(const DupRowIndex *index)
{
    return index->input;
}

guint64 dup_row_index_count(const DupRowIndex *index)
{
    return index->count;
}

static int compare_row_to_block(const void *key, const void *item)
{
    guint64 row = *(const guint64 *)key;
    const DupBlock *block = item;
    return row < block->first_row ? -1 : row >= block->first_row + block->row_count;
}

DupBlock dup_row_index_find(const DupRowIndex *index, guint64 row)
{
    const DupBlock *block = bsearch(&row, index->blocks.data, index->blocks.size / sizeof *block,
                                    sizeof *block, compare_row_to_block);
    g_assert(block);
    return *block;
}
