/* Escaping, messages, and the signals that end a command. */
#include "config.h"

#include "cli/terminal.h"

#include "cli/options.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>

/* How long an interrupted job has to tidy up. It may be stuck on a pipe that nobody reads. */
#define GRACE_SECONDS 2

static sigset_t interrupts;
static int caught_signal;

/* Characters that would reorder the rest of the line. */
static gboolean sets_direction(gunichar character)
{
    return (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *dup_terminal_escape(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *escaped = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n' || character == '\r' || character == '\t')
            g_string_append(escaped, character == '\n' ? "\\n" : character == '\r' ? "\\r" : "\\t");
        else if (g_unichar_iscntrl(character))
            g_string_append_printf(escaped, "\\x%02x", character);
        else if (sets_direction(character))
            g_string_append_printf(escaped, "\\u%04x", character);
        else
            g_string_append_unichar(escaped, character);
    }
    return g_string_free(escaped, FALSE);
}

static int width_at(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

int dup_terminal_width(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += width_at(at);
    return width;
}

char *dup_terminal_fit(const char *text, int width)
{
    g_autofree char *escaped = dup_terminal_escape(text);
    if (dup_terminal_width(escaped) <= width)
        return g_steal_pointer(&escaped);
    char *at = escaped;
    for (int used = 0; (used += width_at(at)) < width;)
        at = g_utf8_next_char(at);
    *at = '\0';
    return g_strconcat(escaped, "…", NULL);
}

void dup_terminal_warn(const char *message)
{
    g_autofree char *escaped = dup_terminal_escape(message);
    fprintf(stderr, _("dupflag: warning: %s\n"), escaped);
}

void dup_terminal_warn_all(GStrv messages)
{
    for (; messages && *messages; messages++)
        dup_terminal_warn(*messages);
}

static void end_by_signal(int number)
{
    signal(number, SIG_DFL);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
}

int dup_terminal_fail(const GError *error)
{
    if (g_atomic_int_get(&caught_signal))
        end_by_signal(g_atomic_int_get(&caught_signal));
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
        end_by_signal(SIGPIPE);
    g_autofree char *escaped = dup_terminal_escape(error->message);
    fprintf(stderr, "dupflag: %s\n", escaped);
    return DUP_EXIT_ERROR;
}

static gpointer await_interrupt(gpointer cancellable)
{
    int number;
    sigwait(&interrupts, &number);
    g_atomic_int_set(&caught_signal, number);
    g_cancellable_cancel(cancellable);
    sigtimedwait(&interrupts, NULL, &(struct timespec){.tv_sec = GRACE_SECONDS});
    end_by_signal(number);
    return NULL;
}

GCancellable *dup_terminal_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&interrupts);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&interrupts, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    GCancellable *cancellable = g_cancellable_new();
    g_thread_unref(g_thread_new("interrupts", await_interrupt, cancellable));
    return cancellable;
}
