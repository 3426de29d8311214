//===- Main.cpp - The start of a native executable ------------------------===//
#include "joinir/Launcher/Launcher.h"
#include "joinir/Support/Limits.h"

// NOLINTNEXTLINE(readability-identifier-naming): every language's entry.
extern "C" int joinir_main(int argc, char **argv);

int main(int argc, char **argv) {
  mlir::joinir::enlargeStacks();
  return mlir::joinir::finishOutput(joinir_main(argc, argv));
}
