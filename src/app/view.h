/* A part of the window that shows a document. It has the construct-only property "document", and
 * connects the handlers that its class sets. Each is called once at construction, in this order,
 * and then on the document's signal of the same name. Its action "flags.confirm" confirms Bloom's
 * flags. */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define DUP_TYPE_VIEW (dup_view_get_type())
G_DECLARE_DERIVABLE_TYPE(DupView, dup_view, DUP, VIEW, AdwBin)

struct _DupViewClass {
    AdwBinClass parent_class;
    void (*input_changed)(DupView *view);
    void (*settings_changed)(DupView *view);
    void (*result_changed)(DupView *view);
    void (*state_changed)(DupView *view);
};

/* `view` is any DupView. */
DupDocument *dup_view_get_document(gpointer view);

gpointer dup_view_new(GType type, DupDocument *document);
