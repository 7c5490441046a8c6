/* Goes between numbers as people type them and as options spell them. */
#include "config.h"

#include "app/option-entry.h"

#include "app/options.h"
#include "app/preferences.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

struct _DupOptionEntry {
    GtkEntry parent;
    DupDocument *document;
    char *shown;
};

G_DEFINE_FINAL_TYPE(DupOptionEntry, dup_option_entry, GTK_TYPE_ENTRY)

static gboolean is_for(DupOptionEntry *self, const char *option)
{
    return g_str_equal(gtk_widget_get_name(GTK_WIDGET(self)), option);
}

static char *describe_value(DupOptionEntry *self)
{
    const DupSettings *settings = dup_document_get_settings(self->document);
    if (is_for(self, "fp-rate"))
        return g_strdup_printf("%.10g%%", settings->fp_rate * 100);
    if (is_for(self, "expected-keys") && settings->expected_keys > 0)
        return g_strdup(dup_format_count(settings->expected_keys).text);
    g_autofree char *value = dup_options_get(self->document, gtk_widget_get_name(GTK_WIDGET(self)));
    return g_utf8_make_valid(value, -1);
}

static void show_value(DupOptionEntry *self)
{
    g_free(self->shown);
    self->shown = describe_value(self);
    if (!g_str_equal(self->shown, gtk_editable_get_text(GTK_EDITABLE(self))))
        gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
}

/* A count has no fraction and nothing else has thousands, so no locale is needed to read them. */
static char *respell_number(DupOptionEntry *self, const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    if (is_for(self, "fp-rate") && *text && !g_str_has_suffix(text, "%"))
        return g_strdelimit(g_strconcat(text, "%", NULL), ",", '.');
    if (is_for(self, "fp-rate") ||
        !g_regex_match_simple("^[1-9]\\d{0,2}([,.'’\\h]\\d{2,3})*[,.'’\\h]\\d{3}$", text, 0, 0))
        return g_strdelimit(g_steal_pointer(&text), ",", '.');
    g_autoptr(GRegex) separators = g_regex_new("\\D", 0, 0, NULL);
    return g_regex_replace_literal(separators, text, -1, 0, "", 0, NULL);
}

gboolean dup_option_entry_apply(DupOptionEntry *self)
{
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
    if (g_str_equal(typed, self->shown))
        return TRUE;
    g_autofree char *value =
        gtk_entry_get_input_purpose(GTK_ENTRY(self)) == GTK_INPUT_PURPOSE_NUMBER
            ? respell_number(self, typed)
            : g_strdup(typed);
    GtkWidget *widget = GTK_WIDGET(self);
    gboolean allowed = dup_options_set(self->document, gtk_widget_get_name(widget), value);
    show_value(self);
    if (!allowed) {
        g_autofree char *name = dup_format_name(typed);
        /* Translators: the second part is a sentence that says what the setting takes. */
        g_autofree char *message = g_strdup_printf(_("“%s” cannot be used. %s"), name,
                                                   gtk_widget_get_tooltip_text(widget));
        gtk_widget_activate_action(widget, "win.tell", "s", message);
    } else if (is_for(self, "memory-limit") || is_for(self, "threads")) {
        dup_preferences_keep_limits(dup_document_get_settings(self->document));
    }
    return allowed;
}

void dup_option_entry_bind(DupOptionEntry *self, DupDocument *document)
{
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "settings-changed", G_CALLBACK(show_value), self,
                            G_CONNECT_SWAPPED);
    show_value(self);
}

static void on_finished(DupOptionEntry *self)
{
    dup_option_entry_apply(self);
}

static void dup_option_entry_finalize(GObject *object)
{
    DupOptionEntry *self = DUP_OPTION_ENTRY(object);
    g_clear_object(&self->document);
    g_free(self->shown);
    G_OBJECT_CLASS(dup_option_entry_parent_class)->finalize(object);
}

static void dup_option_entry_class_init(DupOptionEntryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_option_entry_finalize;
}

static void dup_option_entry_init(DupOptionEntry *self)
{
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_finished), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    g_signal_connect(self, "activate", G_CALLBACK(on_finished), NULL);
    gtk_editable_set_width_chars(GTK_EDITABLE(self), 8);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(self), 11);
}
