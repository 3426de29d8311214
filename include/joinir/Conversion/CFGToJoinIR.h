//===- CFGToJoinIR.h - Loops that are not raised ----------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_CFGTOJOINIR_H
#define JOINIR_CONVERSION_CFGTOJOINIR_H

#include "joinir/Analysis/Missing.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::joinir {

/// Visits each cycle of branches and each `scf.while` in `function`, with the
/// reason that it is not a `joinir.loop`.
void forEachUnraisedLoop(FunctionOpInterface function,
                         function_ref<void(Location, const Missing &)> visit);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_CFGTOJOINIR_H
