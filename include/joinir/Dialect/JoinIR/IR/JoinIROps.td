//===- JoinIROps.td - All ops of the joinir dialect -----------------------===//

#ifndef JOINIR_OPS_TD
#define JOINIR_OPS_TD

include "joinir/Dialect/JoinIR/IR/ControlOps.td"
include "joinir/Dialect/JoinIR/IR/ScanOps.td"
include "joinir/Dialect/JoinIR/IR/ScopeOps.td"
include "joinir/Dialect/JoinIR/IR/VariableOps.td"

#endif // JOINIR_OPS_TD
