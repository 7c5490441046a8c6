/* Rows that come as an Arrow record batch. */
#include "core/cell.h"
#include "lib/arrow-column.h"
#include "lib/check.h"
#include "lib/error.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    DupLibRows rows;
    const DupLibSettings *settings;
    const struct ArrowArray *batch;
    DupArrowColumn *columns;
    DupBuffer spellings;
} ArrowRows;

static inline DupText stored_at(const ArrowRows *self, size_t row, const DupArrowColumn *column)
{
    if (dup_arrow_is_null(self->batch, row))
        return (DupText){"", 0};
    return dup_arrow_read(column, self->batch->offset + row);
}

static bool gather(DupLibRows *rows, size_t first, size_t count, DupText *values)
{
    ArrowRows *self = (ArrowRows *)rows;
    const size_t width = self->settings->column_count;
    size_t room = 0;
    for (size_t i = 0; i < width; i++) {
        const DupArrowColumn *column = &self->columns[self->settings->columns[i]];
        for (size_t row = 0; row < count; row++) {
            DupText stored = values[row * width + i] = stored_at(self, first + row, column);
            room += column->type.meaning == DUP_ARROW_TEXT ? 0 : dup_arrow_spelling_room(stored);
        }
    }

    char *to = dup_buffer_array(&self->spellings, room, 1);
    for (size_t i = 0; to && i < width; i++) {
        DupArrowMeaning meaning = self->columns[self->settings->columns[i]].type.meaning;
        for (size_t row = 0; meaning != DUP_ARROW_TEXT && row < count; row++) {
            DupText stored = values[row * width + i];
            values[row * width + i] = dup_arrow_spell(meaning, stored, to);
            to += dup_arrow_spelling_room(stored);
        }
    }
    return to != NULL;
}

static bool has_text(const DupLibRows *rows, size_t row)
{
    const ArrowRows *self = (const ArrowRows *)rows;
    for (size_t i = 0; i < self->settings->width; i++) {
        const DupArrowColumn *column = &self->columns[i];
        DupText stored = stored_at(self, row, column);
        if ((column->type.meaning == DUP_ARROW_TEXT ? dup_text_trim(stored) : stored).size > 0)
            return true;
    }
    return false;
}

static bool open_rows(ArrowRows *self, const DupLibSettings *settings,
                      const struct ArrowSchema *schema, const struct ArrowArray *batch,
                      DupflagError *error)
{
    *self = (ArrowRows){{(size_t)batch->length, gather, has_text}, settings, batch};
    if (!schema->release || !batch->release || strcmp(schema->format, "+s") != 0)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                            "The Arrow data must be a record batch that has not been released.");
    if (schema->n_children != settings->width || batch->n_children != settings->width)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                            "The check is for a width of %u, but the batch's is %" PRId64 ".",
                            settings->width, batch->n_children);
    self->columns = calloc(settings->width, sizeof *self->columns);
    if (!self->columns)
        return dup_lib_no_memory(error);
    for (size_t i = 0; i < settings->width; i++)
        self->columns[i] = dup_arrow_column(schema->children[i], batch->children[i]);

    for (size_t i = 0; i < settings->column_count; i++) {
        uint32_t column = settings->columns[i];
        const char *name = schema->children[column]->name;
        if (self->columns[column].type.layout == DUP_ARROW_NESTED)
            return dup_lib_fail(error, DUPFLAG_ERROR_INPUT,
                                "Column %u, \"%.100s\", has a nested type, which cannot be "
                                "compared. Turn it into text, or leave it out of the key.",
                                column + 1, name ? name : "");
    }
    return true;
}

static void close_rows(ArrowRows *self)
{
    free(self->columns);
    dup_buffer_clear(&self->spellings);
}

bool dupflag_check_arrow(DupflagCheck *check, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, uint8_t *flags, DupflagError *error)
{
    __attribute__((cleanup(close_rows))) ArrowRows source;
    return open_rows(&source, &check->settings, schema, batch, error) &&
           dup_lib_flag(check, &source.rows, flags, error);
}

bool dupflag_route_arrow(DupflagCheck *check, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, uint32_t route_count, uint32_t *routes,
                         DupflagError *error)
{
    __attribute__((cleanup(close_rows))) ArrowRows source;
    return open_rows(&source, &check->settings, schema, batch, error) &&
           dup_lib_route(check, &source.rows, route_count, routes, error);
}
