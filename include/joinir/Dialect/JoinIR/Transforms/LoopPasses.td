//===- LoopPasses.td - Normalising, promoting and explaining loops --------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD

include "mlir/Pass/PassBase.td"

def CanonicalizeLoopsPass : Pass<"joinir-canonicalize-loops"> {
  let summary = "Bring the many spellings of a loop to one normal form";
  let description = [{
    Rewrites each loop so that every way out is an `if` without `else`, the
    `continue` comes last, no flag stands for an exit, and a compound test on
    one byte is a `joinir.in_set`. Variables become values, constants move out
    of the loop, and a promoted test moves back to its top. No code is copied.
    Running the pass again changes nothing.
  }];
  let dependentDialects = ["::mlir::joinir::JoinIRDialect"];
  let statistics = [
    Statistic<"numChanged", "changed", "Number of nests of loops rewritten">,
  ];
}

def PromoteCarriersPass : Pass<"joinir-promote-carriers"> {
  let summary = "Turn exit tests on body locals into carriers";
  let description = [{
    Brings loops to their normal form. Where an exit then tests a body local,
    computes the loop's tests before it and at the end of each trip, and carries
    the answer, so that the loop starts with its one exit, which tests a
    carrier. A local that the body also uses is carried beside the flag. A run
    of appends of the bytes read becomes one append after the loop.

    The program makes the same reads and has the same effects, in the same
    order. A loop that is declined stays correct.
  }];
  let options = [
    Option<"strict", "strict", "bool", "false",
           "Make a declined loop an error">,
    Option<"onlyIfCleaner", "only-if-cleaner", "bool", "false",
           "Promote only small tests that spare an scf.while its branch">,
  ];
  let dependentDialects = [
    "::mlir::joinir::JoinIRDialect", "::mlir::memref::MemRefDialect"];
  let statistics = [
    Statistic<"numPromoted", "promoted", "Number of loops promoted">,
    Statistic<"numDeclined", "declined", "Number of loops declined">,
    Statistic<"numSlices", "slices", "Number of runs of appends made one">,
  ];
}

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_LOOPPASSES_TD
