/* Marks the rows of a survey that are worded as notes, and not as a part of a table. */
#pragma once

#include "input/layout/survey.h"

/* Comments have no say in a survey's usual shape, so they are marked before it is found. */
void dup_mark_comments(DupSurvey *survey);
void dup_mark_notes(DupSurvey *survey);

/* As a few words are, but not "Date of birth" or a question. */
gboolean dup_may_be_title_of_list(const DupShape *shape);
