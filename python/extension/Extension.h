//===- Extension.h - The parts of the module _joinir ------------*- C++ -*-===//
// As upstream's extensions do, this one reaches MLIR only through the C API.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_PYTHON_EXTENSION_H
#define JOINIR_PYTHON_EXTENSION_H

#include "mlir/Bindings/Python/IRCore.h"
#include "mlir/Bindings/Python/Nanobind.h"

namespace mlir::joinir::bindings {

namespace nb = nanobind;
using namespace python::MLIR_BINDINGS_PYTHON_DOMAIN;

void bindBuilder(nb::module_ &module);
void bindNativeFunction(nb::module_ &module);

} // namespace mlir::joinir::bindings

#endif // JOINIR_PYTHON_EXTENSION_H
