#include "report/db_insert.h"

#include <math.h>
#include <sqlite3.h>

#include "base/text.h"

enum { BATCH_ROWS = 100 };

struct ks_db_cell {
    int type;
    union {
        sqlite3_int64 integer;
        double number;
        size_t text; /* an offset in the insert's `texts` */
    };
};

void ks_db_execute(struct ks_db *db, const char *sql)
{
    if (!db->status)
        db->status = sqlite3_exec(db->handle, sql, NULL, NULL, NULL);
}

struct ks_db_insert ks_db_insert_begin(struct ks_db *db, const char *table, size_t columns)
{
    return (struct ks_db_insert){.db = db, .table = table, .columns = columns};
}

/* OR FAIL spares SQLite the journal that would undo half a statement. */
static sqlite3_stmt *prepare(const struct ks_db_insert *insert)
{
    struct ks_buf sql = {0};
    sqlite3_stmt *statement = NULL;

    ks_buf_printf(&sql, "INSERT OR FAIL INTO %s VALUES ", insert->table);
    for (size_t row = 0; row < insert->cells.count / insert->columns; row++) {
        ks_buf_puts(&sql, row ? ",(NULL" : "(NULL");
        ks_buf_repeat(&sql, ",?", insert->columns);
        ks_buf_putc(&sql, ')');
    }
    insert->db->status =
        sqlite3_prepare_v2(insert->db->handle, ks_buf_text(&sql), -1, &statement, NULL);
    ks_buf_free(&sql);
    return statement;
}

/* SQLite binds NaN as NULL. */
static int bind_cell(sqlite3_stmt *statement, int place, const struct ks_db_cell *cell,
                     const char *texts)
{
    if (cell->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, place, cell->integer);
    if (cell->type == SQLITE_FLOAT)
        return sqlite3_bind_double(statement, place, cell->number);
    return sqlite3_bind_text(statement, place, texts + cell->text, -1, SQLITE_STATIC);
}

static void flush(struct ks_db_insert *insert, sqlite3_stmt **statement)
{
    int *status = &insert->db->status;

    if (!*status && !*statement)
        *statement = prepare(insert);
    for (size_t i = 0; i < insert->cells.count && !*status; i++)
        *status = bind_cell(*statement, (int)i + 1, &insert->cells.at[i], insert->texts.at);
    if (!*status) {
        sqlite3_step(*statement);
        *status = sqlite3_reset(*statement);
    }
    insert->cells.count = insert->texts.count = 0;
}

static void add(struct ks_db_insert *insert, struct ks_db_cell cell)
{
    KS_PUSH(insert->cells, cell);
    if (insert->cells.count == BATCH_ROWS * insert->columns)
        flush(insert, &insert->full);
}

void ks_db_insert_end(struct ks_db_insert *insert)
{
    sqlite3_stmt *rest = NULL;

    if (insert->cells.count)
        flush(insert, &rest);
    sqlite3_finalize(rest);
    sqlite3_finalize(insert->full);
    free(insert->cells.at);
    ks_buf_free(&insert->texts);
}

void ks_db_integer(struct ks_db_insert *insert, uint64_t value)
{
    add(insert, (struct ks_db_cell){SQLITE_INTEGER, .integer = (sqlite3_int64)value});
}

void ks_db_number(struct ks_db_insert *insert, double value)
{
    add(insert, (struct ks_db_cell){SQLITE_FLOAT, .number = value});
}

void ks_db_text(struct ks_db_insert *insert, const char *text)
{
    size_t start = insert->texts.count;

    if (!text) {
        ks_db_number(insert, NAN);
        return;
    }
    ks_buf_terminal(&insert->texts, ks_str_of(text));
    ks_buf_putc(&insert->texts, '\0');
    add(insert, (struct ks_db_cell){SQLITE_TEXT, .text = start});
}

void ks_db_json(struct ks_db_insert *insert, const char *json)
{
    size_t start = insert->texts.count;

    ks_buf_add(&insert->texts, json, strlen(json) + 1);
    add(insert, (struct ks_db_cell){SQLITE_TEXT, .text = start});
}
