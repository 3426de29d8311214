//===- joinir-test-types.cpp - Drive the structural type conversions ------===//

#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h"
#include "joinir/Dialect/JoinIR/Transforms/TypeConversion.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

namespace {
/// A tuple becomes its elements, `f16` becomes `f32`, and `bf16` has no
/// conversion. Casts stay beside every other dialect's ops.
struct FlattenTuplesPass
    : PassWrapper<FlattenTuplesPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FlattenTuplesPass)

  FlattenTuplesPass() = default;
  FlattenTuplesPass(const FlattenTuplesPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "flatten-tuples"; }

  void runOnOperation() override {
    MLIRContext *context = &getContext();
    TypeConverter converter;
    converter.addConversion([](IntegerType type) { return type; });
    converter.addConversion(
        [&](Float16Type) { return Float32Type::get(context); });
    converter.addConversion([](Float32Type type) { return type; });
    converter.addConversion([](TupleType type, SmallVectorImpl<Type> &results) {
      type.getFlattenedTypes(results);
      return success();
    });

    RewritePatternSet patterns(context);
    ConversionTarget target(*context);
    joinir::populateStructuralTypeConversionsAndLegality(converter, patterns,
                                                         target);
    ConversionConfig config;
    config.buildMaterializations = false;
    config.allowPatternRollback = rollback;
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns), config)))
      signalPassFailure();
  }

  Option<bool> rollback{*this, "rollback", llvm::cl::init(true)};
};
} // namespace

int main(int argc, char **argv) {
  PassRegistration<FlattenTuplesPass>();
  DialectRegistry registry;
  registry.insert<func::FuncDialect, joinir::JoinIRDialect>();
  return asMainReturnCode(MlirOptMain(argc, argv, "", registry));
}
