//===- EmitEntry.cpp - The checks before a run, as ops --------------------===//

#include "EmitEntry.h"

#include "joinir/Analysis/ReadingAhead.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

/// A stream that runs into another within this many bytes counts as overlapping
/// it. Each run could otherwise be a single trip.
static constexpr int64_t minGap = 32;

namespace {
class EntryEmitter {
public:
  EntryEmitter(Emitter &emit, const Run &run, Terms &terms,
               TermEmitter &atStart, function_ref<void(Value)> require)
      : emit(emit), run(run), terms(terms), atStart(atStart), require(require) {
  }

  void operator()(const Run::Guard &guard);
  void operator()(const Bound &bound);
  void operator()(const Run::Cell &cell);
  void operator()(const Run::Apart &apart);
  void stayInside(TermRef read);

  Value fewest;

private:
  Value hoist(TermRef term);
  Value getStart(const Run::Extent &extent);
  void requireOtherObject(TermRef other, TermRef written);
  void limitTo(Value trips) {
    fewest = fewest ? emit.min(fewest, trips) : trips;
  }

  Emitter &emit;
  const Run &run;
  Terms &terms;
  TermEmitter &atStart;
  function_ref<void(Value)> require;
  DenseMap<TermRef, Value> addresses;
};
} // namespace

void joinir::bindLookups(Emitter &emit, const Run &run, TermEmitter &values) {
  for (const Run::Lookup &lookup : run.lookups) {
    Value table = values(lookup.table), offset = values.getIndex(lookup.offset);
    values.bind(lookup.read,
                LookupOp::create(emit, emit.loc, emit.getI8Type(), table,
                                 offset, values(lookup.byte),
                                 emit.getAttr<ByteSetAttr>(lookup.bytes)));
  }
}

Value EntryEmitter::hoist(TermRef term) {
  // The loop reads at its cursor, so that at least is no poison.
  bool isCursor = term == run.cursor ||
                  (term->is(Opcode::Add) && term->operands[0] == run.cursor &&
                   term->operands[1]->kind == Term::Constant);
  return run.hoistsTests && !isCursor ? emit.freeze(atStart(term))
                                      : atStart(term);
}

void EntryEmitter::operator()(const Run::Guard &guard) {
  if (llvm::any_of(run.lookups, [&](const Run::Lookup &lookup) {
        return anyTerm(guard.condition,
                       [&](TermRef term) { return term == lookup.read; });
      }))
    bindLookups(emit, run, atStart);
  if (!run.freezesInputs || !guard.condition->reads)
    return require(hoist(guard.condition));
  TermEmitter frozen = atStart;
  visitTerms(guard.condition, [&](TermRef term) {
    if (!term->reads)
      frozen.bind(term, emit.freeze(atStart(term)));
    return term->reads && term->kind != Term::Read;
  });
  require(emit.freeze(frozen(guard.condition)));
}

void EntryEmitter::operator()(const Bound &bound) {
  Value moving = hoist(bound.moving), limit = hoist(bound.limit);
  require(emit.compare(bound.predicate, moving, limit));
  if (isa<LLVM::LLVMPointerType>(moving.getType())) {
    moving = emit.getAddress(moving);
    limit = emit.getAddress(limit);
  }
  if (bound.recedes()) {
    unsigned width = getIntegerWidth(moving.getType());
    int64_t lowest = bound.isSigned() ? llvm::minIntN(width) : 0;
    limit = emit.constant(moving.getType(), bound.step > 0 ? ~lowest : lowest);
  }
  Value distance = emit.resize(bound.step > 0 ? emit.sub(limit, moving)
                                              : emit.sub(moving, limit),
                               emit.getIndexType());
  auto divide = [&](Value value) {
    return emit.binary(Opcode::DivU, value, std::abs(bound.step));
  };
  if (bound.isInclusive() && bound.recedes())
    limitTo(divide(distance));
  else if (bound.isInclusive() || bound.recedes())
    limitTo(emit.add(divide(distance), 1));
  else if (std::abs(bound.step) == 1 ||
           bound.predicate == arith::CmpIPredicate::ne)
    limitTo(divide(distance));
  else
    limitTo(emit.add(divide(emit.sub(distance, 1)), 1));
}

void EntryEmitter::operator()(const Run::Cell &cell) {
  auto field = dyn_cast<FieldOpInterface>(cell.op);
  atStart.bind(cell.carrier,
               field
                   ? field.createRead(emit, atStart(cell.location->operands[0]))
                   : atStart(cell.location));
}

/// The address at which the run enters `extent`. Addresses are negated for a
/// backward run, so that all extents move up.
Value EntryEmitter::getStart(const Run::Extent &extent) {
  TermRef location = extent.location, pointer = location->operands[0];
  // If a field's pointer became an integer, LLVM would give it a register of
  // its own in all of the loop.
  bool isField = location->operands.size() == 1 && pointer->is(Opcode::Add) &&
                 pointer->operands[1]->kind == Term::Constant;
  int64_t offset = isField ? pointer->operands[1]->getSigned() : 0;
  Value &address = addresses[location];
  if (!address) {
    Value sum = emit.getAddress(isField ? atStart(pointer->operands[0])
                                        : atStart.getBuffer(location));
    if (location->operands.size() == 2)
      sum = emit.add(sum, emit.mul(atStart.getIndex(location->operands[1]),
                                   getStorageBytes(location->type)));
    // The loop might not get as far as this access.
    address = emit.add(emit.freeze(sum), offset);
  }
  return run.backward ? emit.sub(emit.index(-extent.end), address)
                      : emit.add(address, extent.begin);
}

void EntryEmitter::requireOtherObject(TermRef other, TermRef written) {
  const auto *cell =
      llvm::find_if(run.writtenCells, [&](const Run::Cell &each) {
        return each.location == written;
      });
  assert(cell != run.writtenCells.end() && "a field is written as a cell");
  auto identify = [&](TermRef location) {
    return emit.freeze(cast<FieldOpInterface>(cell->op).createIdentity(
        emit, atStart(location->operands[0])));
  };
  Value first = identify(other);
  require(emit.ne(first, identify(written)));
}

// Addresses are compared on a circle. The extents are apart at the start if
// each begins past the other's end, and stay so until one that moves reaches
// the other's start.
void EntryEmitter::operator()(const Run::Apart &apart) {
  const Run::Extent &a = apart.other, &b = apart.written;
  if (b.location->isField())
    return requireOtherObject(a.location, b.location);
  int64_t gap = a.stride && b.stride ? minGap : 0, sizeA = a.end - a.begin,
          sizeB = b.end - b.begin;
  int64_t ahead = sizeA + gap, behind = apart.trails.value_or(sizeB + gap);
  Value startA = getStart(a), distance = emit.getDistance(startA, getStart(b));
  require(
      emit.ule(emit.index(ahead + behind - 1), emit.add(distance, behind - 1)));
  // A store in place is at distance 0, which the subtraction makes the largest.
  if (a.stride)
    limitTo(emit.binary(
        Opcode::DivU,
        emit.sub(distance, apart.trails ? sizeA : sizeA - a.stride), a.stride));
  if (b.stride && !apart.trails)
    limitTo(emit.binary(Opcode::DivU,
                        emit.sub(emit.index(b.stride - sizeB), distance),
                        b.stride));
}

void EntryEmitter::stayInside(TermRef read) {
  TermRef place = read->operands[1];
  atStart.bind(place, emit.freeze(atStart(place)));
  auto [buffer, position] = atStart.getPlace(terms, read);
  Value size = memref::DimOp::create(emit, emit.loc, buffer, 0);
  require(emit.ult(position, size));
  limitTo(run.backward ? emit.add(position, 1) : emit.sub(size, position));
}

Value joinir::emitEntry(Emitter &emit, const Run &run, Terms &terms,
                        TermEmitter &atStart,
                        function_ref<void(Value)> require) {
  EntryEmitter entry(emit, run, terms, atStart, require);
  for (const Run::EntryStep &step : run.entry)
    std::visit(entry, step);
  for (Run::Stream stream : run.streams)
    if (stream.isConditional)
      entry.stayInside(stream.read);
  return entry.fewest ? entry.fewest : emit.index(-1);
}
