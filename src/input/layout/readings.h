/* Finds the long table of values that a preamble leads up to. */
#pragma once

#include "input/layout/survey.h"

/* Where the first run of rows of values starts that is long or ends the text; or 0. */
guint dup_find_readings(const DupSurvey *survey);

/* The first row that may belong to their header. Two names look like a setting, but lie straight
 * above the readings or their units. */
guint dup_find_top_of_header(const DupSurvey *survey, guint readings);
