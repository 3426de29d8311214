//===- Programs.h - Generated programs to compile ---------------*- C++ -*-===//

#ifndef JOINIR_BENCHMARKS_HAKO_PROGRAMS_H
#define JOINIR_BENCHMARKS_HAKO_PROGRAMS_H

#include <string>

namespace hako {

/// Each gives a program of about `lines` lines.
/// Methods that each scan a string, and a `main` that calls each once.
std::string makeMethods(unsigned lines);
/// The same loops, all in `main`.
std::string makeOneMethod(unsigned lines);
/// A chain of variables, with a test of each and no loop.
std::string makeVariables(unsigned lines);

} // namespace hako

#endif // JOINIR_BENCHMARKS_HAKO_PROGRAMS_H
