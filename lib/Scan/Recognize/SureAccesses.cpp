//===- SureAccesses.cpp - Accesses that no store can divert ---------------===//
// The entry and the scan also read for a trip that turns out not to be common.
// Such a trip may make a store that nothing checks for overlap:
//
//   if (c == '#') *alias = &valid;
//   sum += *state->pointer;
//
// If that store hits a pointer or a flag which the trip reads next, the terms
// of the later accesses are wrong, and nothing may be read on their word.
//===----------------------------------------------------------------------===//

#include "SureAccesses.h"

#include "joinir/Analysis/ReadingAhead.h"

using namespace mlir;
using namespace mlir::joinir;

/// Whether `store` may change what `read` gives, without the trip seeing it.
static bool mayHit(Terms &terms, TermRef store, TermRef read) {
  auto foreign = read->value.getDefiningOp<ElementReadOpInterface>();
  if (store == read || (foreign && foreign.isImmutable()))
    return false;
  if (store->isField() || read->isField())
    return store->isField() && read->isField() &&
           store->operands[1] == read->operands[1];
  Displacement a = Displacement::of(terms, store->operands.back()),
               b = Displacement::of(terms, read->operands.back());
  auto getSize = [](TermRef location) -> uint64_t {
    return location->operands.size() == 1 ? getStorageBytes(location->type) : 1;
  };
  uint64_t distance = uint64_t(b.offset) - a.offset;
  return store->operands.drop_back() != read->operands.drop_back() ||
         a.root != b.root || !a.isExact || !b.isExact || !getSize(store) ||
         !getSize(read) || distance < getSize(store) ||
         -distance < getSize(read);
}

/// When `store` goes to a place that the entry does not check: always if the
/// path lacks it, and otherwise where its address takes another way.
static TermRef whenUnchecked(Terms &terms, const Trip::Access &store,
                             const CommonPath &path, Assuming &onPath) {
  if (!path.makesStore(store))
    return store.condition;
  TermRef strays = terms.boolean(false);
  visitTerms(store.location->operands, [&](TermRef part) {
    TermRef common = onPath(part);
    if (common->kind == Term::Constant)
      strays = terms.either(strays, terms.negate(terms.equals(part, common)));
    return common != part && common->kind != Term::Constant;
  });
  return terms.both(store.condition, strays);
}

SmallVector<TermRef> joinir::findSureAccesses(Terms &terms, const Trip &trip,
                                              const CommonPath &path) {
  // By the term of what is read: when an unchecked store may have changed it.
  DenseMap<TermRef, TermRef> spoiled;
  // The places of the unchecked stores so far, and when they are made.
  SmallVector<std::pair<TermRef, TermRef>> unchecked;
  Assuming onPath =
      followPath(terms, path.assumptions, path.condition, path.start.read);
  SmallVector<TermRef> sure;
  for (const Trip::Access &access : trip.accesses) {
    TermRef when = access.condition;
    SmallVector<TermRef> inputs(access.location->operands);
    inputs.push_back(access.condition);
    visitTerms(inputs, [&](TermRef term) {
      if (TermRef condition = spoiled.lookup(term))
        when = terms.both(when, terms.negate(condition));
      return !spoiled.empty();
    });
    sure.push_back(when);

    if (access.stored) {
      if (TermRef strays = whenUnchecked(terms, access, path, onPath);
          !strays->isFalse())
        unchecked.emplace_back(access.location, strays);
      continue;
    }
    TermRef isHit = terms.boolean(false);
    for (auto [place, condition] : unchecked)
      if (mayHit(terms, place, access.location))
        isHit = terms.either(isHit, condition);
    if (isHit->isFalse())
      continue;
    TermRef &condition = spoiled[access.cell ? access.cell : access.location];
    isHit = terms.both(isHit, access.condition);
    condition = condition ? terms.either(condition, isHit) : isHit;
  }
  return sure;
}
