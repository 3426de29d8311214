//===- Switches.cpp - Switches in scf -------------------------------------===//

#include "Switches.h"

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::joinir;

/// Up to this many cases are tested in a chain. More are halved first, so that
/// the nesting stays shallow.
static constexpr unsigned maxChain = 8;

/// Whether `op` selects one of the case arms from `first` up to `end`.
static Value selectsAny(Emitter &emit, SwitchOp op, unsigned first,
                        unsigned end) {
  Value matches;
  for (unsigned arm = first; arm != end; ++arm) {
    for (const APInt &listed : op.getCaseValues(arm)) {
      Value equal = emit.eq(op.getValue(), listed.getSExtValue());
      matches = matches ? emit.bitOr(matches, equal) : equal;
    }
  }
  return matches;
}

// Upstream lowers `scf.index_switch` through 32 bits, so the selector and the
// cases must fit them.
Operation *joinir::createIndexSwitch(SwitchOp op, Operation *end) {
  Emitter emit(end);
  emit.loc = op.getLoc();
  Value value = op.getValue();
  unsigned numCases = op.getCaseRegions().size();
  bool isNarrow = getIntegerWidth(value.getType()) <= 32;
  SmallVector<int64_t> cases;
  for (unsigned arm = 0; arm != numCases; ++arm) {
    SmallVector<APInt> values = op.getCaseValues(arm);
    if (values.size() == 1 && (isNarrow || values.front().ult(INT32_MAX)))
      cases.push_back(values.front().getSExtValue());
  }

  Value selector;
  if (cases.size() == numCases) {
    if (!isNarrow)
      value = emit.min(value, numCases ? *llvm::max_element(cases) + 1 : 0);
    selector = createIntegerOp(emit, emit.loc, {Opcode::CastS},
                               emit.getIndexType(), value);
  } else {
    // An arm can have only one case, so select the arm's number.
    cases = llvm::to_vector(llvm::seq<int64_t>(numCases));
    selector = emit.index(numCases);
    for (int64_t arm : cases) {
      Value matches = selectsAny(emit, op, arm, arm + 1);
      selector = emit.select(matches, emit.index(arm), selector);
    }
  }
  return scf::IndexSwitchOp::create(emit, emit.loc, TypeRange(), selector,
                                    cases, numCases);
}

/// Fills `region` with a choice among the arms from `first` up to `end`, where
/// the default arm comes after the cases.
static void chooseArm(Emitter &emit, SwitchOp op, Region &region,
                      unsigned first, unsigned end) {
  if (end - first == 1)
    return region.takeBody(op->getRegion(end % op->getNumRegions()));
  unsigned middle = end - first > maxChain ? (first + end) / 2 : first + 1;
  emit.setInsertionPointToEnd(&region.front());
  auto choice =
      IfOp::create(emit, emit.loc, op.getResultTypes(),
                   selectsAny(emit, op, first, middle), /*withElse=*/true);
  YieldOp::create(emit, emit.loc, choice.getResults());
  chooseArm(emit, op, choice.getThenRegion(), first, middle);
  chooseArm(emit, op, choice.getElseRegion(), middle, end);
}

void joinir::replaceWithIfs(SwitchOp op) {
  Emitter emit(op);
  unsigned numCases = op.getCaseRegions().size();
  // The first case starts the chain. With none, the default arm is all there
  // is.
  Value isFirst = numCases ? selectsAny(emit, op, 0, 1) : emit.boolean(false);
  auto choice = IfOp::create(emit, emit.loc, op.getResultTypes(), isFirst,
                             /*withElse=*/true);
  if (numCases) {
    chooseArm(emit, op, choice.getThenRegion(), 0, 1);
  } else {
    emit.setInsertionPointToEnd(choice.getThenBlock());
    emit.unreachable();
  }
  chooseArm(emit, op, choice.getElseRegion(), std::min(numCases, 1U),
            numCases + 1);
  op->replaceAllUsesWith(choice);
  op.erase();
}
