/* libdupflag: flags each row 0 (the first with its key) or 1 (seen before), with the code that the
 * Dupflag window runs. A check is for one thread at a time, and checks share nothing. */
#ifndef DUPFLAG_H
#define DUPFLAG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef enum {
    DUPFLAG_ERROR_ARGUMENT = 1,
    DUPFLAG_ERROR_INPUT,
    DUPFLAG_ERROR_SAVED_SET,
    DUPFLAG_ERROR_MEMORY,
} DupflagErrorCode;

/* A call that gives false or NULL fills this in, unless it was given NULL for it. */
typedef struct {
    DupflagErrorCode code;
    char message[252];
} DupflagError;

/* Columns count from 1. Only `width` has to be set: zeros are the command line's defaults. */
typedef struct {
    uint32_t width;      /* the number of cells in a row */
    uint32_t key_count;  /* 0: the whole row is the key */
    const uint32_t *key; /* in any order */
    uint32_t partition;  /* 0: one partition */
    bool verbatim;
    bool blank_keys_distinct;
    const char *ignore;     /* rules with commas between them, such as "case,accents" */
    const char *mode;       /* "exact" or "bloom" */
    const double *fp_rate;  /* Bloom: from 1e-9 to 0.5; NULL is 0.001 */
    uint64_t expected_keys; /* a hint; the set grows past it, and Bloom keeps its rate */
} DupflagOptions;

typedef struct DupflagCheck DupflagCheck;

/* Keeps no pointer into the options. */
DupflagCheck *dupflag_new(const DupflagOptions *options, DupflagError *error);
void dupflag_free(DupflagCheck *check);

/* UTF-8, which needs no NUL at its end. NULL data is a blank cell. */
typedef struct {
    const char *data;
    size_t size;
} DupflagCell;

/* Checks `rows` rows of `width` cells each against all that came before them, and writes a flag for
 * each. A row with no text in any cell gets 0 and is not remembered. A check that fails part of the
 * way through a batch refuses all further ones. */
bool dupflag_check_cells(DupflagCheck *check, const DupflagCell *cells, size_t rows, uint8_t *flags,
                         DupflagError *error);

/* The same for a record batch in the Arrow C data interface, which stays the caller's to release.
 * Key columns may be of any type but the nested ones. */
struct ArrowSchema;
struct ArrowArray;
bool dupflag_check_arrow(DupflagCheck *check, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, uint8_t *flags, DupflagError *error);

/* These give each row a route below `route_count`, and remember nothing. Rows that match get the
 * same route on every machine, so one check for each route finds every repeat. */
bool dupflag_route_cells(DupflagCheck *check, const DupflagCell *cells, size_t rows,
                         uint32_t route_count, uint32_t *routes, DupflagError *error);
bool dupflag_route_arrow(DupflagCheck *check, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, uint32_t route_count, uint32_t *routes,
                         DupflagError *error);

typedef struct {
    uint64_t rows; /* not counting the empty ones */
    uint64_t repeats;
    uint64_t blank_keys;
    uint64_t tidied_keys; /* rows whose key needed trimming or normalising */
    uint64_t empty_rows;
    uint64_t set_bytes;
    double reached_rate;         /* Bloom: the chance that the next new key is flagged */
    double expected_false_flags; /* Bloom */
} DupflagStatistics;

void dupflag_statistics(const DupflagCheck *check, DupflagStatistics *statistics);

/* The set and its counts, as bytes that every later version can restore. */
void *dupflag_save(const DupflagCheck *check, size_t *size, DupflagError *error);

/* Fills a check that has seen no row. Its options must compare keys as the saved one's did. */
bool dupflag_restore(DupflagCheck *check, const void *saved, size_t size, DupflagError *error);

#define DUPFLAG_NAME_SIZE 64

/* The name for the flag column of a table whose own columns have these names. */
void dupflag_flag_name(const DupflagCheck *check, const char *const *names, size_t count,
                       char name[DUPFLAG_NAME_SIZE]);

/* The cells of one line of delimited text, with their quoting undone. A line with no text in any
 * cell has none. */
DupflagCell *dupflag_split_line(DupflagCell line, char delimiter, size_t *count,
                                DupflagError *error);

/* Frees what dupflag_save() or dupflag_split_line() gave. */
void dupflag_release(void *memory);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
