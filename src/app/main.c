/* The entry point of dupflag-gui. Everything else is in a library that the tests link too. */
#include "config.h"

#include "app/application.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, DUP_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    /* A limit on the size of files is then an error that the export reports. */
    signal(SIGXFSZ, SIG_IGN);

    g_autoptr(DupApplication) application = dup_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
