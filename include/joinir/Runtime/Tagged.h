//===- Tagged.h - How Hakorune's values lie in memory -----------*- C++ -*-===//
// Compiled code, the interpreter and the run-time library all rely on these
// layouts. Nothing here needs the library itself.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_RUNTIME_TAGGED_H
#define JOINIR_RUNTIME_TAGGED_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace mlir::hako::runtime {

/// What kind of value a `Tagged` holds. Instances of the program's box number
/// `k` have the tag `FirstBox - k`.
enum Tag : int64_t {
  String = 0,
  Null = -1,
  Bool = -2,
  Int = -3,
  Float = -4,
  Array = -5,
  Map = -6,
  File = -7,
  Console = -8,
  FirstBox = -16,
};

/// Any value, in two registers. A string is a view of bytes that never change:
/// its head is its length, so it needs no conversion to become a `Tagged`.
struct Tagged {
  int64_t head;
  uint64_t payload;

  static Tagged null() { return {Null, 0}; }
  static Tagged boolean(bool truth) { return {Bool, truth}; }
  static Tagged integer(int64_t number) { return {Int, uint64_t(number)}; }
  static Tagged floating(double number) {
    Tagged value = {Float, 0};
    std::memcpy(&value.payload, &number, sizeof number);
    return value;
  }
  static Tagged pointer(int64_t head, const void *address) {
    return {head, reinterpret_cast<uintptr_t>(address)};
  }
  /// `text` must be static, or part of another string.
  static Tagged view(std::string_view text) {
    return pointer(int64_t(text.size()), text.data());
  }

  int64_t getTag() const { return head < 0 ? head : String; }
  bool is(Tag tag) const { return getTag() == tag; }
  int64_t getInteger() const { return int64_t(payload); }
  double getFloat() const {
    double number;
    std::memcpy(&number, &payload, sizeof number);
    return number;
  }
  template <typename T>
  T *get() const {
    return reinterpret_cast<T *>(payload);
  }
  std::string_view getString() const { return {get<char>(), size_t(head)}; }
};

/// A place in the source: the line and column in the high and low halves of
/// the head, and the file's name as a C string in the payload.
using Site = Tagged;

/// How an array and a map begin. An instance of a box is just its fields.
struct Collection {
  int64_t size;
  Tagged *elements;
};

/// A string of at most one byte can be a number: the byte, or this.
constexpr int32_t emptyCode = -1;
/// The number for any other value, which equals no such string.
constexpr int32_t otherCode = 256;

} // namespace mlir::hako::runtime

#endif // JOINIR_RUNTIME_TAGGED_H
