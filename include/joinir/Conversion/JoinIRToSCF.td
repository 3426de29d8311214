//===- JoinIRToSCF.td - Lowering joinir to scf ----------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_TD
#define JOINIR_CONVERSION_JOINIRTOSCF_TD

include "mlir/Pass/PassBase.td"

#endif // JOINIR_CONVERSION_JOINIRTOSCF_TD
