//===- Run.cpp - What a run is made of ------------------------------------===//

#include "joinir/Scan/Recognize/Runs.h"

using namespace mlir;
using namespace mlir::joinir;

SmallVector<TermRef> Run::getComputedTerms() const {
  SmallVector<TermRef> computed = {test};
  for (const Update &update : updates)
    for (TermRef term : {update.term, update.restarts, update.restart})
      if (term && update.kind != Update::Append)
        computed.push_back(term);
  for (const Store &store : stores)
    computed.push_back(store.value);
  return computed;
}

bool Run::looksBack(const Update &update) const {
  return update.kind == Update::Accumulate &&
         anyTerm(update.term, [&](TermRef term) {
           return term->kind == Term::Carrier &&
                  updates[term->number].kind == Update::Overwrite;
         });
}

bool Run::isOneScan() const {
  // A last value is read after the run, and so before any store.
  return stores.size() <= 1 &&
         llvm::none_of(updates, [&](const Update &update) {
           return update.restarts || looksBack(update) ||
                  (update.kind == Update::Overwrite && update.term->reads &&
                   !stores.empty());
         });
}

static void printStep(const Run::Guard &guard, raw_ostream &os) {
  os << "guard " << *guard.condition;
}
static void printStep(const Bound &bound, raw_ostream &os) {
  os << "bound " << *bound.moving << " " << stringifyEnum(bound.predicate)
     << " " << *bound.limit;
}
static void printStep(const Run::Cell &cell, raw_ostream &os) {
  os << "load " << *cell.carrier << " = " << *cell.location;
}
static void printStep(const Run::Apart &apart, raw_ostream &os) {
  os << "apart";
  for (const Run::Extent &extent : {apart.other, apart.written})
    os << " " << *extent.location << "[" << extent.begin << ", " << extent.end
       << (extent.stride ? ") moving" : ")");
  os << (apart.trails ? ", or trailing" : "");
}

void Run::print(raw_ostream &os) const {
  os << "run while " << *test << (backward ? ", backward" : "");
  if (stride != 1)
    os << ", with stride " << stride;
  os << "\n";
  for (const EntryStep &step : entry) {
    std::visit([&](const auto &each) { printStep(each, os << "  "); }, step);
    os << "\n";
  }
  static constexpr std::array kinds = {"steps", "accumulates", "appends",
                                       "becomes"};
  for (auto [index, update] : llvm::enumerate(updates)) {
    if (update == Update{Update::Step, 0})
      continue;
    os << "  c" << index << " " << kinds[update.kind];
    if (update.kind <= Update::Accumulate)
      os << " by " << update.factor;
    if (update.term)
      os << " " << *update.term;
    if (update.restarts)
      os << ", or becomes " << *update.restart << " if " << *update.restarts;
    os << "\n";
  }
  for (const Store &store : stores)
    os << "  " << *store.location << " becomes " << *store.value
       << (store.isOverwritten ? " until the next trip\n" : "\n");
  if (endsLoop)
    os << (isWholeLoop ? "  is the whole loop\n" : "  ends the loop\n");
}
