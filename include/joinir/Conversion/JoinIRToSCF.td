//===- JoinIRToSCF.td - Lowering joinir to scf ----------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_TD
#define JOINIR_CONVERSION_JOINIRTOSCF_TD

include "mlir/Pass/PassBase.td"

def ConvertJoinIRToSCFPass : Pass<"convert-joinir-to-scf"> {
  let summary = "Lower joinir control flow to scf";
  let description = [{
    Turns loops, joins, ifs, switches and exits into `scf.for`, `scf.while`,
    `scf.if` and `scf.index_switch`. Takes every valid input, duplicates no
    code and keeps nothing in memory. Variables become values, and scans become
    scalar loops.

    Code after an exit moves into the arm that does not exit. A flag guards it
    only where several paths reach it, or where exits would otherwise nest more
    than eight deep. A loop's attributes go to the op that it becomes.
  }];
  let options = [
    Option<"earlyExit", "early-exit", "::mlir::joinir::EarlyExit",
           "::mlir::joinir::EarlyExit::While",
           "What a counted loop that breaks or returns becomes",
           "::mlir::joinir::getEarlyExitValues()">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect",
    "::mlir::ub::UBDialect", "::mlir::vector::VectorDialect"];
  let statistics = [
    Statistic<"numFor", "for", "Number of loops that became scf.for">,
    Statistic<"numWhile", "while", "Number of loops that became scf.while">,
    Statistic<"numGuards", "guards", "Number of scf.if ops that test a flag">,
  ];
}

#endif // JOINIR_CONVERSION_JOINIRTOSCF_TD
