/* Most controls are tied to the "option" actions in the template. This fills in the rest: the
 * choices that come from the file, and the line that sums up each closed section. */
#include "config.h"

#include "app/sidebar.h"

#include "app/box.h"
#include "app/column-title.h"
#include "app/drop-down.h"
#include "app/file-chooser.h"
#include "app/key-list.h"
#include "app/method-panel.h"
#include "app/option-entry.h"
#include "app/options.h"
#include "check/pass.h"
#include "input/columns.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

struct _DupSidebar {
    DupView parent;
    gboolean is_showing;

    GtkWidget *table_box;
    GtkDropDown *table;
    AdwBin *key;
    GtkDropDown *partition;
    AdwBin *method;
    GtkLabel *matching_summary;
    GtkLabel *format_summary;
    GtkLabel *against_summary;
    GtkLabel *limits_summary;
    GtkBox *against_list;
    GtkWidget *check_button;
};

G_DEFINE_FINAL_TYPE(DupSidebar, dup_sidebar, DUP_TYPE_VIEW)

static const char *const entry_options[] = {"delimiter",   "encoding",     "skip-lines",
                                            "max-repeats", "memory-limit", "threads"};

/* The template's ids for controls are the names of their options. */
static gpointer get_control(DupSidebar *self, const char *option)
{
    return gtk_widget_get_template_child(GTK_WIDGET(self), DUP_TYPE_SIDEBAR, option);
}

/* A file may be known to hold tables even though none of them could be opened. */
static gboolean has_tables(DupSidebar *self)
{
    const char *const *tables = dup_document_get_tables(dup_view_get_document(self));
    return tables && tables[0];
}

static void suggest(DupSidebar *self, const char *option, const char *text)
{
    gtk_entry_set_placeholder_text(get_control(self, option), text ? text : _("Automatic"));
}

static char *name_delimiter(char delimiter)
{
    switch (delimiter) {
    case ',':
        return g_strdup(_("Comma"));
    case ';':
        return g_strdup(_("Semicolon"));
    case '\t':
        return g_strdup(_("Tab"));
    case '|':
        return g_strdup(_("Pipe"));
    case ' ':
        return g_strdup(_("Space"));
    default:
        return dup_format_name((char[]){delimiter, '\0'});
    }
}

/* What was found stands in each empty entry, as its placeholder. */
static void show_format(DupView *view)
{
    DupSidebar *self = DUP_SIDEBAR(view);
    DupInput *input = dup_document_get_input(dup_view_get_document(self));
    const DupLayout *layout = input ? dup_input_layout(input) : NULL;
    gboolean is_text = input && dup_input_format(input) == DUP_FORMAT_TEXT;
    g_autofree char *delimiter = is_text ? name_delimiter(layout->dialect.delimiter) : NULL;
    const char *encoding = is_text ? dup_input_file_encoding(input) : NULL;
    suggest(self, "delimiter", delimiter);
    suggest(self, "encoding", encoding);
    suggest(self, "skip-lines", layout ? dup_format_count(layout->skipped_lines).text : NULL);
    gtk_widget_set_visible(get_control(self, "text-format"),
                           is_text || (!input && !has_tables(self)));

    g_autofree char *summary = NULL;
    if (is_text)
        summary = g_strdup_printf("%s · %s", delimiter, encoding);
    else if (input)
        summary = g_strdup(dup_input_format(input) == DUP_FORMAT_WORKBOOK ? "Excel" : "SQLite");
    gtk_label_set_text(self->format_summary, summary);

    g_autofree char *header =
        layout && layout->header ? g_strdup_printf(_("The column names are on line %s."),
                                                   dup_format_count(layout->skipped_lines + 1).text)
                                 : NULL;
    gtk_label_set_text(get_control(self, "header-line"), header);
    gtk_widget_set_visible(get_control(self, "header-line"), header != NULL);
}

static void offer(DupSidebar *self, GtkDropDown *drop_down, GStrvBuilder *builder, guint selected)
{
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)titles);
    self->is_showing = TRUE;
    gtk_drop_down_set_model(drop_down, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(drop_down, selected);
    self->is_showing = FALSE;
}

static void show_tables(DupSidebar *self)
{
    DupDocument *document = dup_view_get_document(self);
    DupInput *input = dup_document_get_input(document);
    const char *const *tables = dup_document_get_tables(document);
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    guint selected = 0;
    if (!input)
        g_strv_builder_add(titles, _("Choose…"));
    for (guint i = 0; tables && tables[i]; i++) {
        g_autofree char *title = dup_format_name(tables[i]);
        g_strv_builder_add(titles, title);
        if (input && g_strcmp0(tables[i], dup_input_table(input)) == 0)
            selected = i;
    }
    offer(self, self->table, titles, selected);
    gtk_widget_set_visible(self->table_box, has_tables(self));
}

static void on_table_chosen(DupSidebar *self)
{
    if (self->is_showing)
        return;
    DupDocument *document = dup_view_get_document(self);
    const char *const *tables = dup_document_get_tables(document);
    guint index = gtk_drop_down_get_selected(self->table) - !dup_document_get_input(document);
    if (tables && index < g_strv_length((GStrv)tables))
        dup_options_set(document, "table", tables[index]);
}

static void show_input(DupView *view)
{
    DupSidebar *self = DUP_SIDEBAR(view);
    DupInput *input = dup_document_get_input(dup_view_get_document(self));
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
    g_strv_builder_add(titles, _("None: the whole table"));
    for (guint i = 0; input && i < dup_input_layout(input)->column_count; i++) {
        g_autofree char *title = dup_column_title(dup_input_layout(input), i);
        g_strv_builder_add(titles, title);
    }
    offer(self, self->partition, titles, 0);
    show_tables(self);
    show_format(view);
    gtk_widget_set_sensitive(get_control(self, "question"), input != NULL);
}

static void on_partition_chosen(DupSidebar *self)
{
    if (self->is_showing)
        return;
    DupDocument *document = dup_view_get_document(self);
    DupInput *input = dup_document_get_input(document);
    guint selected = gtk_drop_down_get_selected(self->partition);
    if (!input || selected == GTK_INVALID_LIST_POSITION)
        return;
    g_autofree char *name =
        selected > 0 ? dup_columns_name(dup_input_layout(input), selected - 1) : g_strdup("");
    dup_options_set(document, "partition", name);
}

static void show_partition(DupSidebar *self, const char *name)
{
    DupInput *input = dup_document_get_input(dup_view_get_document(self));
    guint index;
    gboolean found = input && name && dup_columns_find(dup_input_layout(input), name, &index, NULL);
    self->is_showing = TRUE;
    gtk_drop_down_set_selected(self->partition, found ? index + 1 : 0);
    self->is_showing = FALSE;
}

static GtkWidget *earlier_file_row_new(const char *path)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DUP_RESOURCE_PATH "/earlier-file.ui");
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *whole = g_filename_display_name(path);
    g_object_set(gtk_builder_get_object(builder, "name"), "label", name, "tooltip-text", whole,
                 NULL);
    g_object_set(gtk_builder_get_object(builder, "remove"), "action-target",
                 g_variant_new_bytestring(path), "action-name", "option.drop-against", NULL);
    return g_object_ref(GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static void show_earlier_files(DupSidebar *self, GStrv paths)
{
    dup_box_remove_all(self->against_list);
    guint count = paths ? g_strv_length(paths) : 0;
    for (guint i = 0; i < count; i++) {
        g_autoptr(GtkWidget) row = earlier_file_row_new(paths[i]);
        gtk_box_append(self->against_list, row);
    }
    g_autofree char *summary =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file", "%u files", count), count);
    gtk_label_set_text(self->against_summary, count > 0 ? summary : "");
}

static void add_earlier_files(gpointer owner, GListModel *files)
{
    DupDocument *document = dup_view_get_document(owner);
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        const char *path = g_file_peek_path(file);
        if (!path)
            gtk_widget_activate_action(owner, "win.tell", "s", dup_remote_file_message());
        else if (!settings->against || !g_strv_contains((const char **)settings->against, path))
            dup_settings_set(settings, "against", path, NULL);
    }
    dup_document_set_settings(document, settings);
}

static void on_add_earlier_file(DupSidebar *self)
{
    dup_choose_tables(self, _("Add Earlier Files"),
                      dup_document_get_path(dup_view_get_document(self)), add_earlier_files);
}

/* A closed section must not hide that something in it is changing the answer. */
static void show_changes(GtkLabel *label, guint count)
{
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u changed", "%u changed", count), count);
    gtk_label_set_text(label, count > 0 ? text : "");
}

static void show_settings(DupView *view)
{
    DupSidebar *self = DUP_SIDEBAR(view);
    const DupSettings *settings = dup_document_get_settings(dup_view_get_document(self));
    show_partition(self, settings->partition);
    show_earlier_files(self, settings->against);
    show_changes(self->matching_summary, __builtin_popcount(settings->matching.ignore) +
                                             settings->matching.verbatim +
                                             (settings->blank_keys != DUP_BLANK_UNSAID) +
                                             (settings->keep != DUP_KEEP_FIRST));
    show_changes(self->limits_summary, !!settings->has_max_repeats + (settings->memory_limit > 0) +
                                           (settings->threads > 0));
}

static void show_state(DupView *view)
{
    DupDocument *document = dup_view_get_document(view);
    DupState state = dup_document_get_state(document);
    GtkWidget *button = DUP_SIDEBAR(view)->check_button;
    gboolean is_unread = state == DUP_STATE_FAILED && !dup_document_get_input(document);
    gtk_widget_set_visible(get_control(DUP_SIDEBAR(view), "question"), !is_unread);
    if (is_unread && !has_tables(DUP_SIDEBAR(view)))
        gtk_expander_set_expanded(get_control(DUP_SIDEBAR(view), "format-section"), TRUE);
    if ((state == DUP_STATE_PREVIEW || state == DUP_STATE_STALE) && !dup_document_is_due(document))
        gtk_widget_add_css_class(button, "suggested-action");
    else
        gtk_widget_remove_css_class(button, "suggested-action");
}

void dup_sidebar_edit(DupSidebar *self, const char *option)
{
    static const struct {
        const char *option;
        const char *section;
    } sections[] = {
        {"encoding", "format-section"},
        {"skip-lines", "format-section"},
        {"against", "against-section"},
        {"memory-limit", "limits-section"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        if (g_str_equal(option, sections[i].option))
            gtk_expander_set_expanded(get_control(self, sections[i].section), TRUE);
    GtkWidget *control = get_control(self, option);
    gtk_widget_grab_focus(ADW_IS_BIN(control) ? adw_bin_get_child(ADW_BIN(control)) : control);
    if (control == GTK_WIDGET(self->table))
        gtk_widget_activate(control);
}

static void dup_sidebar_constructed(GObject *object)
{
    DupSidebar *self = DUP_SIDEBAR(object);
    DupDocument *document = dup_view_get_document(self);
    adw_bin_set_child(self->key, dup_view_new(DUP_TYPE_KEY_LIST, document));
    adw_bin_set_child(self->method, dup_view_new(DUP_TYPE_METHOD_PANEL, document));
    for (gsize i = 0; i < G_N_ELEMENTS(entry_options); i++)
        dup_option_entry_bind(get_control(self, entry_options[i]), document);
    suggest(self, "memory-limit", dup_format_size(dup_check_default_memory_limit()).text);
    suggest(self, "threads", dup_format_count(dup_pass_default_threads()).text);
    G_OBJECT_CLASS(dup_sidebar_parent_class)->constructed(object);
}

static void dup_sidebar_class_init(DupSidebarClass *class)
{
    static const char *const looked_up[] = {"question",      "text-format",    "header-line",
                                            "against",       "format-section", "against-section",
                                            "limits-section"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_sidebar_constructed;
    DUP_VIEW_CLASS(class)->input_changed = show_input;
    DUP_VIEW_CLASS(class)->settings_changed = show_settings;
    DUP_VIEW_CLASS(class)->result_changed = show_format; /* a check may settle the encoding */
    DUP_VIEW_CLASS(class)->state_changed = show_state;

    g_type_ensure(DUP_TYPE_OPTION_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/sidebar.ui");
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, table_box);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, table);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, key);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, partition);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, method);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, matching_summary);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, format_summary);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, against_summary);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, limits_summary);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, against_list);
    gtk_widget_class_bind_template_child(widget_class, DupSidebar, check_button);
    for (gsize i = 0; i < G_N_ELEMENTS(entry_options); i++)
        gtk_widget_class_bind_template_child_full(widget_class, entry_options[i], FALSE, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(looked_up); i++)
        gtk_widget_class_bind_template_child_full(widget_class, looked_up[i], FALSE, 0);
    gtk_widget_class_bind_template_callback(widget_class, on_table_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_partition_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_add_earlier_file);
}

static void dup_sidebar_init(DupSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_drop_down_choose_by_typing(self->partition);
}
