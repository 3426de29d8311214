//===- State.h - What is known of the variables at one place ----*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_STATE_H
#define JOINIR_LIB_IMPORT_HAKO_STATE_H

#include "Kinds.h"
#include "llvm/ADT/Sequence.h"

#include <array>
#include <memory>

namespace mlir::hako {

/// What is known of one value. Equal symbols stand for equal values, which is
/// how `substring(i, j)` is seen to be one byte long however `j` was computed.
struct Known {
  Kinds kinds;
  /// The value is `symbol + offset`. Symbol 0 is the integer 0, and only an
  /// integer has an offset.
  uint32_t symbol = 0;
  int32_t offset = 0;

  bool isSameValue(const Known &other) const {
    return symbol == other.symbol && offset == other.offset;
  }
};

/// Copies share their pages, so a branch costs little in a large function.
class State {
public:
  /// A place that is never reached.
  State() = default;
  explicit State(unsigned numVariables)
      : pages(numVariables / pageSize + 1, std::make_shared<Page>()) {}

  bool isReachable() const { return !pages.empty(); }

  const Known &get(unsigned variable) const {
    return (*pages[variable / pageSize])[variable % pageSize];
  }
  void set(unsigned variable, Known known) {
    std::shared_ptr<Page> &page = pages[variable / pageSize];
    if (page.use_count() > 1)
      page = std::make_shared<Page>(*page);
    (*page)[variable % pageSize] = known;
  }

  /// Adds the paths of `other`. A value that differs gets a new symbol.
  void merge(const State &other, uint32_t &lastSymbol) {
    if (!isReachable())
      pages = other.pages;
    for (auto [index, page] : llvm::enumerate(other.pages)) {
      if (page == pages[index])
        continue;
      for (unsigned variable :
           llvm::seq<unsigned>(index * pageSize, (index + 1) * pageSize)) {
        Known mine = get(variable), theirs = other.get(variable);
        if (!mine.isSameValue(theirs))
          mine = {mine.kinds, ++lastSymbol};
        mine.kinds |= theirs.kinds;
        set(variable, mine);
      }
    }
  }

private:
  static constexpr unsigned pageSize = 32;
  using Page = std::array<Known, pageSize>;

  SmallVector<std::shared_ptr<Page>, 2> pages;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_STATE_H
