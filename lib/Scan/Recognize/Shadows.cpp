//===- Shadows.cpp - Carriers that only follow another --------------------===//

#include "Shadows.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// What the carrier `shadow` is in terms of `source`, or null.
static TermRef relate(Terms &terms, const Trip &trip, TermRef shadow,
                      TermRef source) {
  TermRef next = trip.next[shadow->number],
          sourceNext = trip.next[source->number];
  if (shadow->type == source->type) {
    for (int64_t step : {1, -1, 2, -2})
      if (terms.offset(sourceNext, step) == next)
        return terms.offset(source, step);
  } else if (shadow->getWidth() && source->getWidth()) {
    for (bool isSigned : {false, true})
      if (terms.cast(sourceNext, shadow->type, isSigned) == next)
        return terms.cast(source, shadow->type, isSigned);
  }
  return nullptr;
}

Shadows mlir::joinir::findShadows(Terms &terms, const Trip &trip) {
  auto canStep = [](TermRef carrier) {
    return (carrier->getWidth() >= 8 &&
            carrier->getWidth() <= Terms::maxWidth) ||
           isa<LLVM::LLVMPointerType>(carrier->type);
  };
  uint64_t used = trip.repeats->carriers;
  for (const Trip::Read &read : trip.reads)
    used |= read.element->carriers;

  // A shadow's next value is made from a carrier that makes its own.
  Shadows shadows;
  for (TermRef shadow : trip.carriers) {
    TermRef next = trip.next[shadow->number];
    if (!(used & shadow->carriers) || !canStep(shadow) ||
        llvm::any_of(shadows, [&](auto other) {
          return other.second->carriers & shadow->carriers;
        }))
      continue;
    for (TermRef source : trip.carriers) {
      if (source == shadow || !(next->carriers & source->carriers) ||
          !canStep(source) || shadows.contains(source) ||
          !(trip.next[source->number]->carriers & source->carriers))
        continue;
      if (TermRef value = relate(terms, trip, shadow, source)) {
        shadows[shadow] = value;
        break;
      }
    }
  }
  return shadows;
}
