//===- RunLimit.cpp - How many trips a scan may do ------------------------===//

#include "RunLimit.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

/// In bytes, between what a run reads and stores through pointers.
static constexpr unsigned minStoreGap = 32;

static Value countTrips(Emitter &emit, const Bound &bound, Value moving,
                        Value limit) {
  if (isa<LLVM::LLVMPointerType>(moving.getType()))
    for (Value *pointer : {&moving, &limit})
      *pointer =
          LLVM::PtrToIntOp::create(emit, emit.loc, emit.getI64Type(), *pointer);
  Value distance = emit.resize(bound.endsAtZero() ? moving
                               : bound.step > 0   ? emit.sub(limit, moving)
                                                  : emit.sub(moving, limit),
                               emit.getIndexType());
  auto divide = [&](Value value) {
    return emit.binary(Opcode::DivU, value, std::abs(bound.step));
  };
  if (bound.isInclusive() || bound.endsAtZero())
    return emit.add(divide(distance), 1);
  if (std::abs(bound.step) == 1 || bound.predicate == arith::CmpIPredicate::ne)
    return divide(distance);
  return emit.add(divide(emit.sub(distance, 1)), 1);
}

Value mlir::joinir::emitRunLimit(Emitter &emit, const Run &run, Terms &terms,
                                 TermEmitter &atStart,
                                 function_ref<void(Value)> require) {
  auto hoist = [&](TermRef term) {
    // The loop reads at its cursor, so that at least is no poison.
    bool isCursor = term == run.cursor ||
                    (term->is(Opcode::Add) && term->operands[0] == run.cursor &&
                     term->operands[1]->kind == Term::Constant);
    return run.hoistsTests && !isCursor ? emit.freeze(atStart(term))
                                        : atStart(term);
  };
  Value fewest;
  auto limitTo = [&](Value trips) {
    fewest = fewest ? emit.min(fewest, trips) : trips;
  };

  for (TermRef guard : run.guards)
    require(hoist(guard));
  for (const Bound &bound : run.bounds) {
    Value moving = hoist(bound.moving), limit = hoist(bound.limit);
    require(emit.compare(bound.predicate, moving, limit));
    limitTo(countTrips(emit, bound, moving, limit));
  }
  for (Run::Stream stream : run.streams) {
    if (!stream.isConditional)
      continue;
    TermRef place = stream.read->operands[1];
    atStart.bind(place, emit.freeze(atStart(place)));
    auto [buffer, position] = atStart.getPlace(terms, stream.read);
    Value size = memref::DimOp::create(emit, emit.loc, buffer, 0);
    require(emit.ult(position, size));
    limitTo(run.backward ? emit.add(position, 1) : emit.sub(size, position));
  }
  if (const Trip::Store &store = run.store.value ? run.store : run.fixedStore;
      store.place.size() == 1) {
    // A run reads nothing that it stores to, and a short one is not worth it.
    auto getAddress = [&](TermRef pointer) {
      Value address = LLVM::PtrToIntOp::create(
          emit, emit.loc, emit.getI64Type(), atStart(pointer));
      return emit.resize(emit.freeze(address), emit.getIndexType());
    };
    TermRef read = run.streams[0].read;
    Value ahead =
        emit.sub(getAddress(store.place[0]), getAddress(read->operands[0]));
    Value apart = emit.min(ahead, emit.sub(emit.index(0), ahead));
    require(emit.ule(emit.index(minStoreGap), apart));
    limitTo(emit.binary(Opcode::DivU, run.store.value ? apart : ahead,
                        read->type.getIntOrFloatBitWidth() / 8));
  }
  return fewest ? fewest : emit.index(-1);
}
