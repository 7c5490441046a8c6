#include "check/summary.h"

DupSummary *dup_summary_new(void)
{
    DupSummary *summary = g_atomic_rc_box_new0(DupSummary);
    summary->partition_values = g_string_chunk_new(4096);
    summary->memory.samples = g_array_new(FALSE, FALSE, sizeof(DupMemorySample));
    summary->warnings = g_ptr_array_new_with_free_func(g_free);
    return summary;
}

DupSummary *dup_summary_ref(DupSummary *summary)
{
    return g_atomic_rc_box_acquire(summary);
}

static void clear(gpointer data)
{
    DupSummary *summary = data;
    g_free(summary->partitions);
    g_string_chunk_free(summary->partition_values);
    g_array_unref(summary->memory.samples);
    g_ptr_array_unref(summary->warnings);
}

void dup_summary_unref(DupSummary *summary)
{
    g_atomic_rc_box_release_full(summary, clear);
}
