//===- CarrierPasses.td - Turning variables into carriers -----------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD

include "mlir/Pass/PassBase.td"

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
