// Runs Debian's single-header text libraries on each file that is named.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STB_C_LEXER_IMPLEMENTATION
#define STB_DS_IMPLEMENTATION
#define STB_INCLUDE_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#include <jsmn.h>
#include <stb/stb_c_lexer.h>
#include <stb/stb_ds.h>
#include <stb/stb_include.h>
#include <stb/stb_sprintf.h>
#include <uthash.h>
#include <utstring.h>

struct Word {
  char *text;
  int count;
  UT_hash_handle hh;
};

static int byCount(struct Word *a, struct Word *b) {
  return a->count != b->count ? b->count - a->count : strcmp(a->text, b->text);
}

static void lex(char *text, size_t size) {
  static char store[1 << 16];
  struct Word *words = NULL, *word;
  struct {
    char *key;
    int value;
  } *strings = NULL;
  sh_new_strdup(strings);
  stb_lexer lexer;
  stb_c_lexer_init(&lexer, text, text + size, store, sizeof store);
  long sum = 0;
  // The lexer can step past the end of a text that is not C.
  while (lexer.parse_point <= lexer.eof && stb_c_lexer_get_token(&lexer) &&
         lexer.token != CLEX_parse_error) {
    sum = (sum * 31 + lexer.token + (lexer.where_lastchar - text)) % 1000003;
    if (lexer.token == CLEX_dqstring)
      shput(strings, lexer.string, 1);
    if (lexer.token != CLEX_id)
      continue;
    HASH_FIND_STR(words, lexer.string, word);
    if (!word) {
      word = calloc(1, sizeof *word);
      word->text = strdup(lexer.string);
      HASH_ADD_STR(words, text, word);
    }
    ++word->count;
  }
  stb_lex_location end;
  stb_c_lexer_get_location(&lexer, text + size, &end);
  HASH_SORT(words, byCount);
  char line[300];
  stbsp_snprintf(line, sizeof line, "%'ld, %d lines, %td strings, %-20.9s %.3f",
                 sum, end.line_number, shlen(strings), words ? words->text : "",
                 sum / 7.0);
  printf("tokens: %s\n", line);
}

static void parseJson(char *text, size_t size) {
  static jsmntok_t tokens[1 << 16];
  jsmn_parser parser;
  jsmn_init(&parser);
  int count = jsmn_parse(&parser, text, size, tokens, 1 << 16);
  long sum = 0;
  for (int i = 0; i < count; ++i)
    sum += tokens[i].type * (tokens[i].end - tokens[i].start);
  printf("json: %d, %ld, %u\n", count, sum, parser.pos);
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; ++i) {
    size_t size;
    char *text = stb_include_load_file(argv[i], &size), error[256] = "";
    lex(text, size);
    parseJson(text, size);
    UT_string *string;
    utstring_new(string);
    utstring_bincpy(string, text, size);
    printf("search: %ld, %ld\n", utstring_find(string, 0, "rows", 4),
           utstring_findR(string, -1, "int", 3));
    char *expanded = stb_include_string(text, "", "/usr/include", "", error);
    printf("includes: %zu %s\n", expanded ? strlen(expanded) : 0, error);
  }
}
