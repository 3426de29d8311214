//===- TermEmitter.h - Ops that compute terms -------------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_TERMEMITTER_H
#define JOINIR_DIALECT_JOINIR_UTILS_TERMEMITTER_H

#include "joinir/Analysis/Symbolic/Terms.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

namespace mlir::joinir {

/// Creates ops for terms, each once. Carriers must be bound first.
class TermEmitter {
public:
  explicit TermEmitter(Emitter &emit) : emit(emit) {}

  void bind(TermRef term, Value value) { values[term] = value; }

  /// Null if `term` has been neither bound nor created.
  Value lookup(TermRef term) const { return values.lookup(term); }

  /// Promises that `byte` is in `bytes` wherever its tables of integers matter.
  void restrict(TermRef byte, const ByteSet &bytes) {
    restricted = {byte, bytes};
  }

  Value operator()(TermRef term);
  Value getIndex(TermRef term) {
    return emit.resize((*this)(term), emit.getIndexType());
  }

  /// The memref or pointer that `read` reads.
  Value getBuffer(TermRef read);

  /// The buffer and the position of `read`. A pointer that no carrier changes
  /// is split from an address, so that several scans can work from the same
  /// one. With a `stride`, positions count that many elements.
  std::pair<Value, Value> getPlace(Terms &terms, TermRef read,
                                   unsigned stride = 1);

private:
  Value create(TermRef term);
  Value createTable(TermRef table);

  Emitter &emit;
  DenseMap<TermRef, Value> values, views;
  std::pair<TermRef, ByteSet> restricted = {};
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_TERMEMITTER_H
