/* Looks at the two ends of each part. */
#include "output/workbook-parts.h"

#include <archive.h>

#define BLOCK_BYTES 65536
#define END_BYTES 128

static gboolean is_part_whole(struct archive *zip)
{
    g_autoptr(GString) start = g_string_new(NULL);
    g_autoptr(GString) end = g_string_new(NULL);
    const void *block;
    size_t size;
    la_int64_t offset;
    int status;
    while ((status = archive_read_data_block(zip, &block, &size, &offset)) == ARCHIVE_OK) {
        g_string_append_len(start, block, (gssize)MIN(size, END_BYTES - start->len));
        g_string_append_len(end, block, (gssize)size);
        g_string_erase(end, 0, (gssize)(end->len - MIN(end->len, END_BYTES)));
    }
    const char *root = strstr(start->str, "\n<"); /* after the XML declaration */
    if (status != ARCHIVE_EOF || !root)
        return FALSE;
    g_autofree char *closing = g_strdup_printf("</%.*s>", (int)strcspn(root + 2, " >"), root + 2);
    return g_str_has_suffix(g_strchomp(end->str), closing);
}

gboolean dup_workbook_is_whole(const char *path)
{
    struct archive *zip = archive_read_new();
    if (!zip)
        return FALSE;
    archive_read_support_format_zip_seekable(zip);
    int status = archive_read_open_filename(zip, path, BLOCK_BYTES);
    struct archive_entry *part;
    while (status == ARCHIVE_OK && (status = archive_read_next_header(zip, &part)) == ARCHIVE_OK)
        if (!is_part_whole(zip))
            break;
    archive_read_free(zip);
    return status == ARCHIVE_EOF;
}
