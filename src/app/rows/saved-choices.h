/* Carries choices to and from the store, in the order in which they were made. One that cannot be
 * written waits for the next attempt, and counts meanwhile. Safe on any thread. */
#pragma once

#include "review/choices.h"

/* Never waits for the disk. */
void dup_saved_choices_queue(const char *fingerprint, DupChoice choice);

/* Writes all that is queued. */
gboolean dup_saved_choices_flush(GError **error);

/* Never NULL: if the store cannot be read, it sets the error and gives the queued choices alone. */
DupChoices *dup_saved_choices_load(const char *fingerprint, GError **error);
