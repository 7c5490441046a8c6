/* Fits the messages that the window shares with the command line for showing. */
#pragma once

#include <adwaita.h>

/* A message as valid text and without its hints for the command line, such as "(--no-quotes)". */
char *dup_reword_message(const char *message);

/* Makes the reworded message the page's description, as text and never as markup. */
void dup_explain_on_page(AdwStatusPage *page, const char *message);
