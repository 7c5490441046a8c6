/* Runs the built dupflag as a user would, in the test's scratch folder. */
#pragma once

#include "../output/expect.h"

#include <gio/gio.h>

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    char *out;
    gsize out_size;
    char *err;
} TestOutcome;

void test_outcome_free(TestOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestOutcome, test_outcome_free)

/* With pipes for all three streams. `setup`, if not NULL, runs in the child and may redirect them.
 */
GSubprocess *test_start(GSpawnChildSetupFunc setup, gpointer data, const char *const *words);

/* Closes the child's input, and waits for it to end. */
TestOutcome *test_finish(GSubprocess *child);

TestOutcome *test_run(const char *const *words);

void test_feed(GSubprocess *child, const char *text);

/* Exit status 2, and a message that holds `part`. */
void test_assert_refused(const TestOutcome *outcome, const char *part);
