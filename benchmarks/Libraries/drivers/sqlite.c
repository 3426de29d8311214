// Validates a JSON document, or runs a script of SQL on an empty database.

#include "driver.h"
#include <sqlite3.h>

/// Adds the rows of `query`, whose parameter is `text`. Returns their number.
static int addRows(Checksum *sum, sqlite3 *database, const char *query,
                   const char *text) {
  sqlite3_stmt *statement;
  sqlite3_prepare_v2(database, query, -1, &statement, NULL);
  sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
  int rows = 0;
  for (; sqlite3_step(statement) == SQLITE_ROW; ++rows)
    addString(sum, (const char *)sqlite3_column_text(statement, 0));
  sqlite3_finalize(statement);
  return rows;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  sqlite3 *database;
  sqlite3_open(":memory:", &database);
  bool isValid;
  if (*text == '{')
    isValid = addRows(
        &sum, database,
        isThorough ? "SELECT json(?)" : "SELECT 1 WHERE json_valid(?)", text);
  else
    isValid = sqlite3_exec(database, text, NULL, NULL, NULL) == SQLITE_OK &&
              (!isThorough ||
               addRows(&sum, database,
                       "SELECT prefix || name || address FROM vendors", NULL));
  sqlite3_close(database);
  return isValid ? sum.value : 0;
}
