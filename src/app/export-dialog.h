/* Asks what to export and where, and shows the export's progress. Closing it cancels the export. */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define DUP_TYPE_EXPORT_DIALOG (dup_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(DupExportDialog, dup_export_dialog, DUP, EXPORT_DIALOG, AdwWindow)

/* `kind` is a dup_export_kind_name(). The document must have a result. */
DupExportDialog *dup_export_dialog_new(GtkWindow *parent, DupDocument *document, const char *kind);

/* What happens once the user has chosen a file. */
void dup_export_dialog_save(DupExportDialog *self, GFile *file);
