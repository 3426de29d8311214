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

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD
