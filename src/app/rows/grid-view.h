/* What the Rows and Groups views have in common: a grid, a page to show in its place, a status
 * line, a row of filter buttons and the document's review.
 *
 * A subclass's template has the children named below. `pages` has the pages "grid" and
 * "placeholder", an AdwStatusPage whose child is a button. The filter buttons have the action
 * "filter.show". */
#pragma once

#include "app/rows/grid.h"
#include "app/rows/review.h"
#include "app/view.h"

#define DUP_TYPE_GRID_VIEW (dup_grid_view_get_type())
#define DUP_GRID_VIEW(view) G_TYPE_CHECK_INSTANCE_CAST(view, DUP_TYPE_GRID_VIEW, DupGridView)
GType dup_grid_view_get_type(void);

typedef struct {
    DupView parent;
    DupReview *review;
    GSimpleAction *filter_action;

    DupGrid *grid;
    GMenuModel *menu;
    GtkStack *pages;
    GtkLabel *status;
    GtkSpinner *spinner;
} DupGridView;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupGridView, g_object_unref)

typedef struct {
    DupViewClass parent_class;
    DupGridSource source;
    void (*filter_chosen)(DupGridView *view, const char *name);
    void (*review_changed)(DupGridView *view);
} DupGridViewClass;

/* The function takes the view alone. */
typedef struct {
    const char *name;
    GCallback activate;
} DupViewAction;

/* For a subclass's class_init. The actions end with an empty one. */
void dup_grid_view_class_set_up(gpointer class, const char *template, const DupViewAction *actions);

/* For its init. */
void dup_grid_view_set_up(gpointer view);

/* Presses a filter button, without calling `filter_chosen`. */
void dup_grid_view_set_filter(gpointer view, const char *name);

/* The choices for `result`; NULL if they are not loaded or the document has moved on from it. */
const DupChoices *dup_grid_view_get_choices(gpointer view, DupResult *result);

typedef struct {
    const char *icon;
    const char *title;       /* NULL: there is nothing to say, so show the grid */
    const char *description; /* plain text */
    const char *button;      /* its label, or NULL */
    const char *action;
} DupPlaceholder;

void dup_grid_view_show_placeholder(gpointer view, DupPlaceholder placeholder);

/* Why a result has no row together with its original. */
DupPlaceholder dup_placeholder_for_no_groups(DupResult *result);
