/* One line such as "Gain,2" could be a row of any table. A block of them gives itself away: its
 * first column names things, and its second holds now a word, now a number and now a date. Only
 * blocks above a long table are looked at, and only their lines that would not fit in it. */
#include "input/layout/preamble.h"

#include "input/layout/readings.h"

#define FEWEST_SIGNS 3
#define LINES_PER_SIGN 4
#define MOST_LINES_PER_STAMP 6
#define FOOTNOTE_WORDS 7

typedef struct {
    DupSurvey *survey;
    const DupShape *reading; /* the first row of the long table's body */
    guint first, end;        /* rows with no gap between them */
} Block;

/* Of a block's lines of several cells. */
typedef struct {
    guint lines;
    guint changes; /* in the kind of value, below the line that could be the header */
    guint of_kind[DUP_KIND_CODE];
    gboolean has_named_date; /* as under "created" */
    gboolean has_time;
    guint names; /* lines that are notes already, or start with a word such as "serial" */
    guint wider; /* lines with cells that the first has none over, a blank corner aside */
} Signs;

/* A setting's value is its second filled cell. */
static DupText value_of(const DupSurvey *survey, guint row)
{
    DupColumnSet rest = survey->shapes[row].used & (survey->shapes[row].used - 1);
    return rest ? dup_survey_cell(survey, row, __builtin_ctzll(rest)) : (DupText){"", 0};
}

/* A real column too may mix codes with words, and years with numbers or dates. */
static DupKind broad_kind(DupText cell)
{
    DupKind kind = dup_glance_kind(cell);
    return kind == DUP_KIND_YEAR ? DUP_KIND_NONE : kind == DUP_KIND_CODE ? DUP_KIND_TEXT : kind;
}

/* As "ii." and a sentence. */
static gboolean is_footnote(const DupSurvey *survey, guint row)
{
    return survey->shapes[row].filled == 2 && dup_survey_cell(survey, row, 0).size <= 4 &&
           dup_glance_wording(value_of(survey, row)).words >= FOOTNOTE_WORDS;
}

static gboolean may_be_setting(const Block *block, guint row)
{
    const DupShape *shape = &block->survey->shapes[row], *reading = block->reading;
    DupColumnSet first = shape->used & -shape->used;
    gboolean starts_with_word = (shape->words & first) != 0;
    /* An oscilloscope writes its settings beside the first readings. */
    if (shape->filled < 2 || (reading->values & ~shape->values) == 0)
        return FALSE;
    if (shape->filled * 2 <= reading->filled)
        return starts_with_word || is_footnote(block->survey, row);
    gboolean fills_table = shape->cells == reading->cells ? shape->filled * 3 >= reading->filled * 2
                                                          : shape->used == reading->used;
    return starts_with_word && !(reading->words & first) &&
           (!fills_table || reading->filled == 2 || shape->wording.is_label);
}

/* A header may have years or dates, but no plain numbers. */
static gboolean may_be_header(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    return !shape->numbers && !shape->is_note && !is_footnote(survey, row);
}

static gboolean is_plainly_header(const DupSurvey *survey, guint row)
{
    DupText second = value_of(survey, row);
    return survey->shapes[row].filled > 2 || (survey->shapes[row].topic != DUP_TOPIC_SETTING &&
                                              dup_glance_topic(second) == DUP_TOPIC_FIELD &&
                                              dup_glance_wording(second).words < DUP_PROSE_WORDS);
}

static Signs count_signs(const Block *block, guint top)
{
    const DupSurvey *survey = block->survey;
    Signs signs = {0};
    DupKind last = DUP_KIND_NONE;
    for (guint row = top; row < block->end; row++) {
        const DupShape *shape = &survey->shapes[row];
        signs.lines += shape->filled > 1;
        signs.wider += shape->filled > 2 && (shape->used & ~(survey->shapes[top].used | 1)) != 0;
        if (!may_be_setting(block, row))
            continue;
        signs.names += shape->topic || shape->is_note || is_footnote(survey, row);
        DupText value = value_of(survey, row);
        DupKind kind = broad_kind(value);
        if (!kind || (row == top && may_be_header(survey, row)))
            continue;
        signs.changes += last && kind != last;
        signs.has_named_date |= kind == DUP_KIND_DATE && shape->topic;
        signs.has_time |= kind == DUP_KIND_DATE && memchr(value.data, ':', value.size);
        signs.of_kind[kind]++;
        last = kind;
    }
    return signs;
}

/* A real column mixes two kinds at most: its values, and words such as "absent". */
static gboolean is_motley(const Signs *signs)
{
    return signs->of_kind[DUP_KIND_TEXT] && signs->of_kind[DUP_KIND_NUMBER] &&
           signs->of_kind[DUP_KIND_DATE];
}

static gboolean are_many(guint count, const Signs *signs)
{
    return count >= FEWEST_SIGNS && count * LINES_PER_SIGN >= signs->lines;
}

/* A few lines of which one says when the file was made. */
static gboolean is_stamped(const Signs *signs)
{
    return signs->of_kind[DUP_KIND_DATE] == 1 && signs->lines <= MOST_LINES_PER_STAMP &&
           (signs->has_named_date || (signs->has_time && signs->changes > 0));
}

/* Two pairs with no number in them, set apart above a table of several columns. */
static gboolean is_caption(const Block *block, guint top)
{
    const DupShape *pairs = &block->survey->shapes[top];
    return block->end == top + 2 && pairs[2].after_gap && pairs[0].filled == 2 &&
           pairs[1].filled == 2 && !pairs[1].numbers && block->reading->filled > 2 &&
           (dup_glance_wording(value_of(block->survey, top)).words >= DUP_PROSE_WORDS);
}

/* Under a line that could be its header, it takes more to show that a block is no table. Below
 * other settings it takes less. */
static gboolean are_settings(const Block *block, guint top, gboolean follows_settings)
{
    Signs signs = count_signs(block, top);
    gboolean is_headed = may_be_header(block->survey, top) && signs.wider * 2 <= signs.lines;
    if (is_headed && is_plainly_header(block->survey, top))
        return FALSE;
    if (is_stamped(&signs) || is_caption(block, top))
        return TRUE;
    if (is_headed && signs.changes == 0)
        return follows_settings && signs.names == signs.lines;
    if (are_many(signs.names, &signs) || (is_motley(&signs) && are_many(signs.changes, &signs)))
        return TRUE;
    if (is_headed)
        return follows_settings && signs.names >= FEWEST_SIGNS;
    gboolean has_units = block->survey->shapes[top].filled > 2;
    return follows_settings && (signs.names > 0 || signs.changes > 0 || has_units);
}

/* Lines of one cell, such as "Gain: 2", may open a block or be all of it. */
static gboolean lists_settings(const Block *block, gboolean follows_settings)
{
    guint top = block->first, labels = 0;
    for (; top < block->end && block->survey->shapes[top].filled < 2; top++)
        labels += block->survey->shapes[top].wording.is_label;
    follows_settings |= labels >= FEWEST_SIGNS;
    return top == block->end ? follows_settings : are_settings(block, top, follows_settings);
}

/* Among settings, words are a header still if values start the next row. Three or more are, unless
 * settings lie on both sides of them. */
static gboolean may_name_columns(const Block *block, guint row)
{
    const DupShape *shape = &block->survey->shapes[row];
    gboolean is_over_values =
        shape[1].starts_with_value && shape[1].filled > 1 && !shape[1].after_gap;
    if (shape->values)
        return is_over_values &&
               dup_count_columns(shape->words & shape[1].values) * 2 > MAX(shape[1].filled, 4);
    if (is_over_values)
        return TRUE;
    if (shape->filled == 2)
        return shape->topic == DUP_TOPIC_FIELD && block->reading - shape <= 2 &&
               !shape[1].after_gap && shape[1].filled > 1;
    return row == block->first || !shape[-1].is_note || !may_be_setting(block, row + 1) ||
           !may_be_setting(block, row + 2);
}

/* With nothing to part them, a few rows of values may just be the end of a table of names. */
static gboolean may_go_on(const Block *block)
{
    const DupShape *next = &block->survey->shapes[block->end];
    return next == block->reading && !next->after_gap && next[-1].filled > 1 &&
           block->end - block->first > block->survey->count - block->end;
}

static void mark_settings(const Block *block)
{
    for (guint row = block->first; row < block->end; row++)
        if (may_be_setting(block, row) && !may_name_columns(block, row))
            block->survey->shapes[row].is_note = block->survey->shapes[row].is_listed = TRUE;
}

/* The column of `header` whose name starts `row`, as a set of one or none. */
static DupColumnSet find_named_column(const DupSurvey *survey, guint row, guint header)
{
    for (DupColumnSet left = survey->shapes[header].used; left; left &= left - 1)
        if (dup_survey_cells_match(survey, row, 0, header, __builtin_ctzll(left)))
            return left & -left;
    return 0;
}

/* A key to the columns has a line for each, which starts with its name in the header. */
static gboolean describes_columns(const Block *block, guint header)
{
    const DupSurvey *survey = block->survey;
    if (survey->shapes[header].values || !survey->shapes[block->end].after_gap)
        return FALSE;
    guint lines = 0;
    DupColumnSet described = 0;
    for (guint row = block->first; row < block->end; row++) {
        lines += survey->shapes[row].filled > 1;
        if (survey->shapes[row].filled > 1 && !survey->shapes[row].numbers)
            described |= find_named_column(survey, row, header);
    }
    return dup_count_columns(described) >= MAX(lines, 3) - 1;
}

static void mark_all(const Block *block)
{
    for (guint row = block->first; row < block->end; row++)
        block->survey->shapes[row].is_note = block->survey->shapes[row].is_listed = TRUE;
}

void dup_mark_preamble(DupSurvey *survey)
{
    guint readings = dup_find_readings(survey);
    if (readings == 0)
        return;
    guint end = dup_find_top_of_header(survey, readings);
    gboolean in_settings = FALSE;
    for (Block block = {survey, survey->shapes + readings}; block.end < end;) {
        block.first = block.end++;
        while (block.end < end && !survey->shapes[block.end].after_gap)
            block.end++;
        in_settings = lists_settings(&block, in_settings);
        if (describes_columns(&block, end))
            mark_all(&block);
        else if (in_settings && !may_go_on(&block))
            mark_settings(&block);
    }
}
