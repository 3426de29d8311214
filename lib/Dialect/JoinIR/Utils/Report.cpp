//===- Report.cpp - What the passes did to each loop ----------------------===//

#include "joinir/Dialect/JoinIR/Utils/Report.h"

#include "joinir/Support/Operations.h"
#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::joinir;

/// What a recorder has marked `loc` with, or null.
static DistinctAttr findMark(Location loc) {
  loc = withoutCallers(loc);
  auto marked = dyn_cast<FusedLocWith<DistinctAttr>>(withoutSourceName(loc));
  return marked ? marked.getMetadata() : DistinctAttr();
}

/// Sends a report to the recorder of `loop`, and returns whether it has one.
/// `words` are the details, or if there is an `obstacle`, the tag and message.
static bool record(Operation *loop, StringRef action, ArrayRef<StringRef> words,
                   LocationAttr obstacle = {}) {
  DistinctAttr mark = findMark(loop->getLoc());
  if (!mark)
    return false;
  Builder builder(loop);
  Diagnostic report(loop->getLoc(), DiagnosticSeverity::Remark);
  for (Attribute part :
       {Attribute(builder.getStringAttr(action)),
        Attribute(builder.getStrArrayAttr(words)), Attribute(obstacle)})
    report.getMetadata().emplace_back(part);
  loop->getContext()->getDiagEngine().emit(std::move(report));
  return true;
}

LoopRecorder::LoopRecorder(MLIRContext *context)
    : handler(context, [this](Diagnostic &report) {
        LoopRecord *record = records.lookup(findMark(report.getLocation()));
        ArrayRef<DiagnosticArgument> parts = report.getMetadata();
        if (!record || parts.empty())
          return failure();
        StringRef action = cast<StringAttr>(parts[0].getAsAttribute());
        SmallVector<StringRef, 1> words(
            cast<ArrayAttr>(parts[1].getAsAttribute())
                .getAsValueRange<StringAttr>());
        if (Attribute obstacle = parts[2].getAsAttribute())
          record->missing.try_emplace(
              action,
              Missing{words[0], words[1].str(), cast<LocationAttr>(obstacle)});
        else
          record->done.try_emplace(action, words);
        return success();
      }) {}

void LoopRecorder::watch(LoopOp loop, LoopRecord &record) {
  auto mark = DistinctAttr::create(UnitAttr::get(loop.getContext()));
  records[mark] = &record;
  Location loc = FusedLoc::get(loop.getContext(), loop.getLoc(), mark);
  auto named = dyn_cast<NameLoc>(loop.getLoc());
  loop->setLoc(named ? NameLoc::get(named.getName(), loc) : loc);
}

Missing LoopRecord::getMissing(StringRef action, Location loc) const {
  return missing.lookup_or(
      action, Missing{"part-of-test",
                      "no loop is left: it never repeats, never runs, or has "
                      "become part of another loop's test",
                      loc});
}

static remark::RemarkOpts describe(StringRef action) {
  return remark::RemarkOpts::name(action).category("joinir");
}

void joinir::reportDone(Operation *loop, StringRef action,
                        ArrayRef<StringRef> details) {
  if (!record(loop, action, details))
    remark::passed(loop->getLoc(), describe(action))
        << StringRef(llvm::join(details, ", "));
}

void joinir::recordDetails(Operation *loop, StringRef key,
                           ArrayRef<StringRef> details) {
  record(loop, key, details);
}

void joinir::reportMissing(Operation *loop, StringRef action,
                           const Missing &missing) {
  if (!record(loop, action, {missing.tag, missing.message}, missing.loc))
    remark::missed(loop->getLoc(), describe(action))
        << remark::metric("Tag", missing.tag) << StringRef(missing.message);
}
