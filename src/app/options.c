/* Changes settings by editing their option words, so that they are parsed and validated just as on
 * the command line. */
#include "app/options.h"

#include "app/preferences.h"

static const char *const switches[] = {"confirm", "verbatim", "no-header", "no-quotes"};
static const char *const choices[] = {"mode",     "keep",  "blank-keys", "delimiter",
                                      "encoding", "table", "skip-lines"};

/* The value in "--name=value", "" for "--name", and NULL for any other option. */
static const char *value_in(const char *word, const char *name)
{
    if (!g_str_has_prefix(word + 2, name))
        return NULL;
    const char *rest = word + 2 + strlen(name);
    return *rest == '=' ? rest + 1 : *rest ? NULL : rest;
}

static char *find_value(DupDocument *document, const char *name)
{
    g_auto(GStrv) words = dup_settings_to_args(dup_document_get_settings(document));
    for (char **word = words; *word; word++)
        if (value_in(*word, name))
            return g_strdup(value_in(*word, name));
    return NULL;
}

char *dup_options_get(DupDocument *document, const char *name)
{
    char *value = find_value(document, name);
    return value ? value : g_strdup("");
}

/* The settings without an option or, if `value` is given, without that one use of it. */
static DupSettings *copy_without(DupDocument *document, const char *name, const char *value)
{
    g_auto(GStrv) words = dup_settings_to_args(dup_document_get_settings(document));
    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **word = words; *word; word++) {
        const char *found = value_in(*word, name);
        if (!found || (value && !g_str_equal(found, value)))
            g_ptr_array_add(kept, *word);
    }
    return dup_settings_from_args((const char *const *)kept->pdata, NULL);
}

static gboolean apply(DupDocument *document, const DupSettings *settings)
{
    if (!settings || !dup_settings_validate(settings, NULL))
        return FALSE;
    dup_document_set_settings(document, settings);
    return TRUE;
}

gboolean dup_options_set(DupDocument *document, const char *name, const char *value)
{
    g_autoptr(DupSettings) settings = copy_without(document, name, NULL);
    if (settings && *value && !dup_settings_set(settings, name, value, NULL))
        return FALSE;
    return apply(document, settings);
}

static void change_choice(GSimpleAction *action, GVariant *state, gpointer document)
{
    dup_options_set(document, g_action_get_name(G_ACTION(action)),
                    g_variant_get_string(state, NULL));
}

static void change_switch(GSimpleAction *action, GVariant *state, gpointer document)
{
    const char *name = g_action_get_name(G_ACTION(action));
    g_autoptr(DupSettings) settings = copy_without(document, name, NULL);
    if (settings && g_variant_get_boolean(state))
        dup_settings_set(settings, name, NULL, NULL);
    if (settings && settings->matching.verbatim)
        settings->matching.ignore = 0;
    apply(document, settings);
}

static unsigned rule_bit(gpointer action)
{
    return GPOINTER_TO_UINT(g_object_get_data(action, "rule-bit"));
}

static void change_rule(GSimpleAction *action, GVariant *state, gpointer document)
{
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
    settings->matching.ignore &= ~rule_bit(action);
    if (g_variant_get_boolean(state))
        settings->matching = (DupMatching){settings->matching.ignore | rule_bit(action)};
    apply(document, settings);
}

static void reset(GSimpleAction *action, GVariant *unused, gpointer document)
{
    g_autoptr(DupSettings) defaults = dup_preferences_new_settings();
    DupSettings settings = *defaults;
    settings.read = dup_document_get_settings(document)->read;
    apply(document, &settings);
}

static void reset_columns(GSimpleAction *action, GVariant *unused, gpointer document)
{
    DupSettings settings = *dup_document_get_settings(document);
    settings.keys = NULL;
    settings.partition = NULL;
    apply(document, &settings);
}

static void reset_format(GSimpleAction *action, GVariant *unused, gpointer document)
{
    DupSettings settings = *dup_document_get_settings(document);
    settings.read = (DupReadOptions){0};
    apply(document, &settings);
}

static void drop_against(GSimpleAction *action, GVariant *path, gpointer document)
{
    g_autoptr(DupSettings) settings =
        copy_without(document, "against", g_variant_get_bytestring(path));
    apply(document, settings);
}

static void show_settings(DupDocument *document, GSimpleAction *action)
{
    g_autofree char *value = find_value(document, g_action_get_name(G_ACTION(action)));
    unsigned rules = dup_document_get_settings(document)->matching.ignore;
    if (g_action_get_parameter_type(G_ACTION(action)))
        g_simple_action_set_state(
            action, g_variant_new_take_string(g_utf8_make_valid(value ? value : "", -1)));
    else
        g_simple_action_set_state(action, g_variant_new_boolean(value || rules & rule_bit(action)));
}

static void add_option(GActionMap *map, DupDocument *document, const char *name, GCallback change,
                       unsigned rule)
{
    g_autoptr(GSimpleAction) action =
        change == G_CALLBACK(change_choice)
            ? g_simple_action_new_stateful(name, G_VARIANT_TYPE_STRING, g_variant_new_string(""))
            : g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE));
    g_object_set_data(G_OBJECT(action), "rule-bit", GUINT_TO_POINTER(rule));
    g_signal_connect_object(action, "change-state", change, document, 0);
    g_signal_connect_object(document, "settings-changed", G_CALLBACK(show_settings), action, 0);
    show_settings(document, action);
    g_action_map_add_action(map, G_ACTION(action));
}

GSimpleActionGroup *dup_options_new(DupDocument *document)
{
    static const GActionEntry entries[] = {
        {"reset", reset},
        {"reset-columns", reset_columns},
        {"reset-format", reset_format},
        {"drop-against", drop_against, "ay"},
    };
    GActionMap *map = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), document);
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        add_option(map, document, switches[i], G_CALLBACK(change_switch), 0);
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
        add_option(map, document, choices[i], G_CALLBACK(change_choice), 0);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        g_autofree char *name = g_strconcat("ignore-", dup_rule_name(rule), NULL);
        add_option(map, document, name, G_CALLBACK(change_rule), 1U << rule);
    }
    return G_SIMPLE_ACTION_GROUP(map);
}
