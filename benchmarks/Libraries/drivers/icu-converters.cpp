// Converts the text from UTF-8 to UTF-16, and back.

#include "driver.h"
#include <cstdlib>
#include <cstring.h>
#include <memory>
#include <unicode/putil.h>
#include <unicode/ustring.h>

// The converters do not reach these.
char uprv_asciitolower(char) { std::abort(); }
void u_charsToUChars(const char *, UChar *, int32_t) { std::abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  std::unique_ptr<UChar[]> wide(new UChar[size + 1]);
  std::unique_ptr<char[]> narrow(new char[size + 1]);
  UErrorCode status = U_ZERO_ERROR;
  int32_t units = 0, bytes = 0;
  u_strFromUTF8(wide.get(), size + 1, &units, text, size, &status);
  u_strToUTF8(narrow.get(), size + 1, &bytes, wide.get(), units, &status);
  if (U_FAILURE(status))
    return 0;
  addBytes(&sum, wide.get(), units * sizeof(UChar));
  addBytes(&sum, narrow.get(), bytes);
  return sum.value;
}
