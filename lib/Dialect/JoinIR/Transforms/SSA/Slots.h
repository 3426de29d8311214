//===- Slots.h - Variables and allocas seen as one thing --------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_SLOTS_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_SLOTS_H

#include "mlir/IR/Builders.h"

#include <optional>

namespace mlir::joinir {

/// What the user of a slot does to it.
enum class Access : uint8_t {
  /// Gives the slot's value as its only result.
  Read,
  /// Stores its other operand, which `PromotableSlot::getWritten` finds.
  Write,
  /// Leaves the slot without a value.
  Reset,
  /// Tells a debugger where the slot is.
  Describe,
};

/// Storage for one value that is only ever read and written whole.
class PromotableSlot {
public:
  /// Returns the slot that `op` declares, if it is a variable or an alloca
  /// whose every use is understood.
  static std::optional<PromotableSlot> get(Operation *op);

  /// Classifies a user of a slot.
  static Access getAccess(Operation *user);
  static Value getWritten(Operation *write);

  Value getAddress() const { return declaration->getResult(0); }

  /// The location of a block argument that holds the slot's value.
  Location getNamedLoc() const;

  /// The value of the slot before any write.
  Value getUnsetValue();

  /// Records for people and debuggers that the slot holds `value` from the
  /// builder's insertion point on.
  void describe(OpBuilder &builder, Value value) const;

  Operation *declaration;
  Type type;

private:
  PromotableSlot(Operation *declaration, Type type, StringRef name)
      : declaration(declaration), type(type), name(name) {}

  StringRef name;
  SmallVector<Operation *, 1> debugDeclarations;
  Value unset;
};

/// Remembers through which regions a slot's value can be passed.
class PassableRegions {
public:
  /// Whether each access of the alloca `slot` is at a place that SSA values
  /// can be passed to and from. For variables the verifier has seen to that.
  bool reachAllAccesses(const PromotableSlot &slot);

private:
  bool canCarry(Region &region, Type type);

  DenseMap<std::pair<Region *, Type>, bool> known;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_SLOTS_H
