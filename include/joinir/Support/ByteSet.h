//===- ByteSet.h - A set of byte values -------------------------*- C++ -*-===//

#ifndef JOINIR_SUPPORT_BYTESET_H
#define JOINIR_SUPPORT_BYTESET_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <bitset>
#include <optional>
#include <string>

namespace mlir::joinir {

/// A subset of the 256 byte values.
class ByteSet {
public:
  /// The bytes from `first` to `last`, both included.
  struct Range {
    uint8_t first, last;
    unsigned size() const { return last - first + 1; }
  };

  ByteSet() = default;

  /// The bytes for which `isMember` holds.
  template <typename Predicate>
  static ByteSet where(Predicate isMember) {
    ByteSet set;
    for (unsigned byte = 0; byte < 256; ++byte)
      set.bits[byte] = isMember(byte);
    return set;
  }

  /// Reads bytes and ranges, as in `_a-z0-9`. A `-` that does not stand between
  /// two bytes is itself a member. Fails on a range that runs backward.
  static std::optional<ByteSet> parse(StringRef text);

  /// The text that `parse` reads back.
  std::string str() const;

  /// Prints `"0-9"`, or `not "0-9"` if the complement is the smaller set.
  void print(raw_ostream &os) const;

  bool contains(uint64_t value) const { return value < 256 && bits[value]; }
  void insert(uint8_t byte) { bits.set(byte); }
  unsigned size() const { return bits.count(); }
  bool empty() const { return bits.none(); }

  bool isAscii() const { return (bits >> 128).none(); }

  /// The members, in ascending order.
  SmallVector<uint8_t> members() const;

  /// The longest runs of members, in ascending order.
  SmallVector<Range> ranges() const;

  ByteSet operator~() const { return ByteSet(~bits); }
  ByteSet operator&(const ByteSet &other) const {
    return ByteSet(bits & other.bits);
  }
  ByteSet operator|(const ByteSet &other) const {
    return ByteSet(bits | other.bits);
  }
  bool operator==(const ByteSet &other) const { return bits == other.bits; }
  bool operator!=(const ByteSet &other) const { return bits != other.bits; }

  friend llvm::hash_code hash_value(const ByteSet &set) {
    return std::hash<std::bitset<256>>()(set.bits);
  }

private:
  explicit ByteSet(std::bitset<256> bits) : bits(bits) {}

  std::bitset<256> bits;
};

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_BYTESET_H
