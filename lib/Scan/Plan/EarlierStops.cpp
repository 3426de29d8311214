//===- EarlierStops.cpp - Which scan's stop a position comes from ---------===//

#include "EarlierStops.h"

#include "joinir/Analysis/IntegerOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// How many carriers and results to look through.
static constexpr unsigned maxSources = 256;

void mlir::joinir::findEarlierStops(Value value,
                                    function_ref<void(ScanOp, int64_t)> found) {
  SmallVector<std::pair<Value, int64_t>> worklist = {{value, 0}};
  DenseSet<Value> seen;
  for (unsigned next = 0; next < std::min<size_t>(worklist.size(), maxSources);
       ++next) {
    auto [source, distance] = worklist[next];
    if (!seen.insert(source).second)
      continue;
    auto follow = [&, distance = distance](Value earlier, int64_t step = 0) {
      worklist.emplace_back(earlier, distance + step);
    };
    auto followExits = [&](Operation *target, bool continues, unsigned index) {
      for (Operation *exit : target->getRegion(0).getArgument(0).getUsers())
        if (isa<ContinueOp>(exit) == continues && worklist.size() < maxSources)
          follow(cast<ExitOpInterface>(exit).getValues()[index]);
    };

    if (auto carrier = dyn_cast<BlockArgument>(source)) {
      if (auto loop = dyn_cast<LoopOp>(carrier.getOwner()->getParentOp())) {
        follow(loop.getInitialValues()[carrier.getArgNumber() - 1]);
        followExits(loop, /*continues=*/true, carrier.getArgNumber() - 1);
      }
      continue;
    }
    Operation *op = source.getDefiningOp();
    unsigned number = cast<OpResult>(source).getResultNumber();
    std::optional<IntegerOp> integer = decodeIntegerOp(op);
    if (auto scan = dyn_cast<ScanOp>(op)) {
      found(scan, distance);
    } else if (isa<LoopOp, JoinOp>(op)) {
      followExits(op, /*continues=*/false, number);
    } else if (isa<IfOp, SwitchOp>(op)) {
      for (Region &arm : op->getRegions())
        if (auto yield = dyn_cast<YieldOp>(arm.front().back()))
          follow(yield.getOperand(number));
    } else if (auto gep = dyn_cast<LLVM::GEPOp>(op);
               gep && gep.getIndices().size() == 1) {
      if (auto index = dyn_cast<Value>(gep.getIndices()[0]))
        follow(index);
      else
        follow(gep.getBase(), cast<IntegerAttr>(gep.getIndices()[0]).getInt());
    } else if (integer && integer->opcode == Opcode::Add) {
      std::optional<APInt> step = getConstantInteger(op->getOperand(1));
      if (step && step->getSignificantBits() <= 8)
        follow(op->getOperand(0), step->getSExtValue());
      else // A cursor plus the length of a run is at its stop.
        follow(op->getOperand(1));
    } else if (integer && integer->opcode == Opcode::Select) {
      follow(op->getOperand(1));
      follow(op->getOperand(2));
    } else if (integer &&
               llvm::is_contained({Opcode::CastS, Opcode::CastU, Opcode::Sub},
                                  integer->opcode)) {
      follow(op->getOperand(0));
    }
  }
}
