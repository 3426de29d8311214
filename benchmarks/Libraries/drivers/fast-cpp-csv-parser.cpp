// Reads the table of airports: five strings and two numbers in each row.

#include "driver.h"
#include <csv.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  io::CSVReader<7, io::trim_chars<' ', '\t'>, io::double_quote_escape<',', '"'>>
      reader("airports", text, text + size);
  reader.next_line();
  char *names[5];
  double latitude, longitude;
  while (reader.read_row(names[0], names[1], names[2], names[3], names[4],
                         latitude, longitude)) {
    for (const char *name : names)
      addString(&sum, name);
    // The last bits depend on whether the compiler fuses multiplications.
    addNumber(&sum, static_cast<int>(latitude + longitude));
  }
  return sum.value;
}
