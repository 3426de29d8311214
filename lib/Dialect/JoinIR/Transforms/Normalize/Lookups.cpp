//===- Lookups.cpp - Helpers and searches that one byte decides -----------===//

#include "Lookups.h"

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/Symbolic/TablePieces.h"
#include "joinir/Analysis/Symbolic/Trip.h"
#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::joinir;

/// A set of more ranges may be slower than the table that it came from.
static constexpr unsigned maxRanges = 8;

/// Whether `op` is another dialect's function of an integer and a constant,
/// such as a search of a string.
static bool isForeignFunction(Operation *op) {
  return op->getNumOperands() == 2 && op->getNumResults() == 1 &&
         getIntegerWidth(op->getResultTypes()[0]) && !decodeIntegerOp(op) &&
         llvm::any_of(op->getOperands(),
                      [](Value operand) {
                        return matchPattern(operand, m_Constant());
                      }) &&
         mayBeMerged(op);
}

static bool mayBeLookup(Operation *op) {
  return op->getNumResults() != 0 &&
         (isa<LoopOp, JoinOp>(op) ||
          (op->getNumOperands() != 0 &&
           (isa<CallOpInterface>(op) || isForeignFunction(op))));
}

/// Whether a lookup comes after a byte. Most loops are turned down here.
static bool isWorthRunning(Block &body) {
  bool sawByte = false;
  for (Operation &op : body) {
    if (sawByte && mayBeLookup(&op))
      return true;
    sawByte |= op.getNumResults() == 1 && op.getResultTypes()[0].isInteger(8);
  }
  return false;
}

static bool isCheapTable(TermRef term, Block *body) {
  if (term->kind != Term::Table ||
      Value(term->getByte()->value).getParentBlock() != body)
    return false;
  if (llvm::all_of(term->table, [](uint64_t entry) { return entry <= 1; }))
    return term->getSet().ranges().size() <= maxRanges;
  std::optional<TablePieces> fit = TablePieces::fit(term, ~ByteSet());
  return fit && llvm::all_of(fit->pieces, [](const TablePieces::Piece &piece) {
           return piece.bytes.ranges().size() <= maxRanges;
         });
}

bool joinir::replaceLookups(LoopOp loop, SymbolTableCollection &symbols,
                            Operation *scope) {
  // Terms compute with an `index` of 64 bits.
  if (!isWorthRunning(*loop.getBody()) ||
      getIndexWidth(loop).value_or(64) != 64)
    return false;
  Terms terms(loop.getContext(), symbols);
  SmallVector<Operation *> replaced;
  for (const auto &[op, results] : findPureStatements(loop, terms, scope)) {
    if (!mayBeLookup(op) || !llvm::all_of(results, [&](TermRef term) {
          return isCheapTable(term, loop.getBody());
        }))
      continue;
    Emitter emit(op);
    TermEmitter create(emit);
    for (auto [result, term] : llvm::zip(op->getResults(), results)) {
      create.bind(term->getByte(), term->getByte()->value);
      Value value = create(term);
      if (StringRef name = getSourceName(result); !name.empty())
        value.setLoc(withSourceName(value.getLoc(), name));
      result.replaceAllUsesWith(value);
    }
    replaced.push_back(op);
  }
  // Until now, a term might have referred into one of them.
  for (Operation *op : replaced)
    op->erase();
  return !replaced.empty();
}
