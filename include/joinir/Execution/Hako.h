//===- Hako.h - Run Hakorune programs ---------------------------*- C++ -*-===//

#ifndef JOINIR_EXECUTION_HAKO_H
#define JOINIR_EXECUTION_HAKO_H

#include "joinir/Execution/Language.h"
#include "joinir/Import/Hako.h"

namespace mlir::hako {

/// `.hako` files. `options.entryName` is ignored.
std::unique_ptr<joinir::Language>
createHakoLanguage(ImportOptions options = {});

/// `language`, whose modules may also hold `hako` ops.
std::unique_ptr<joinir::Language>
addHakoRuntime(std::unique_ptr<joinir::Language> language);

/// Teaches the interpreter the `hako` dialect.
void populateHakoSemantics(joinir::Semantics &semantics);

} // namespace mlir::hako

#endif // JOINIR_EXECUTION_HAKO_H
