/* A headline, a list of facts, the worst partitions, and what to try next. */
#include "config.h"

#include "cli/summary-text.h"

#include "cli/terminal.h"
#include "cli/text-table.h"
#include "output/facts.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

#define WORST_PARTITIONS 5
#define WIDEST_PARTITION 32

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define PLAIN "\033[0m"

typedef struct {
    GString *text;
    gboolean with_styles;
} Page;

static void add_styled(const Page *page, const char *style, const char *text)
{
    g_string_append_printf(page->text, "%s%s%s", page->with_styles ? style : "", text,
                           page->with_styles ? PLAIN : "");
}

static void add_keys(GArray *facts, const DupSummary *summary)
{
    DupFigure distinct = dup_format_count(summary->distinct_keys);
    /* Translators: the number of distinct keys, then how many of those occur more than once. */
    const char *both = g_dngettext(GETTEXT_PACKAGE, "%s, of which %s occurs more than once",
                                   "%s, of which %s occur more than once", summary->groups);
    gboolean has_groups = summary->proven && summary->groups > 0 && summary->earlier_rows == 0;
    dup_facts_take(
        facts, _("Distinct keys"),
        has_groups ? g_strdup_printf(both, distinct.text, dup_format_count(summary->groups).text)
                   : g_strdup(distinct.text));
}

static void add_cost(GArray *facts, const DupSummary *summary)
{
    DupFigure time = dup_format_seconds(summary->seconds);
    DupFigure peak = dup_format_size(summary->memory.peak_bytes);
    DupFigure spilled = dup_format_size(summary->memory.spilled_bytes);
    dup_facts_take(facts, _("Took"),
                   summary->memory.spilled_bytes > 0
                       ? g_strdup_printf(_("%s, %s of memory and %s of temporary files"), time.text,
                                         peak.text, spilled.text)
                       : g_strdup_printf(_("%s and %s of memory"), time.text, peak.text));
}

static void add_written(GArray *facts, const DupExport *export, const DupSummary *summary)
{
    if (!export->rows_path)
        return;
    guint64 rows = summary->selected_rows;
    g_autofree char *place = g_str_equal(export->rows_path, "-")
                                 ? g_strdup(_("standard output"))
                                 : g_filename_display_name(export->rows_path);
    const char *format = rows == summary->rows
                             ? g_dngettext(GETTEXT_PACKAGE, "%s row to %s", "%s rows to %s", rows)
                             : g_dngettext(GETTEXT_PACKAGE, "%s row to %s, leaving out %s",
                                           "%s rows to %s, leaving out %s", rows);
    dup_facts_take(facts, _("Wrote"),
                   g_strdup_printf(format, dup_format_count(rows).text, place,
                                   dup_format_count(summary->rows - rows).text));
}

static void add_facts(const Page *page, const GArray *facts)
{
    g_autoptr(DupTextTable) table = dup_text_table_new("ll");
    for (guint i = 0; i < facts->len; i++) {
        const DupFact *fact = &g_array_index(facts, DupFact, i);
        dup_text_table_add_row(table, fact->label, fact->text);
    }
    dup_text_table_append_to(table, page->text);
}

static void add_partitions(const Page *page, const DupSummary *summary)
{
    const DupPartition *worst[WORST_PARTITIONS];
    gsize count = dup_facts_worst_partitions(summary, worst, WORST_PARTITIONS);
    if (count == 0 || summary->partition_count < 2)
        return;
    g_autoptr(DupTextTable) table = dup_text_table_new("lrrr");
    dup_text_table_add_row(table, _("Most repeats"), _("Rows"), _("Repeats"), _("Rate"));
    for (gsize i = 0; i < count; i++) {
        g_autofree char *name = dup_terminal_fit(dup_facts_partition(worst[i]), WIDEST_PARTITION);
        dup_text_table_add_row(table, name, dup_format_count(worst[i]->rows).text,
                               dup_format_count(worst[i]->repeats).text,
                               dup_format_share(worst[i]->repeats, worst[i]->rows).text);
    }
    dup_text_table_append_to(table, g_string_append_c(page->text, '\n'));
}

static void add_look_alikes(const Page *page, const DupSummary *summary)
{
    const char *gap = "\n";
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        g_autofree char *sentence = dup_facts_look_alikes(summary, rule);
        if (!sentence)
            continue;
        g_autofree char *option = g_strdup_printf("(--ignore %s)", dup_rule_name(rule));
        g_string_append_printf(page->text, "%s  %s ", gap, sentence);
        add_styled(page, FAINT, option);
        g_string_append_c(page->text, '\n');
        gap = "";
    }
    if (summary->look_alikes.rows_examined >= summary->rows)
        return;
    g_autofree char *extent = g_strdup_printf(
        _("Look-alikes were sought in the first %s rows; --look-alikes covers all."),
        dup_format_count(summary->look_alikes.rows_examined).text);
    g_string_append_printf(page->text, "%s  ", gap);
    add_styled(page, FAINT, extent);
    g_string_append_c(page->text, '\n');
}

char *dup_summary_text(const DupCheck *check, const DupExport *export, const DupSummary *summary,
                       gboolean with_styles)
{
    Page page = {g_string_new(NULL), with_styles};
    g_autofree char *name = dup_terminal_escape(dup_input_display_name(check->input));
    g_autofree char *headline = dup_facts_headline(summary);
    g_string_append_printf(page.text, "%s: ", name);
    add_styled(&page, BOLD, headline);
    g_string_append(page.text, "\n\n");

    g_autoptr(GArray) facts = dup_facts_new();
    dup_facts_add_rules(facts, check, summary, FALSE);
    add_keys(facts, summary);
    dup_facts_add_reading(facts, check, summary);
    add_written(facts, export, summary);
    add_cost(facts, summary);
    add_facts(&page, facts);
    add_partitions(&page, summary);
    add_look_alikes(&page, summary);
    return g_string_free(page.text, FALSE);
}
