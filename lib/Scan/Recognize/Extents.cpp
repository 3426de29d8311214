//===- Extents.cpp - Which memory of a run must not overlap ---------------===//

#include "Extents.h"

#include "joinir/Analysis/ReadingAhead.h"

using namespace mlir;
using namespace mlir::joinir;

/// Fields with at most this many bytes between them are checked as one.
static constexpr int64_t maxGap = 48;
static constexpr unsigned maxChecks = 32;

/// Two fields of one number are apart if their objects differ.
bool Extents::addField(const Touch &touch) {
  ArrayRef<TermRef> place = touch.location->operands;
  for (const Touch &other : fields) {
    ArrayRef<TermRef> otherPlace = other.location->operands;
    if (otherPlace[1] != place[1] || !(touch.isWritten || other.isWritten))
      continue;
    if (otherPlace[0] == place[0] || otherPlace[0]->type != place[0]->type)
      return false;
    Run::Apart apart = {
        {other.location, 0, 1, 0}, {touch.location, 0, 1, 0}, {}};
    if (!touch.isWritten)
      std::swap(apart.other, apart.written);
    fieldChecks.emplace_back(touch.first, apart);
  }
  fields.push_back(touch);
  return fieldChecks.size() <= maxChecks;
}

void Extents::addFieldChecksBefore(unsigned order,
                                   SmallVectorImpl<Run::EntryStep> &entry) {
  llvm::erase_if(fieldChecks, [&](const auto &check) {
    if (check.first < order)
      entry.push_back(check.second);
    return check.first < order;
  });
}

bool Extents::add(const Touch &touch) {
  auto [location, moves, isWritten, order, last, count] = touch;
  if (location->isField())
    return addField(touch);
  auto foreign = location->value.getDefiningOp<ElementReadOpInterface>();
  if (foreign && foreign.isImmutable())
    return true;

  int64_t size = getStorageBytes(location->type);
  if (size == 0 ||
      checkReadingAhead(
          location->operands[0]->type,
          Value(run.cursor->value).getParentRegion()->getParentOp()))
    return false;
  Displacement place = Displacement::of(terms, location->operands.back());
  for (Group &group : groups) {
    TermRef first = group.extent.location;
    Displacement base = Displacement::of(terms, first->operands.back());
    int64_t distance = uint64_t(place.offset) - base.offset;
    if (base.root != place.root || !llvm::isInt<32>(distance) ||
        first->operands.drop_back() != location->operands.drop_back() ||
        moves != (group.extent.stride != 0) ||
        (moves && (location->type != first->type ||
                   isWritten != group.firstStore.has_value())))
      continue;
    int64_t begin = location->operands.size() == 1 ? distance : distance * size,
            end = begin + size * count;
    if (begin > group.extent.end + maxGap || end < group.extent.begin - maxGap)
      continue;
    for (Part part : group.parts)
      if ((part.isWritten || isWritten) && begin < part.end && part.begin < end)
        return false;
    // Only a store that the next trip stores over may lie beside another.
    if (moves && isWritten &&
        (group.parts.size() > 1 || std::abs(begin) != size))
      return false;
    if (!base.isExact || !place.isExact)
      guards.push_back(
          terms.equals(terms.offset(first->operands.back(), distance),
                       location->operands.back()));
    group.parts.push_back({begin, end, isWritten});
    group.extent.begin = std::min(group.extent.begin, begin);
    group.extent.end = std::max(group.extent.end, end);
    group.last = std::max(group.last, last);
    if (isWritten)
      group.firstStore = std::min(order, group.firstStore.value_or(order));
    return true;
  }
  groups.push_back({{location, 0, size * count,
                     moves ? size * run.unrolled * run.stride : 0},
                    {{0, size * count, isWritten}},
                    order,
                    last,
                    isWritten ? std::optional(order) : std::nullopt});
  return true;
}

bool Extents::conflict(const Group &a, const Group &b) const {
  if (!a.firstStore && !b.firstStore)
    return false;
  ArrayRef<TermRef> one = a.extent.location->operands,
                    other = b.extent.location->operands;
  if (a.extent.stride || b.extent.stride || one.size() != 1 ||
      other.size() != 1)
    return true;
  Displacement from = Displacement::of(terms, one[0]),
               to = Displacement::of(terms, other[0]);
  int64_t distance = uint64_t(to.offset) - from.offset;
  return from.root != to.root || !from.isExact || !to.isExact ||
         !llvm::isInt<32>(distance) ||
         (distance + b.extent.begin < a.extent.end &&
          a.extent.begin < distance + b.extent.end);
}

void Extents::addCheck(unsigned a, unsigned b,
                       SmallVectorImpl<Run::EntryStep> &entry) {
  if (a == b || !conflict(groups[a], groups[b]) ||
      !checked.insert(std::minmax(a, b)).second)
    return;
  if (!groups[b].firstStore)
    std::swap(a, b);
  const Group &other = groups[a], &written = groups[b];
  // One store that follows the reads changes no element that is still to be
  // read. It may even hit the trip's own, unless the trip reads that again.
  std::optional<int64_t> trails;
  if (!run.backward && run.stores.size() == 1 && !other.firstStore &&
      written.extent.stride != 0 &&
      written.extent.stride == other.extent.stride)
    trails = other.last > *written.firstStore ? written.extent.stride : 0;
  entry.push_back(Run::Apart{other.extent, written.extent, trails});
}

void Extents::addChecksBefore(unsigned order,
                              SmallVectorImpl<Run::EntryStep> &entry) {
  addFieldChecksBefore(order, entry);
  for (auto [a, written] : llvm::enumerate(groups))
    for (auto [b, read] : llvm::enumerate(groups))
      if (written.firstStore &&
          *written.firstStore < std::min(order, read.last) &&
          read.first < order)
        addCheck(a, b, entry);
}

bool Extents::addChecks(SmallVectorImpl<Run::EntryStep> &entry) {
  addFieldChecksBefore(UINT_MAX, entry);
  for (unsigned a = 0; a < groups.size(); ++a)
    for (unsigned b = 0; b < a; ++b)
      addCheck(b, a, entry);
  return checked.size() <= maxChecks;
}
