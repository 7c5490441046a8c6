/* Recognises a table that has a preamble but no header, as many instruments write. */
#pragma once

#include "input/layout/survey.h"

/* Whether nothing above the records that start at row `records` is a header or one of them. */
gboolean dup_is_headless(const DupSurvey *survey, guint records);
