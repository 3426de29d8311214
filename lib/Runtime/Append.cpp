//===- Append.cpp - Building strings --------------------------------------===//
// Every string on the heap is a view of a buffer whose used part never changes.
// A string that ends where that part ends is extended in place, which no other
// view can see. A buffer that fills up this way is followed by one of twice the
// size, so appending in a loop is linear in total.
//===----------------------------------------------------------------------===//

#include "Internal.h"

#include <algorithm>
#include <array>
#include <gc/gc.h>

namespace mlir::hako::runtime {

/// The bytes follow this header.
struct StringBuffer {
  char *top, *limit;
};

/// A buffer whose first `size` bytes count as used.
static StringBuffer *allocateBuffer(size_t size, size_t capacity) {
  // The collector adds a byte, and rounds up to 16.
  capacity |= 15;
  auto *buffer = static_cast<StringBuffer *>(
      allocateBytes(sizeof(StringBuffer) + capacity));
  char *bytes = reinterpret_cast<char *>(buffer + 1);
  *buffer = {bytes + size, bytes + capacity};
  return buffer;
}

Tagged allocateString(size_t size) {
  return Tagged::pointer(int64_t(size), allocateBuffer(size, size) + 1);
}

Tagged copyString(std::string_view text) {
  Tagged copy = allocateString(text.size());
  std::copy(text.begin(), text.end(), copy.get<char>());
  return copy;
}

Tagged getShortString(int32_t code) {
  static constexpr auto allBytes = [] {
    std::array<unsigned char, 256> bytes = {};
    for (unsigned byte = 0; byte < bytes.size(); ++byte)
      bytes[byte] = byte;
    return bytes;
  }();
  return Tagged::pointer(code != emptyCode, &allBytes[code & 255]);
}

/// Makes `globals.lastBuffer` one that ends with `base` and has room for
/// `extra` more bytes. Returns `base` as it lies there.
[[gnu::noinline]] static Tagged makeRoom(Tagged base, size_t extra) {
  std::string_view text = base.getString();
  auto *buffer = text.empty()
                     ? nullptr
                     : static_cast<StringBuffer *>(GC_base(base.get<char>()));
  bool isGrowing = buffer && buffer->top == text.data() + text.size();
  if (!isGrowing || size_t(buffer->limit - buffer->top) < extra) {
    size_t size = text.size() + extra;
    buffer = allocateBuffer(text.size(), isGrowing ? 2 * size : size);
    base = Tagged::pointer(base.head, buffer + 1);
    std::copy(text.begin(), text.end(), base.get<char>());
  }
  globals.lastBuffer = buffer;
  return base;
}

/// `base` followed by `extra` bytes, which the caller fills in.
static Tagged extend(Tagged base, size_t extra) {
  StringBuffer *buffer = globals.lastBuffer;
  if (!buffer || buffer->top != base.get<char>() + base.head ||
      size_t(buffer->limit - buffer->top) < extra)
    base = makeRoom(base, extra);
  globals.lastBuffer->top += extra;
  return {base.head + int64_t(extra), base.payload};
}

Tagged hakoAppendCopy(Tagged base, Tagged piece) {
  if (piece.head == 0)
    return base;
  Tagged result = extend(base, piece.head);
  std::memcpy(result.get<char>() + base.head, piece.get<char>(), piece.head);
  return result;
}

Tagged hakoConcat(Tagged base, Tagged piece) {
  return base.head == 0 ? piece : hakoAppendCopy(base, piece);
}

Tagged hakoAppendByte(Tagged base, Tagged code) {
  if (code.getInteger() == emptyCode)
    return base;
  if (base.head == 0)
    return getShortString(int32_t(code.payload));
  Tagged result = extend(base, 1);
  result.get<char>()[base.head] = char(code.payload);
  return result;
}

} // namespace mlir::hako::runtime
