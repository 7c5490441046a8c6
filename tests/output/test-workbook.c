/* Workbook output, judged by the XML in it. */
#include "exporting.h"

#define FIRST_SHEET "xl/worksheets/sheet1.xml"

static char *export_sheet(const char *options)
{
    test_export((TestExport){.options = options, .to.rows_path = "out.xlsx"});
    return test_unpack("out.xlsx", FIRST_SHEET);
}

static void test_layout(void)
{
    test_put("in.csv", "id,2024\na,1\na\nb,2,more\n");
    g_autofree char *sheet = export_sheet("--key=id --skip-lines=0");
    test_assert_holds(sheet, "<pane ySplit=\"1\" topLeftCell=\"A2\"");
    test_assert_holds(sheet, "<autoFilter ref=\"A1:C4\"/>");
    test_assert_holds(sheet, "<c r=\"B1\" s=\"1\" t=\"inlineStr\"><is><t>2024</t>");
    test_assert_holds(sheet, "<c r=\"C2\"><v>0</v>");
    test_assert_holds(sheet, "<c r=\"B3\" s=\"2\"/><c r=\"C3\" s=\"2\"><v>1</v>");
    test_assert_holds(sheet, "<c r=\"C4\"><v>0</v></c><c r=\"D4\" t=\"inlineStr\"><is><t>more<");
    g_autofree char *styles = test_unpack("out.xlsx", "xl/styles.xml");
    test_assert_holds(styles, "FFFFE8C2");
}

static void test_no_rows(void)
{
    test_put("in.csv", "id,v\n");
    g_autofree char *sheet = export_sheet(NULL);
    test_assert_holds(sheet, "<t>hash_member_flag</t>");
}

static void assert_cell(const char *value, const char *xml_format)
{
    g_autofree char *table = g_strdup_printf("id;v\nk;%s\n", value);
    g_autofree char *xml = g_strdup_printf(xml_format, value);
    test_put("in.csv", table);
    g_autofree char *sheet = export_sheet("--delimiter=; --rows=unique");
    test_assert_holds(sheet, xml);
}

static void test_numbers(void)
{
    for (const char *const *value = WORDS("0", "-7", "12.5", "-0.25", "99999999999", "0.0001");
         *value; value++)
        assert_cell(*value, "<v>%s</v>");
    for (const char *const *value =
             WORDS("0300", "300.0", "3E2", "770000000000000001", "123456789012", "-0", "+1", ".5",
                   "5.", "1,5", "0.00001", "-", "2024-01-02", "=1+1", "TRUE");
         *value; value++)
        assert_cell(*value, "<t>%s</t>");
}

static void test_hostile_text(void)
{
    static const char table[] = "id,v\n"
                                "<r></is><f>1+1</f><is></r>,a&b\n"
                                "nul\0 bell\a,_x0041_ \xef\xbf\xbf \xff\n"
                                "<r>\a</r>, lead\n";
    g_free(test_write("in.csv", table, sizeof table - 1));
    g_autofree char *sheet = export_sheet("--encoding=UTF-8 --delimiter=,");
    g_assert_true(g_utf8_validate(sheet, -1, NULL));
    g_assert_null(strstr(sheet, "<f>"));
    g_assert_null(strchr(sheet, '\a'));
    test_assert_holds(sheet, "r&gt;&lt;/is&gt;&lt;f&gt;1+1&lt;/f&gt;");
    test_assert_holds(sheet, "<t>a&amp;b</t>");
    test_assert_holds(sheet, "<t>nul_x0000_ bell_x0007_</t>");
    test_assert_holds(sheet, "<t>_x005F_x0041_ _xFFFF_ \ufffd</t>");
    test_assert_holds(sheet, "<t xml:space=\"preserve\"> lead</t>");
}

static void put_long_cell(const char *before, const char *piece, guint count)
{
    g_autoptr(GString) table = g_string_new(before);
    while (count-- > 0)
        g_string_append(table, piece);
    test_put("in.csv", table->str);
}

static void test_limits(void)
{
    TestExport export = {.options = "--skip-lines=0 --delimiter=,", .to.rows_path = "out.xlsx"};
    put_long_cell("id,v\na,1\nb,", "x", 32768);
    test_export_fails(export, "Row 2 ");
    put_long_cell("id,v\na,", "😀", 16384);
    test_export_fails(export, "Row 1 ");
    put_long_cell("id,", "x", 32768);
    test_export_fails(export, "name");
    put_long_cell("id", ",c", 16383);
    test_export_fails(export, "16,385 columns");
    put_long_cell("id,v\na", ",c", 16383);
    test_export_fails(export, "16,385 columns");
    test_assert_folder(WORDS("in.csv"));
    put_long_cell("id,v\na,", "é", 32767);
    test_export(export);
}

static void test_next_sheet(void)
{
    put_long_cell("n\n", "1\n", 1048575 + 2);
    test_export((TestExport){.options = "--rows=all", .to.rows_path = "out.xlsx"});
    g_autofree char *second = test_unpack("out.xlsx", "xl/worksheets/sheet2.xml");
    test_assert_holds(second, "<dimension ref=\"A1:B3\"/>");
    test_assert_holds(second, "<t>hash_member_flag</t>");
    test_assert_holds(second, "state=\"frozen\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/workbook/layout", test_layout);
    g_test_add_func("/workbook/no-rows", test_no_rows);
    g_test_add_func("/workbook/numbers", test_numbers);
    g_test_add_func("/workbook/hostile-text", test_hostile_text);
    g_test_add_func("/workbook/limits", test_limits);
    g_test_add_func("/workbook/next-sheet", test_next_sheet);
    return g_test_run();
}
