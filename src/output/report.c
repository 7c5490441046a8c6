/* Composes the page. Every text, ours or the user's, reaches it through add(), which escapes. */
#include "config.h"

#include "output/report.h"

#include "output/checksum.h"
#include "output/facts.h"
#include "output/format.h"
#include "output/largest-groups.h"
#include "output/report-style.h"

#include <glib/gi18n-lib.h>

#define WORST_PARTITIONS 15
#define LONGEST_UNBROKEN_BYTES 24

struct DupReport {
    const DupCheck *check;
    DupLargestGroups largest;
    DupChecksum *checksum;
};

DupReport *dup_report_start(const DupCheck *check, GError **error)
{
    DupReport *self = g_new0(DupReport, 1);
    self->check = check;
    if (!dup_largest_groups_init(&self->largest, check, error)) {
        g_free(self);
        return NULL;
    }
    self->checksum = dup_checksum_start(check->input, check->cancellable);
    return self;
}

void dup_report_free(DupReport *self)
{
    if (!self)
        return;
    dup_checksum_free(self->checksum);
    dup_largest_groups_clear(&self->largest);
    g_free(self);
}

DupSink *dup_report_sink(DupReport *self)
{
    return &self->largest.sink;
}

G_GNUC_PRINTF(2, 3)
static void add(GString *page, const char *markup, ...)
{
    va_list texts;
    va_start(texts, markup);
    g_autofree char *escaped = g_markup_vprintf_escaped(markup, texts);
    va_end(texts);
    g_string_append(page, escaped);
}

static void add_bar(GString *page, guint64 part, guint64 whole)
{
    char width[G_ASCII_DTOSTR_BUF_SIZE];
    add(page, "<div class=\"bar\" aria-hidden=\"true\">");
    if (part > 0)
        add(page, "<div style=\"width: %s%%\"></div>",
            g_ascii_formatd(width, sizeof width, "%.2f", 100.0 * (double)part / (double)whole));
    add(page, "</div>");
}

static void add_top(GString *page, const DupCheck *check, const DupSummary *summary)
{
    g_autofree char *name = dup_format_name(dup_input_display_name(check->input));
    g_autofree char *headline = dup_facts_headline(summary);
    /* Translators: the code of your language, such as "de", for the HTML report. */
    add(page, "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n", C_("language code", "en"));
    add(page,
        "<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<title>%s: %s</title>\n",
        _("Duplicate check"), name);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n", dup_report_style);
    add(page, "<header>\n<p class=\"faint\">%s</p>\n<h1>%s</h1>\n", _("Duplicate check"), name);
    g_autofree char *meaning = dup_facts_meaning(check);
    add(page, "<p class=\"lead\">%s</p>\n<p class=\"faint\">%s</p>\n</header>\n<main>\n", headline,
        meaning);
}

static void add_figure(GString *page, const char *class, const char *label, DupFigure figure)
{
    add(page, "<div class=\"%s\">%s <b>%s</b></div>\n", class, label, figure.text);
}

static void add_figures(GString *page, const DupSummary *summary)
{
    add(page, "<section>\n<div class=\"figures\">\n");
    add_figure(page, "faint", _("Rows"), dup_format_count(summary->rows));
    add_figure(page, summary->repeats > 0 ? "faint repeats" : "faint",
               summary->proven ? _("Repeats") : _("Probable repeats"),
               dup_format_count(summary->repeats));
    add_figure(page, "faint", _("Rate"), dup_format_share(summary->repeats, summary->rows));
    add_figure(page, "faint", _("Distinct keys"), dup_format_count(summary->distinct_keys));
    if (summary->proven)
        add_figure(page, "faint", _("Repeated keys"), dup_format_count(summary->groups));
    add(page, "</div>\n");
    add_bar(page, summary->repeats, summary->rows);
    add(page, "\n</section>\n");
}

static void add_notes(GString *page, const DupSummary *summary)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint i = 0; i < summary->warnings->len; i++)
        add(items, "<li>%s</li>\n", (const char *)summary->warnings->pdata[i]);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        g_autofree char *sentence = dup_facts_look_alikes(summary, rule);
        if (sentence)
            add(items, "<li>%s</li>\n", sentence);
    }
    if (items->len == 0)
        return;
    add(page, "<section class=\"notes\">\n<h2>%s</h2>\n", _("Worth a look"));
    g_string_append_printf(page, "<ul>\n%s</ul>\n</section>\n", items->str);
}

static void start_table(GString *page, const char *heading, const char *explanation)
{
    add(page, "<section>\n<h2>%s</h2>\n<p class=\"faint\">%s</p>\n", heading, explanation);
    add(page, "<div class=\"scroll\"><table>\n<tr>");
}

static void add_column_name(GString *page, const DupReport *self, guint shown)
{
    g_autofree char *title =
        dup_facts_column(dup_input_layout(self->check->input), self->largest.columns[shown]);
    add(page, "<th><bdi>%s</bdi></th>", title);
}

static void add_partitions(GString *page, const DupReport *self, const DupSummary *summary)
{
    const DupPartition *worst[WORST_PARTITIONS];
    gsize count = dup_facts_worst_partitions(summary, worst, WORST_PARTITIONS);
    if (count == 0 || !self->check->settings->partition)
        return;
    gsize affected = 0;
    for (gsize i = 0; i < summary->partition_count; i++)
        affected += summary->partitions[i].repeats > 0;
    g_autofree char *explanation = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Repeats were found in %s of %s partition.",
                    "Repeats were found in %s of %s partitions.", summary->partition_count),
        dup_format_count(affected).text, dup_format_count(summary->partition_count).text);
    start_table(page, _("Partitions with the most repeats"), explanation);
    add_column_name(page, self, 0);
    add(page, "<th class=\"number\">%s</th><th></th>", _("Repeats"));
    add(page, "<th class=\"number\">%s</th><th class=\"number\">%s</th></tr>\n", _("Rows"),
        _("Rate"));
    for (gsize i = 0; i < count; i++) {
        g_autofree char *name = dup_format_name(dup_facts_partition(worst[i]));
        add(page, "<tr><td><bdi>%s</bdi></td><td class=\"number\">%s</td><td class=\"chart\">",
            name, dup_format_count(worst[i]->repeats).text);
        add_bar(page, worst[i]->repeats, worst[0]->repeats);
        add(page, "</td><td class=\"number\">%s</td><td class=\"number\">%s</td></tr>\n",
            dup_format_count(worst[i]->rows).text,
            dup_format_share(worst[i]->repeats, worst[i]->rows).text);
    }
    add(page, "</table></div>\n</section>\n");
}

static void add_cell(GString *page, const char *value)
{
    /* A browser would break a date or an ID at its hyphens. */
    gboolean is_word = !strchr(value, ' ') && strlen(value) <= LONGEST_UNBROKEN_BYTES;
    if (!*value)
        add(page, "<td class=\"faint\">%s</td>", _("(blank)"));
    else if (is_word && strchr(value, '-'))
        add(page, "<td class=\"unbroken\"><bdi>%s</bdi></td>", value);
    else
        add(page, "<td><bdi>%s</bdi></td>", value);
}

static void add_group(GString *page, const DupLargestGroups *largest, const DupLargeGroup *group)
{
    add(page, "<tr><td class=\"number\"><b>%s</b></td>", dup_format_count(group->size).text);
    for (guint i = 0; i < largest->column_count; i++)
        add_cell(page, group->cells[i]);
    if (largest->omits_columns)
        add(page, "<td>…</td>");
    add(page, "<td class=\"places faint\">");
    for (guint i = 0; i < DUP_GROUP_ROWS && group->rows[i] > 0; i++)
        add(page, "%s%" G_GUINT64_FORMAT, i > 0 ? ", " : "", group->rows[i]);
    add(page, "%s</td></tr>\n", group->size > DUP_GROUP_ROWS ? ", …" : "");
}

static void add_groups(GString *page, const DupReport *self, const DupSummary *summary)
{
    const DupLargestGroups *largest = &self->largest;
    if (!summary->proven && summary->repeats > 0)
        add(page, "<section>\n<h2>%s</h2>\n<p class=\"faint\">%s</p>\n</section>\n",
            _("Largest groups"), _("Groups are known only once Bloom flags have been confirmed."));
    if (largest->count == 0)
        return;
    start_table(page, _("Largest groups"),
                summary->earlier_rows > 0
                    ? _("The keys that occur most often, apart from those in the earlier files. "
                        "Row 1 is the first row of data.")
                    : _("The keys that occur most often. Row 1 is the first row of data."));
    add(page, "<th class=\"number\">%s</th>", _("Rows"));
    for (guint i = 0; i < largest->column_count; i++)
        add_column_name(page, self, i);
    if (largest->omits_columns)
        add(page, "<th>…</th>");
    add(page, "<th class=\"places\">%s</th></tr>\n", _("Row numbers"));
    for (guint i = 0; i < largest->count; i++)
        add_group(page, largest, &largest->groups[i]);
    add(page, "</table></div>\n</section>\n");
}

/* `code` may be empty. */
static void add_facts(GString *page, const char *heading, const GArray *facts,
                      const char *code_label, const char *code)
{
    add(page, "<section>\n<h2>%s</h2>\n<dl>\n", heading);
    for (guint i = 0; i < facts->len; i++) {
        const DupFact *fact = &g_array_index(facts, DupFact, i);
        add(page, "<dt>%s</dt><dd>%s</dd>\n", fact->label, fact->text);
    }
    if (*code)
        add(page, "<dt>%s</dt><dd><code>%s</code></dd>\n", code_label, code);
    add(page, "</dl>\n</section>\n");
}

/* The command that repeats the check, without the folders, which are the sender's own business. */
static char *compose_command(const DupCheck *check)
{
    g_autoptr(DupSettings) settings = dup_settings_copy(check->settings);
    for (char **path = settings->against; path && *path; path++) {
        g_autofree char *whole = *path;
        *path = g_path_get_basename(whole);
    }
    g_autofree char *name = g_path_get_basename(dup_input_path(check->input));
    g_autofree char *command = dup_settings_to_command(settings, name);
    return g_utf8_make_valid(command, -1);
}

static void add_rules(GString *page, const DupCheck *check, const DupSummary *summary)
{
    g_autoptr(GArray) facts = dup_facts_new();
    dup_facts_add_rules(facts, check, summary, TRUE);
    if (summary->look_alikes.rows_examined < summary->rows)
        dup_facts_take(facts, _("Look-alikes"),
                       g_strdup_printf(_("sought in the first %s rows"),
                                       dup_format_count(summary->look_alikes.rows_examined).text));
    g_autofree char *command = compose_command(check);
    add_facts(page, _("Rules"), facts, _("Command"), command);
}

static void add_file(GString *page, const DupCheck *check, const DupSummary *summary,
                     const char *checksum)
{
    guint64 size = dup_input_file_size(check->input);
    g_autoptr(GArray) facts = dup_facts_new();
    dup_facts_take(facts, _("Name"), dup_format_name(dup_input_display_name(check->input)));
    dup_facts_take(facts, _("Size"),
                   size > 0 ? g_format_size_full(size, G_FORMAT_SIZE_LONG_FORMAT)
                            : g_strdup(_("read from a pipe, so it has no size or checksum")));
    dup_facts_take(facts, _("Columns"),
                   g_strdup(dup_format_count(dup_input_layout(check->input)->column_count).text));
    dup_facts_add_reading(facts, check, summary);
    add_facts(page, _("File"), facts, "SHA-256", checksum);
}

static void add_footer(GString *page)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F %H:%M %Z");
    g_autofree char *credit = g_strdup_printf(_("Checked by Dupflag %s on %s."), DUP_VERSION, time);
    add(page, "</main>\n<footer>%s</footer>\n</body>\n</html>\n", credit);
}

gboolean dup_report_write(DupReport *self, DupDestination *destination, const DupSummary *summary,
                          GError **error)
{
    const char *checksum = dup_checksum_finish(self->checksum, error);
    if (!checksum)
        return FALSE;
    g_autoptr(GString) page = g_string_new(NULL);
    add_top(page, self->check, summary);
    add_figures(page, summary);
    add_notes(page, summary);
    add_partitions(page, self, summary);
    add_groups(page, self, summary);
    add_rules(page, self->check, summary);
    add_file(page, self->check, summary, checksum);
    add_footer(page);
    return dup_destination_drain(destination, page, error);
}
