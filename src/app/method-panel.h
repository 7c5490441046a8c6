/* Exact or Bloom: what each promises, the memory it will need, and Bloom's own settings. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_METHOD_PANEL (dup_method_panel_get_type())
G_DECLARE_FINAL_TYPE(DupMethodPanel, dup_method_panel, DUP, METHOD_PANEL, DupView)
