//===- ScanFacts.cpp - What recognition knew about a scan -----------------===//

#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"

using namespace mlir;
using namespace mlir::joinir;

template <typename T>
using Named = std::pair<const char *, T ScanFacts::*>;

static constexpr Named<bool> flags[] = {
    {"joinir.optional", &ScanFacts::isOptional},
    {"joinir.apart", &ScanFacts::isApart},
    {"joinir.true_digits", &ScanFacts::hasTrueDigits},
    {"joinir.follows", &ScanFacts::follows},
    {"joinir.appends", &ScanFacts::appends},
    {"joinir.cold", &ScanFacts::isCold}};
static constexpr Named<std::optional<uint64_t>> counts[] = {
    {"joinir.max_trips", &ScanFacts::maxTrips},
    {"joinir.expected_trips", &ScanFacts::expectedTrips},
    {"joinir.handled_entries", &ScanFacts::handledEntries},
    {"joinir.unrolled", &ScanFacts::unrolled},
    {"joinir.accesses", &ScanFacts::accesses},
    {"joinir.checks", &ScanFacts::checks}};
static constexpr Named<ByteSet> sets[] = {
    {"joinir.passing", &ScanFacts::passing},
    {"joinir.handled", &ScanFacts::handled}};

ScanFacts ScanFacts::of(Operation *op) {
  ScanFacts facts;
  for (auto [name, flag] : flags)
    facts.*flag = op->hasAttr(name);
  for (auto [name, count] : counts)
    if (auto attribute = op->getAttrOfType<IntegerAttr>(name))
      facts.*count = attribute.getValue().getLimitedValue();
  for (auto [name, set] : sets)
    if (auto attribute = op->getAttrOfType<ByteSetAttr>(name))
      facts.*set = attribute.getValue();
  if (auto scan = dyn_cast<ScanOp>(op))
    facts.passing = scan.getByteSet().value_or(facts.passing);
  return facts;
}

void ScanFacts::attachTo(ScanOp scan) const {
  Builder builder(scan);
  ScanFacts evident = of(scan);
  for (auto [name, flag] : flags)
    if (this->*flag)
      scan->setAttr(name, builder.getUnitAttr());
  for (auto [name, count] : counts)
    if (std::optional<uint64_t> number = this->*count)
      scan->setAttr(name, builder.getI64IntegerAttr(*number));
  for (auto [name, set] : sets)
    if (this->*set != evident.*set)
      scan->setAttr(name, builder.getAttr<ByteSetAttr>(this->*set));
}
