//===- Harness.h - Hold routes to the interpreter ---------------*- C++ -*-===//
#ifndef JOINIR_FUZZ_HARNESS_H
#define JOINIR_FUZZ_HARNESS_H

#include "Program.h"
#include "Routes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

namespace mlir::joinir::fuzz {

/// Counts and times, by name.
using Tally = std::map<std::string, double>;

/// The programs in one module, or null after an error.
OwningOpRef<ModuleOp> parsePrograms(ArrayRef<RandomProgram> programs,
                                    MLIRContext &context);

/// Interprets the programs as they are, and then sends them down each route, in
/// a child process. Inputs on which a program is undefined are left out.
/// Returns what went wrong first, or nothing if all agree in result, calls and
/// memory.
std::optional<std::string> findFailure(ArrayRef<RandomProgram> programs,
                                       ArrayRef<Route> routes,
                                       MLIRContext &context,
                                       Tally *tally = nullptr);

/// The pass of upstream's that is to blame for a failure on `route`, if any is.
std::optional<std::string> blameUpstream(ArrayRef<RandomProgram> programs,
                                         const Route &route,
                                         MLIRContext &context);

/// Registers a pass that `blameUpstream` needs.
void registerDisguisePass();

/// Leaves out the passes, inputs and ops that the failure does not need.
void reduce(RandomProgram &program, Route &route, MLIRContext &context);

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_HARNESS_H
