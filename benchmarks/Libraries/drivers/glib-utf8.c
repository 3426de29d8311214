// Checks that the text is UTF-8, and converts it to UCS-4 and back.

#include "driver.h"
#include <stdlib.h>

// What the converters need from the rest of GLib.
typedef char gchar;
typedef unsigned char guchar;
typedef int gint, gboolean;
typedef unsigned guint;
typedef long glong;
typedef size_t gsize;
typedef ptrdiff_t gssize;
typedef uint32_t gunichar;
typedef void GError;
#define TRUE 1
#define FALSE 0
#define G_STMT_START do
#define G_STMT_END while (0)
#define G_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define g_assert(condition)
#define g_new(type, count) malloc(sizeof(type) * (count))
#define g_return_val_if_fail(...)
#define g_set_error_literal(...)
#define try_malloc_n(count, size, error) malloc((count) * (size))

// GLib binds its own calls directly, so they can be inlined.
static int g_unichar_to_utf8(gunichar character, gchar *out);

#include <converters.c>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  if (!g_utf8_validate_len(text, size, NULL))
    return 0;
  glong count, bytes;
  gunichar *wide = g_utf8_to_ucs4_fast(text, size, &count);
  addBytes(&sum, wide, count * sizeof *wide);
  gchar *narrow = g_ucs4_to_utf8(wide, count, NULL, &bytes, NULL);
  addBytes(&sum, narrow, bytes);
  free(narrow);
  free(wide);
  return sum.value;
}
