/* Cells are only glanced at here: nothing is decoded, and only ASCII bytes have a meaning. */
#include "input/survey.h"

#include "core/cell.h"

#define MOST_ROWS 4000
#define COMPARED_ROWS 40
#define COMPARED_COLUMNS 100
#define LONGEST_VALUE 48

typedef enum {
    KIND_EMPTY,
    KIND_TEXT,
    KIND_NUMBER,
    KIND_YEAR,
    KIND_DATE, /* or a time, or other digits in groups */
    KIND_CODE, /* such as AB1234, or an address with @ */
    KIND_COUNT,
} Kind;

static DupText glance(const DupSurvey *survey, guint row, guint column)
{
    DupText cell = dup_text_trim(dup_scan_cell(&survey->scan, &survey->scan.rows[row], column));
    if (cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"')
        return dup_text_trim((DupText){cell.data + 1, cell.size - 2});
    return cell;
}

static gboolean stands_for_nothing(DupText cell)
{
    static const char *const marks[] = {"", "-", ".", "..", "?", "na", "n/a", "nan", "null"};
    for (gsize i = 0; cell.size <= 4 && i < G_N_ELEMENTS(marks); i++)
        if (cell.size == strlen(marks[i]) && !g_ascii_strncasecmp(cell.data, marks[i], cell.size))
            return TRUE;
    return FALSE;
}

/* As spreadsheets write Oct-14 and 14-Jan. */
static gboolean has_month_name(DupText cell)
{
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    gsize at = 0;
    while (at < cell.size && !g_ascii_isalpha(cell.data[at]))
        at++;
    for (const char *month = months; *month && at + 3 <= cell.size; month += 3)
        if (!g_ascii_strncasecmp(cell.data + at, month, 3))
            return TRUE;
    return FALSE;
}

static Kind classify(DupText cell)
{
    if (stands_for_nothing(cell))
        return KIND_EMPTY;
    if (cell.size > LONGEST_VALUE)
        return KIND_TEXT;
    guint digits = 0, letters = 0, spaces = 0, joints = 0, high = 0;
    for (gsize i = 0; i < cell.size; i++) {
        char c = cell.data[i];
        gboolean after_digit = i > 0 && g_ascii_isdigit(cell.data[i - 1]);
        digits += g_ascii_isdigit(c);
        letters += g_ascii_isalpha(c) && !(after_digit && (c == 'e' || c == 'E'));
        spaces += c == ' ';
        joints += after_digit && (c == '-' || c == '/' || c == ':');
        high += (guchar)c >= 0x80;
    }
    if (spaces == 0 && cell.size > 5 && memchr(cell.data + 1, '@', cell.size - 1))
        return KIND_CODE;
    if (digits == 0 || high > 3) /* three bytes may be a currency sign */
        return KIND_TEXT;
    if ((joints > 0 && digits > letters) || (letters == 3 && digits > 1 && has_month_name(cell)))
        return KIND_DATE;
    if (letters > 0)
        return spaces == 0 && digits >= 3 && digits >= letters ? KIND_CODE : KIND_TEXT;
    gboolean is_year = digits == 4 && cell.size == 4 &&
                       (memcmp(cell.data, "19", 2) == 0 || memcmp(cell.data, "20", 2) == 0);
    return is_year ? KIND_YEAR : KIND_NUMBER;
}

static gboolean starts_with(DupText text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static void describe_first_cell(DupShape *shape, DupText cell)
{
    static const char *const comments[] = {"# ", "##", "// ", "% ", "-- ", "/*", "```", "~~~"};
    gboolean is_negative = cell.data[0] == '-' && classify(cell) == KIND_NUMBER;
    shape->is_marked = cell.data[0] != '\0' && strchr("#/%!*`~-[<", cell.data[0]) && !is_negative;
    shape->is_comment = cell.size == 1 && cell.data[0] == '#' && shape->filled == 1;
    for (gsize i = 0; shape->is_marked && i < G_N_ELEMENTS(comments); i++)
        shape->is_comment |= starts_with(cell, comments[i]);
    shape->words = 1;
    for (gsize i = 1; i < MIN(cell.size, 2 * LONGEST_VALUE); i++) {
        shape->words += cell.data[i] == ' ' && cell.data[i - 1] != ' ';
        shape->is_label |= cell.data[i] == '=' ||
                           (cell.data[i] == ':' && (i + 1 == cell.size || cell.data[i + 1] == ' '));
    }
}

static gboolean starts_with_space(const DupSurvey *survey, guint row, guint column)
{
    DupText cell = dup_scan_cell(&survey->scan, &survey->scan.rows[row], column);
    return cell.size > 1 && cell.data[0] == ' ';
}

static DupShape describe(const DupSurvey *survey, guint row)
{
    const DupRow *rows = survey->scan.rows;
    DupShape shape = {.cells = rows[row].cell_count};
    guint first = 0;
    for (guint i = shape.cells; i-- > 0;) {
        if (glance(survey, row, i).size > 0) {
            shape.filled++;
            first = i;
        }
    }
    DupText cell = glance(survey, row, first);
    if (cell.size > 0)
        describe_first_cell(&shape, cell);
    shape.starts_with_value = classify(cell) > KIND_TEXT && !shape.is_marked && !shape.is_label;
    shape.is_record = shape.filled > 1 && !shape.is_marked && !shape.is_label &&
                      (shape.starts_with_value ||
                       (shape.filled > 2 && classify(glance(survey, row, first + 2)) > KIND_TEXT));
    shape.is_pair = shape.filled == 2 && !shape.is_label && !shape.is_comment &&
                    classify(glance(survey, row, first + 1)) > KIND_TEXT;
    shape.filled += first == 1 && shape.filled + 1 == shape.cells;

    shape.is_spaced =
        starts_with_space(survey, row, 1) || (shape.words >= DUP_PROSE_WORDS && shape.cells > 1 &&
                                              starts_with_space(survey, row, shape.cells - 1));
    shape.after_gap =
        row > 0 &&
        rows[row].start > rows[row - 1].end + dup_scan_line_end(&survey->scan, &rows[row - 1]).size;
    return shape;
}

/* Both measures weigh a row by its cells, so that a long preamble does not outvote a table. */
static void find_usual_shape(DupSurvey *survey)
{
    guint widest = 1;
    for (guint i = 0; i < survey->count; i++)
        widest = MAX(widest, survey->shapes[i].cells);
    g_autofree guint *by_cells = g_new0(guint, widest + 1);
    g_autofree guint *by_filled = g_new0(guint, widest + 1);
    for (guint i = 0; i < survey->count; i++)
        by_cells[survey->shapes[i].cells] += !survey->shapes[i].is_comment;

    survey->usual_cells = 1;
    for (guint cells = 2, most = 0; cells <= widest; cells++) {
        guint weight = by_cells[cells] ? 1 + (by_cells[cells] - 1) * cells : 0;
        if (weight > most) {
            most = weight;
            survey->usual_cells = cells;
        }
    }

    guint total = 0;
    for (guint i = 0; i < survey->count; i++) {
        const DupShape *shape = &survey->shapes[i];
        if (shape->cells == survey->usual_cells && !shape->is_comment) {
            by_filled[shape->filled] += shape->filled;
            total += shape->filled;
        }
    }
    survey->usual_filled = 1;
    for (guint sum = by_filled[1]; sum * 2 < total;)
        sum += by_filled[++survey->usual_filled];
}

DupScanStatus dup_survey(DupSurvey *survey, DupDialect dialect, DupText text, gboolean whole)
{
    DupScanStatus status = dup_scan(&survey->scan, dialect, text, whole);
    survey->count = (guint)MIN(survey->scan.row_count, MOST_ROWS);
    survey->shapes = g_renew(DupShape, survey->shapes, survey->count);
    guint gaps = 0;
    for (guint i = 0; i < survey->count; i++) {
        survey->shapes[i] = describe(survey, i);
        gaps += survey->shapes[i].after_gap;
    }
    /* In a text that is double-spaced, as by CR CR LF, an empty row sets nothing apart. */
    for (guint i = 0; gaps > 2 && gaps * 4 >= survey->count * 3 && i < survey->count; i++)
        survey->shapes[i].after_gap = FALSE;
    find_usual_shape(survey);
    return status;
}

void dup_survey_clear(DupSurvey *survey)
{
    dup_scan_clear(&survey->scan);
    g_free(survey->shapes);
    *survey = (DupSurvey){0};
}

/* The kind of two thirds of the filled cells below a row, or text if they have none in common. */
static Kind kind_below(const DupSurvey *survey, guint row, guint column)
{
    guint counts[KIND_COUNT] = {0};
    guint end = MIN(survey->count, row + 1 + COMPARED_ROWS);
    for (guint i = row + 1; i < end; i++)
        if (survey->shapes[i].filled > 1 || survey->usual_filled == 1)
            counts[classify(glance(survey, i, column))]++;
    guint values = counts[KIND_NUMBER] + counts[KIND_YEAR] + counts[KIND_DATE] + counts[KIND_CODE];
    Kind commonest = KIND_NUMBER;
    for (Kind kind = KIND_NUMBER; kind < KIND_COUNT; kind++)
        if (counts[kind] > counts[commonest])
            commonest = kind;
    return values > 2 * counts[KIND_TEXT] ? commonest : KIND_TEXT;
}

/* How a row's cells stand to the columns of values below them. */
typedef struct {
    guint alike, words, periods;
} Contrast;

static Contrast compare_with_below(const DupSurvey *survey, guint row)
{
    Contrast found = {0};
    for (guint i = 0; i < MIN(survey->shapes[row].cells, COMPARED_COLUMNS); i++) {
        Kind own = classify(glance(survey, row, i));
        Kind below = own == KIND_EMPTY ? KIND_TEXT : kind_below(survey, row, i);
        if (below == KIND_TEXT)
            continue;
        if (own == KIND_TEXT)
            found.words++;
        else if (own != KIND_NUMBER && below == KIND_NUMBER)
            found.periods++;
        else
            found.alike++;
    }
    return found;
}

DupRowRole dup_survey_role(const DupSurvey *survey, guint row)
{
    Contrast found = compare_with_below(survey, row);
    /* Years or dates can name columns of numbers, but just one may be such a number by chance. */
    if (found.periods == 1 && found.words == 0)
        return DUP_ROW_DATA;
    if (found.words + found.periods > 2 * found.alike)
        return DUP_ROW_NAMES;
    return found.alike > found.words + found.periods ? DUP_ROW_DATA : DUP_ROW_UNCLEAR;
}

gboolean dup_survey_may_be_data(const DupSurvey *survey, guint row)
{
    Contrast found = compare_with_below(survey, row);
    return found.words + found.periods < 2;
}

gboolean dup_survey_recurs(const DupSurvey *survey, guint row)
{
    guint columns = MIN(survey->shapes[row].cells, COMPARED_COLUMNS);
    for (guint other = row + 1; other < MIN(survey->count, row + 1 + COMPARED_ROWS); other++) {
        guint same = 0, different = 0;
        for (guint i = 0; i < columns; i++) {
            DupText a = glance(survey, row, i), b = glance(survey, other, i);
            gboolean is_same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
            same += is_same && a.size > 0;
            different += !is_same;
        }
        /* Files that were joined end to end repeat their whole header. */
        if (same > 0 && different > 0)
            return TRUE;
    }
    return FALSE;
}
