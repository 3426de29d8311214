//===- Facts.cpp - What the plan needs to know of a run -------------------===//

#include "Facts.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// The number of elements of the global that `base` points into, if it does.
static std::optional<uint64_t> countElements(TermRef base, Type element,
                                             Terms &terms) {
  while (base->is(Opcode::Add))
    base = base->operands[0];
  auto address =
      base->value ? base->value.getDefiningOp<LLVM::AddressOfOp>() : nullptr;
  LLVM::GlobalOp global = address ? address.getGlobal(terms.symbols) : nullptr;
  auto array =
      global ? dyn_cast<LLVM::LLVMArrayType>(global.getType()) : nullptr;
  if (!array || array.getElementType() != element || !array.getNumElements())
    return std::nullopt;
  return array.getNumElements();
}

/// The most trips that `bound` allows, if constants say so.
static std::optional<uint64_t> countMostTrips(const Bound &bound,
                                              Assuming &atStart, Terms &terms) {
  // A pointer that runs up to a field of a struct is in an array before it.
  if (!bound.moving->getWidth() && bound.step > 0 &&
      bound.limit->is(Opcode::Add) &&
      bound.limit->operands[0]->kind == Term::Outer &&
      bound.limit->operands[1]->kind == Term::Constant &&
      bound.limit->operands[1]->getSigned() > 0)
    return bound.limit->operands[1]->number / bound.step;
  if (!bound.moving->getWidth() || bound.limit->carriers || bound.recedes())
    return std::nullopt;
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
  facts.isOptional = run.isOptional();
  facts.passing = run.bytes;
  facts.handled = run.handled;
  if (run.handledEntries)
    facts.handledEntries = run.handledEntries;
  if (run.unrolled > 1)
    facts.unrolled = run.unrolled;

  Assuming atStart(terms);
  if (!run.cut)
    for (auto [carrier, initial] :
         llvm::zip(run.carriers, loop.getInitialValues()))
      atStart.replace(carrier, terms.outer(initial));
  auto limitTo = [&](std::optional<uint64_t> trips) {
    if (trips && llvm::isUInt<15>(*trips))
      facts.maxTrips = std::min(*trips, facts.maxTrips.value_or(*trips));
  };
  for (Run::Stream stream : run.streams)
    limitTo(countElements(atStart(stream.read->operands[0]), stream.read->type,
                          terms));
  uint64_t checks = 0;
  for (const Run::EntryStep &step : run.entry) {
    checks += std::holds_alternative<Run::Apart>(step);
    if (const auto *bound = std::get_if<Bound>(&step))
      limitTo(countMostTrips(*bound, atStart, terms));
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
