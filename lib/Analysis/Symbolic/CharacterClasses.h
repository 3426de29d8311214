//===- CharacterClasses.h - What <ctype.h> says in every locale -----------===//

#ifndef JOINIR_LIB_ANALYSIS_CHARACTERCLASSES_H
#define JOINIR_LIB_ANALYSIS_CHARACTERCLASSES_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

/// If `term` is glibc's inline test that a byte is outside a class, such as
/// `!isspace(c)`: the same, with a table for the bytes that no locale may
/// classify differently. Otherwise null.
TermRef foldCharacterClass(Terms &terms, TermRef term);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_CHARACTERCLASSES_H
