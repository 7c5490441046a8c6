/* Makes keys from rows a stride at a time, and either enters them or routes them.
 *
 * Saved sets and the engines' keyed state outlive a version of this library. So the joiner, the
 * order of a key's cells and the routing hash are part of the stored format. */
#include "lib/check.h"

#include "core/cell.h"
#include "core/column-name.h"
#include "lib/error.h"

#include <stdlib.h>

#define JOINER ','
#define STRIDE_ROWS 4096
#define STRIDE_CELLS DUP_MAX_COLUMNS

/* Not one of Bloom's seeds, or the keys of a route would crowd into a part of their filter. */
#define ROUTE_SEED 0x726f757465

/* Beside the core's marks. */
#define MARK_EMPTY (1 << 7)

/* The maker is given the chosen cells alone, so its columns are simply the first so many. */
static DupKeyMaker *new_key_maker(const DupLibSettings *settings)
{
    uint32_t *columns = calloc(settings->key_count, sizeof *columns);
    if (!columns)
        return NULL;
    for (uint32_t i = 0; i < settings->key_count; i++)
        columns[i] = i;
    bool partitioned = settings->column_count > settings->key_count;
    DupKeyMaker *maker = dup_key_maker_new(&(DupKeyRecipe){
        .columns = columns,
        .column_count = settings->key_count,
        .partition = partitioned ? settings->key_count : DUP_NO_COLUMN,
        .width = settings->column_count,
        .matching = settings->matching,
        .joiner = JOINER,
    });
    free(columns);
    return maker;
}

static bool make_set(DupflagCheck *check)
{
    const DupLibSettings *settings = &check->settings;
    if (settings->is_bloom) {
        check->seed = DUP_BLOOM_SEED;
        check->bloom = dup_bloom_new(settings->fp_rate, settings->expected_keys, UINT64_MAX);
        return check->bloom != NULL;
    }
    check->seed = dup_random_seed();
    check->ledger = dup_ledger_new((DupLedgerOptions){.detail = DUP_DETAIL_FLAGS});
    if (check->ledger && settings->expected_keys)
        dup_exact_set_expect(dup_ledger_set(check->ledger), settings->expected_keys);
    return check->ledger != NULL;
}

DupflagCheck *dupflag_new(const DupflagOptions *options, DupflagError *error)
{
    DupflagCheck *check = calloc(1, sizeof *check);
    if (!check) {
        dup_lib_no_memory(error);
        return NULL;
    }
    if (dup_lib_read_options(options, &check->settings, error)) {
        check->maker = new_key_maker(&check->settings);
        if (check->maker && make_set(check))
            return check;
        dup_lib_no_memory(error);
    }
    dupflag_free(check);
    return NULL;
}

void dupflag_free(DupflagCheck *check)
{
    if (!check)
        return;
    dup_ledger_free(check->ledger);
    dup_bloom_free(check->bloom);
    dup_key_maker_free(check->maker);
    dup_buffer_clear(&check->values);
    dup_batch_clear(&check->batch);
    free(check->settings.columns);
    free(check);
}

void dupflag_release(void *memory)
{
    free(memory);
}

/* How many of these rows to take so that their keys stay within the size of the longest row. */
static size_t rows_that_fit(const DupText *values, size_t count, size_t width)
{
    size_t room = DUP_MAX_ROW_BYTES;
    for (size_t i = 0; i < count * width; i++) {
        if (values[i].size > room)
            return i / width;
        room -= values[i].size;
    }
    return count;
}

static bool make_keys(DupflagCheck *check, DupLibRows *rows, size_t first, DupKeys *keys,
                      DupflagError *error)
{
    const size_t width = check->settings.column_count;
    size_t count = STRIDE_CELLS / width + 1;
    count = count < STRIDE_ROWS ? count : STRIDE_ROWS;
    count = count < rows->count - first ? count : rows->count - first;
    DupText *values = dup_buffer_array(&check->values, count * width, sizeof *values);
    if (!values || !rows->gather(rows, first, count, values))
        return dup_lib_no_memory(error);
    count = rows_that_fit(values, count, width);
    if (count == 0) {
        dup_lib_fail(error, DUPFLAG_ERROR_INPUT, "A row's key is longer than %zu MiB.",
                     DUP_MAX_ROW_BYTES >> 20);
        return false;
    }
    if (!dup_key_maker_from_values(check->maker, values, count, keys))
        return dup_lib_no_memory(error);
    for (size_t i = 0; i < count; i++)
        if (dup_text_trim(values[i * width]).size == 0 && !rows->has_text(rows, first + i))
            keys->marks[i] = MARK_EMPTY;
    return true;
}

bool dup_lib_enter(DupflagCheck *check, const DupKeys *keys, uint8_t skip)
{
    if (!dup_batch_fill(&check->batch, keys->keys, keys->count, keys->marks, skip, check->seed))
        return false;
    const DupAnswers answers = {.marks = keys->marks};
    for (unsigned i = 0; i < DUP_SHARDS; i++) {
        DupShard shard = check->batch.shards[i];
        if (shard.count > 0 &&
            !(check->bloom ? dup_bloom_add(check->bloom, shard, keys->marks, DUP_MARK_REPEAT)
                           : dup_ledger_enter(check->ledger, shard, &answers)))
            return false;
    }
    return true;
}

static void count_marks(DupLibCounts *total, const DupKeys *keys, uint8_t *flags)
{
    DupLibCounts counts = *total;
    for (size_t i = 0; i < keys->count; i++) {
        uint8_t mark = keys->marks[i];
        flags[i] = (mark & DUP_MARK_REPEAT) != 0;
        counts.repeats += (mark & DUP_MARK_REPEAT) != 0;
        counts.blank_keys += (mark & DUP_MARK_BLANK) != 0;
        counts.tidied_keys += (mark & DUP_MARK_TIDIED) != 0;
        counts.empty_rows += mark == MARK_EMPTY;
        counts.rows += mark != MARK_EMPTY;
    }
    *total = counts;
}

bool dup_lib_is_usable(const DupflagCheck *check, DupflagError *error)
{
    return !check->spoilt ||
           dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                        "This check failed earlier, so its set is incomplete. Make a new one.");
}

bool dup_lib_flag(DupflagCheck *check, DupLibRows *rows, uint8_t *flags, DupflagError *error)
{
    if (!dup_lib_is_usable(check, error))
        return false;
    const uint8_t skip = MARK_EMPTY | (check->settings.blank_keys_distinct ? DUP_MARK_BLANK : 0);
    check->spoilt = true;
    DupKeys keys;
    for (size_t done = 0; done < rows->count; done += keys.count) {
        if (!make_keys(check, rows, done, &keys, error))
            return false;
        if (!dup_lib_enter(check, &keys, skip))
            return dup_lib_no_memory(error);
        count_marks(&check->counts, &keys, flags + done);
    }
    check->spoilt = false;
    return true;
}

bool dup_lib_route(DupflagCheck *check, DupLibRows *rows, uint32_t route_count, uint32_t *routes,
                   DupflagError *error)
{
    if (route_count == 0)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT, "There must be at least one route.");
    DupKeys keys;
    for (size_t done = 0; done < rows->count; done += keys.count) {
        if (!make_keys(check, rows, done, &keys, error))
            return false;
        for (size_t i = 0; i < keys.count; i++)
            routes[done + i] = (dup_hash(keys.keys[i], ROUTE_SEED) >> 32) * route_count >> 32;
    }
    return true;
}

void dupflag_statistics(const DupflagCheck *check, DupflagStatistics *statistics)
{
    DupBloomFigures figures = check->bloom ? dup_bloom_figures(check->bloom) : (DupBloomFigures){0};
    *statistics = (DupflagStatistics){
        .rows = check->counts.rows,
        .repeats = check->counts.repeats,
        .blank_keys = check->counts.blank_keys,
        .tidied_keys = check->counts.tidied_keys,
        .empty_rows = check->counts.empty_rows,
        .set_bytes = check->bloom ? dup_bloom_bytes(check->bloom)
                                  : dup_exact_set_size(dup_ledger_set(check->ledger)).bytes,
        .reached_rate = figures.rate,
        .expected_false_flags = figures.false_flags,
    };
}

void dupflag_flag_name(const DupflagCheck *check, const char *const *names, size_t count,
                       char name[DUPFLAG_NAME_SIZE])
{
    dup_name_new_column(check->bloom ? DUP_BLOOM_FLAG : DUP_EXACT_FLAG, names, count, name);
}
