//===- Builder.cpp - The C API's builder, for builder.py ------------------===//
// Each method builds at Python's current insertion point, and raises MLIRError
// where the C API reports a mistake.
//===----------------------------------------------------------------------===//

#include "joinir-c/Builder.h"
#include "Extension.h"

using namespace mlir;
using namespace mlir::joinir::bindings;

namespace {
class PyStackBuilder {
public:
  explicit PyStackBuilder(DefaultingPyMlirContext context)
      : context(context->getRef()),
        builder(mlirJoinIRBuilderCreate(context->get())) {}
  PyStackBuilder(const PyStackBuilder &) = delete;
  ~PyStackBuilder() { mlirJoinIRBuilderDestroy(builder); }

  MlirJoinIRBuilder get() const { return builder; }

  /// Calls `function(builder, loc, arguments...)`, and converts both ways.
  template <typename Function, typename... Arguments>
  auto call(Function function, PyLocation &loc, Arguments &&...arguments) {
    requireOwn(loc.getContext()->get());
    PyMlirContext::ErrorCapture errors(context);
    auto result = function(builder, loc, toC(arguments)...);
    if (isFailure(result))
      throw MLIRError("Cannot build the statement", errors.take());
    keepBlockOpen(loc);
    return toPython(result);
  }

  PyStackBuilder &atCurrentPoint() {
    PyInsertionPoint *point = PyThreadContextEntry::getDefaultInsertionPoint();
    if (!point)
      throw nb::value_error("there is no insertion point; enter one, as in "
                            "'with ir.InsertionPoint(module.body):'");
    point->getBlock().checkValid();
    requireOwn(point->getBlock().getParentOperation()->getContext()->get());
    std::optional<PyOperationRef> &before = point->getRefOperation();
    mlirJoinIRBuilderSetInsertionPoint(builder, point->getBlock().get(),
                                       before ? (*before)->get()
                                              : MlirOperation{nullptr});
    return *this;
  }

  PyBlock getBlock() {
    MlirBlock block = mlirJoinIRBuilderGetBlock(builder);
    if (mlirBlockIsNull(block))
      throw nb::value_error("the builder has built nothing");
    return {refer(mlirBlockGetParentOperation(block)), block};
  }

  MlirValue toC(PyValue *value) { return value ? toC(*value) : MlirValue{}; }
  MlirValue toC(PyValue &value) {
    value.checkValid();
    requireOwn(mlirValueGetContext(value));
    return value;
  }
  MlirType toC(PyType &type) {
    requireOwn(type.getContext()->get());
    return type;
  }
  MlirStringRef toC(const std::string &text) {
    return {text.data(), text.size()};
  }
  template <typename T>
  auto toC(std::vector<T> &objects) {
    std::vector<decltype(toC(objects.front()))> converted;
    for (T &object : objects)
      converted.push_back(toC(object));
    return converted;
  }

  void toPython(MlirLogicalResult) {}
  nb::object toPython(MlirOperation op) { return refer(op)->createOpView(); }
  nb::object toPython(MlirValue value) {
    MlirOperation owner =
        mlirValueIsAOpResult(value)
            ? mlirOpResultGetOwner(value)
            : mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value));
    return PyValue(refer(owner), value).maybeDownCast();
  }

private:
  static bool isFailure(MlirLogicalResult result) { return !result.value; }
  template <typename Handle>
  static bool isFailure(Handle handle) {
    return !handle.ptr;
  }

  void requireOwn(MlirContext other) {
    if (!mlirContextEqual(other, context->get()))
      throw nb::value_error("this belongs to another context than the builder");
  }

  /// The builder holds the ops that it drops, so it must outlive their handles.
  PyOperationRef refer(MlirOperation op) {
    return PyOperation::forOperation(context, op, nb::find(*this));
  }

  /// Python refuses to append to a block that ends in a terminator, but code
  /// may follow an exit. This op is dropped with that code.
  void keepBlockOpen(MlirLocation loc) {
    MlirBlock block = mlirJoinIRBuilderGetBlock(builder);
    if (mlirJoinIRBuilderIsReachable(builder) ||
        mlirOperationIsNull(mlirBlockGetTerminator(block)))
      return;
    MlirOperationState state = mlirOperationStateGet(
        mlirStringRefCreateFromCString("builtin.unrealized_conversion_cast"),
        loc);
    mlirBlockAppendOwnedOperation(block, mlirOperationCreate(&state));
  }

  PyMlirContextRef context;
  MlirJoinIRBuilder builder;
};
} // namespace

/// A method that calls `function` at the current insertion point.
template <typename... Arguments, typename Function>
static auto method(Function function) {
  return [=](PyStackBuilder &self, PyLocation &loc, Arguments... arguments) {
    return self.atCurrentPoint().call(function, loc, arguments...);
  };
}

/// A method that closes a block, wherever the insertion point is.
template <typename Function>
static auto closingMethod(Function function) {
  return [=](PyStackBuilder &self, PyLocation &loc, PyValue *value) {
    self.call(function, loc, value);
  };
}

static MlirLogicalResult returnValues(MlirJoinIRBuilder builder,
                                      MlirLocation loc,
                                      const std::vector<MlirValue> &values) {
  return mlirJoinIRBuilderReturn(builder, loc, values.size(), values.data());
}

static MlirLogicalResult unreachable(MlirJoinIRBuilder builder,
                                     MlirLocation loc) {
  mlirJoinIRBuilderUnreachable(builder, loc);
  return mlirLogicalResultSuccess();
}

static MlirOperation beginReturnScope(MlirJoinIRBuilder builder,
                                      MlirLocation loc,
                                      const std::vector<MlirType> &results) {
  return mlirJoinIRBuilderBeginReturnScope(builder, loc, results.size(),
                                           results.data());
}

static nb::object beginSwitch(PyStackBuilder &self, PyLocation &loc,
                              PyValue &value,
                              const std::vector<std::vector<int64_t>> &cases) {
  std::vector<intptr_t> sizes;
  std::vector<int64_t> values;
  for (const std::vector<int64_t> &listed : cases) {
    sizes.push_back(listed.size());
    values.insert(values.end(), listed.begin(), listed.end());
  }
  auto begin = [&](MlirJoinIRBuilder builder, MlirLocation at, MlirValue on) {
    return mlirJoinIRBuilderBeginSwitch(builder, at, on, sizes.size(),
                                        sizes.data(), values.data());
  };
  return self.atCurrentPoint().call(begin, loc, value);
}

static nb::tuple beginRange(PyStackBuilder &self, PyLocation &loc,
                            PyValue &start, PyValue &stop, PyValue &step,
                            bool isStepPositive, const std::string &name,
                            const std::string &label) {
  MlirJoinIRRange range{self.toC(start), self.toC(stop), self.toC(step),
                        isStepPositive, self.toC(name)};
  MlirValue value;
  auto begin = [&](MlirJoinIRBuilder builder, MlirLocation at) {
    return mlirJoinIRBuilderBeginRange(builder, at, range, self.toC(label),
                                       &value);
  };
  nb::object loop = self.atCurrentPoint().call(begin, loc);
  return nb::make_tuple(loop, self.toPython(value));
}

void joinir::bindings::bindBuilder(nb::module_ &module) {
  using Text = const std::string &;
  nb::class_<PyStackBuilder>(module, "StackBuilder")
      .def(nb::init<DefaultingPyMlirContext>(),
           nb::arg("context").none() = nb::none())
      .def_prop_ro("block", &PyStackBuilder::getBlock)
      .def_prop_ro("is_reachable",
                   [](PyStackBuilder &self) {
                     return mlirJoinIRBuilderIsReachable(self.get());
                   })
      .def_prop_ro("depth",
                   [](PyStackBuilder &self) {
                     return mlirJoinIRBuilderGetDepth(self.get());
                   })
      .def("discard",
           [](PyStackBuilder &self, PyOperationBase &op) {
             mlirJoinIRBuilderDiscard(self.get(), op.getOperation().get());
           })
      .def("declare", method<Text, PyType &>(mlirJoinIRBuilderDeclare))
      .def("get", method<PyValue &>(mlirJoinIRBuilderGet))
      .def("set", method<PyValue &, PyValue &>(mlirJoinIRBuilderSet))
      .def("logical_not", method<PyValue &>(mlirJoinIRBuilderNot))
      .def("break_", method<Text>(mlirJoinIRBuilderBreak))
      .def("continue_", method<Text>(mlirJoinIRBuilderContinue))
      .def("return_", method<std::vector<PyValue>>(returnValues))
      .def("unreachable", method<>(unreachable))
      .def("begin_function",
           method<Text, PyType &>(mlirJoinIRBuilderBeginFunction))
      .def("begin_return_scope", method<std::vector<PyType>>(beginReturnScope))
      .def("begin_block", method<Text>(mlirJoinIRBuilderBeginBlock))
      .def("begin_if", method<PyValue &>(mlirJoinIRBuilderBeginIf))
      .def("begin_else", method<>(mlirJoinIRBuilderBeginElse))
      .def("begin_conditional",
           method<PyType &, PyValue &>(mlirJoinIRBuilderBeginConditional))
      .def("begin_switch", beginSwitch)
      .def("begin_loop", method<>(mlirJoinIRBuilderBeginLoop))
      .def("leave_unless", method<PyValue &>(mlirJoinIRBuilderLeaveUnless))
      .def("start_step", method<>(mlirJoinIRBuilderStartStep))
      .def("begin_body", method<Text>(mlirJoinIRBuilderBeginBody))
      .def("begin_range", beginRange)
      .def("begin_scope", method<>(mlirJoinIRBuilderBeginScope))
      .def("begin_cleanup", method<>(mlirJoinIRBuilderBeginCleanup))
      .def("begin_defer", method<>(mlirJoinIRBuilderBeginDefer))
      .def("next_arm", closingMethod(mlirJoinIRBuilderNextArm), nb::arg(),
           nb::arg().none())
      .def("end", closingMethod(mlirJoinIRBuilderEnd), nb::arg(),
           nb::arg().none());
}
