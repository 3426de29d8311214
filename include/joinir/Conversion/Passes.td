//===- Passes.td - The conversions into and out of joinir -----------------===//

#ifndef JOINIR_CONVERSION_PASSES_TD
#define JOINIR_CONVERSION_PASSES_TD

include "joinir/Conversion/CFGToJoinIR.td"
include "joinir/Conversion/JoinIRToCF.td"
include "joinir/Conversion/JoinIRToSCF.td"
include "joinir/Conversion/JoinIRToVector.td"
include "joinir/Conversion/UpstreamToLLVM.td"

#endif // JOINIR_CONVERSION_PASSES_TD
