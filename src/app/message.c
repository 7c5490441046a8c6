#include "app/message.h"

char *dup_reword_message(const char *message)
{
    g_autofree char *text = g_utf8_make_valid(message, -1);
    g_autoptr(GRegex) hint = g_regex_new(" \\(--[a-z-]+( [0-9]+)?\\)", 0, 0, NULL);
    return g_regex_replace_literal(hint, text, -1, 0, "", 0, NULL);
}

void dup_explain_on_page(AdwStatusPage *page, const char *message)
{
    g_autofree char *text = dup_reword_message(message);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_status_page_set_description(page, markup);
}
