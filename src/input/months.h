/* The English names of the months, in lower case. */
#pragma once

static const char *const dup_month_names[] = {"january",   "february", "march",    "april",
                                              "may",       "june",     "july",     "august",
                                              "september", "october",  "november", "december"};
