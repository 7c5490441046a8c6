/* A view of a small table in a window of its own, for the tests of the Rows and Groups views. */
#pragma once

#include "app/harness.h"
#include "app/rows/grid.h"

typedef struct {
    DupDocument *document;
    GtkWidget *view;
    DupGrid *grid;
} Fixture;

/* Opens and checks a file. `options` are those of the command line, with spaces between. */
Fixture *fixture_new(GType type, const char *path, const char *options);
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

/* Each waits for all that follows from it. The action must be the view's or the grid's. */
void fixture_check(Fixture *fixture, const char *options);
void fixture_act(Fixture *fixture, const char *action);
void fixture_click(Fixture *fixture, const char *text);

/* Presses a key with the focus in the grid. */
void fixture_press(Fixture *fixture, guint key, GdkModifierType state);

/* The line of the cursor, as a screen reader is told of it. */
void fixture_assert_cursor(Fixture *fixture, const char *description);

/* All the lines: the number of each row, and "-" for a heading, with spaces between. */
void fixture_assert_lines(Fixture *fixture, const char *numbers);
