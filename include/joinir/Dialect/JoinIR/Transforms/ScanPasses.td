//===- ScanPasses.td - Finding scans --------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD

include "mlir/Pass/PassBase.td"

def InlineHelpersPass : Pass<"joinir-inline-helpers", "::mlir::ModuleOp"> {
  let summary = "Inline small private functions";
  let description = [{
    Inlines each call to a private `func.func` that has one block, at most
    `max-size` ops and no stack allocation, and that is not recursive. A helper
    that nothing refers to afterwards is removed. This puts a scanner's tests
    into its loop, and its loops into the loop that can carry their masks.
  }];
  let options = [
    Option<"maxSize", "max-size", "unsigned", "200",
           "The most ops that an inlined function may have">,
  ];
  let statistics = [
    Statistic<"numInlined", "inlined", "Number of calls inlined">,
  ];
}

def FormScansPass : Pass<"joinir-form-scans"> {
  let summary = "Turn runs of trips over elements into scans";
  let description = [{
    Finds the common path of each loop: the trips that only step over an
    element, and perhaps count, sum, build a number, append or copy. One
    `joinir.scan` then does each run of such trips. A loop that does nothing
    else is replaced; any other keeps its body for the trips between runs.

    Variables must be carriers already: run `--joinir-infer-carriers` first.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect"];
  let statistics = [
    Statistic<"numScans", "scans", "Number of loops that got a scan">,
    Statistic<"numReplaced", "replaced", "Number of those that became just a scan">,
    Statistic<"numDeclined", "declined", "Number of loops left as they were">,
  ];
}

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD
