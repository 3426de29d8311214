//===- Lowering.h - Build llvm ops for Hakorune's values --------*- C++ -*-===//

#ifndef JOINIR_LIB_CONVERSION_HAKOTOLLVM_LOWERING_H
#define JOINIR_LIB_CONVERSION_HAKOTOLLVM_LOWERING_H

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::hako {

/// The two words of a `runtime::Tagged`, each an `i64`.
struct Words {
  Value head, payload;
};

/// Builds what takes the place of one op.
class Lowering {
public:
  Lowering(OpBuilder &builder, Operation *op)
      : builder(builder), loc(op->getLoc()), i64(builder.getI64Type()),
        pointer(LLVM::LLVMPointerType::get(builder.getContext())),
        module(op->getParentOfType<ModuleOp>()) {}

  /// What strings and tagged values both become.
  static Type getPairType(MLIRContext *context);

  template <typename OpT, typename... Arguments>
  OpT create(Arguments &&...arguments) {
    return OpT::create(builder, loc, std::forward<Arguments>(arguments)...);
  }

  Value constant(int64_t number, Type type = {});
  Value compare(LLVM::ICmpPredicate predicate, Value a, int64_t b);
  Value toPointer(Value word) {
    return create<LLVM::IntToPtrOp>(pointer, word);
  }
  Value toWord(Value address) { return create<LLVM::PtrToIntOp>(i64, address); }
  Value index(Value address, Type element, LLVM::GEPArg position);

  Value pack(Words words);
  Words unpack(Value pair);
  /// The two halves of `hako.cast`. `type` is the type before lowering.
  Words box(Value lowered);
  Value unbox(Words words, Type type);

  /// TBAA tags. Fields of different numbers are apart from each other, and from
  /// the library's memory, which is all the rest: strings, arrays and maps. So
  /// LLVM can keep a field in a register through a loop.
  ArrayAttr getFieldMemory(uint32_t field) {
    return getMemory("field " + Twine(field));
  }
  ArrayAttr getLibraryMemory() { return getMemory("library"); }

  Value load(Type type, Value address, ArrayAttr memory);
  Value loadByte(Value address) {
    return load(builder.getI8Type(), address, getLibraryMemory());
  }
  Words load(Value address, ArrayAttr memory);
  void store(Value address, Words words, ArrayAttr memory);

  /// The address of a new constant that holds `bytes`.
  Value addBytes(StringRef bytes);

  Words callRuntime(const RuntimeFunction &function, ArrayRef<Words> arguments);
  Words callRuntime(StringRef name, ArrayRef<Words> arguments) {
    return callRuntime(*RuntimeFunction::lookup(name), arguments);
  }
  Value callMemcmp(Value left, Value right, Value size);

  OpBuilder &builder;
  Location loc;
  Type i64, pointer;

private:
  ArrayAttr getMemory(const Twine &name);
  LLVM::GlobalOp createGlobal(StringRef name, StringRef bytes);
  /// The address of the constant `name`, which is added if it is missing.
  Value getSharedBytes(const Twine &name, StringRef bytes);
  Value getAllBytes();
  /// The symbol `name`, which `build` makes if it is missing.
  template <typename OpT>
  OpT getOrInsert(StringRef name, function_ref<OpT()> build);

  ModuleOp module;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_CONVERSION_HAKOTOLLVM_LOWERING_H
