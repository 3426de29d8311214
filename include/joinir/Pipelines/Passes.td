//===- Passes.td - Passes that run whole pipelines ------------------------===//

#ifndef JOINIR_PIPELINES_PASSES_TD
#define JOINIR_PIPELINES_PASSES_TD

include "joinir/Scan/Plan/TargetOptions.td"
include "mlir/Pass/PassBase.td"

def ExplainPass : Pass<"joinir-explain", "::mlir::ModuleOp"> {
  let summary = "Say what each loop is, what is done to it, and why not more";
  let description = [{
    Describes each loop as it is written. Then runs `--joinir-to-scf` and the
    optimisations of `--joinir-to-llvm` on copies of the module, and adds what
    they did to the loop and what stopped them. The module does not change.
    Give it the `cpu` and `triple` that `--joinir-to-llvm` gets.

    The report goes to standard output; `-o /dev/null` leaves it there alone.
  }];
  let options = [
    Option<"format", "format", "::mlir::joinir::ExplainFormat",
           "::mlir::joinir::ExplainFormat::Text", "The form of the report",
           [{::llvm::cl::values(
             clEnumValN(::mlir::joinir::ExplainFormat::Text, "text", "For people"),
             clEnumValN(::mlir::joinir::ExplainFormat::JSON, "json",
                        "An array with an object for each loop"))}]>,
    Option<"output", "output", "std::string", "\"-\"",
           "The file to write the report to">,
  ] # JoinIR_TargetOptions.options;
}

#endif // JOINIR_PIPELINES_PASSES_TD
