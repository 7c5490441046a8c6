#include "lib/options.h"

#include "core/cell.h"
#include "core/fp-rate.h"
#include "lib/error.h"

#include <stdlib.h>

static bool has_column(const DupflagOptions *options, uint32_t number, DupflagError *error)
{
    return (number >= 1 && number <= options->width) ||
           dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                        "There is no column %u: the columns are 1 to %u.", number, options->width);
}

/* Sorting the key's columns makes its bytes the same in whatever order they were named. */
static bool read_columns(const DupflagOptions *options, DupLibSettings *settings,
                         DupflagError *error)
{
    if (options->width < 1 || options->width > DUP_MAX_COLUMNS)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                            "A row must have from 1 to %u columns, not %u.", DUP_MAX_COLUMNS,
                            options->width);
    uint32_t *columns = settings->columns = calloc(options->width + 1, sizeof *columns);
    if (!columns)
        return dup_lib_no_memory(error);
    for (uint32_t i = 0; i < options->key_count; i++) {
        if (!has_column(options, options->key[i], error))
            return false;
        columns[options->key[i] - 1] = true;
    }
    for (uint32_t i = 0; i < options->width; i++)
        if (columns[i] || options->key_count == 0)
            columns[settings->key_count++] = i;

    settings->width = options->width;
    settings->column_count = settings->key_count;
    if (options->partition == 0)
        return true;
    columns[settings->column_count++] = options->partition - 1;
    return has_column(options, options->partition, error);
}

static bool read_rule(DupText name, DupMatching *matching, DupflagError *error)
{
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        const char *known = dup_rule_name(rule);
        if (strlen(known) == name.size && memcmp(known, name.data, name.size) == 0) {
            matching->ignore |= 1u << rule;
            return true;
        }
    }
    return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                        "There is no rule \"%.*s\". The rules are case, spaces, accents, "
                        "punctuation and leading-zeros.",
                        (int)name.size, name.data);
}

static bool read_matching(const DupflagOptions *options, DupMatching *matching, DupflagError *error)
{
    matching->verbatim = options->verbatim;
    for (const char *at = options->ignore; at && *at; at += *at == ',') {
        DupText name = {at, strcspn(at, ",")};
        if (!read_rule(dup_text_trim(name), matching, error))
            return false;
        at += name.size;
    }
    return !(matching->verbatim && matching->ignore) ||
           dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                        "A verbatim check compares bytes as they are, so it can ignore nothing.");
}

static bool read_mode(const DupflagOptions *options, DupLibSettings *settings, DupflagError *error)
{
    const char *mode = options->mode ? options->mode : "exact";
    settings->is_bloom = strcmp(mode, "bloom") == 0;
    if (!settings->is_bloom && strcmp(mode, "exact") != 0)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                            "There is no mode \"%s\". The modes are exact and bloom.", mode);
    double rate = options->fp_rate ? *options->fp_rate : DUP_DEFAULT_FP_RATE;
    settings->fp_rate = settings->is_bloom ? rate : 0;
    return (rate >= DUP_MIN_FP_RATE && rate <= DUP_MAX_FP_RATE) ||
           dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                        "The false-positive rate must be from %g to %g, not %g.", DUP_MIN_FP_RATE,
                        DUP_MAX_FP_RATE, rate);
}

bool dup_lib_read_options(const DupflagOptions *options, DupLibSettings *settings,
                          DupflagError *error)
{
    *settings = (DupLibSettings){.blank_keys_distinct = options->blank_keys_distinct,
                                 .expected_keys = options->expected_keys};
    return read_columns(options, settings, error) &&
           read_matching(options, &settings->matching, error) &&
           read_mode(options, settings, error);
}
