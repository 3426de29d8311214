//===- Streams.cpp - The reads that a scan can make -----------------------===//

#include "Streams.h"

#include "joinir/Analysis/ReadingAhead.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxStreams = 4, maxLookups = 2, maxUnrolled = 16;

/// How far an element's place is from the next one's.
static int64_t getUnit(TermRef location) {
  return location->operands.size() == 1
             ? location->type.getIntOrFloatBitWidth() / 8
             : 1;
}

int64_t joinir::getElementStep(Steps &steps, TermRef location) {
  ArrayRef<TermRef> place = location->operands;
  if (location->kind != Term::Read || location->isField() ||
      !isScanElement(location->type) ||
      !llvm::all_of(place,
                    [&](TermRef part) { return steps.isPredictable(part); }) ||
      (place.size() == 2 && !steps.isFixed(place[0])))
    return 0;
  int64_t step = steps.getStep(place.back()).value_or(0);
  return step % getUnit(location) ? 0 : step / getUnit(location);
}

std::optional<int64_t> joinir::getElementDistance(Terms &terms, TermRef a,
                                                  TermRef b) {
  Displacement from = Displacement::of(terms, a->operands.back()),
               to = Displacement::of(terms, b->operands.back());
  int64_t distance = uint64_t(to.offset) - from.offset;
  if (a->type != b->type || from.root != to.root ||
      a->operands.drop_back() != b->operands.drop_back() ||
      distance % getUnit(a))
    return std::nullopt;
  return distance / getUnit(a);
}

/// `read` as a lookup of the byte of one of `streams`, for whichever bytes
/// `when` surely holds.
static std::optional<Run::Lookup> asLookup(Terms &terms, Steps &steps,
                                           TermRef read, TermRef when,
                                           ArrayRef<TermRef> streams) {
  if (!read->type.isSignlessInteger(8) || read->isField() ||
      read->value.getDefiningOp<ElementReadOpInterface>())
    return std::nullopt;
  bool isRaw = read->operands.size() == 1;
  if (isRaw && !read->operands[0]->is(Opcode::Add))
    return std::nullopt;
  ArrayRef<TermRef> place =
      isRaw ? read->operands[0]->operands : read->operands;
  TermRef table = place[0], position = place[1],
          offset = terms.constant(position->type, 0);
  if (position->is(Opcode::Add)) {
    bool isSecond = position->operands[1]->reads;
    offset = position->operands[!isSecond];
    position = position->operands[isSecond];
  }
  TermRef byte = position->getByte();
  auto staysPut = [&](TermRef term) {
    return steps.isFixed(term) && steps.isPredictable(term);
  };
  if (!byte || !llvm::is_contained(streams, byte) ||
      position->getWidth() != 64 || !staysPut(table) || !staysPut(offset) ||
      checkReadingAhead(table->type,
                        Value(read->value).getParentRegion()->getParentOp()))
    return std::nullopt;

  // A byte that is read as signed has its entry elsewhere from 128 up.
  uint64_t bias = position->at('a') - 'a';
  ByteSet bytes = ~getPossibleBytes(terms, terms.negate(when), byte) &
                  ByteSet::where([&](unsigned at) {
                    return position->at(at) == at + bias;
                  });
  if (bytes.size() < 2)
    return std::nullopt;
  offset = terms.cast(terms.offset(offset, bias),
                      IndexType::get(read->type.getContext()));
  return Run::Lookup{read, table, offset, byte, bytes};
}

std::optional<Streams> Streams::find(Terms &terms, const Trip &trip,
                                     const CommonPath &path, Steps &steps,
                                     Assuming &assuming) {
  Streams found;
  for (auto [access, isSure] : llvm::zip(trip.accesses, path.sureAccesses)) {
    TermRef location = assuming(access.location), condition = assuming(isSure);
    if (access.stored || access.cell || location->kind != Term::Read ||
        condition->isFalse())
      continue;
    TermRef &when = found.readWhen.try_emplace(location, terms.boolean(false))
                        .first->second;
    when = terms.either(when, condition);
  }
  // What is the same in all trips is checked before the run.
  auto isAlways = [&](TermRef element) {
    TermRef when = found.readWhen.lookup(element);
    return steps.isFixed(when) && steps.isPredictable(when);
  };

  TermRef first = assuming(path.start.read);
  int64_t step = getElementStep(steps, first);
  // Only a memref has an extent that can stand in for a read that is not made.
  bool isRaw = first->operands.size() == 1;
  if (step == 0 || llvm::AbsoluteValue(step) > maxUnrolled ||
      !found.readWhen.contains(first) ||
      ((isRaw || std::abs(step) != 1) && !isAlways(first)))
    return std::nullopt;
  found.backward = step < 0;
  found.elements.resize(std::abs(step));
  found.elements[0] = first;
  found.lookupsHold = terms.boolean(true);

  SmallVector<TermRef> streams = {first};
  for (TermRef other : llvm::make_first_range(found.readWhen)) {
    if (other == first || getElementStep(steps, other) != step ||
        other->operands.size() != first->operands.size())
      continue;
    if (std::abs(step) != 1) {
      uint64_t index = getElementDistance(terms, first, other).value_or(0) *
                       (found.backward ? -1 : 1);
      if (index != 0 && index < found.elements.size())
        found.elements[index] = other;
    } else if (streams.size() < maxStreams && (!isRaw || isAlways(other))) {
      found.others.push_back({other, !isAlways(other)});
      streams.push_back(other);
    }
  }
  if (llvm::is_contained(found.elements, nullptr)) {
    if (!isRaw)
      return std::nullopt;
    found.stride = found.elements.size();
    found.elements.truncate(1);
  }
  TermRef place = first->operands.back();
  for (TermRef element : llvm::drop_begin(found.elements)) {
    TermRef other = element->operands.back();
    Displacement from = Displacement::of(terms, place),
                 to = Displacement::of(terms, other);
    if (!from.isExact || !to.isExact)
      found.guards.push_back(terms.equals(
          terms.offset(place, uint64_t(to.offset) - from.offset), other));
  }

  for (auto [entry, when] : found.readWhen) {
    std::optional<Run::Lookup> lookup =
        asLookup(terms, steps, entry, when, first);
    if (!lookup || found.lookups.size() == maxLookups || std::abs(step) != 1 ||
        !isAlways(first) || entry->operands.size() != first->operands.size())
      continue;
    found.lookups.push_back(*lookup);
    ByteSet unknown = getPossibleBytes(terms, when, first) & ~lookup->bytes;
    found.lookupsHold =
        terms.both(found.lookupsHold, terms.isIn(first, ~unknown));
  }
  return found;
}

// The parts of the test each look at one element. An element that passes all of
// them passes its own. A scan reads an element only once those before it have
// passed, so the loop must read it then too.
TermRef Streams::rollUp(Terms &terms, TermRef test) const {
  SmallVector<TermRef> parts;
  splitConjunction(terms, test, parts);
  TermRef rolled = terms.boolean(true);
  Assuming passed(terms);
  for (TermRef element : elements) {
    if (element != elements[0] && !passed(readWhen.lookup(element))->isTrue())
      return terms.boolean(false);
    Assuming asFirst(terms);
    asFirst.replace(element, elements[0]);
    llvm::erase_if(parts, [&](TermRef part) {
      if (anyTerm(part, [&](TermRef term) {
            return term->kind == Term::Read && term != element;
          }))
        return false;
      passed.require(part);
      rolled = terms.both(rolled, asFirst(part));
      return true;
    });
  }
  return parts.empty() ? rolled : terms.boolean(false);
}
