//===- Passes.td - The passes on the joinir dialect -----------------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_TD

include "joinir/Dialect/JoinIR/Transforms/CarrierPasses.td"
include "joinir/Dialect/JoinIR/Transforms/LoopPasses.td"
include "joinir/Dialect/JoinIR/Transforms/ScanPasses.td"

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_TD
