// Splits each URL into its parts.

#include "driver.h"
#include <uriparser/Uri.h>

static void addRange(Checksum *sum, UriTextRangeA range) {
  addBytes(sum, range.first, range.afterLast - range.first);
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  for (Line line = {text, text + size}; readLine(&line);) {
    UriUriA uri;
    if (uriParseSingleUriExA(&uri, line.text, line.text + line.size, NULL))
      continue;
    addRange(&sum, uri.hostText);
    for (UriPathSegmentA *each = uri.pathHead; each; each = each->next)
      addRange(&sum, each->text);
    addRange(&sum, uri.query);
    addRange(&sum, uri.fragment);
    uriFreeUriMembersA(&uri);
  }
  return sum.value;
}
