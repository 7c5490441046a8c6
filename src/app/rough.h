/* Figures to two significant digits, for where more would claim too much or only flicker. */
#pragma once

#include "output/format.h"

DupFigure dup_rough_count(double count); /* 1,300,000 */
DupFigure dup_rough_size(double bytes);  /* 290 MB, 1.2 GB */
