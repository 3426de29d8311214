//===- LoopPasses.td - Normalising, promoting and explaining loops --------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD

include "mlir/Pass/PassBase.td"

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD
