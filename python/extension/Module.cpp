//===- Module.cpp - Types, registration and explanations ------------------===//

#include "Extension.h"
#include "joinir-c/Dialect.h"
#include "joinir-c/Explain.h"
#include "joinir-c/Passes.h"

using namespace mlir;
using namespace mlir::joinir::bindings;

static void loadDialect(MlirContext context) {
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__joinir__(), context);
}

namespace {
struct PyLabelType : PyConcreteType<PyLabelType> {
  static constexpr IsAFunctionTy isaFunction = mlirTypeIsAJoinIRLabel;
  static constexpr GetTypeIDFunctionTy getTypeIdFunction =
      mlirJoinIRLabelTypeGetTypeID;
  static constexpr const char *pyClassName = "LabelType";
  using PyConcreteType::PyConcreteType;

  static void bindDerived(ClassTy &type) {
    type.def_static(
        "get",
        [](DefaultingPyMlirContext context) {
          loadDialect(context->get());
          return PyLabelType(context->getRef(),
                             mlirJoinIRLabelTypeGet(context->get()));
        },
        nb::arg("context").none() = nb::none());
  }
};

struct PyVarType : PyConcreteType<PyVarType> {
  static constexpr IsAFunctionTy isaFunction = mlirTypeIsAJoinIRVar;
  static constexpr GetTypeIDFunctionTy getTypeIdFunction =
      mlirJoinIRVarTypeGetTypeID;
  static constexpr const char *pyClassName = "VarType";
  using PyConcreteType::PyConcreteType;

  static void bindDerived(ClassTy &type) {
    type.def_static(
        "get",
        [](PyType &valueType) {
          loadDialect(valueType.getContext()->get());
          return PyVarType(valueType.getContext(),
                           mlirJoinIRVarTypeGet(valueType));
        },
        nb::arg("value_type"));
    type.def_prop_ro("value_type", [](PyVarType &self) {
      return PyType(self.getContext(), mlirJoinIRVarTypeGetValueType(self))
          .maybeDownCast();
    });
  }
};

struct PyByteSetAttr : PyConcreteAttribute<PyByteSetAttr> {
  static constexpr IsAFunctionTy isaFunction = mlirAttributeIsAJoinIRByteSet;
  static constexpr GetTypeIDFunctionTy getTypeIdFunction =
      mlirJoinIRByteSetAttrGetTypeID;
  static constexpr const char *pyClassName = "ByteSetAttr";
  using PyConcreteAttribute::PyConcreteAttribute;

  static void bindDerived(ClassTy &attribute) {
    attribute.def_static(
        "get",
        [](const nb::bytes &members, DefaultingPyMlirContext context) {
          loadDialect(context->get());
          return PyByteSetAttr(
              context->getRef(),
              mlirJoinIRByteSetAttrGet(
                  context->get(), members.size(),
                  static_cast<const uint8_t *>(members.data())));
        },
        nb::arg("members"), nb::arg("context").none() = nb::none());
    attribute.def("__contains__", [](PyByteSetAttr &self, uint8_t byte) {
      return mlirJoinIRByteSetAttrContains(self, byte);
    });
  }
};
} // namespace

static nb::str explain(PyModule &module, bool asJSON, const std::string &cpu,
                       const std::string &triple) {
  PyMlirContext::ErrorCapture errors(module.getContext());
  std::string report;
  auto append = [](MlirStringRef piece, void *report) {
    static_cast<std::string *>(report)->append(piece.data, piece.length);
  };
  if (mlirLogicalResultIsFailure(mlirJoinIRExplainLoops(
          module.get(), asJSON ? MlirJoinIRExplainJSON : MlirJoinIRExplainText,
          {cpu.data(), cpu.size()}, {triple.data(), triple.size()}, append,
          &report)))
    throw MLIRError("Cannot explain the module", errors.take());
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(report.data(), report.size(), "replace"));
}

static nb::object cloneModule(PyModule &module) {
  MlirOperation copy = mlirOperationClone(mlirModuleGetOperation(module.get()));
  return PyModule::forModule(mlirModuleFromOperation(copy)).releaseObject();
}

NB_MODULE(_joinir, module) {
  // The classes here derive from upstream's.
  nb::module_::import_(MAKE_MLIR_PYTHON_QUALNAME("_mlir_libs._mlir"));

  module.def("register_dialects", [](PyDialectRegistry &registry) {
    mlirDialectHandleInsertDialect(mlirGetDialectHandle__joinir__(), registry);
  });
  module.def("register_passes", mlirJoinIRRegisterPasses);
  module.def("explain", explain);
  module.def("clone_module", cloneModule);
  PyLabelType::bind(module);
  PyVarType::bind(module);
  PyByteSetAttr::bind(module);
  bindBuilder(module);
  bindNativeFunction(module);
}
