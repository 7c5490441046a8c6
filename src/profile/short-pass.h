/* A pass that one of its steps may end before the table does. */
#pragma once

#include "check/pass.h"

gboolean dup_short_pass_run(const DupPass *pass, DupInput *input, GCancellable *cancellable,
                            GError **error);

/* A step returns this when it has seen enough. */
gboolean dup_short_pass_stop(GError **error);
