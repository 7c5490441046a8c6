/* A list model that holds nothing but its length. Its items are made on demand, and each knows only
 * its position, so a table of millions of rows costs what its visible rows do. */
#pragma once

#include <gio/gio.h>

#define DUP_TYPE_PLACES (dup_places_get_type())
G_DECLARE_FINAL_TYPE(DupPlaces, dup_places, DUP, PLACES, GObject)

/* Adds or removes places at the end. */
void dup_places_set_count(DupPlaces *self, guint count);
