/* The summary as JSON and the partitions as CSV. */
#include "output/counts.h"

#include "output/formula.h"
#include "output/json.h"

#include <inttypes.h>

#define BATCH_BYTES (64 << 10)

static void add_if_proven(GString *json, const char *before, const DupSummary *summary,
                          guint64 number)
{
    if (summary->proven)
        dup_json_add_count(json, before, number);
    else
        g_string_append_printf(json, "%snull", before);
}

static void add_counts(GString *json, const DupSummary *summary)
{
    dup_json_add_string(json,
                        "{\n  \"mode\": ", summary->mode == DUP_MODE_BLOOM ? "bloom" : "exact");
    dup_json_add_count(json, ",\n  \"rows\": ", summary->rows);
    dup_json_add_count(json, ",\n  \"repeats\": ", summary->repeats);
    dup_json_add_count(json, ",\n  \"distinct_keys\": ", summary->distinct_keys);
    add_if_proven(json, ",\n  \"groups\": ", summary, summary->groups);
    dup_json_add_count(json, ",\n  \"blank_keys\": ", summary->blank_keys);
    dup_json_add_count(json, ",\n  \"tidied_keys\": ", summary->tidied_keys);
    dup_json_add_count(json, ",\n  \"empty_rows\": ", summary->empty_rows);
    dup_json_add_count(json, ",\n  \"irregular_rows\": ", summary->irregular_rows);
    dup_json_add_count(json, ",\n  \"earlier_rows\": ", summary->earlier_rows);
    dup_json_add_count(json, ",\n  \"selected_rows\": ", summary->selected_rows);
    dup_json_add_count(
        json, ",\n  \"look_alikes\": {\"rows_examined\": ", summary->look_alikes.rows_examined);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        dup_json_add_string(json, ", ", dup_rule_name(rule));
        dup_json_add_count(json, ": ", summary->look_alikes.more_repeats[rule]);
    }
    g_string_append_c(json, '}');
}

static void add_memory(GString *json, const DupSummary *summary)
{
    dup_json_add_count(json, ",\n  \"memory\": {\"set_bytes\": ", summary->memory.set_bytes);
    dup_json_add_count(json, ", \"peak_bytes\": ", summary->memory.peak_bytes);
    dup_json_add_count(json, ", \"spilled_bytes\": ", summary->memory.spilled_bytes);
    g_string_append(json, "},\n  \"bloom\": ");
    if (summary->mode != DUP_MODE_BLOOM) {
        g_string_append(json, "null");
        return;
    }
    dup_json_add_real(json, "{\"target_rate\": ", summary->bloom.target_rate);
    dup_json_add_real(json, ", \"reached_rate\": ", summary->bloom.reached_rate);
    dup_json_add_real(json, ", \"expected_false_flags\": ", summary->bloom.expected_false_flags);
    add_if_proven(json, ", \"false_flags\": ", summary, summary->bloom.false_flags);
    dup_json_add_count(json, ", \"filter_bytes\": ", summary->bloom.filter_bytes);
    g_string_append_c(json, '}');
}

static void add_input(GString *json, DupInput *input)
{
    const DupLayout *layout = dup_input_layout(input);
    dup_json_add_string(
        json, ",\n  \"input\": {\"delimiter\": ", (char[]){layout->dialect.delimiter, '\0'});
    dup_json_add_string(json, ", \"encoding\": ", dup_input_file_encoding(input));
    dup_json_add_count(json, ", \"skipped_lines\": ", layout->skipped_lines);
    if (dup_input_table(input))
        dup_json_add_string(json, ", \"table\": ", dup_input_table(input));
    dup_json_add_strings(json, ", \"columns\": ", layout->columns, layout->column_count);
    g_string_append_c(json, '}');
}

gboolean dup_write_summary_json(DupDestination *destination, const DupSummary *summary,
                                DupInput *input, GError **error)
{
    g_autoptr(GString) json = g_string_new(NULL);
    add_counts(json, summary);
    add_memory(json, summary);
    add_input(json, input);
    dup_json_add_real(json, ",\n  \"seconds\": ", summary->seconds);
    dup_json_add_strings(json, ",\n  \"warnings\": ", (char **)summary->warnings->pdata,
                         summary->warnings->len);
    g_string_append(json, ",\n  \"partitions\": [");
    for (gsize i = 0; i < summary->partition_count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        dup_json_add_string(json,
                            i > 0 ? ",\n    {\"value\": " : "\n    {\"value\": ", partition->value);
        dup_json_add_count(json, ", \"rows\": ", partition->rows);
        dup_json_add_count(json, ", \"repeats\": ", partition->repeats);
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
        g_string_append_printf(csv, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", partition->rows,
                               partition->repeats, partition->rows - partition->repeats);
        if (csv->len >= BATCH_BYTES && !dup_destination_drain(destination, csv, error))
            return FALSE;
    }
    return dup_destination_drain(destination, csv, error);
}
