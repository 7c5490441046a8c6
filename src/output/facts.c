/* Puts settings and counts into sentences. */
#include "config.h"

#include "output/facts.h"

#include "input/columns.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

static void clear_fact(gpointer fact)
{
    g_free(((DupFact *)fact)->text);
}

GArray *dup_facts_new(void)
{
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(DupFact));
    g_array_set_clear_func(facts, clear_fact);
    return facts;
}

void dup_facts_take(GArray *facts, const char *label, char *text)
{
    g_array_append_vals(facts, &(DupFact){label, text}, 1);
}

/* `format` has a place for the count, and a count of none goes unsaid. */
static void add_count(GArray *facts, const char *label, const char *format, guint64 count)
{
    if (count > 0)
        dup_facts_take(facts, label, g_strdup_printf(format, dup_format_count(count).text));
}

char *dup_facts_column(const DupLayout *layout, guint index)
{
    if (layout->header && *layout->columns[index])
        return dup_format_name(layout->columns[index]);
    return g_strdup_printf(_("column %u"), index + 1);
}

static char *find_title(const DupCheck *check, const char *name)
{
    const DupLayout *layout = dup_input_layout(check->input);
    guint index;
    return dup_columns_find(layout, name, &index, NULL) ? dup_facts_column(layout, index)
                                                        : dup_format_name(name);
}

static char *describe_key(const DupCheck *check)
{
    const DupLayout *layout = dup_input_layout(check->input);
    const char *const *names = (const char *const *)check->settings->keys;
    g_autoptr(GArray) columns = names && *names ? dup_columns_find_all(layout, names, NULL) : NULL;
    if (!columns)
        return g_strdup(_("the whole row"));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        g_autofree char *title = dup_facts_column(layout, g_array_index(columns, guint, i));
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", title);
    }
    return g_string_free(text, FALSE);
}

static char *describe_partition(const DupCheck *check, const DupSummary *summary)
{
    g_autofree char *title = find_title(check, check->settings->partition);
    gsize count = summary->partition_count;
    /* Translators: a column's name, and how many different values it has. */
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s (%s value)", "%s (%s values)", count),
                           title, dup_format_count(count).text);
}

static const char *rule_title(DupRule rule)
{
    static const char *const titles[] = {
        [DUP_RULE_CASE] = N_("letter case"),
        [DUP_RULE_SPACES] = N_("all spaces"),
        [DUP_RULE_ACCENTS] = N_("accents"),
        [DUP_RULE_PUNCTUATION] = N_("punctuation"),
        [DUP_RULE_LEADING_ZEROS] = N_("leading zeros"),
    };
    return _(titles[rule]);
}

static char *describe_ignored(DupMatching matching)
{
    if (matching.verbatim)
        return g_strdup(_("nothing but quoting"));
    GString *text = g_string_new(NULL);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        if (matching.ignore & 1U << rule)
            g_string_append_printf(text, "%s, ", rule_title(rule));
    g_string_append(text, _("quoting, spaces around a value, Unicode form"));
    return g_string_free(text, FALSE);
}

static char *describe_method(const DupSummary *summary)
{
    if (summary->mode == DUP_MODE_EXACT)
        return g_strdup(_("exact"));
    if (summary->proven)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "Bloom filter, confirmed exactly (%s false flag removed)",
                        "Bloom filter, confirmed exactly (%s false flags removed)",
                        summary->bloom.false_flags),
            dup_format_count(summary->bloom.false_flags).text);
    guint64 wrong = MIN((guint64)(summary->bloom.expected_false_flags + 0.5), summary->repeats);
    DupFigure rate = dup_format_rate(summary->bloom.target_rate);
    if (wrong == 0)
        return g_strdup_printf(_("Bloom filter at %s; probably no flag is wrong"), rate.text);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                       "Bloom filter at %s; about %s flag may be wrong",
                                       "Bloom filter at %s; about %s flags may be wrong", wrong),
                           rate.text, dup_format_count(wrong).text);
}

static char *describe_earlier_files(const DupSettings *settings, const DupSummary *summary)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (char **path = settings->against; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    /* Translators: the names of files, and how many rows they have. */
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s (%s row)", "%s (%s rows)", summary->earlier_rows),
        names->str, dup_format_count(summary->earlier_rows).text);
}

void dup_facts_add_rules(GArray *facts, const DupCheck *check, const DupSummary *summary,
                         gboolean in_full)
{
    const DupSettings *settings = check->settings;
    dup_facts_take(facts, _("Key"), describe_key(check));
    if (settings->partition)
        dup_facts_take(facts, _("Partition"), describe_partition(check, summary));
    if (settings->against && *settings->against)
        dup_facts_take(facts, _("Earlier files"), describe_earlier_files(settings, summary));
    if (in_full || settings->matching.ignore || settings->matching.verbatim)
        dup_facts_take(facts, _("Ignored"), describe_ignored(settings->matching));
    if (in_full || settings->keep == DUP_KEEP_LAST)
        dup_facts_take(facts, _("Flagged"),
                       g_strdup(settings->keep == DUP_KEEP_LAST
                                    ? _("all but the last row of each key")
                                    : _("all but the first row of each key")));
    guint64 blanks = summary->blank_keys;
    add_count(facts, _("Blank keys"),
              settings->blank_keys == DUP_BLANK_DISTINCT
                  ? g_dngettext(GETTEXT_PACKAGE, "%s row, never flagged", "%s rows, never flagged",
                                blanks)
                  : g_dngettext(GETTEXT_PACKAGE, "%s row, with no other to match",
                                "%s rows, which match each other", blanks),
              summary->blank_keys);
    add_count(facts, _("Reviewed"),
              g_dngettext(GETTEXT_PACKAGE, "%s flag set in review", "%s flags set in review",
                          check->override_count),
              check->override_count);
    dup_facts_take(facts, _("Method"), describe_method(summary));
}

static char *describe_format(DupInput *input)
{
    const char *table = dup_input_table(input);
    if (dup_input_format(input) != DUP_FORMAT_TEXT) {
        g_autofree char *name = dup_format_name(table);
        return g_strdup_printf(dup_input_format(input) == DUP_FORMAT_WORKBOOK
                                   ? _("sheet “%s” of a workbook")
                                   : _("table “%s” of an SQLite database"),
                               name);
    }
    const DupLayout *layout = dup_input_layout(input);
    const char *encoding = dup_input_file_encoding(input);
    if (layout->column_count == 1)
        return g_strdup_printf(_("one column of text, %s"), encoding);
    switch (layout->dialect.delimiter) {
    case ',':
        return g_strdup_printf(_("comma-separated text, %s"), encoding);
    case ';':
        return g_strdup_printf(_("semicolon-separated text, %s"), encoding);
    case '\t':
        return g_strdup_printf(_("tab-separated text, %s"), encoding);
    default:
        return g_strdup_printf(_("text separated by “%c”, %s"), layout->dialect.delimiter,
                               encoding);
    }
}

void dup_facts_add_reading(GArray *facts, const DupCheck *check, const DupSummary *summary)
{
    guint64 skipped = dup_input_layout(check->input)->skipped_lines;
    dup_facts_take(facts, _("Read as"), describe_format(check->input));
    add_count(facts, _("Skipped"),
              g_dngettext(GETTEXT_PACKAGE, "%s line above the table", "%s lines above the table",
                          skipped),
              skipped);
    add_count(
        facts, _("Empty"),
        g_dngettext(GETTEXT_PACKAGE, "%s row, left out", "%s rows, left out", summary->empty_rows),
        summary->empty_rows);
    add_count(facts, _("Irregular"),
              g_dngettext(GETTEXT_PACKAGE, "%s row, checked like the rest",
                          "%s rows, checked like the rest", summary->irregular_rows),
              summary->irregular_rows);
    add_count(facts, _("Tidied"),
              g_dngettext(GETTEXT_PACKAGE, "%s key, trimmed or normalised for comparing",
                          "%s keys, trimmed or normalised for comparing", summary->tidied_keys),
              summary->tidied_keys);
}

char *dup_facts_headline(const DupSummary *summary)
{
    g_autofree char *rows =
        /* Translators: this goes into "No repeats %s" and "%s repeats %s (%s)". */
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "in %s row", "in %s rows", summary->rows),
                        dup_format_count(summary->rows).text);
    if (summary->repeats == 0)
        return g_strdup_printf(_("No repeats %s"), rows);
    guint64 count = summary->repeats;
    return g_strdup_printf(
        summary->proven
            ? g_dngettext(GETTEXT_PACKAGE, "%s repeat %s (%s)", "%s repeats %s (%s)", count)
            : g_dngettext(GETTEXT_PACKAGE, "%s probable repeat %s (%s)",
                          "%s probable repeats %s (%s)", count),
        dup_format_count(summary->repeats).text, rows,
        dup_format_share(summary->repeats, summary->rows).text);
}

char *dup_facts_meaning(const DupCheck *check)
{
    const DupSettings *settings = check->settings;
    if (!settings->keys || !*settings->keys)
        return g_strdup(_("A repeat matches another row in every column."));
    g_autofree char *key = describe_key(check);
    if (!settings->partition)
        return g_strdup_printf(_("A repeat matches another row in %s."), key);
    g_autofree char *partition = find_title(check, settings->partition);
    return g_strdup_printf(_("A repeat matches another row in %s, within the same %s."), key,
                           partition);
}

char *dup_facts_look_alikes(const DupSummary *summary, DupRule rule)
{
    guint64 more = summary->look_alikes.more_repeats[rule];
    if (more == 0)
        return NULL;
    if (summary->look_alikes.rows_examined >= summary->rows)
        /* Translators: the first %s is what is ignored, such as "letter case". */
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Ignoring %s would flag %s more row.",
                                           "Ignoring %s would flag %s more rows.", more),
                               rule_title(rule), dup_format_count(more).text);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Ignoring %s would flag %s more row among the first %s.",
                    "Ignoring %s would flag %s more rows among the first %s.", more),
        rule_title(rule), dup_format_count(more).text,
        dup_format_count(summary->look_alikes.rows_examined).text);
}

const char *dup_facts_partition(const DupPartition *partition)
{
    return partition->value[strspn(partition->value, " \t")] ? partition->value : _("(blank)");
}

gsize dup_facts_worst_partitions(const DupSummary *summary, const DupPartition **worst, gsize most)
{
    gsize count = 0;
    for (gsize i = 0; i < summary->partition_count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        if (partition->repeats <= (count == most ? worst[most - 1]->repeats : 0))
            continue;
        gsize place = count < most ? count++ : most - 1;
        for (; place > 0 && worst[place - 1]->repeats < partition->repeats; place--)
            worst[place] = worst[place - 1];
        worst[place] = partition;
    }
    return count;
}
