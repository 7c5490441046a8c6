#include "input/layout/trial.h"

#define MOST_MENDED_LINES 8
#define MOST_MENDED_BYTES (1 << 20)

void dup_trial_clear(DupTrial *trial)
{
    dup_survey_clear(&trial->survey);
    dup_buffer_clear(&trial->mended);
}

static gboolean has_only_titles_before(const DupSurvey *survey, guint end)
{
    for (const DupShape *shape = survey->shapes; shape < survey->shapes + end; shape++)
        if (shape->filled > 1 && !shape->is_note && !shape->is_spaced)
            return FALSE;
    return TRUE;
}

/* Only a comment or quoted prose will do: to the wrong delimiter, any header looks like a title. */
static gboolean has_stray_quote_in_note(const DupTrial *trial)
{
    const DupScan *scan = &trial->survey.scan;
    if (trial->status != DUP_SCAN_UNCLOSED_QUOTE && trial->status != DUP_SCAN_BROKEN_QUOTE)
        return FALSE;
    gsize at = scan->fault;
    while (at > 0 && scan->text[at - 1] != '\n' && scan->text[at - 1] != '\r')
        at--;
    return (scan->text[at] == '#' || scan->text[at] == '"') && scan->text[at + 1] == ' ' &&
           has_only_titles_before(&trial->survey, trial->survey.count);
}

static void blank_quotes_in_line(DupBuffer *text, gsize at)
{
    for (; at < text->size && text->data[at] != '\n' && text->data[at] != '\r'; at++)
        if (text->data[at] == '"')
            text->data[at] = ' ';
}

/* Notes are prose, and their quotes need not pair up. Blanking them keeps every offset. Returns
 * FALSE unless a table of several columns then starts below them all. */
static gboolean pass_stray_quotes(DupTrial *trial, const DupExcerpt *excerpt, DupDialect dialect)
{
    DupSurvey *survey = &trial->survey;
    trial->mended.size = 0;
    if (!dup_buffer_append(&trial->mended, excerpt->text.data, excerpt->text.size))
        return FALSE;
    gsize last = 0;
    for (guint i = 0; i < MOST_MENDED_LINES && has_stray_quote_in_note(trial); i++) {
        last = survey->scan.fault;
        blank_quotes_in_line(&trial->mended, last);
        trial->status =
            dup_survey(survey, dialect, dup_buffer_text(&trial->mended), excerpt->whole);
    }
    if (survey->count == 0)
        return FALSE;
    trial->start = dup_find_table_start(survey);
    guint row = trial->start.row;
    return survey->scan.rows[row].start > last && survey->shapes[row].filled > 1 &&
           has_only_titles_before(survey, row);
}

void dup_try_delimiter(DupTrial *trial, const DupExcerpt *excerpt, char delimiter)
{
    DupSurvey *survey = &trial->survey;
    DupDialect dialect = {delimiter, excerpt->quotes};
    trial->status = dup_survey(survey, dialect, excerpt->text, excerpt->whole);
    if (excerpt->may_have_titles && excerpt->text.size <= MOST_MENDED_BYTES &&
        has_stray_quote_in_note(trial)) {
        if (pass_stray_quotes(trial, excerpt, dialect))
            return;
        trial->status = dup_survey(survey, dialect, excerpt->text, excerpt->whole);
    }
    trial->start = excerpt->may_have_titles && survey->count > 0 ? dup_find_table_start(survey)
                                                                 : (DupTableStart){0};
}
