/* What GtkDropDown lacks. */
#pragma once

#include <gtk/gtk.h>

/* Lets typing and then Enter choose from a drop-down that has a search. */
void dup_drop_down_choose_by_typing(GtkDropDown *drop_down);
