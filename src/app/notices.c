/* Notices are listed most urgent first. To leave room for the table only one shows, or two if both
 * are problems, until the user asks for the rest. */
#include "config.h"

#include "app/notices.h"

#include "app/box.h"
#include "app/mend.h"
#include "app/message.h"
#include "app/suggester.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

typedef enum { ERROR, WARNING, SUGGESTION, REMARK } Kind;

struct _DupNotices {
    DupView parent;
    DupSuggester *suggester;
    GError *view_error;
    guint shown;
    guint hidden;

    GtkBox *first;
    GtkButton *more_button;
    GtkWidget *drawer;
    GtkBox *rest;
};

G_DEFINE_FINAL_TYPE(DupNotices, dup_notices, DUP_TYPE_VIEW)

static void add(DupNotices *self, Kind kind, const char *message, DupMend mend)
{
    static const struct {
        const char *icon;
        const char *style;
    } looks[] = {
        [ERROR] = {"dialog-error-symbolic", "failure"},
        [WARNING] = {"dialog-warning-symbolic", "caution"},
        [SUGGESTION] = {"edit-find-symbolic", "suggestion"},
        [REMARK] = {"dialog-information-symbolic", "remark"},
    };
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(DUP_RESOURCE_PATH "/notice.ui");
    g_autofree char *text = dup_reword_message(message);
    GtkWidget *row = GTK_WIDGET(gtk_builder_get_object(builder, "row"));
    gtk_widget_add_css_class(row, looks[kind].style);
    g_object_set(gtk_builder_get_object(builder, "icon"), "icon-name", looks[kind].icon, NULL);
    g_object_set(gtk_builder_get_object(builder, "text"), "label", text, "tooltip-text", text,
                 "lines", kind == ERROR ? 4 : 2, NULL);
    dup_mend_offer(mend, GTK_BUTTON(gtk_builder_get_object(builder, "button")));
    gboolean shows = self->shown < (kind <= WARNING ? 2 : 1);
    gtk_box_append(shows ? self->first : self->rest, row);
    ++*(shows ? &self->shown : &self->hidden);
}

/* `format` takes the count as a string. */
static void add_count(DupNotices *self, Kind kind, const char *format, guint64 count, DupMend mend)
{
    g_autofree char *text = g_strdup_printf(format, dup_format_count(count).text);
    if (count > 0)
        add(self, kind, text, mend);
}

/* Messages are shared with the command line, so they name their mend as an option. */
static void add_warning(DupNotices *self, const char *text)
{
    static const char skip[] = "(--skip-lines ";
    const char *count = strstr(text, skip);
    g_autofree char *action =
        count ? g_strdup_printf("option.skip-lines::%" G_GUINT64_FORMAT,
                                g_ascii_strtoull(count + strlen(skip), NULL, 10))
              : NULL;
    DupMend mend = {0};
    if (action)
        mend = (DupMend){_("Start There"), action};
    else if (strstr(text, "--no-header"))
        mend = (DupMend){_("Treat as Data"), "option.no-header"};
    else if (strstr(text, "--encoding"))
        mend = (DupMend){_("Choose an Encoding"), "sidebar.edit::encoding"};
    else if (strstr(text, "--skip-lines"))
        mend = (DupMend){_("Change"), "sidebar.edit::skip-lines"};
    else if (strstr(text, "--table"))
        mend = (DupMend){_("Choose a Table"), "sidebar.edit::table"};
    add(self, WARNING, text, mend);
}

static const char *describe_look_alikes(DupRule rule, guint64 count, const char **button)
{
    switch (rule) {
    case DUP_RULE_CASE:
        *button = _("Ignore Case");
        return g_dngettext(GETTEXT_PACKAGE, "%s more row matches if letter case is ignored.",
                           "%s more rows match if letter case is ignored.", count);
    case DUP_RULE_SPACES:
        *button = _("Ignore Spaces");
        return g_dngettext(GETTEXT_PACKAGE, "%s more row matches if spaces are ignored.",
                           "%s more rows match if spaces are ignored.", count);
    case DUP_RULE_ACCENTS:
        *button = _("Ignore Accents");
        return g_dngettext(GETTEXT_PACKAGE, "%s more row matches if accents are ignored.",
                           "%s more rows match if accents are ignored.", count);
    case DUP_RULE_PUNCTUATION:
        *button = _("Ignore Punctuation");
        return g_dngettext(GETTEXT_PACKAGE, "%s more row matches if punctuation is ignored.",
                           "%s more rows match if punctuation is ignored.", count);
    default:
        *button = _("Ignore Leading Zeros");
        return g_dngettext(GETTEXT_PACKAGE, "%s more row matches if leading zeros are ignored.",
                           "%s more rows match if leading zeros are ignored.", count);
    }
}

static void add_look_alikes(DupNotices *self, guint64 rows)
{
    DupLookAlikeCounts counts = *dup_suggester_get_counts(self->suggester);
    for (guint place = 0; place < DUP_RULE_COUNT; place++) {
        DupRule best = 0;
        for (DupRule rule = 1; rule < DUP_RULE_COUNT; rule++)
            best = counts.more_repeats[rule] > counts.more_repeats[best] ? rule : best;
        guint64 count = counts.more_repeats[best];
        if (count == 0)
            return;
        counts.more_repeats[best] = 0;

        g_autofree char *action = g_strconcat("option.ignore-", dup_rule_name(best), NULL);
        DupMend mend = {NULL, action};
        g_autofree char *whole = g_strdup_printf(describe_look_alikes(best, count, &mend.label),
                                                 dup_format_count(count).text);
        /* Translators: a sentence such as "3 more rows match if spaces are ignored." follows. */
        g_autofree char *partial = g_strdup_printf(
            _("In the first %s rows: %s"), dup_format_count(counts.rows_examined).text, whole);
        add(self, SUGGESTION, counts.rows_examined < rows ? partial : whole, mend);
    }
}

static void add_remarks(DupNotices *self, const DupSummary *summary, const DupSettings *settings)
{
    if (settings->blank_keys == DUP_BLANK_UNSAID)
        add_count(
            self, REMARK,
            g_dngettext(GETTEXT_PACKAGE, "%s flagged row has a blank key. A cleaned file keeps it.",
                        "%s flagged rows have a blank key. A cleaned file keeps them.",
                        summary->blank_repeats),
            summary->blank_repeats, (DupMend){_("Do Not Flag"), "option.blank-keys::distinct"});
    add_count(
        self, REMARK,
        g_dngettext(GETTEXT_PACKAGE,
                    "%s key has spaces around it or another Unicode form. That is ignored.",
                    "%s keys have spaces around them or another Unicode form. That is ignored.",
                    summary->tidied_keys),
        summary->tidied_keys, (DupMend){0});
    add_count(self, REMARK,
              g_dngettext(GETTEXT_PACKAGE, "%s empty row was skipped.",
                          "%s empty rows were skipped.", summary->empty_rows),
              summary->empty_rows, (DupMend){0});
}

static void add_skipped_lines(DupNotices *self, guint64 count)
{
    add_count(self, REMARK,
              g_dngettext(GETTEXT_PACKAGE, "%s line above the table was skipped.",
                          "%s lines above the table were skipped.", count),
              count, (DupMend){_("Change"), "sidebar.edit::skip-lines"});
}

static void add_findings(DupNotices *self, DupResult *result)
{
    const DupSummary *summary = dup_result_summary(result);
    const DupSettings *settings = dup_result_settings(result);
    if (dup_settings_exceeds_max_repeats(settings, summary->rows, summary->repeats))
        add(self, ERROR, _("There are more repeats than the limit that you set."), (DupMend){0});
    for (guint i = 0; i < summary->warnings->len; i++)
        add_warning(self, summary->warnings->pdata[i]);
    add_look_alikes(self, summary->rows);
    add_remarks(self, summary, settings);
}

static void show_drawer(DupNotices *self)
{
    g_autofree char *label = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u More", "%u More", self->hidden), self->hidden);
    gboolean is_open = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->more_button));
    gtk_button_set_label(self->more_button, label);
    gtk_widget_set_visible(GTK_WIDGET(self->more_button), self->hidden > 0);
    gtk_widget_set_visible(self->drawer, self->hidden > 0 && is_open);
}

static void show_notices(DupView *view)
{
    DupNotices *self = DUP_NOTICES(view);
    DupDocument *document = dup_view_get_document(self);
    DupInput *input = dup_document_get_input(document);
    DupResult *result = dup_document_get_result(document);
    const GError *error = dup_document_get_error(document);
    if (dup_document_get_state(document) == DUP_STATE_CHECKING || !input)
        g_clear_error(&self->view_error);
    if (!error)
        error = self->view_error;

    dup_box_remove_all(self->first);
    dup_box_remove_all(self->rest);
    self->shown = self->hidden = 0;
    if (error && input)
        add(self, ERROR, error->message, dup_mend_for(document, error));
    /* Old findings stay, greyed out, so that the table does not jump at every click. */
    if (result && !dup_document_get_error(document))
        add_findings(self, result);
    else if (input)
        for (char **text = dup_input_layout(input)->warnings; text && *text; text++)
            add_warning(self, *text);

    if (input)
        add_skipped_lines(self, dup_input_layout(input)->skipped_lines);

    show_drawer(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self),
                             dup_document_get_state(document) != DUP_STATE_STALE ||
                                 dup_document_is_due(document));
    gtk_widget_set_visible(GTK_WIDGET(self), self->shown > 0);
}

static void on_failed(DupNotices *self, const GError *error)
{
    /* The summary bar says that already. */
    if (dup_document_file_has_changed(dup_view_get_document(self)))
        return;
    g_clear_error(&self->view_error);
    self->view_error = g_error_copy(error);
    show_notices(DUP_VIEW(self));
}

static void dup_notices_constructed(GObject *object)
{
    DupNotices *self = DUP_NOTICES(object);
    DupDocument *document = dup_view_get_document(self);
    self->suggester = dup_suggester_new(document);
    g_signal_connect_swapped(self->suggester, "changed", G_CALLBACK(show_notices), self);
    g_signal_connect_swapped(document, "failed", G_CALLBACK(on_failed), self);
    G_OBJECT_CLASS(dup_notices_parent_class)->constructed(object);
}

static void dup_notices_dispose(GObject *object)
{
    g_clear_object(&DUP_NOTICES(object)->suggester);
    g_clear_error(&DUP_NOTICES(object)->view_error);
    G_OBJECT_CLASS(dup_notices_parent_class)->dispose(object);
}

static void dup_notices_class_init(DupNoticesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_notices_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_notices_dispose;
    DUP_VIEW_CLASS(class)->state_changed = show_notices;
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/notices.ui");
    gtk_widget_class_bind_template_child(widget_class, DupNotices, first);
    gtk_widget_class_bind_template_child(widget_class, DupNotices, more_button);
    gtk_widget_class_bind_template_child(widget_class, DupNotices, drawer);
    gtk_widget_class_bind_template_child(widget_class, DupNotices, rest);
    gtk_widget_class_bind_template_callback(widget_class, show_drawer);
}

static void dup_notices_init(DupNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
