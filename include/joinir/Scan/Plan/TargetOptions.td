//===- TargetOptions.td - Options that name a target ----------------------===//

#ifndef JOINIR_SCAN_PLAN_TARGETOPTIONS_TD
#define JOINIR_SCAN_PLAN_TARGETOPTIONS_TD

include "mlir/Pass/PassBase.td"

def JoinIR_TargetOptions {
  list<Option> options = [
    Option<"cpu", "cpu", "std::string", "",
           "'native' or a CPU's name; by default, any CPU of the target">,
    Option<"triple", "triple", "std::string", "",
           "The target; by default the module's, or else the host's">,
  ];
}

#endif // JOINIR_SCAN_PLAN_TARGETOPTIONS_TD
