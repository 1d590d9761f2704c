/*
 * Filling a table of a new SQLite file, many rows to a statement. Give each row's cells in order,
 * less the first column, a key that SQLite counts from 1. Values are bound, never spliced into SQL.
 * The first error is kept in the database's `status`, and later calls do nothing.
 */
#ifndef KS_REPORT_DB_INSERT_H
#define KS_REPORT_DB_INSERT_H

#include <stdint.h>

#include "base/buf.h"

struct ks_db {
    struct sqlite3 *handle;
    int status; /* SQLite's code, or 0 */
};

struct ks_db_insert {
    struct ks_db *db;
    const char *table;
    size_t columns;
    struct sqlite3_stmt *full; /* for a whole batch */
    KS_VEC(struct ks_db_cell) cells;
    struct ks_buf texts; /* of `cells`, each with its NUL */
};

void ks_db_execute(struct ks_db *db, const char *sql);

struct ks_db_insert ks_db_insert_begin(struct ks_db *db, const char *table, size_t columns);
void ks_db_insert_end(struct ks_db_insert *insert);

void ks_db_integer(struct ks_db_insert *insert, uint64_t value);
/* KS_ABSENT is NULL. */
void ks_db_number(struct ks_db_insert *insert, double value);
/* `text` may be NULL. It is copied; what is not UTF-8, or is a control character, is replaced. */
void ks_db_text(struct ks_db_insert *insert, const char *text);
/* The same for JSON, which is copied as it is. */
void ks_db_json(struct ks_db_insert *insert, const char *json);

#endif
