//===- TablePieces.h - Arithmetic for a table of a byte ---------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_TABLEPIECES_H
#define JOINIR_ANALYSIS_SYMBOLIC_TABLEPIECES_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

/// A table as a few pieces of arithmetic on its byte, which vectors can do.
struct TablePieces {
  /// On `bytes` the value is `byte opcode operand`, or just `operand`.
  struct Piece {
    ByteSet bytes;
    std::optional<Opcode> opcode;
    uint64_t operand;
  };

  /// Pieces that agree with `table` on `bytes`, if a few are enough.
  static std::optional<TablePieces> fit(TermRef table, ByteSet bytes);

  SmallVector<Piece> pieces;
  /// The arithmetic is this wide: 8 bits if zero-extending it gives the table.
  unsigned width;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_TABLEPIECES_H
