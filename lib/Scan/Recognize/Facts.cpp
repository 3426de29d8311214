//===- Facts.cpp - What the plan needs to know of a run -------------------===//

#include "Facts.h"

using namespace mlir;
using namespace mlir::joinir;

/// The most trips that `bound` allows in `loop`, if constants say so.
static std::optional<uint64_t> countMostTrips(const Bound &bound, LoopOp loop,
                                              Terms &terms) {
  // A pointer that runs up to a field of a struct is in an array before it.
  if (!bound.moving->getWidth() && bound.step > 0 &&
      bound.limit->is(Opcode::Add) &&
      bound.limit->operands[0]->kind == Term::Outer &&
      bound.limit->operands[1]->kind == Term::Constant &&
      bound.limit->operands[1]->getSigned() > 0)
    return bound.limit->operands[1]->number / bound.step;
  if (!bound.moving->getWidth() || bound.limit->carriers || bound.recedes())
    return std::nullopt;
  Assuming atStart(terms);
  for (auto [index, carrier, initial] :
       llvm::enumerate(loop.getCarriers(), loop.getInitialValues()))
    atStart.replace(terms.carrier(carrier, index), terms.outer(initial));
  TermRef distance =
      terms.binary(Opcode::Sub, bound.limit, atStart(bound.moving));
  // A count that goes up to a constant, or to a masked value, starts at zero or
  // above.
  if (distance->kind != Term::Constant && bound.step > 0) {
    distance = bound.limit;
    Operation *op = distance->value ? distance->value.getDefiningOp() : nullptr;
    if (auto mask = decodeIntegerOp(op); mask && mask->opcode == Opcode::And)
      distance = terms.outer(op->getOperand(1));
    if (distance->isConstant(0) || distance->isConstant(1))
      return std::nullopt;
  }
  if (distance->kind != Term::Constant ||
      !llvm::isInt<16>(distance->getSigned()) ||
      distance->getSigned() / bound.step < 0)
    return std::nullopt;
  return distance->getSigned() / bound.step + bound.isInclusive();
}

ScanFacts joinir::getFacts(const Run &run, LoopOp loop, Terms &terms) {
  ScanFacts facts = ScanFacts::of(loop);
  // Nearly every counter has some limit, which says nothing of its runs.
  if (facts.maxTrips > uint64_t(llvm::maxIntN(16)))
    facts.maxTrips.reset();
  facts.isOptional = !run.exit && !run.endsLoop;
  facts.passing = run.bytes;
  facts.handled = run.handled;
  if (run.handledEntries)
    facts.handledEntries = run.handledEntries;
  if (run.unrolled > 1)
    facts.unrolled = run.unrolled;

  uint64_t checks = 0;
  for (const Run::EntryStep &step : run.entry) {
    checks += std::holds_alternative<Run::Apart>(step);
    const auto *bound = std::get_if<Bound>(&step);
    if (auto trips = bound ? countMostTrips(*bound, loop, terms) : std::nullopt)
      facts.maxTrips = std::min(*trips, facts.maxTrips.value_or(*trips));
  }
  if (checks)
    facts.checks = checks;
  if (!run.writtenCells.empty() || run.stores.size() > 1)
    facts.accesses = run.writtenCells.size() + run.stores.size();

  SmallVector<bool> digitsFit;
  for (const Run::Update &update : run.updates) {
    facts.appends |= update.kind == Run::Update::Append;
    if (update.kind == Run::Update::Accumulate && update.factor != 1)
      digitsFit.push_back(update.term->getByte() == run.streams[0].read &&
                          llvm::all_of(run.bytes.members(), [&](uint8_t byte) {
                            return update.term->at(byte) <
                                   uint64_t(update.factor);
                          }));
  }
  facts.hasTrueDigits =
      !digitsFit.empty() && !llvm::is_contained(digitsFit, false);
  return facts;
}
