//===- ByteSet.cpp - A set of byte values ---------------------------------===//

#include "joinir/Support/ByteSet.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::joinir;

std::optional<ByteSet> ByteSet::parse(StringRef text) {
  ByteSet set;
  while (!text.empty()) {
    bool isRange = text.size() >= 3 && text[1] == '-';
    uint8_t first = text[0], last = isRange ? text[2] : first;
    if (first > last)
      return std::nullopt;
    for (unsigned byte = first; byte <= last; ++byte)
      set.insert(byte);
    text = text.drop_front(isRange ? 3 : 1);
  }
  return set;
}

std::string ByteSet::str() const {
  std::string text;
  for (Range range : ranges()) {
    std::string item(1, range.first);
    if (range.size() > 2 || (range.size() == 2 && range.last == '-'))
      item += '-';
    if (range.size() > 1)
      item += range.last;
    // A leading dash would join the byte before it to the byte after it.
    text.insert(range.first == '-' ? 0 : text.size(), item);
  }
  return text;
}

void ByteSet::print(raw_ostream &os) const {
  bool negated = size() > 128;
  os << (negated ? "not \"" : "\"");
  llvm::printEscapedString((negated ? ~*this : *this).str(), os);
  os << '"';
}

SmallVector<uint8_t> ByteSet::members() const {
  SmallVector<uint8_t> result;
  for (unsigned byte = 0; byte < 256; ++byte)
    if (bits[byte])
      result.push_back(byte);
  return result;
}

SmallVector<ByteSet::Range> ByteSet::ranges() const {
  SmallVector<Range> result;
  for (uint8_t byte : members()) {
    if (!result.empty() && result.back().last + 1 == byte)
      result.back().last = byte;
    else
      result.push_back({byte, byte});
  }
  return result;
}
