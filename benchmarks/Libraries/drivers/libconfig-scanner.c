// Splits settings into tokens with the scanner that flex made for libconfig.

#include "driver.h"
#include <stdlib.h>

// Each of these needs the ones before it.
#include <parsectx.h>
#include <scanctx.h>

#include <grammar.h>
#include <scanner.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  struct scan_context context;
  scanctx_init(&context, NULL);
  yyscan_t scanner;
  libconfig_yylex_init_extra(&context, &scanner);
  libconfig_yy_scan_bytes(text, size, scanner);
  libconfig_yyset_lineno(1, scanner);
  YYSTYPE value;
  int token;
  while ((token = libconfig_yylex(&value, scanner)) && token != TOK_ERROR) {
    addNumber(&sum, token);
    if (token == TOK_STRING) {
      addString(&sum, value.sval);
      free(value.sval);
    }
  }
  addNumber(&sum, libconfig_yyget_lineno(scanner));
  libconfig_yylex_destroy(scanner);
  return token ? 0 : sum.value;
}
