/* Lists the rows that could be a table's first. */
#pragma once

#include "input/layout/clues.h"

/* An array of DupCandidate in the order of their rows. The survey's first row always is one. */
GArray *dup_list_candidates(const DupSurvey *survey);
