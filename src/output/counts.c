/* The summary as JSON and the partitions as CSV. The JSON is printed directly, because json-glib
 * builds a whole tree in memory first. */
#include "output/counts.h"

#include "output/formula.h"
#include "output/writer.h"

#include <math.h>

#define BATCH_BYTES (64 << 10)

static void add_digits(GString *text, const char *before, guint64 number)
{
    char digits[DUP_MAX_DIGITS];
    g_string_append(text, before);
    g_string_append_len(text, digits, dup_put_digits(digits, number) - digits);
}

static void add_real(GString *json, const char *before, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(json, before);
    g_string_append(json,
                    isfinite(number) ? g_ascii_formatd(text, sizeof text, "%.9g", number) : "null");
}

static void add_string(GString *json, const char *before, const char *text)
{
    g_string_append(json, before);
    g_string_append_c(json, '"');
    for (const guchar *at = (const guchar *)text; *at; at++) {
        gboolean is_upper_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += is_upper_control;
        if (*at == '"' || *at == '\\')
            g_string_append_c(json, '\\');
        if (is_upper_control || g_ascii_iscntrl(*at))
            g_string_append_printf(json, "\\u%04x", *at);
        else
            g_string_append_c(json, (char)*at);
    }
    g_string_append_c(json, '"');
}

static void add_strings(GString *json, const char *before, char *const *texts, guint count)
{
    g_string_append(json, before);
    g_string_append_c(json, '[');
    for (guint i = 0; i < count; i++)
        add_string(json, i > 0 ? ", " : "", texts[i]);
    g_string_append_c(json, ']');
}

static void add_if_proven(GString *json, const char *before, const DupSummary *summary,
                          guint64 number)
{
    if (summary->proven)
        add_digits(json, before, number);
    else
        g_string_append_printf(json, "%snull", before);
}

static void add_counts(GString *json, const DupSummary *summary)
{
    add_string(json, "{\n  \"mode\": ", summary->mode == DUP_MODE_BLOOM ? "bloom" : "exact");
    add_digits(json, ",\n  \"rows\": ", summary->rows);
    add_digits(json, ",\n  \"repeats\": ", summary->repeats);
    add_digits(json, ",\n  \"distinct_keys\": ", summary->distinct_keys);
    add_if_proven(json, ",\n  \"groups\": ", summary, summary->groups);
    add_digits(json, ",\n  \"blank_keys\": ", summary->blank_keys);
    add_digits(json, ",\n  \"tidied_keys\": ", summary->tidied_keys);
    add_digits(json, ",\n  \"empty_rows\": ", summary->empty_rows);
    add_digits(json, ",\n  \"irregular_rows\": ", summary->irregular_rows);
    add_digits(json, ",\n  \"earlier_rows\": ", summary->earlier_rows);
    add_digits(json, ",\n  \"selected_rows\": ", summary->selected_rows);
    add_digits(json,
               ",\n  \"look_alikes\": {\"rows_examined\": ", summary->look_alikes.rows_examined);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        add_string(json, ", ", dup_rule_name(rule));
        add_digits(json, ": ", summary->look_alikes.more_repeats[rule]);
    }
    g_string_append_c(json, '}');
}

static void add_memory(GString *json, const DupSummary *summary)
{
    add_digits(json, ",\n  \"memory\": {\"set_bytes\": ", summary->memory.set_bytes);
    add_digits(json, ", \"peak_bytes\": ", summary->memory.peak_bytes);
    add_digits(json, ", \"spilled_bytes\": ", summary->memory.spilled_bytes);
    g_string_append(json, "},\n  \"bloom\": ");
    if (summary->mode != DUP_MODE_BLOOM) {
        g_string_append(json, "null");
        return;
    }
    add_real(json, "{\"target_rate\": ", summary->bloom.target_rate);
    add_real(json, ", \"reached_rate\": ", summary->bloom.reached_rate);
    add_real(json, ", \"expected_false_flags\": ", summary->bloom.expected_false_flags);
    add_if_proven(json, ", \"false_flags\": ", summary, summary->bloom.false_flags);
    add_digits(json, ", \"filter_bytes\": ", summary->bloom.filter_bytes);
    g_string_append_c(json, '}');
}

static void add_input(GString *json, DupInput *input)
{
    const DupLayout *layout = dup_input_layout(input);
    add_string(json, ",\n  \"input\": {\"delimiter\": ", (char[]){layout->dialect.delimiter, '\0'});
    add_string(json, ", \"encoding\": ", dup_input_file_encoding(input));
    add_digits(json, ", \"skipped_lines\": ", layout->skipped_lines);
    if (dup_input_table(input))
        add_string(json, ", \"table\": ", dup_input_table(input));
    add_strings(json, ", \"columns\": ", layout->columns, layout->column_count);
    g_string_append_c(json, '}');
}

gboolean dup_write_summary_json(DupDestination *destination, const DupSummary *summary,
                                DupInput *input, GError **error)
{
    g_autoptr(GString) json = g_string_new(NULL);
    add_counts(json, summary);
    add_memory(json, summary);
    add_input(json, input);
    add_real(json, ",\n  \"seconds\": ", summary->seconds);
    add_strings(json, ",\n  \"warnings\": ", (char **)summary->warnings->pdata,
                summary->warnings->len);
    g_string_append(json, ",\n  \"partitions\": [");
    for (gsize i = 0; i < summary->partition_count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        add_string(json, i > 0 ? ",\n    {\"value\": " : "\n    {\"value\": ", partition->value);
        add_digits(json, ", \"rows\": ", partition->rows);
        add_digits(json, ", \"repeats\": ", partition->repeats);
        g_string_append_c(json, '}');
        if (json->len >= BATCH_BYTES && !dup_destination_drain(destination, json, error))
            return FALSE;
    }
    g_string_append(json, "\n  ]\n}\n");
    return dup_destination_drain(destination, json, error);
}

gboolean dup_write_partitions_csv(DupDestination *destination, const DupSummary *summary,
                                  GError **error)
{
    g_autoptr(GString) csv = g_string_new("partition,rows,repeats,distinct_keys\n");
    g_auto(DupBuffer) cell = {0};
    for (gsize i = 0; i < summary->partition_count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        DupText value = {partition->value, strlen(partition->value)};
        cell.size = 0;
        if (!dup_buffer_reserve(&cell, 0) || !dup_write_inert_cell(&cell, value, ','))
            return dup_fail_memory(error);
        g_string_append_len(csv, cell.data, (gssize)cell.size);
        add_digits(csv, ",", partition->rows);
        add_digits(csv, ",", partition->repeats);
        add_digits(csv, ",", partition->rows - partition->repeats);
        g_string_append_c(csv, '\n');
        if (csv->len >= BATCH_BYTES && !dup_destination_drain(destination, csv, error))
            return FALSE;
    }
    return dup_destination_drain(destination, csv, error);
}
