/* Reading .xlsx sheets. */
#include "packing.h"

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define HEADER "<row>" TEXT("v") "</row>"

static char *write_workbook(TestWorkbook workbook)
{
    return test_write_bytes("book.xlsx", test_workbook(&workbook, TRUE));
}

/* A sheet of one column and one row, whose cell must read as `wanted`. */
static void assert_cell(TestWorkbook workbook, const char *cell, const char *wanted)
{
    g_autofree char *rows = g_strconcat(HEADER "<row>", cell, "</row>", NULL);
    workbook.rows = rows;
    g_autofree char *path = write_workbook(workbook);
    g_autofree char *table = g_strconcat("v\n", wanted, "\n", NULL);
    test_assert_table(path, &(DupReadOptions){.has_skip_lines = TRUE}, table);
}

static void test_cells(void)
{
    static const char *const cases[][2] = {
        {"<c t='s'><v>0</v></c>", "\"a,\"\"b\"\" \""},
        {"<c t='s'><v>2</v></c>", "東京"},
        {TEXT("a_x000D_&#10;_x005F_x0041__xD83D__xDE00__xD800_"), "\"a\r\n_x0041_😀_xD800_\""},
        {"<x:c t='inlineStr'><x:is><x:t><![CDATA[<=>]]></x:t></x:is></x:c>", "<=>"},
        {TEXT("=1+1"), "=1+1"},
        {"<c t='b'><v>0</v></c>", "FALSE"},
        {"<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "#DIV/0!"},
        {"<c t='str'><f>A1</f><v>007</v></c>", "007"},
        {"<c><f>1+1</f><v>2</v></c>", "2"},
        {"<c><f>SUM(1,2)</f><v/></c>", "\"=SUM(1,2)\""},
        {"<c t='d'><v>2020-01-31T10:00:00</v></c>", "2020-01-31T10:00:00"},
        {"<c><v>770000000000000001</v></c>", "770000000000000001"},
        {"<c><v>1.1000000000000001</v></c>", "1.1"},
        {"<c><v>0.30000000000000004</v></c>", "0.30000000000000004"},
        {"<c><v>-1E-3</v></c>", "-0.001"},
        {"<c><v>20.0</v></c>", "20"},
    };
    const TestWorkbook workbook = {
        .strings = "<si><r><t>a,</t></r> <r><rPr><b/></rPr><t>\"b\" </t></r></si><si/>"
                   "<si><t>東京</t><rPh><t>とうきょう</t></rPh></si>"};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_cell(workbook, cases[i][0], cases[i][1]);
}

static void test_dates(void)
{
    static const struct {
        const char *format, *days, *wanted;
        int from_1904;
    } cases[] = {
        {"d/m/yy", "1", "1900-01-01"},
        {"d/m/yy", "59", "1900-02-28"},
        {"d/m/yy", "60", "1900-02-29"},
        {"d/m/yy", "61", "1900-03-01"},
        {"mmm", "45000", "2023-03-15"},
        {"d/m/yy", "45000.5", "2023-03-15T12:00:00"},
        {"d/m/yy", "0", "1904-01-01", 1},
        {"d/m/yy", "43538", "2023-03-15", 1},
        {"[$-409]d\\-m\\-yy h:mm;@", "45000.99999999999", "2023-03-16T00:00:00"},
        {"h:mm:ss.000", "0.500001", "12:00:00.086"},
        {"[h]:mm", "1.5", "36:00:00"},
        {"d/m/yy", "-1", "-1"},
        {"d/m/yy", "1E+30", "1e+30"},
        {"General", "45000", "45000"},
        {"\"days\" 0", "45000", "45000"},
        {"[Red]0.0\\m", "45000", "45000"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *styles = g_strdup_printf(
            "<numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellStyleXfs><xf/>"
            "</cellStyleXfs><cellXfs><xf/><xf numFmtId='164'/></cellXfs>",
            cases[i].format);
        g_autofree char *book = g_strdup_printf(
            "<workbookPr date1904='%d'/><sheet name='S' r:id='r1'/>", cases[i].from_1904);
        g_autofree char *cell = g_strdup_printf("<c s='1'><v>%s</v></c>", cases[i].days);
        assert_cell((TestWorkbook){.styles = styles, .book = book}, cell, cases[i].wanted);
    }
    assert_cell((TestWorkbook){.styles = "<cellXfs><xf numFmtId='14'/></cellXfs>"},
                "<c><v>45000</v></c>", "2023-03-15");
}

static void test_sparse_sheet_with_title(void)
{
    g_autofree char *path = write_workbook((TestWorkbook){
        .rows = "<row r='2'>" TEXT("Stock") "</row><row r='4'>" TEXT("a") TEXT("b") TEXT(
            "c") "</row><row><c r='A5'><v>1</v></c><c r='C5'><v>2</v></c><c r='XFD5' s='1'/></row>"
                 "<row r='7'><c r='B7'><v>3</v></c></row><row r='9000'><c r='A9000' "
                 "s='1'/></row>"});
    test_assert_table(path, NULL, "a/b/c\n1,,2\n\n,3,\n");
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpuint(dup_input_layout(input)->data_line, ==, 5);
    g_assert_cmpint(dup_input_format(input), ==, DUP_FORMAT_WORKBOOK);
}

static void test_choice_of_sheet(void)
{
    TestWorkbook workbook = {
        .rows = HEADER,
        .second_rows = "<row>" TEXT("w") "</row>",
        .book = "<sheet name='Old' state='hidden' r:id='r1'/><sheet name='New' r:id='r2'/>"};
    g_autofree char *hidden = write_workbook(workbook);
    test_assert_table(hidden, NULL, "w\n");
    test_assert_table(hidden, &(DupReadOptions){.table = "old"}, "v\n");
    test_assert_refused(hidden, &(DupReadOptions){.table = "x"}, DUP_ERROR_TABLE, "“New”, “Old”");

    workbook.book = "<sheet name='Old' r:id='r1'/><sheet name='New' r:id='r2'/>";
    g_autofree char *both = write_workbook(workbook);
    g_autoptr(DupInput) input = test_open(both, NULL);
    g_assert_cmpstr(dup_input_table(input), ==, "Old");
    g_assert_nonnull(strstr(dup_input_layout(input)->warnings[0], "--table"));

    workbook.rows = NULL;
    g_autofree char *empty = write_workbook(workbook);
    test_assert_table(empty, NULL, "w\n");
    test_assert_refused(empty, &(DupReadOptions){.table = "Old"}, DUP_ERROR_TABLE, "empty");
}

/* More than stay in memory, asked for in no order. */
static void test_many_strings(void)
{
    enum { COUNT = 30011 };
    g_autoptr(GString) strings = g_string_new(NULL);
    g_autoptr(GString) rows = g_string_new(HEADER);
    g_autoptr(GString) wanted = g_string_new("v\n");
    for (int i = 0; i < COUNT; i++) {
        int index = i * 7919 % COUNT;
        g_string_append_printf(strings, "<si><t>%0*d</t></si>", 1 + i % 600, i);
        g_string_append_printf(rows, "<row><c t='s'><v>%d</v></c></row>", index);
        g_string_append_printf(wanted, "%0*d\n", 1 + index % 600, index);
    }
    g_autofree char *path =
        write_workbook((TestWorkbook){.rows = rows->str, .strings = strings->str});
    test_assert_table(path, NULL, wanted->str);
}

static void test_damage(void)
{
    g_autoptr(GString) deep = g_string_new(HEADER);
    for (int i = 0; i < 400; i++)
        g_string_append(deep, i < 200 ? "<a>" : "</a>");
    const TestWorkbook damaged[] = {
        {.rows = HEADER "<row><c>"},
        {.rows = HEADER "<row><c t='s'><v>1</v></c></row>", .strings = "<si/>"},
        {.rows = HEADER "<row><c r='B2'><v>1</v></c><c r='A2'><v>1</v></c></row>"},
        {.rows = HEADER "<row><c r='ZZZZZZZZ2'><v>1</v></c></row>"},
        {.rows = HEADER "<row r='4000000000'><c><v>1</v></c></row>"},
        {.rows = HEADER, .strings = "<si>"},
        {.rows = deep->str},
        {.rows = "<row>" TEXT("&b;") "</row>",
         .prolog = "<!DOCTYPE x [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]>"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autofree char *path = write_workbook(damaged[i]);
        test_assert_refused(path, NULL, DUP_ERROR_DAMAGED, "damaged");
    }
    g_autofree char *letters = g_strnfill(5 << 20, 'a');
    g_autofree char *endless = g_strconcat("<row><c><v>", letters, "</v></c></row>", NULL);
    g_autofree char *path = write_workbook((TestWorkbook){.rows = endless});
    test_assert_refused(path, NULL, DUP_ERROR_LIMIT, "longer");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/workbook/cells", test_cells);
    g_test_add_func("/workbook/dates", test_dates);
    g_test_add_func("/workbook/sparse-sheet-with-title", test_sparse_sheet_with_title);
    g_test_add_func("/workbook/choice-of-sheet", test_choice_of_sheet);
    g_test_add_func("/workbook/many-strings", test_many_strings);
    g_test_add_func("/workbook/damage", test_damage);
    return g_test_run();
}
