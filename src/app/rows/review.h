/* The steward's choices for a document's result. Those saved earlier are loaded when a result
 * comes, and each new one is saved at once. It emits "changed" when they load or change. */
#pragma once

#include "app/document.h"
#include "review/choices.h"

#define DUP_TYPE_REVIEW (dup_review_get_type())
G_DECLARE_FINAL_TYPE(DupReview, dup_review, DUP, REVIEW, GObject)

/* The document owns it. */
DupReview *dup_review_for_document(DupDocument *document);

/* NULL until they are loaded, and for a result without groups. */
const DupChoices *dup_review_get_choices(DupReview *self);

/* Why choices could not be loaded or saved, or NULL. */
const GError *dup_review_get_problem(DupReview *self);

/* These need the choices to be loaded. The last two give the leader of the group they changed. */
void dup_review_choose(DupReview *self, DupChoice choice);
guint64 dup_review_undo(DupReview *self);
guint64 dup_review_redo(DupReview *self);

/* The flags of the document's result that the choices flip, as DupOverride sorted by row. It waits
 * for saved choices, and honours them for unconfirmed Bloom flags too. There must be a result. */
void dup_review_overrides_async(DupReview *self, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer data);
GArray *dup_review_overrides_finish(DupReview *self, GAsyncResult *result, GError **error);
