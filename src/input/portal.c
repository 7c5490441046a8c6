/* Knows the portal's files by where they are mounted. */
#include "config.h"

#include "input/portal.h"

#include "input/error.h"

#include <glib/gi18n-lib.h>

gboolean dup_path_is_from_portal(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *mount = g_build_filename(g_get_user_runtime_dir(), "doc/", NULL);
    const char *place = real ? real : path;
    return g_str_has_prefix(place, "/run/flatpak/doc/") || g_str_has_prefix(place, mount);
}

gboolean dup_fail_portal_database(GError **error)
{
    return dup_fail(error, DUP_ERROR_READ,
                    _("The sandbox shows only the database’s file, and SQLite needs its folder "
                      "too. Allow Dupflag that folder (flatpak override --filesystem), or use "
                      "CSV."));
}
