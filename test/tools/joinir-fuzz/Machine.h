//===- Machine.h - Run one call and see what it did -------------*- C++ -*-===//
#ifndef JOINIR_FUZZ_MACHINE_H
#define JOINIR_FUZZ_MACHINE_H

#include "Program.h"
#include "joinir/Execution/Compile.h"
#include "joinir/Interpreter/Interpreter.h"

namespace mlir::joinir::fuzz {

/// All that can be seen of a call.
struct Observation {
  int64_t result = 0;
  uint64_t callCount = 0;
  uint64_t callHash = 0;
  uint64_t memoryHash = 0;

  bool operator==(const Observation &other) const {
    return std::tie(result, callCount, callHash, memoryHash) ==
           std::tie(other.result, other.callCount, other.callHash,
                    other.memoryHash);
  }
  std::string str() const;
};

/// Defines what programs declare, for the JIT or for an interpreter.
SymbolMap getMachineSymbols();
void addMachineFunctions(Semantics &semantics);

/// Gives a meaning to the ops of `llvm` and `affine` that programs hold.
void addHazardSemantics(Semantics &semantics);

/// Fails if the program is undefined on `input`, or runs for over `steps` ops.
FailureOr<Observation> interpret(Interpreter &interpreter, ModuleOp module,
                                 const RandomProgram &program,
                                 const Input &input, uint64_t steps);

Observation runCompiled(const JitModule &jit, const RandomProgram &program,
                        const Input &input);

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_MACHINE_H
