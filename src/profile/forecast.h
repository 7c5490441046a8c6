/* How many keys a check will meet, judged from the start of the table. */
#pragma once

#include "check/check.h"

/* These are the arguments of dup_check_forecast_bytes(), and hold for either method. */
typedef struct {
    guint64 rows;
    guint64 distinct_keys;
    guint64 key_bytes;
    gboolean exact; /* the whole table was read */
} DupForecast;

/* Blocks for some tens of milliseconds, whatever the size of `input`, which must be rereadable. Of
 * the settings, only the key, the partition and the matching count. */
gboolean dup_forecast_run(DupInput *input, const DupSettings *settings, GCancellable *cancellable,
                          DupForecast *forecast, GError **error);
