// Reads the headers of a stream of requests, without keeping them.

#include "driver.h"
#include <Poco/String.h>
#include <sstream>
#include <stdexcept>

// What the reader needs from the rest of its class.
using MessageException = std::runtime_error;
struct MessageHeader {
  enum { MAX_NAME_LENGTH = 256, MAX_VALUE_LENGTH = 8192 };
  void read(std::istream &in);
  void add(const std::string &name, const std::string &value) {
    addBytes(&sum, name.data(), name.size());
    addBytes(&sum, value.data(), value.size());
  }
  // No header here has the encoded words of RFC 2047.
  static const std::string &decodeWord(const std::string &value) {
    return value;
  }

  Checksum sum;
  int _fieldLimit = 100;
};

#include <reader.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  MessageHeader headers = {{1, isThorough}};
  std::istringstream in(std::string(text, size));
  // Before the headers is the request's line, and after them an empty one.
  while (in.ignore(size, '\n').good()) {
    headers.read(in);
    in.ignore(2);
  }
  return headers.sum.value;
}
