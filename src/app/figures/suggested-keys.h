/* A button for each key that the profile suggests. Clicking one makes it the document's key. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_SUGGESTED_KEYS (dup_suggested_keys_get_type())
G_DECLARE_FINAL_TYPE(DupSuggestedKeys, dup_suggested_keys, DUP, SUGGESTED_KEYS, DupView)
