/* The notes are short, as they share a narrow column with the flag. */
#include "config.h"

#include "app/rows/row-notes.h"

#include "app/message.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

static guint64 find_choice(DupResult *result, const DupChoices *choices, guint64 row)
{
    return choices ? dup_choices_get(choices, result, dup_result_leader(result, row))
                   : DUP_UNDECIDED;
}

guint64 dup_find_original(DupResult *result, const DupChoices *choices, guint64 row)
{
    guint64 leader = dup_result_leader(result, row);
    guint64 original = find_choice(result, choices, row);
    if (leader == DUP_NO_ROW || original == DUP_KEEP_ALL)
        return DUP_NO_ROW;
    if (original == DUP_UNDECIDED)
        original = dup_result_original(result, leader);
    return original == row ? DUP_NO_ROW : original;
}

static char *refer_to(guint64 original)
{
    /* Translators: beside a row's flag; the number is that of the row which it repeats. */
    return g_strdup_printf(_("repeats #%s"), dup_format_count(original + 1).text);
}

static const char *explain_repeat(DupResult *result)
{
    /* Translators: these stand beside a row's flag, where there is little room. */
    return dup_result_summary(result)->proven ? _("in an earlier file") : _("probable repeat");
}

static void note_flag(DupLine *line, DupResult *result, const DupChoices *choices)
{
    guint64 row = line->row;
    guint64 original = dup_find_original(result, choices, row);
    gboolean is_repeat = choices ? dup_choices_is_repeat(choices, result, row)
                                 : dup_row_set_has(dup_result_rows(result, DUP_KIND_REPEAT), row);
    line->badge = is_repeat ? "1" : "0";
    line->tone = is_repeat ? DUP_TONE_WARNING : DUP_TONE_QUIET;
    line->tinted = is_repeat;
    line->linked = original != DUP_NO_ROW;

    if (dup_row_set_has(dup_result_rows(result, DUP_KIND_BLANK), row))
        line->note = g_strdup(_("blank key"));
    else if (line->linked)
        line->note = refer_to(original);
    else if (is_repeat)
        line->note = g_strdup(explain_repeat(result));
    else if (find_choice(result, choices, row) != DUP_UNDECIDED)
        line->note = g_strdup(_("kept by you"));
}

static void note_irregularity(DupLine *line)
{
    if (line->record->count < line->column_count)
        dup_line_remark(line, _("short row"));
    else if (line->record->count > line->column_count)
        dup_line_remark(line, _("long row"));
    if (line->record->text_after_quote)
        dup_line_remark(line, _("stray quote"));
}

void dup_note_row(DupLine *line, DupResult *result, const DupChoices *choices)
{
    if (result)
        note_flag(line, result, choices);
    if (line->record)
        note_irregularity(line);
    if (result && !line->note && dup_result_leader(result, line->row) != DUP_NO_ROW)
        line->note = g_strdup(_("original"));
}

/* A repeat's note has room for an irregularity too only where those are asked for. */
static char *list_widest_notes(const DupListing *listing)
{
    const DupSummary *summary = dup_result_summary(listing->result);
    gboolean has_groups = summary->proven && summary->repeats > 0;
    g_autofree char *link = has_groups ? refer_to(summary->rows) : NULL;
    gboolean has_others = summary->repeats > 0 && (!summary->proven || summary->earlier_rows > 0);
    const char *notes[] = {
        link,
        has_groups ? _("kept by you") : NULL,
        has_others ? explain_repeat(listing->result) : NULL,
        summary->blank_keys > 0 ? _("blank key") : NULL,
        summary->irregular_rows > 0 ? _("stray quote") : NULL,
    };
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(notes); i++) {
        if (notes[i] && listing->filter.kind == DUP_KIND_IRREGULAR && summary->repeats > 0)
            g_string_append_printf(lines, "%s · %s\n", notes[i], _("stray quote"));
        else if (notes[i])
            g_string_append_printf(lines, "%s\n", notes[i]);
    }
    return g_string_free(lines, FALSE);
}

void dup_make_room_for_flags(DupGrid *grid, const DupListing *listing)
{
    if (!listing->result) {
        dup_grid_set_flag_column(grid, NULL, NULL, NULL);
        return;
    }
    g_autofree char *notes = list_widest_notes(listing);
    dup_grid_set_flag_column(grid, _("Flag"), "0", notes);
}

char *dup_describe_listing(const DupListing *listing)
{
    guint64 rows = dup_row_index_count(listing->index);
    DupFigure all = dup_format_count(rows);
    if (listing->fault) {
        g_autofree char *cause = dup_reword_message(listing->fault->message);
        return rows > 0 ? g_strdup_printf(_("Only the first rows are shown. %s"), cause) : NULL;
    }
    if (!listing->is_whole)
        return g_strdup(_("The first rows. More are read as you scroll."));
    if (!listing->rows)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", rows), all.text);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s of %s row", "%s of %s rows", rows),
                           dup_format_count(dup_listing_count(listing)).text, all.text);
}
