/* The rules that keep a row from being the header, however likely it seems. */
#pragma once

#include "input/layout/clues.h"

/* Whether a candidate is too little proven a header to skip what is above it. The first row is
 * never barred. */
gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate);
