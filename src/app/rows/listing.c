/* Each filter is a set of rows, and the listing is what they have in common. */
#include "app/rows/listing.h"

#include "review/partition-rows.h"
#include "review/search.h"

static DupRowSet *share(DupRowSet *set)
{
    return set ? dup_row_set_ref(set) : NULL;
}

static void take_over(DupListing *listing, const DupListing *earlier)
{
    guint64 indexed = dup_row_index_count(earlier->index);
    gboolean is_enough = listing->rows_wanted > 0 && indexed >= listing->rows_wanted;
    if (!listing->index && (earlier->is_whole || is_enough)) {
        listing->index = dup_row_index_ref(earlier->index);
        listing->is_whole = earlier->is_whole;
        listing->fault = earlier->fault ? g_error_copy(earlier->fault) : NULL;
    }
    if (g_strcmp0(listing->filter.text, earlier->filter.text) == 0)
        listing->text_rows = share(earlier->text_rows);
    if (listing->result == earlier->result &&
        listing->filter.partition == earlier->filter.partition)
        listing->partition_rows = share(earlier->partition_rows);
}

DupListing *dup_listing_new(DupInput *input, DupResult *result, const DupFilter *filter,
                            guint64 rows_wanted, const DupListing *earlier)
{
    DupListing *listing = g_atomic_rc_box_new0(DupListing);
    listing->input = dup_input_ref(input);
    listing->filter = (DupFilter){DUP_ANY_KIND, DUP_ANY_PARTITION, g_strdup(filter->text)};
    listing->rows_wanted = filter->text ? 0 : rows_wanted;
    if (result) {
        listing->result = dup_result_ref(result);
        listing->filter.kind = filter->kind;
        listing->filter.partition = filter->partition;
        listing->index = dup_row_index_ref(dup_result_index(result));
        listing->is_whole = TRUE;
    }
    if (earlier && earlier->input == input)
        take_over(listing, earlier);
    return listing;
}

/* NULL stands for all rows, in `*rows` and in `filter`. */
static gboolean narrow(DupRowSet **rows, DupRowSet *filter, GError **error)
{
    if (!*rows || !filter) {
        *rows = *rows ? *rows : share(filter);
        return TRUE;
    }
    g_autoptr(DupRowSet) wider = *rows;
    *rows = dup_row_set_new_common(wider, filter, error);
    return *rows != NULL;
}

static gboolean find_filter_rows(DupListing *listing, GCancellable *cancellable, GError **error)
{
    const DupFilter *filter = &listing->filter;
    if (filter->text && !listing->text_rows) {
        listing->text_rows = dup_search_run(listing->input, filter->text, cancellable, error);
        if (!listing->text_rows)
            return FALSE;
    }
    if (filter->partition == DUP_ANY_PARTITION || listing->partition_rows)
        return TRUE;
    listing->partition_rows =
        dup_partition_rows_run(listing->result, filter->partition, cancellable, error);
    return listing->partition_rows != NULL;
}

gboolean dup_listing_build(DupListing *listing, GCancellable *cancellable, GError **error)
{
    if (!listing->index) {
        guint64 wanted = listing->rows_wanted;
        listing->index = dup_row_index_run(listing->input, wanted, cancellable, &listing->fault);
        listing->is_whole =
            listing->fault || wanted == 0 || dup_row_index_count(listing->index) < wanted;
    }
    if (listing->filter.kind != DUP_ANY_KIND)
        listing->rows = share(dup_result_rows(listing->result, listing->filter.kind));
    if (listing->result)
        listing->repeats = share(dup_result_rows(listing->result, DUP_KIND_REPEAT));

    return find_filter_rows(listing, cancellable, error) &&
           narrow(&listing->rows, listing->text_rows, error) &&
           narrow(&listing->rows, listing->partition_rows, error) &&
           (!listing->result || narrow(&listing->repeats, listing->rows, error));
}

DupListing *dup_listing_ref(DupListing *listing)
{
    return g_atomic_rc_box_acquire(listing);
}

static void clear(gpointer data)
{
    DupListing *listing = data;
    dup_input_unref(listing->input);
    g_clear_pointer(&listing->result, dup_result_unref);
    g_free(listing->filter.text);
    g_clear_pointer(&listing->index, dup_row_index_unref);
    g_clear_error(&listing->fault);
    g_clear_pointer(&listing->rows, dup_row_set_unref);
    g_clear_pointer(&listing->repeats, dup_row_set_unref);
    g_clear_pointer(&listing->text_rows, dup_row_set_unref);
    g_clear_pointer(&listing->partition_rows, dup_row_set_unref);
}

void dup_listing_unref(gpointer listing)
{
    g_atomic_rc_box_release_full(listing, clear);
}

guint64 dup_listing_count(const DupListing *listing)
{
    return listing->rows ? dup_row_set_count(listing->rows) : dup_row_index_count(listing->index);
}

guint64 dup_listing_row_at(const DupListing *listing, guint64 position)
{
    return listing->rows ? dup_row_set_select(listing->rows, position) : position;
}

guint64 dup_listing_find(const DupListing *listing, guint64 row)
{
    if (!listing->rows)
        return row < dup_listing_count(listing) ? row : DUP_NO_ROW;
    return dup_row_set_has(listing->rows, row) ? dup_row_set_rank(listing->rows, row) : DUP_NO_ROW;
}

guint64 dup_listing_step_to_repeat(const DupListing *listing, guint64 position, gboolean forward)
{
    guint64 count = listing->repeats ? dup_row_set_count(listing->repeats) : 0;
    if (count == 0)
        return DUP_NO_ROW;
    guint64 row = dup_listing_row_at(listing, position);
    guint64 rank = forward ? dup_row_set_rank(listing->repeats, row + 1)
                           : dup_row_set_rank(listing->repeats, row) + count - 1;
    return dup_listing_find(listing, dup_row_set_select(listing->repeats, rank % count));
}
