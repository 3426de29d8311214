//===- Recurrence.h - A carrier's next value, from its last -----*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_RECURRENCE_H
#define JOINIR_ANALYSIS_SYMBOLIC_RECURRENCE_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

/// A term, as `carrier * scale + rest` wherever `holds` does. A carrier that is
/// no integer has `i64` terms here: a pointer's `rest` is in bytes.
struct Recurrence {
  TermRef holds, scale, rest;

  static Recurrence of(Terms &terms, TermRef term, TermRef carrier);

  /// Where the term is `carrier + step`.
  TermRef stepsBy(Terms &terms, int64_t step) const {
    return terms.both(scalesBy(terms, 1), terms.equals(rest, step));
  }
  TermRef scalesBy(Terms &terms, int64_t factor) const {
    return terms.both(holds, terms.equals(scale, factor));
  }
};

/// The first few constants that some path gives `term`, smallest first.
SmallVector<int64_t> getConstantChoices(TermRef term, unsigned maxChoices = 4);

/// Where `term`, a tree of selects, is a choice that `accepts` holds for.
TermRef whereChoice(Terms &terms, TermRef term,
                    function_ref<TermRef(TermRef)> accepts);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_RECURRENCE_H
