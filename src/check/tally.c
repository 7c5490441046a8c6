#include "config.h"

#include "check/tally.h"

#include <glib/gi18n-lib.h>

static gboolean keeps_blank_keys(const DupSettings *settings)
{
    return settings->rows == DUP_ROWS_UNIQUE && settings->blank_keys != DUP_BLANK_MATCH;
}

static gboolean is_selected(const DupSettings *settings, guint marks)
{
    switch (settings->rows) {
    case DUP_ROWS_ALL:
        return TRUE;
    case DUP_ROWS_REPEATS:
        return (marks & DUP_MARK_REPEAT) != 0;
    case DUP_ROWS_GROUPS:
        return (marks & DUP_MARK_GROUPED) != 0;
    case DUP_ROWS_UNIQUE:
        return !(marks & DUP_MARK_REPEAT) || (marks & DUP_MARK_BLANK && keeps_blank_keys(settings));
    default:
        return FALSE;
    }
}

void dup_tally_init(DupTally *tally, const DupCheck *check)
{
    *tally = (DupTally){.check = check};
    for (guint marks = 0; marks < DUP_MARK_VALUES; marks++)
        tally->selected[marks] =
            marks | (is_selected(check->settings, marks) ? DUP_MARK_SELECTED : 0);
}

static void apply_overrides(const DupCheck *check, guint64 first_row, const DupKeys *keys)
{
    gsize low = 0;
    for (gsize high = check->override_count; low < high;) {
        gsize middle = low + (high - low) / 2;
        if (check->overrides[middle].row < first_row)
            low = middle + 1;
        else
            high = middle;
    }
    for (gsize i = low; i < check->override_count; i++) {
        guint64 row = check->overrides[i].row - first_row;
        if (row >= keys->count)
            break;
        keys->marks[row] &= ~DUP_MARK_REPEAT;
        keys->marks[row] |= check->overrides[i].repeat ? DUP_MARK_REPEAT : 0;
    }
}

void dup_tally_mark(const DupTally *tally, const DupChunk *chunk, const DupKeys *keys,
                    DupCounts *counts)
{
    apply_overrides(tally->check, chunk->first_row, keys);
    *counts = (DupCounts){0};
    const DupKeys local = *keys;
    guint64 key_bytes = 0;
    for (gsize i = 0; i < local.count; i++) {
        guint8 marks = tally->selected[local.marks[i]];
        local.marks[i] = marks;
        counts->rows[marks]++;
        key_bytes += local.keys[i].size * !(marks & DUP_MARK_REPEAT);
    }
    counts->key_bytes = key_bytes;
}

guint64 dup_counts_with(const DupCounts *counts, guint8 marks)
{
    guint64 sum = 0;
    for (guint i = 0; i < DUP_MARK_VALUES; i++)
        sum += (i & marks) == marks ? counts->rows[i] : 0;
    return sum;
}

void dup_tally_add(DupTally *tally, const DupChunk *chunk, const guint8 *marks,
                   const DupCounts *counts)
{
    const DupScan *scan = &chunk->scan;
    for (guint i = 0; i < DUP_MARK_VALUES; i++)
        tally->counts.rows[i] += counts->rows[i];
    tally->counts.key_bytes += counts->key_bytes;
    tally->empty_rows += scan->empty_rows;
    if (dup_counts_with(counts, DUP_MARK_IRREGULAR) == 0)
        return;
    for (gsize i = 0; i < scan->row_count && tally->irregular_line_count < DUP_IRREGULAR_LINES; i++)
        if (marks[i] & DUP_MARK_IRREGULAR)
            tally->irregular_lines[tally->irregular_line_count++] =
                chunk->first_line + dup_count_line_ends((DupText){scan->text, scan->rows[i].start});
}

static char *warn_of_irregular_rows(const DupTally *tally, guint64 rows)
{
    g_autofree char *count = g_strdup_printf("%'" G_GUINT64_FORMAT, rows);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < tally->irregular_line_count; i++)
        g_string_append_printf(lines, "%s%" G_GUINT64_FORMAT, i ? ", " : "",
                               tally->irregular_lines[i]);
    if (rows > tally->irregular_line_count)
        g_string_append(lines, ", …");
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "%s row has too few or too many cells, or text after a closing quote. It was "
                    "checked like the others: see line %s.",
                    "%s rows have too few or too many cells, or text after a closing quote. They "
                    "were checked like the others: see lines %s.",
                    rows),
        count, lines->str);
}

static char *warn_of_kept_blanks(guint64 rows)
{
    g_autofree char *count = g_strdup_printf("%'" G_GUINT64_FORMAT, rows);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "%s flagged row was kept, as a blank key does not prove a repeat. Use "
                    "--blank-keys match to remove it.",
                    "%s flagged rows were kept, as a blank key does not prove a repeat. Use "
                    "--blank-keys match to remove them.",
                    rows),
        count);
}

void dup_tally_report(const DupTally *tally, DupSummary *summary)
{
    const DupCounts *counts = &tally->counts;
    summary->rows = dup_counts_with(counts, 0);
    summary->repeats = dup_counts_with(counts, DUP_MARK_REPEAT);
    summary->distinct_keys = summary->rows - summary->repeats;
    summary->blank_keys = dup_counts_with(counts, DUP_MARK_BLANK);
    summary->blank_repeats = dup_counts_with(counts, DUP_MARK_BLANK | DUP_MARK_REPEAT);
    summary->tidied_keys = dup_counts_with(counts, DUP_MARK_TIDIED);
    summary->irregular_rows = dup_counts_with(counts, DUP_MARK_IRREGULAR);
    summary->selected_rows = dup_counts_with(counts, DUP_MARK_SELECTED);
    summary->empty_rows = tally->empty_rows;
    summary->key_bytes = counts->key_bytes;

    for (char **warning = dup_input_layout(tally->check->input)->warnings; warning && *warning;
         warning++)
        g_ptr_array_add(summary->warnings, g_strdup(*warning));
    if (summary->irregular_rows > 0)
        g_ptr_array_add(summary->warnings, warn_of_irregular_rows(tally, summary->irregular_rows));
    if (summary->blank_repeats > 0 && keeps_blank_keys(tally->check->settings))
        g_ptr_array_add(summary->warnings, warn_of_kept_blanks(summary->blank_repeats));
}
