/* The table's columns, to search and to tick as the key, each with its share of distinct values. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_KEY_LIST (dup_key_list_get_type())
G_DECLARE_FINAL_TYPE(DupKeyList, dup_key_list, DUP, KEY_LIST, DupView)
