//===- ScanPasses.td - Finding scans --------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD

include "joinir/Scan/Plan/TargetOptions.td"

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

def SplitFunctionsPass : Pass<"joinir-split-functions", "::mlir::ModuleOp"> {
  let summary = "Move parts of very large functions into functions of their own";
  let description = [{
    Keeps LLVM's compile time proportional to a program's size. A `func.func`
    that would have more than twice `part-size` ops, once its helpers and the
    functions that only it calls are inlined, has runs of about `part-size` ops
    replaced by calls. Exits may leave a run.

    A function that has variables, stack allocations, or `llvm` or `affine` ops
    is left as it is, so run `--joinir-infer-carriers` first.
  }];
  let options = [
    Option<"partSize", "part-size", "unsigned", "1500",
           "How many ops each new function gets">,
  ];
  let dependentDialects = ["::mlir::joinir::JoinIRDialect"];
  let statistics = [
    Statistic<"numParts", "parts", "Number of functions made">,
  ];
}

def PromoteFieldsPass : Pass<"joinir-promote-fields"> {
  let summary = "Keep an object's fields in variables through a nest of loops";
  let description = [{
    Lets the scans of a tokenizer share masks when its text and cursor are
    fields, which it accesses by ops with `FieldOpInterface`. It takes up to
    eight fields that a nest of two to four loops is sure to access as it
    starts, in objects from outside the nest. Each is written back on the way
    out, and brought up to date around calls and around accesses to the same
    field of another object. Run `--joinir-infer-carriers` next.

    A single loop is left alone, since `--joinir-form-scans` handles its fields.
  }];
  let statistics = [Statistic<"numPromoted", "promoted", "Fields promoted">];
}

def FormScansPass : Pass<"joinir-form-scans"> {
  let summary = "Turn runs of trips over elements into scans";
  let description = [{
    Finds the common path of each loop: the trips that only step over an
    element, and perhaps count, sum, build a number, append or copy. One
    `joinir.scan` then does each run of such trips. A loop that does nothing
    else is replaced; any other keeps its body for the trips between runs.

    This pass says only what is correct; `--joinir-plan-scans` says what pays.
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

def SetTargetPass : Pass<"joinir-set-target", "::mlir::ModuleOp"> {
  let summary = "Mark a module and its functions with a target and a CPU";
  let description = [{
    Later passes, and LLVM, read the target from these marks. A function keeps
    a CPU that it names itself, unless that is clang's default, and features
    that it turns on or off come first.
  }];
  let options = JoinIR_TargetOptions.options;
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

def PlanScansPass : Pass<"joinir-plan-scans", "::mlir::ModuleOp"> {
  let summary = "Choose how each scan will run";
  let description = [{
    Makes every choice about the speed of scans, and writes it on each as a
    `#joinir.plan`: scalar or vector code, scalar steps first, and which masks
    which loop carries. An optional scan that would not pay is erased. A scan
    that has a plan keeps it. The options are those of `--joinir-set-target`.
  }];
  let options = JoinIR_TargetOptions.options;
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_SCANPASSES_TD
