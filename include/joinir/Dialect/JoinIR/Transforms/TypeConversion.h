//===- TypeConversion.h - Convert types through joinir ops ------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_TYPECONVERSION_H
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_TYPECONVERSION_H

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::joinir {

/// Lets a dialect conversion change the types of carriers, results, exits and
/// variables, as `scf::populateSCFStructuralTypeConversionsAndLegality` does
/// for `scf`. A type may become any number of types; a variable of it then
/// becomes as many variables. What an `if` or a `switch` tests keeps its type.
///
/// This adds rules for labels and variables to `converter`. Later rules win, so
/// call it after adding yours.
void populateStructuralTypeConversionsAndLegality(TypeConverter &converter,
                                                  RewritePatternSet &patterns,
                                                  ConversionTarget &target);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_TYPECONVERSION_H
