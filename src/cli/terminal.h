/* Text for people at a terminal. It is written as UTF-8, with control characters made visible, so
 * that nothing in a user's file can move the cursor or change the window's title. */
#pragma once

#include <gio/gio.h>

/* One line of valid UTF-8, with "\n", "\x1b" and the like spelt out. */
char *dup_terminal_escape(const char *text);

/* The number of columns that escaped text takes. */
int dup_terminal_width(const char *text);

/* Escaped, and cut with an ellipsis to at most `width` columns. */
char *dup_terminal_fit(const char *text, int width);

void dup_terminal_warn(const char *message);
void dup_terminal_warn_all(GStrv messages);

/* Prints the error and returns the exit status. After Ctrl-C or a closed pipe it prints nothing,
 * and the process ends by that signal, as shells expect. */
int dup_terminal_fail(const GError *error);

/* From now on SIGINT, SIGTERM and SIGHUP cancel what this returns, which is never freed. Call it
 * once, before any thread is started. */
GCancellable *dup_terminal_catch_interrupts(void);
