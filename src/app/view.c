/* Ties a widget to the document that it shows. */
#include "app/view.h"

typedef struct {
    DupDocument *document;
} DupViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DupView, dup_view, ADW_TYPE_BIN)

DupDocument *dup_view_get_document(gpointer view)
{
    DupViewPrivate *private = dup_view_get_instance_private(view);
    return private->document;
}

static void follow(DupView *self, const char *signal, void (*handler)(DupView *))
{
    if (!handler)
        return;
    g_signal_connect_swapped(dup_view_get_document(self), signal, G_CALLBACK(handler), self);
    handler(self);
}

static void dup_view_constructed(GObject *object)
{
    DupView *self = DUP_VIEW(object);
    DupViewClass *class = DUP_VIEW_GET_CLASS(self);
    G_OBJECT_CLASS(dup_view_parent_class)->constructed(object);
    follow(self, "input-changed", class->input_changed);
    follow(self, "settings-changed", class->settings_changed);
    follow(self, "result-changed", class->result_changed);
    follow(self, "state-changed", class->state_changed);
}

static void dup_view_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DupViewPrivate *private = dup_view_get_instance_private(DUP_VIEW(object));
    private->document = g_value_dup_object(value);
}

static void dup_view_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(dup_view_get_document(object), object);
    G_OBJECT_CLASS(dup_view_parent_class)->dispose(object);
}

static void dup_view_finalize(GObject *object)
{
    g_object_unref(dup_view_get_document(object));
    G_OBJECT_CLASS(dup_view_parent_class)->finalize(object);
}

static void confirm(GtkWidget *view, const char *action, GVariant *unused)
{
    dup_document_confirm(dup_view_get_document(view));
}

static void dup_view_class_init(DupViewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->constructed = dup_view_constructed;
    object_class->set_property = dup_view_set_property;
    object_class->dispose = dup_view_dispose;
    object_class->finalize = dup_view_finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "flags.confirm", NULL, confirm);
    g_object_class_install_property(
        object_class, 1,
        g_param_spec_object("document", NULL, NULL, DUP_TYPE_DOCUMENT,
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void dup_view_init(DupView *self)
{
}

gpointer dup_view_new(GType type, DupDocument *document)
{
    return g_object_new(type, "document", document, NULL);
}
