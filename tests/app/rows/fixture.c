#include "fixture.h"

static DupSettings *parse(const char *options)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) arguments = g_strsplit(options, " ", -1);
    DupSettings *settings = dup_settings_from_args((const char **)arguments, &error);
    g_assert_no_error(error);
    return settings;
}

Fixture *fixture_new(GType type, const char *path, const char *options)
{
    Fixture *fixture = g_new(Fixture, 1);
    fixture->document = dup_document_new();
    fixture->view = test_show_view(type, fixture->document);
    fixture->grid = test_find(fixture->view, "grid");
    g_autoptr(DupSettings) settings = parse(options);
    dup_document_open_with(fixture->document, path, settings);
    test_settle(fixture->document);
    return fixture;
}

void fixture_free(Fixture *fixture)
{
    test_close(fixture->view);
    g_assert_finalize_object(fixture->document);
    g_free(fixture);
}

void fixture_check(Fixture *fixture, const char *options)
{
    g_autoptr(DupSettings) settings = parse(options);
    dup_document_set_settings(fixture->document, settings);
    dup_document_check(fixture->document);
    test_settle(fixture->document);
}

void fixture_act(Fixture *fixture, const char *action)
{
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(fixture->grid), action, NULL));
    test_settle(fixture->document);
}

void fixture_click(Fixture *fixture, const char *text)
{
    test_click(fixture->view, text);
    test_settle(fixture->document);
}

void fixture_press(Fixture *fixture, guint key, GdkModifierType state)
{
    g_autoptr(GListModel) controllers =
        gtk_widget_observe_controllers(gtk_widget_get_first_child(GTK_WIDGET(fixture->grid)));
    g_autoptr(GtkEventController) keys = g_list_model_get_item(controllers, 0);
    gboolean handled = FALSE;
    g_signal_emit_by_name(keys, "key-pressed", key, 0, state, &handled);
    g_assert_true(handled);
    test_settle(fixture->document);
}

void fixture_assert_cursor(Fixture *fixture, const char *description)
{
    guint64 cursor = dup_grid_get_cursor(fixture->grid);
    g_autofree char *actual = dup_line_describe(dup_grid_get_line(fixture->grid, cursor));
    g_assert_cmpstr(actual, ==, description);
    g_assert_cmpuint(cursor, >=, dup_grid_get_sight_start(fixture->grid));
    g_assert_cmpuint(cursor, <, dup_grid_get_sight_end(fixture->grid));
}

void fixture_assert_lines(Fixture *fixture, const char *numbers)
{
    g_autoptr(GString) actual = g_string_new(NULL);
    for (guint64 position = 0; position < dup_grid_get_count(fixture->grid); position++) {
        guint64 row = dup_grid_get_line(fixture->grid, position)->row;
        if (row == DUP_NO_ROW)
            g_string_append(actual, "- ");
        else
            g_string_append_printf(actual, "%" G_GUINT64_FORMAT " ", row + 1);
    }
    g_assert_cmpstr(g_strchomp(actual->str), ==, numbers);
}
