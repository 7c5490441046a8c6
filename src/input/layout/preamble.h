/* Recognises the settings that an instrument or an application lists above a table of readings. */
#pragma once

#include "input/layout/survey.h"

/* Marks them as listed. The other notes must have been marked. */
void dup_mark_preamble(DupSurvey *survey);
