/* Gives fit.py the clues that Dupflag itself gathers, so that they are written once.
 *
 * It reads texts, each after a line with its size and its delimiter's code. For each it writes
 * floats: the counts of candidates and of clues, then every candidate's line and clues.
 * With --cases it prints the tests' cases as examples instead. */
#include "layout-cases.h"

#include "core/cell.h"
#include "input/layout/candidates.h"

#include <stdio.h>

static void write_count(gsize count)
{
    fwrite(&(float){(float)count}, sizeof(float), 1, stdout);
}

static void write_clues(DupText text, char delimiter)
{
    g_auto(DupSurvey) survey = {0};
    dup_survey(&survey, (DupDialect){delimiter, TRUE}, text, TRUE);
    g_autoptr(GArray) candidates = survey.count ? dup_list_candidates(&survey) : NULL;
    write_count(candidates ? candidates->len : 0);
    write_count(DUP_CLUE_COUNT);

    for (guint i = 0; candidates && i < candidates->len; i++) {
        const DupCandidate *candidate = &g_array_index(candidates, DupCandidate, i);
        DupText above = {text.data, survey.scan.rows[candidate->row].start};
        write_count(dup_count_line_ends(above));
        fwrite(candidate->clues, sizeof candidate->clues, 1, stdout);
    }
}

static void print_case(const LayoutCase *each)
{
    const char *name = each->delimiter == ';'    ? "semicolon"
                       : each->delimiter == '\t' ? "tab"
                       : each->delimiter == '|'  ? "pipe"
                                                 : "comma";
    printf("@@FILE %s\n", strchr(each->columns, '/') ? name : "none");
    g_auto(GStrv) lines = g_strsplit(each->text, "\n", -1);
    for (guint i = 0; lines[i] && (lines[i][0] || lines[i + 1]); i++)
        printf("%s%s\n", i == each->skipped ? "@@HEADER\n" : "", lines[i]);
}

static gboolean is_plain(const LayoutCase *each)
{
    return !each->options.has_skip_lines && !each->options.delimiter && !strchr(each->text, '\r') &&
           !strstr(each->text, "sep=");
}

int main(int argc, char **argv)
{
    for (gsize i = 0; g_strcmp0(argv[1], "--cases") == 0 && i < layout_case_count; i++)
        if (is_plain(&layout_cases[i]))
            print_case(&layout_cases[i]);
    char line[32];
    while (argc == 1 && fgets(line, sizeof line, stdin)) {
        char *code;
        gsize size = g_ascii_strtoull(line, &code, 10);
        g_autofree char *text = g_malloc0(size + DUP_PADDING);
        if (fread(text, 1, size, stdin) != size)
            return 1;
        write_clues((DupText){text, size}, (char)g_ascii_strtoull(code, NULL, 10));
    }
    return 0;
}
