//===- Extents.h - Which memory of a run must not overlap -------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_EXTENTS_H
#define JOINIR_SCAN_RECOGNIZE_EXTENTS_H

#include "RunSummary.h"

namespace mlir::joinir {

/// `count` elements from `location` that each trip of a run accesses.
struct Touch {
  TermRef location;
  bool moves, isWritten;
  /// The order, among the trip's accesses, of the first and the last to them.
  unsigned first, last;
  unsigned count = 1;
};

/// The memory that a run touches, gathered so that few checks are needed: all
/// the fields of a struct that lie close together are one extent.
class Extents {
public:
  Extents(Terms &terms, const Run &run) : terms(terms), run(run) {}

  /// Takes the touches in order. Returns false if the run could never be kept
  /// apart from this one.
  bool add(const Touch &touch);

  /// Adds to `entry` the checks that are not yet in it and are due before the
  /// access at `order`: those on reads that came after a store.
  void addChecksBefore(unsigned order, SmallVectorImpl<Run::EntryStep> &entry);

  /// Adds the rest. Returns false if they are too many.
  bool addChecks(SmallVectorImpl<Run::EntryStep> &entry);

  /// Where places with one root are as far apart as their constants say.
  SmallVector<TermRef> guards;

private:
  struct Part {
    int64_t begin, end;
    bool isWritten;
  };
  struct Group {
    Run::Extent extent;
    SmallVector<Part> parts;
    /// Of its accesses.
    unsigned first, last;
    std::optional<unsigned> firstStore;
  };

  bool addField(const Touch &touch);
  void addFieldChecksBefore(unsigned order,
                            SmallVectorImpl<Run::EntryStep> &entry);
  bool conflict(const Group &a, const Group &b) const;
  void addCheck(unsigned a, unsigned b, SmallVectorImpl<Run::EntryStep> &entry);

  Terms &terms;
  const Run &run;
  SmallVector<Group> groups;
  /// The fields of a front end's objects, and the checks still due on them.
  SmallVector<Touch> fields;
  SmallVector<std::pair<unsigned, Run::Apart>, 0> fieldChecks;
  DenseSet<std::pair<unsigned, unsigned>> checked;
};

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_EXTENTS_H
