/* Stops a pass with an error of its own, and then hides that error. */
#include "profile/short-pass.h"

static GQuark stop_quark(void)
{
    return g_quark_from_static_string("dup-short-pass-stop");
}

gboolean dup_short_pass_stop(GError **error)
{
    g_set_error_literal(error, stop_quark(), 0, "");
    return FALSE;
}

gboolean dup_short_pass_run(const DupPass *pass, DupInput *input, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (dup_pass_run(pass, input, cancellable, &failure) || failure->domain == stop_quark())
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
