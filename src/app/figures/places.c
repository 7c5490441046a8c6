/* A list model must give the same object for a position for as long as anyone holds it, so the
 * items that are alive are kept in a table, weakly. */
#include "app/figures/places.h"

struct _DupPlaces {
    GObject parent;
    guint count;
    GHashTable *alive; /* position to item */
};

typedef struct {
    GHashTable *alive;
    guint position;
} Entry;

static void list_model_init(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(DupPlaces, dup_places, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void forget_item(gpointer data, GObject *item)
{
    g_autofree Entry *entry = data;
    g_hash_table_remove(entry->alive, GUINT_TO_POINTER(entry->position));
    g_hash_table_unref(entry->alive);
}

static gpointer get_item(GListModel *model, guint position)
{
    DupPlaces *self = DUP_PLACES(model);
    if (position >= self->count)
        return NULL;
    GObject *item = g_hash_table_lookup(self->alive, GUINT_TO_POINTER(position));
    if (item)
        return g_object_ref(item);
    item = g_object_new(G_TYPE_OBJECT, NULL);
    Entry entry = {g_hash_table_ref(self->alive), position};
    g_object_weak_ref(item, forget_item, g_memdup2(&entry, sizeof entry));
    g_hash_table_insert(self->alive, GUINT_TO_POINTER(position), item);
    return item;
}

static guint get_n_items(GListModel *model)
{
    return DUP_PLACES(model)->count;
}

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item = get_item;
    interface->get_n_items = get_n_items;
    interface->get_item_type = get_item_type;
}

void dup_places_set_count(DupPlaces *self, guint count)
{
    guint before = self->count, kept = MIN(before, count);
    self->count = count;
    if (count != before)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, count - kept);
}

static void dup_places_finalize(GObject *object)
{
    g_hash_table_unref(DUP_PLACES(object)->alive);
    G_OBJECT_CLASS(dup_places_parent_class)->finalize(object);
}

static void dup_places_class_init(DupPlacesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_places_finalize;
}

static void dup_places_init(DupPlaces *self)
{
    self->alive = g_hash_table_new(NULL, NULL);
}
