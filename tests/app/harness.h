/* Drives real widgets in tests. Run the program through `sealed`. */
#pragma once

#include "app/application.h"
#include "app/document.h"
#include "support/files.h"

/* Starts the application without opening a window. */
void test_start_application(void);

/* Does that, and takes the place of g_test_init(). */
void test_app_init(int *argc, char ***argv);

/* Runs the main loop until the condition holds, and fails once the patience has run out. */
extern GTimeSpan test_patience;
#define test_wait_until(condition)                                                                 \
    for (gint64 wait_began = g_get_monotonic_time();                                               \
         test_turn_unless(!!(condition), wait_began, G_STRLOC ": " #condition);)                   \
    continue
gboolean test_turn_unless(gboolean is_done, gint64 began, const char *awaited);

/* Waits until every window has been drawn again. */
void test_draw_windows(void);

/* Waits until the document has nothing more to do, no job runs, and all windows are drawn. */
void test_settle(DupDocument *document);

/* Shows a new DupView in a window of its own. */
GtkWidget *test_show_view(GType type, DupDocument *document);

/* Closes the window that holds the widget, and checks that the widget is then finalised. */
void test_close(gpointer widget);

/* The first widget under `root` with this id in its template, or with this type name. */
gpointer test_find(gpointer root, const char *id);

/* The first widget on the screen whose text contains `text`, or NULL. */
GtkWidget *test_find_text(gpointer root, const char *text);

/* Clicks the button, check button or row that shows this text. */
void test_click(gpointer root, const char *text);
