// Parses requests that follow one another.

#include "driver.h"
#include <sys/types.h>

#include <picohttpparser.h>

enum { maxHeaders = 16 };

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  for (int taken; size; text += taken, size -= taken) {
    struct phr_header line, headers[maxHeaders];
    size_t count = maxHeaders;
    int version;
    taken =
        phr_parse_request(text, size, &line.name, &line.name_len, &line.value,
                          &line.value_len, &version, headers, &count, 0);
    if (taken <= 0)
      return 0;
    addBytes(&sum, line.value, line.value_len);
    for (size_t i = 0; isThorough && i < count; ++i) {
      addBytes(&sum, headers[i].name, headers[i].name_len);
      addBytes(&sum, headers[i].value, headers[i].value_len);
    }
  }
  return sum.value;
}
