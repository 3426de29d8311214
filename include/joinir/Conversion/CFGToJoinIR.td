//===- CFGToJoinIR.td - Raising branches to joinir ------------------------===//

#ifndef JOINIR_CONVERSION_CFGTOJOINIR_TD
#define JOINIR_CONVERSION_CFGTOJOINIR_TD

include "mlir/Pass/PassBase.td"

#endif // JOINIR_CONVERSION_CFGTOJOINIR_TD
