//===- Internal.h - What the run-time library's files share -----*- C++ -*-===//

#ifndef JOINIR_LIB_RUNTIME_INTERNAL_H
#define JOINIR_LIB_RUNTIME_INTERNAL_H

#include "joinir/Runtime/Runtime.h"

#include <string>

namespace mlir::hako::runtime {

/// The library's own references to collected memory.
struct Globals {
  /// The buffer that was appended to last.
  struct StringBuffer *lastBuffer;
  Tagged boxNames;
  /// Each static box that has been used, by its number.
  Tagged staticBoxes;
};
extern Globals globals;

void startCollector();
/// Zeroed memory that may hold references.
void *allocate(size_t size);
/// Memory that holds none, and is not cleared.
void *allocateBytes(size_t size);

/// Flushes what was printed, reports `message` and exits with 1.
[[noreturn]] void fail(Site site, const std::string &message);

/// A new string of `size` bytes, which the caller fills in.
Tagged allocateString(size_t size);
Tagged copyString(std::string_view text);

void appendText(std::string &text, Tagged value);
/// Such as "an integer", for messages.
std::string describeKind(Tagged value);
std::string_view getBoxName(Tagged instance);

/// The elements of an array, for range-based loops.
struct Elements {
  explicit Elements(Tagged array) : array(*array.get<Collection>()) {}
  Tagged *begin() const { return array.elements; }
  Tagged *end() const { return array.elements + array.size; }
  const Collection &array;
};

} // namespace mlir::hako::runtime

#endif // JOINIR_LIB_RUNTIME_INTERNAL_H
