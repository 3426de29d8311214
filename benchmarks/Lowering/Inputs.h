//===- Inputs.h - Programs of any size --------------------------*- C++ -*-===//

#ifndef JOINIR_BENCHMARKS_LOWERING_INPUTS_H
#define JOINIR_BENCHMARKS_LOWERING_INPUTS_H

#include <string>

namespace lowering {

/// One loop with `count` breaks, each after a store and on a test of its own.
std::string makeExits(unsigned count);

/// One loop with `count` breaks that test what it reads, and no effect.
std::string makeTests(unsigned count);

/// Loops nested `depth` deep, each with a header test and a break.
std::string makeNest(unsigned depth);

/// The same with a return in place of each break.
std::string makeNestWithReturns(unsigned depth);

/// One function with `count` deferred stores, each followed by an early return.
std::string makeDefers(unsigned count);

/// One loop that updates `count` variables, each under an `if` of its own.
std::string makeVariables(unsigned count);

/// One function with `count` loops that skip blanks, one after the other.
std::string makeLoops(unsigned count);

/// `count` functions of five ordinary kinds, as a simple front end writes them:
/// with a `memref.alloca` for each variable.
std::string makeFunctions(unsigned count);

} // namespace lowering

#endif // JOINIR_BENCHMARKS_LOWERING_INPUTS_H
