//===- ValueOps.cpp - Casts, fields, and calls of the library -------------===//

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Runtime/Tagged.h"

using namespace mlir;
using namespace mlir::hako;

const RuntimeFunction *RuntimeFunction::lookup(StringRef name) {
  static constexpr RuntimeFunction functions[] = {
#define HAKO_FUNCTION(Name, Parameters, Effect) {#Name, Parameters, Effect},
#include "joinir/Runtime/Functions.def"
  };
  const RuntimeFunction *found =
      llvm::find_if(functions, [&](const RuntimeFunction &function) {
        return function.name == name;
      });
  return found == std::end(functions) ? nullptr : found;
}

SourceSite::SourceSite(Location loc) {
  if (auto place = loc->findInstanceOf<FileLineColLoc>()) {
    file = place.getFilename();
    position = int64_t(place.getLine()) << 32 | place.getColumn();
  }
}

OpFoldResult CastOp::fold(FoldAdaptor adaptor) {
  if (getInput().getType() == getType())
    return getInput();
  // Boxing loses nothing, so a cast of its result can start from its input.
  if (auto inner = getInput().getDefiningOp<CastOp>();
      inner && (isa<TaggedType>(inner.getType()) ||
                (isa<StringType>(inner.getType()) &&
                 inner.getInput().getType().isInteger(32)))) {
    if (inner.getInput().getType() == getType())
      return inner.getInput();
  }

  if (auto text = dyn_cast_if_present<StringAttr>(adaptor.getInput());
      text && getType().isInteger(32))
    return IntegerAttr::get(getType(), getShortCode(text));
  auto code = dyn_cast_if_present<IntegerAttr>(adaptor.getInput());
  if (!code || !code.getType().isInteger(32) || !isa<StringType>(getType()))
    return nullptr;
  return StringAttr::get(
      getContext(),
      std::string(code.getInt() != runtime::emptyCode, char(code.getInt())));
}

Value GetFieldOp::getAssigned() { return nullptr; }
Value SetFieldOp::getAssigned() { return getValue(); }

Value GetFieldOp::createRead(OpBuilder &builder, Value object) {
  return create(builder, getLoc(), getType(), object, getField());
}

Value SetFieldOp::createRead(OpBuilder &builder, Value object) {
  return GetFieldOp::create(builder, getLoc(), getValue().getType(), object,
                            getField());
}

// The other pure functions trust their arguments to be of the right kinds, or
// take time.
Speculation::Speculatability CallOp::getSpeculatability() {
  return getCallee() == "StaticBox" ? Speculation::Speculatable
                                    : Speculation::NotSpeculatable;
}

LogicalResult CallOp::verify() {
  const RuntimeFunction *function = RuntimeFunction::lookup(getCallee());
  // call_c1: the library has the function.
  if (!function)
    return emitOpError("calls '")
           << getCallee() << "', which the run-time library does not have";
  // call_c2: there is an argument for each parameter but the site.
  unsigned expected = function->numParameters - function->takesSite();
  if (getArguments().size() != expected)
    return emitOpError("passes ")
           << getArguments().size() << " argument(s) to '" << getCallee()
           << "', which takes " << expected;
  return success();
}

void CallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  RuntimeFunction::Effect effect = getFunction().effect;
  if (effect >= RuntimeFunction::Reads)
    effects.emplace_back(MemoryEffects::Read::get());
  if (effect >= RuntimeFunction::Writes)
    effects.emplace_back(MemoryEffects::Write::get());
}
