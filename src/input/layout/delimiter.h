/* Tries each delimiter on a text, and keeps the one that makes the best table. */
#pragma once

#include "input/layout/trial.h"

void dup_choose_delimiter(DupTrial *best, const DupExcerpt *excerpt);
