/* XXH3 digests the rows, for its speed, and SHA-256 folds the settings in. */
#include "review/fingerprint.h"

#include "input/columns.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define READ_BYTES (256 << 10)

char *dup_fingerprint_content(DupInput *input, GCancellable *cancellable, GError **error)
{
    g_autofree char *bytes = g_malloc(READ_BYTES);
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    guint64 offset = dup_input_layout(input)->data_offset;
    for (gssize size = 1; size > 0; offset += size) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        size = dup_input_read(input, offset, bytes, READ_BYTES, cancellable, error);
        if (size < 0)
            return NULL;
        XXH3_128bits_update(&state, bytes, size);
    }
    if (!dup_input_check_unchanged(input, error))
        return NULL;
    XXH128_hash_t digest = XXH3_128bits_digest(&state);
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                           (guint64)digest.high64, (guint64)digest.low64);
}

char *dup_fingerprint_groups(const char *content, DupResult *result, GError **error)
{
    DupInput *input = dup_result_input(result);
    const DupLayout *layout = dup_input_layout(input);
    const DupSettings *settings = dup_result_settings(result);
    g_autoptr(GString) text = g_string_new(content);
    g_string_append_printf(text, " delimiter=%u quotes=%d encoding=%s",
                           (guchar)layout->dialect.delimiter, layout->dialect.quotes,
                           dup_input_text_encoding(input));

    if (settings->keys && settings->keys[0]) {
        g_autoptr(GArray) keys =
            dup_columns_find_all(layout, (const char *const *)settings->keys, error);
        if (!keys)
            return NULL;
        for (guint i = 0; i < keys->len; i++)
            g_string_append_printf(text, " key=%u", g_array_index(keys, guint, i));
    }
    if (settings->partition) {
        guint column;
        if (!dup_columns_find(layout, settings->partition, &column, error))
            return NULL;
        g_string_append_printf(text, " partition=%u", column);
    }
    if (settings->matching.verbatim)
        g_string_append(text, " verbatim");
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        if (settings->matching.ignore & 1U << rule)
            g_string_append_printf(text, " ignore=%s", dup_rule_name(rule));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}
