#include "base/csv_piece.h"

static int read_from(struct ks_csv_piece *piece, struct ks_csv_place from, struct ks_error *err)
{
    struct ks_csv csv;
    int status = ks_csv_open_range(&csv, piece->header, from.offset, piece->end, from.line,
                                   piece->progress, err);

    if (!status) {
        piece->first_offset = ks_csv_offset(&csv);
        status = piece->read(piece->context, &csv, err);
        piece->next_offset = ks_csv_offset(&csv);
        piece->lines = ks_csv_next_line(&csv) - from.line;
    }
    ks_csv_close(&csv);
    return status;
}

void ks_csv_piece_guess(struct ks_csv_piece *piece)
{
    struct ks_error ignored;

    piece->failed = read_from(piece, (struct ks_csv_place){piece->begin, 0}, &ignored) != 0;
}

int ks_csv_piece_settle(struct ks_csv_piece *piece, struct ks_csv_place *next, struct ks_error *err)
{
    if ((piece->failed || piece->first_offset != next->offset) && read_from(piece, *next, err))
        return -1;
    *next = (struct ks_csv_place){piece->next_offset, next->line + piece->lines};
    return 0;
}
