//===- Updates.h - How a trip may change a carrier --------------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_UPDATES_H
#define JOINIR_SCAN_RECOGNIZE_UPDATES_H

#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// An update that a carrier has wherever `condition` holds. Its terms may hold
/// parts that a scan cannot compute.
struct Candidate {
  Run::Update update;
  TermRef condition;
};

/// How the rest of a common trip uses a carrier.
enum class Use {
  None,
  /// Only in what other carriers become.
  Update,
  /// In a test, or in a value that is stored.
  Value,
  /// In an address.
  Position,
};

/// The updates by which `carrier` may become `next`, simplest first. `read` is
/// the element at the cursor, and `onPath` says which updates are worth
/// listing. It must not
/// shape their terms or conditions, since its assumptions may be dropped later.
SmallVector<Candidate> listUpdates(Terms &terms, TermRef next, TermRef carrier,
                                   Use use, TermRef read, bool backward,
                                   Assuming &onPath);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_UPDATES_H
