//===- Explain.cpp - C API for explaining loops ---------------------------===//

#include "joinir-c/Explain.h"
#include "joinir/Pipelines/Explain.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::joinir;

MlirLogicalResult
mlirJoinIRExplainLoops(MlirModule module, MlirJoinIRExplainFormat format,
                       MlirStringRef cpu, MlirStringRef triple,
                       MlirStringCallback callback, void *userData) {
  if (failed(verify(unwrap(module))))
    return mlirLogicalResultFailure();
  mlir::detail::CallbackOstream os(callback, userData);
  bool isJSON = format == MlirJoinIRExplainJSON;
  return wrap(explainLoops(unwrap(module),
                           isJSON ? ExplainFormat::JSON : ExplainFormat::Text,
                           os, unwrap(cpu), unwrap(triple)));
}
