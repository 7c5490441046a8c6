/* Rows that come as an array of cells. */
#include "core/cell.h"
#include "lib/check.h"

typedef struct {
    DupLibRows rows;
    const DupLibSettings *settings;
    const DupflagCell *cells;
} CellRows;

static DupText cell_at(const CellRows *self, size_t row, size_t column)
{
    DupflagCell cell = self->cells[row * self->settings->width + column];
    return cell.data ? (DupText){cell.data, cell.size} : (DupText){"", 0};
}

static bool gather(DupLibRows *rows, size_t first, size_t count, DupText *values)
{
    const CellRows *self = (const CellRows *)rows;
    for (size_t row = first; row < first + count; row++)
        for (size_t i = 0; i < self->settings->column_count; i++)
            *values++ = cell_at(self, row, self->settings->columns[i]);
    return true;
}

static bool has_text(const DupLibRows *rows, size_t row)
{
    const CellRows *self = (const CellRows *)rows;
    for (size_t column = 0; column < self->settings->width; column++)
        if (dup_text_trim(cell_at(self, row, column)).size > 0)
            return true;
    return false;
}

bool dupflag_check_cells(DupflagCheck *check, const DupflagCell *cells, size_t rows, uint8_t *flags,
                         DupflagError *error)
{
    CellRows source = {{rows, gather, has_text}, &check->settings, cells};
    return dup_lib_flag(check, &source.rows, flags, error);
}

bool dupflag_route_cells(DupflagCheck *check, const DupflagCell *cells, size_t rows,
                         uint32_t route_count, uint32_t *routes, DupflagError *error)
{
    CellRows source = {{rows, gather, has_text}, &check->settings, cells};
    return dup_lib_route(check, &source.rows, route_count, routes, error);
}
