//===- Symbols.cpp - Find and call what a module only declares ------------===//
#include "Symbols.h"
#include "joinir/Interpreter/Interpreter.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/Support/DynamicLibrary.h"

#include <ffi.h>

using namespace mlir;
using namespace mlir::joinir;
using llvm::sys::DynamicLibrary;

StringRef joinir::getRunnerLibrary() { return JOINIR_RUNNER_UTILS; }

void *joinir::findSymbol(StringRef name, const SymbolMap &symbols) {
  if (void *address = symbols.lookup(name))
    return address;
  // Few programs need the runner library, and loading it takes time.
  for (const char *library :
       {static_cast<const char *>(nullptr), JOINIR_RUNNER_UTILS}) {
    DynamicLibrary::LoadLibraryPermanently(library);
    if (void *address = DynamicLibrary::SearchForAddressOfSymbol(name.str()))
      return address;
  }
  return nullptr;
}

/// How C passes a value of `type`, or null if it has no such type.
static ffi_type *getNativeType(Type type) {
  if (isa<LLVM::LLVMPointerType>(type))
    return &ffi_type_pointer;
  if (type.isF32())
    return &ffi_type_float;
  if (type.isF64())
    return &ffi_type_double;
  if (type.isIndex() ||
      (type.isInteger() && type.getIntOrFloatBitWidth() <= 64))
    return &ffi_type_uint64;
  return nullptr;
}

namespace {
/// Room for any argument or result.
union NativeValue {
  uint64_t integer;
  float single;
  double number;
  void *pointer;
};
} // namespace

static NativeValue toNative(const RuntimeValue &value, Type type) {
  NativeValue native{};
  if (type.isF32())
    native.single = value.getFloat().convertToFloat();
  else if (type.isF64())
    native.number = value.getFloat().convertToDouble();
  else if (type.isInteger(1) || type.isUnsignedInteger())
    native.integer = value.getInteger().getZExtValue();
  else if (type.isIntOrIndex())
    native.integer = value.getInteger().getSExtValue();
  else
    native.pointer = value.getOpaque<void *>();
  return native;
}

static RuntimeValue fromNative(NativeValue native, Type type) {
  if (type.isF32())
    return APFloat(native.single);
  if (type.isF64())
    return APFloat(native.number);
  if (type.isIndex())
    return APInt(64, native.integer);
  if (type.isInteger())
    return APInt(64, native.integer).trunc(type.getIntOrFloatBitWidth());
  return RuntimeValue::opaque(native.pointer);
}

static FailureOr<RuntimeValues> callNative(FunctionOpInterface function,
                                           void *address, Operation *call,
                                           ArrayRef<RuntimeValue> arguments) {
  SmallVector<NativeValue> values;
  SmallVector<ffi_type *> types;
  for (auto [value, type] : llvm::zip(arguments, function.getArgumentTypes())) {
    if (value.isPoison())
      return emitError(call->getLoc())
             << "poison is passed to '" << function.getName() << "'";
    values.push_back(toNative(value, type));
    types.push_back(getNativeType(type));
  }
  auto pointers = llvm::map_to_vector(
      values, [](NativeValue &value) -> void * { return &value; });

  ArrayRef<Type> results = function.getResultTypes();
  ffi_cif signature;
  ffi_prep_cif(&signature, FFI_DEFAULT_ABI, types.size(),
               results.empty() ? &ffi_type_void : getNativeType(results[0]),
               types.data());
  NativeValue result{};
  ffi_call(&signature, FFI_FN(address), &result, pointers.data());
  if (results.empty())
    return RuntimeValues();
  return RuntimeValues{fromNative(result, results[0])};
}

void joinir::addNativeFunctions(ModuleOp module, const SymbolMap &symbols,
                                Semantics &semantics) {
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (!function.isExternal() || semantics.hasFunction(function.getName()) ||
        function.getNumResults() > 1 ||
        !llvm::all_of(function.getArgumentTypes(), getNativeType) ||
        !llvm::all_of(function.getResultTypes(), getNativeType))
      continue;
    if (void *address = findSymbol(function.getName(), symbols))
      semantics.addFunction(
          function.getName(),
          [=](Operation *call, ArrayRef<RuntimeValue> arguments) {
            return callNative(function, address, call, arguments);
          });
  }
}
