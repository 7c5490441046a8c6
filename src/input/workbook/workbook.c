/* Follows a workbook's relationships to its parts, and chooses the sheet. */
#include "config.h"

#include "input/workbook/workbook.h"

#include "input/workbook/sheet.h"
#include "input/workbook/styles.h"
#include "input/workbook/xml.h"

#include <glib/gi18n-lib.h>

#define MOST_SHEETS 10000

typedef struct {
    const DupZip *zip;
    char *folder; /* that targets are relative to, from "/" */
    char *main_part, *strings_part, *styles_part;
    GHashTable *sheet_parts; /* by relationship ID */
    gboolean from_1904;

    /* Visible sheets come first. */
    GPtrArray *names, *parts;
    guint visible_count;
} Index;

static void clear_index(Index *index)
{
    g_free(index->folder);
    g_free(index->main_part);
    g_free(index->strings_part);
    g_free(index->styles_part);
    g_hash_table_unref(index->sheet_parts);
    g_ptr_array_unref(index->names);
    g_ptr_array_unref(index->parts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, clear_index)

static void on_relationship(gpointer data, const char *name, const char **attributes)
{
    Index *index = data;
    const char *type = dup_xml_attribute(attributes, "Type");
    g_autofree char *path =
        g_canonicalize_filename(dup_xml_attribute(attributes, "Target"), index->folder);
    const char *part = g_path_skip_root(path);
    if (g_str_has_suffix(type, "/officeDocument") && !index->main_part)
        index->main_part = g_strdup(part);
    else if (g_str_has_suffix(type, "/sharedStrings") && !index->strings_part)
        index->strings_part = g_strdup(part);
    else if (g_str_has_suffix(type, "/styles") && !index->styles_part)
        index->styles_part = g_strdup(part);
    else if (g_str_has_suffix(type, "/worksheet") &&
             g_hash_table_size(index->sheet_parts) < MOST_SHEETS)
        g_hash_table_insert(index->sheet_parts, g_strdup(dup_xml_attribute(attributes, "Id")),
                            g_strdup(part));
}

static void on_workbook_element(gpointer data, const char *name, const char **attributes)
{
    Index *index = data;
    if (g_str_equal(name, "workbookPr")) {
        const char *value = dup_xml_attribute(attributes, "date1904");
        index->from_1904 |= g_str_equal(value, "1") || g_str_equal(value, "true");
    }
    char *part = g_hash_table_lookup(index->sheet_parts, dup_xml_attribute(attributes, "id"));
    if (!g_str_equal(name, "sheet") || !part || index->names->len == MOST_SHEETS)
        return;
    gboolean is_hidden = g_str_has_suffix(dup_xml_attribute(attributes, "state"), "idden");
    int place = is_hidden ? -1 : (int)index->visible_count++;
    g_ptr_array_insert(index->names, place, g_strdup(dup_xml_attribute(attributes, "name")));
    g_ptr_array_insert(index->parts, place, part);
}

static gboolean read_index(Index *index, GError **error)
{
    static const DupXmlHandlers relationships = {on_relationship};
    static const DupXmlHandlers workbook = {on_workbook_element};
    if (!dup_xml_read_all(index->zip, "_rels/.rels", &relationships, index, error))
        return FALSE;
    if (index->main_part && g_str_has_suffix(index->main_part, ".xml")) {
        g_autofree char *path = g_strconcat("/", index->main_part, NULL);
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *list_name = g_strconcat(name, ".rels", NULL);
        g_free(index->folder);
        index->folder = g_path_get_dirname(path);
        g_autofree char *list = g_build_filename(index->folder, "_rels", list_name, NULL);
        if (!dup_xml_read_all(index->zip, list + 1, &relationships, index, error) ||
            !dup_xml_read_all(index->zip, index->main_part, &workbook, index, error))
            return FALSE;
    }
    return index->names->len > 0 ||
           dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                    _("This Office file has no sheet that can be read. Save the table as .xlsx or "
                      "CSV."));
}

static void warn(DupContents *contents, const DupSheetStart *start, guint other_sheets)
{
    if (other_sheets > 0)
        dup_add_warning(&contents->warnings,
                        g_dngettext(GETTEXT_PACKAGE,
                                    "Only the sheet “%s” is read. The workbook has %u more, which "
                                    "you can choose instead (--table).",
                                    "Only the sheet “%s” is read. The workbook has %u more, of "
                                    "which you can choose one instead (--table).",
                                    other_sheets),
                        contents->table, other_sheets);
    if (start->has_bare_formulas)
        dup_add_warning(&contents->warnings,
                        _("Some formulas have never been calculated, so their text is read in "
                          "place of their values. Open the workbook in a spreadsheet program and "
                          "save it again."));
}

static gboolean open_sheet(const Index *index, const DupBook *book, const char *wanted,
                           DupContents *contents, GCancellable *cancellable, GError **error)
{
    guint last = index->visible_count > 0 ? index->visible_count - 1 : index->names->len - 1;
    guint place = 0;
    if (wanted) {
        if (!dup_contents_choose(contents, wanted, &place, error))
            return FALSE;
        last = place;
    }
    for (; place <= last; place++) {
        DupSheetStart start;
        g_autoptr(DupSource) source =
            dup_sheet_open(book, index->parts->pdata[place], &start, cancellable, error);
        if (!source)
            return FALSE;
        if (start.width == 0)
            continue;
        contents->source = g_steal_pointer(&source);
        g_free(contents->table);
        contents->table = g_strdup(contents->tables[place]);
        warn(contents, &start, last - place);
        return TRUE;
    }
    if (index->names->len == 1)
        return dup_fail(error, DUP_ERROR_EMPTY, _("The workbook is empty."));
    g_autofree char *names = dup_quote_names((const char *const *)contents->tables);
    return dup_fail(error, DUP_ERROR_TABLE,
                    _("The sheet “%s” is empty. Choose another (--table) of: %s."),
                    contents->tables[last], names);
}

/* Some programs list parts that they never write. */
static const char *if_present(const DupZip *zip, const char *part)
{
    return part && dup_zip_has(zip, part) ? part : NULL;
}

gboolean dup_workbook_open(const DupZip *zip, const char *sheet, DupContents *contents,
                           GCancellable *cancellable, GError **error)
{
    g_auto(Index) index = {
        .zip = zip,
        .folder = g_strdup("/"),
        .sheet_parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .names = g_ptr_array_new_null_terminated(1, g_free, TRUE),
        .parts = g_ptr_array_new(),
    };
    if (!read_index(&index, error))
        return FALSE;
    contents->format = DUP_FORMAT_WORKBOOK;
    g_strfreev(contents->tables);
    contents->tables = g_strdupv((GStrv)index.names->pdata);

    g_autoptr(GByteArray) kinds = dup_styles_read(zip, if_present(zip, index.styles_part), error);
    DupBook book = {zip, if_present(zip, index.strings_part), kinds, index.from_1904};
    return kinds && open_sheet(&index, &book, sheet, contents, cancellable, error);
}
