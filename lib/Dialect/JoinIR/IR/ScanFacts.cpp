//===- ScanFacts.cpp - What recognition knew about a scan -----------------===//

#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"

using namespace mlir;
using namespace mlir::joinir;

ScanFacts ScanFacts::of(Operation *op) {
  ScanFacts facts;
  facts.isOptional = op->hasAttr("joinir.optional");
  facts.hasTrueDigits = op->hasAttr("joinir.true_digits");
  facts.appends = op->hasAttr("joinir.appends");
  if (auto trips = op->getAttrOfType<IntegerAttr>("joinir.max_trips"))
    facts.maxTrips = trips.getValue().getLimitedValue();
  auto passing = op->getAttrOfType<ByteSetAttr>("joinir.passing");
  if (passing)
    facts.passing = passing.getValue();
  if (auto scan = dyn_cast<ScanOp>(op))
    facts.passing = scan.getByteSet().value_or(facts.passing);
  if (auto handled = op->getAttrOfType<ByteSetAttr>("joinir.handled"))
    facts.handled = handled.getValue();
  return facts;
}

void ScanFacts::attachTo(ScanOp scan) const {
  Builder builder(scan);
  if (isOptional)
    scan->setAttr("joinir.optional", builder.getUnitAttr());
  if (hasTrueDigits)
    scan->setAttr("joinir.true_digits", builder.getUnitAttr());
  if (appends)
    scan->setAttr("joinir.appends", builder.getUnitAttr());
  if (maxTrips)
    scan->setAttr("joinir.max_trips", builder.getI64IntegerAttr(*maxTrips));
  if (passing != of(scan).passing)
    scan->setAttr("joinir.passing", builder.getAttr<ByteSetAttr>(passing));
  if (!handled.empty())
    scan->setAttr("joinir.handled", builder.getAttr<ByteSetAttr>(handled));
}
