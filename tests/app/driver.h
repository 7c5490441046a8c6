/* Works the main window as its user would, for the tests and the benchmark. */
#pragma once

#include "app/export-dialog.h"
#include "app/harness.h"
#include "app/window.h"

/* A new window, settled, on a file or on the start page. */
DupWindow *test_open_window(const char *path);
void test_settle_window(DupWindow *window);
DupState test_state(DupWindow *window);

/* Of a current result. */
const DupSummary *test_summary(DupWindow *window);

/* Clicks and settles. */
void test_press(DupWindow *window, const char *text);

/* Types into the entry for an option and presses Enter. Its section is opened first. */
void test_type(DupWindow *window, const char *option, const char *text);
void test_open_sections(DupWindow *window);

/* Picks an item of the drop-down with this id, and settles. */
void test_pick(DupWindow *window, const char *id, const char *item);

/* Opens the export dialog, and waits until it is ready. */
DupExportDialog *test_begin_export(DupWindow *window, const char *kind);

/* Saves to a path. The dialog is gone if that worked; otherwise it is returned. */
DupExportDialog *test_finish_export(DupExportDialog *dialog, const char *path);

#define test_assert_shows(root, text)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!test_find_text(root, text))                                                           \
            g_error("%s: “%s” is not on the screen", G_STRLOC, text);                              \
    }                                                                                              \
    G_STMT_END
