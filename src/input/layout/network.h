/* Weighs the candidates' clues with a small neural network that was fitted to labelled examples. */
#pragma once

#include "input/layout/clues.h"

/* Each candidate's chance of being the table's first row. They add up to 1. Free with g_free(). */
double *dup_estimate_chances(const DupCandidate *candidates, guint count);
