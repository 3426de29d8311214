//===- TablePieces.cpp - Arithmetic for a table of a byte -----------------===//

#include "joinir/Analysis/Symbolic/TablePieces.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxPieces = 8;

std::optional<TablePieces> TablePieces::fit(TermRef table, ByteSet bytes) {
  uint64_t anyBits = 0, allBits = -1;
  for (uint8_t byte : bytes.members()) {
    anyBits |= table->at(byte);
    allBits &= table->at(byte);
  }
  TablePieces result;
  result.width = anyBits < 256 ? 8 : table->getWidth();
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(result.width);

  // Greedily: the piece through the lowest byte left that covers most.
  while (!bytes.empty()) {
    if (result.pieces.size() == maxPieces)
      return std::nullopt;
    uint8_t first = bytes.members().front();
    Piece best = {};
    auto consider = [&](std::optional<Opcode> opcode, uint64_t operand,
                        auto compute) {
      ByteSet covered =
          bytes & ByteSet::where([&](unsigned byte) {
            return (compute(uint64_t(byte), operand) & mask) == table->at(byte);
          });
      if (covered.size() > best.bytes.size())
        best = {covered, opcode, operand & mask};
    };
    consider(std::nullopt, table->at(first),
             [](uint64_t, uint64_t value) { return value; });
    consider(Opcode::Add, table->at(first) - first, std::plus());
    consider(Opcode::Xor, table->at(first) ^ first, std::bit_xor());
    consider(Opcode::And, anyBits, std::bit_and());
    consider(Opcode::Or, allBits, std::bit_or());
    result.pieces.push_back(best);
    bytes = bytes & ~best.bytes;
  }
  return result;
}
