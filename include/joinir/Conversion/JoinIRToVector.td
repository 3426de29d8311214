//===- JoinIRToVector.td - Lowering scans to vector code ------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_TD
#define JOINIR_CONVERSION_JOINIRTOVECTOR_TD

include "mlir/Pass/PassBase.td"

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_TD
