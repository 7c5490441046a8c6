/* The rules that keep a row from being the header, however many points it would have. */
#pragma once

#include "input/layout/clues.h"

/* Whether a candidate is too little proven a header to skip what is above it. The first never is.
 */
gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate);
