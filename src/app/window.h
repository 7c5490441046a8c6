/* The main window: one document, its views, and the actions of the header bar. */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define DUP_TYPE_WINDOW (dup_window_get_type())
G_DECLARE_FINAL_TYPE(DupWindow, dup_window, DUP, WINDOW, AdwApplicationWindow)

DupWindow *dup_window_new(GtkApplication *application);
void dup_window_open(DupWindow *self, GFile *file);
DupDocument *dup_window_get_document(DupWindow *self);
