/* What the Groups view says about a group and its rows, and which of their cells it highlights. */
#pragma once

#include "app/rows/grid.h"
#include "review/choices.h"

typedef struct {
    DupGrid *grid; /* reads the rows */
    DupGroups *groups;
    const DupRowSet *conflicts; /* NULL until they are known */
    const DupChoices *choices;  /* NULL until they are loaded */
} DupGroupFacts;

/* The heading or a row of the group with that number. */
void dup_note_group_line(DupLine *line, guint64 number, const DupGroupFacts *facts);

/* Makes room in a grid for what the rows say. */
void dup_make_room_for_fates(DupGrid *grid);
