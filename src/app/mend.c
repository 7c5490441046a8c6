/* Chooses a mend from an error's code and the settings that may have caused it. */
#include "config.h"

#include "app/mend.h"

#include <glib/gi18n-lib.h>

static gboolean overrides_format(const DupReadOptions *read)
{
    return read->delimiter || read->encoding || read->has_skip_lines || read->no_header ||
           read->no_quotes || read->table;
}

static DupMend mend_for_reading(DupDocument *document, DupErrorCode code)
{
    const DupSettings *settings = dup_document_get_settings(document);
    const char *const *tables = dup_document_get_tables(document);
    if (tables && tables[0] && tables[1])
        return (DupMend){_("Choose a Table"), "sidebar.edit::table"};
    if (code != DUP_ERROR_READ && overrides_format(&settings->read))
        return (DupMend){_("Detect the Format"), "option.reset-format"};
    if (code == DUP_ERROR_ENCODING)
        return (DupMend){_("Choose an Encoding"), "sidebar.edit::encoding"};
    return (DupMend){_("Open Another File…"), "win.open"};
}

DupMend dup_mend_for(DupDocument *document, const GError *error)
{
    const DupSettings *settings = dup_document_get_settings(document);
    gboolean has_earlier_files = settings->against && settings->against[0];
    DupErrorCode code = error->domain == DUP_ERROR ? error->code : DUP_ERROR_WRITE;
    if (code == DUP_ERROR_QUOTE && !settings->read.no_quotes)
        return (DupMend){_("Read Quotes as Plain Text"), "option.no-quotes"};
    if (code == DUP_ERROR_CHANGED)
        return (DupMend){_("Check Again"), "win.check"};
    if (!dup_document_get_input(document))
        return mend_for_reading(document, code);
    if (code == DUP_ERROR_MEMORY || code == DUP_ERROR_TEMPORARY)
        return (DupMend){_("Change the Memory Limit"), "sidebar.edit::memory-limit"};
    if (code == DUP_ERROR_WRITE)
        return (DupMend){0};
    if (has_earlier_files)
        return (DupMend){_("Show Earlier Files"), "sidebar.edit::against"};
    if (code == DUP_ERROR_COLUMN || (code == DUP_ERROR_LIMIT && settings->partition))
        return (DupMend){_("Clear Key and Partition"), "option.reset-columns"};
    if (code == DUP_ERROR_SETTING)
        return (DupMend){_("Reset Settings"), "option.reset"};
    return mend_for_reading(document, code);
}

void dup_mend_offer(DupMend mend, GtkButton *button)
{
    gtk_widget_set_visible(GTK_WIDGET(button), mend.action != NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), NULL);
    if (!mend.action)
        return;
    gtk_button_set_label(button, mend.label);
    /* The target comes first, or an action that needs one would meet the button without it. */
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(mend.action, &name, &target, NULL);
    g_object_set(button, "action-target", target, "action-name", name, NULL);
}
