//===- Builtins.h - The methods of strings and built-in boxes ---*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_BUILTINS_H
#define JOINIR_LIB_IMPORT_HAKO_BUILTINS_H

#include "Kinds.h"

namespace mlir::hako {

/// One method, as both inference and emission need to know it.
struct Builtin {
  /// What does the work. `Call` is the run-time library's `function`.
  enum Action : uint8_t {
    Call,
    Size,
    Substring,
    IndexOf,
    Contains,
    Concat,
    Get,
    Set,
    Open,
    Print
  };

  /// How values pass in and out of collections.
  enum Traffic : uint8_t {
    None,
    /// The result may be any element, or any value of a map.
    ReadsElement,
    ReadsMapValue,
    /// The last argument becomes one.
    AddsElement,
    AddsMapValue,
    /// The result is a new array of these.
    ListsStrings,
    ListsMapValues,
  };

  Kinds::Bits receiver;
  StringLiteral name;
  /// A letter for each: `v` is any value, `t` is turned into text, and `i` is a
  /// position, which counts as 0 unless it is an integer. These may be omitted:
  /// `f`, a position that is then 0; `e`, one that is then past the end; and
  /// `m`, a file's mode.
  StringLiteral parameters;
  unsigned result;
  Action action;
  StringLiteral function = "";
  Traffic traffic = None;

  /// The method of a value of one family, or null if it has none like this.
  static const Builtin *find(Kinds::Bits receiver, StringRef name,
                             unsigned numArguments);
};

/// Whether `call` is `toString()`, which every value but null has.
inline bool isToString(const Node &call) {
  return call.text == "toString" && call.operands.size() == 1;
}

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_BUILTINS_H
