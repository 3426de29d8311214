//===- Report.cpp - What the passes did to each loop ----------------------===//

#include "joinir/Dialect/JoinIR/Utils/Report.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::joinir;

void LoopRecord::attach(LoopOp loop) {
  Location loc = OpaqueLoc::get(this, loop.getLoc());
  auto named = dyn_cast<NameLoc>(loop.getLoc());
  loop->setLoc(named ? NameLoc::get(named.getName(), loc) : loc);
}

const std::string *LoopRecord::findDone(StringRef action) const {
  for (const auto &[name, detail] : done)
    if (name == action)
      return &detail;
  return nullptr;
}

static LoopRecord *findRecord(Operation *loop) {
  Location loc = loop->getLoc();
  while (auto call = dyn_cast<CallSiteLoc>(loc))
    loc = call.getCallee();
  return OpaqueLoc::getUnderlyingLocationOrNull<LoopRecord *>(
      withoutSourceName(loc));
}

static remark::RemarkOpts describe(StringRef action) {
  return remark::RemarkOpts::name(action).category("joinir");
}

void mlir::joinir::reportDone(Operation *loop, StringRef action,
                              StringRef detail) {
  if (LoopRecord *record = findRecord(loop))
    record->done.emplace_back(action, detail);
  else
    remark::passed(loop->getLoc(), describe(action)) << detail;
}

void mlir::joinir::recordDetail(Operation *loop, StringRef key,
                                StringRef detail) {
  if (LoopRecord *record = findRecord(loop))
    record->done.emplace_back(key, detail);
}

void mlir::joinir::reportMissing(Operation *loop, StringRef action,
                                 const Missing &missing) {
  if (LoopRecord *record = findRecord(loop))
    record->missing.emplace_back(action, missing);
  else
    remark::missed(loop->getLoc(), describe(action))
        << remark::metric("Tag", missing.tag) << StringRef(missing.message);
}
