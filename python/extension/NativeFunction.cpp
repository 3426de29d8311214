//===- NativeFunction.cpp - Call compiled code on Python's objects --------===//
// MLIR's execution engine gives each function a wrapper that takes an array of
// pointers: one to each argument, and then one to a struct of the results. A
// memref is its two pointers, its offset, its sizes and its strides.
//
// Filling that array with ctypes takes many microseconds, and checks nothing.
//===----------------------------------------------------------------------===//

#include "Extension.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SwapByteOrder.h"

#include <cstring>
#include <forward_list>

using namespace mlir;
using namespace mlir::joinir::bindings;

static std::string spell(MlirType type) {
  PyPrintAccumulator text;
  mlirTypePrint(type, text.getCallback(), text.getUserData());
  return nb::cast<std::string>(text.join());
}

namespace {
/// A number, as an argument, a result or an element.
struct Scalar {
  enum Kind : uint8_t { Bool, Integer, Float };
  Kind kind;
  unsigned size;

  static Scalar of(MlirType type);
  /// Gives false if `object` is no number of this kind.
  bool store(nb::handle object, void *to) const;
  nb::object load(const void *from) const;
  bool matches(const Py_buffer &buffer) const;
};

/// A buffer, which cannot be freed or resized while this is alive.
struct BorrowedBuffer : Py_buffer {
  BorrowedBuffer() : Py_buffer{} {}
  BorrowedBuffer(const BorrowedBuffer &) = delete;
  ~BorrowedBuffer() { PyBuffer_Release(this); }
};

struct Parameter {
  Parameter(MlirType type, bool mayBeWritten);
  /// Appends the descriptor of `buffer`, or says what is wrong with it.
  const char *describe(const Py_buffer &buffer,
                       llvm::SmallVectorImpl<int64_t> &words) const;

  std::string spelling;
  Scalar scalar;
  bool isMemRef;
  bool mayBeWritten;
  /// A negative size is dynamic.
  llvm::SmallVector<int64_t> shape;
  /// Empty for the default layout, which is contiguous.
  llvm::SmallVector<int64_t> strides;
};

class NativeFunction {
public:
  NativeFunction(nb::object engine, uintptr_t address, std::string name,
                 PyType &type, const std::vector<bool> &mayBeWritten);
  nb::object call(const nb::args &arguments) const;

private:
  /// Keeps the code alive.
  nb::object engine;
  void (*wrapper)(void **);
  std::string name;
  std::vector<Parameter> parameters;
  std::vector<Scalar> results;
};
} // namespace

Scalar Scalar::of(MlirType type) {
  if (mlirTypeIsAF32(type) || mlirTypeIsAF64(type))
    return {Float, mlirFloatTypeGetWidth(type) / 8};
  if (mlirTypeIsAIndex(type))
    return {Integer, sizeof(intptr_t)};
  unsigned width = mlirTypeIsAInteger(type) && mlirIntegerTypeIsSignless(type)
                       ? mlirIntegerTypeGetWidth(type)
                       : 0;
  if (width == 1)
    return {Bool, 1};
  if (llvm::is_contained({8U, 16U, 32U, 64U}, width))
    return {Integer, width / 8};
  throw nb::type_error(
      ("cannot pass '" + spell(type) + "' between Python and compiled code")
          .c_str());
}

template <typename T>
static void write(void *to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

template <typename T>
static T read(const void *from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

bool Scalar::store(nb::handle object, void *to) const {
  if (kind == Float) {
    double value = PyFloat_AsDouble(object.ptr());
    if (PyErr_Occurred()) {
      if (!PyErr_ExceptionMatches(PyExc_TypeError))
        throw nb::python_error();
      PyErr_Clear();
      return false;
    }
    size == 4 ? write(to, static_cast<float>(value)) : write(to, value);
    return true;
  }
  if (!PyIndex_Check(object.ptr()))
    return false;
  int overflow = 0;
  int64_t value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  if (PyErr_Occurred())
    throw nb::python_error();
  // A narrow integer has no sign, so it may be written either way.
  unsigned width = kind == Bool ? 1 : size * 8;
  bool fits = llvm::isUIntN(width, value) ||
              (kind != Bool && llvm::isIntN(width, value));
  if (overflow || !fits)
    throw std::overflow_error(std::string(nb::repr(object).c_str()) +
                              " does not fit in " + std::to_string(width) +
                              " bit(s)");
  size == 1   ? write<int8_t>(to, value)
  : size == 2 ? write<int16_t>(to, value)
  : size == 4 ? write<int32_t>(to, value)
              : write(to, value);
  return true;
}

nb::object Scalar::load(const void *from) const {
  if (kind == Bool)
    return nb::bool_(read<uint8_t>(from) & 1);
  if (kind == Float)
    return nb::float_(size == 4 ? read<float>(from) : read<double>(from));
  return nb::int_(size == 1   ? read<int8_t>(from)
                  : size == 2 ? read<int16_t>(from)
                  : size == 4 ? read<int32_t>(from)
                              : read<int64_t>(from));
}

bool Scalar::matches(const Py_buffer &buffer) const {
  // The letters are those of Python's `struct`, after an optional byte order.
  llvm::StringRef format = buffer.format ? buffer.format : "B";
  format = format.ltrim(llvm::sys::IsLittleEndianHost ? "@=<" : "@=>!");
  llvm::StringRef letters = kind == Bool    ? "?"
                            : kind == Float ? "fd"
                                            : "cbBhHiIlLqQnN";
  return buffer.itemsize == size && format.size() == 1 &&
         letters.contains(format.front());
}

Parameter::Parameter(MlirType type, bool mayBeWritten)
    : spelling(spell(type)), isMemRef(mlirTypeIsAMemRef(type)),
      mayBeWritten(mayBeWritten) {
  scalar = Scalar::of(isMemRef ? mlirShapedTypeGetElementType(type) : type);
  if (!isMemRef)
    return;
  for (intptr_t axis = 0; axis < mlirShapedTypeGetRank(type); ++axis)
    shape.push_back(mlirShapedTypeGetDimSize(type, axis));
  int64_t offset = 0;
  strides.resize(shape.size());
  if (mlirLogicalResultIsFailure(
          mlirMemRefTypeGetStridesAndOffset(type, strides.data(), &offset)) ||
      (offset != 0 && !mlirShapedTypeIsDynamicStrideOrOffset(offset)))
    throw nb::type_error(
        ("cannot pass a buffer with the layout of '" + spelling + "'").c_str());
  if (!mlirAttributeIsAStridedLayout(mlirMemRefTypeGetLayout(type)) &&
      mlirAffineMapIsIdentity(mlirMemRefTypeGetAffineMap(type)))
    strides.clear();
}

const char *Parameter::describe(const Py_buffer &buffer,
                                llvm::SmallVectorImpl<int64_t> &words) const {
  if (!scalar.matches(buffer))
    return "has elements of another type";
  if (buffer.ndim != static_cast<int>(shape.size()))
    return "has another number of dimensions";
  if (buffer.readonly && mayBeWritten)
    return "is read-only, and the function may write to it";
  if (strides.empty() && !PyBuffer_IsContiguous(&buffer, 'C'))
    return "is not contiguous";
  auto address = reinterpret_cast<intptr_t>(buffer.buf);
  if (buffer.len != 0 && address % scalar.size != 0)
    return "is not aligned";

  words.append({address, address, /*offset=*/0});
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (size >= 0 && size != buffer.shape[axis])
      return "has another shape";
    words.push_back(buffer.shape[axis]);
  }
  words.append(shape.size(), 0);
  int64_t contiguous = 1;
  for (int axis = buffer.ndim - 1; axis >= 0; --axis) {
    int64_t stride = contiguous;
    contiguous *= buffer.shape[axis];
    // A contiguous buffer need not give its strides.
    if (!strides.empty() && buffer.strides) {
      if (buffer.strides[axis] % buffer.itemsize != 0)
        return "is not aligned";
      stride = buffer.strides[axis] / buffer.itemsize;
    }
    if (!strides.empty() && strides[axis] != stride && buffer.shape[axis] > 1 &&
        !mlirShapedTypeIsDynamicStrideOrOffset(strides[axis]))
      return "has other strides";
    words.end()[axis - buffer.ndim] = stride;
  }
  return nullptr;
}

NativeFunction::NativeFunction(nb::object engine, uintptr_t address,
                               std::string name, PyType &type,
                               const std::vector<bool> &mayBeWritten)
    : engine(std::move(engine)),
      wrapper(reinterpret_cast<void (*)(void **)>(address)),
      name(std::move(name)) {
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i)
    parameters.emplace_back(mlirFunctionTypeGetInput(type, i),
                            mayBeWritten.at(i));
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    results.push_back(Scalar::of(mlirFunctionTypeGetResult(type, i)));
}

nb::object NativeFunction::call(const nb::args &arguments) const {
  if (arguments.size() != parameters.size())
    throw nb::type_error(
        (name + "() takes " + std::to_string(parameters.size()) +
         " argument(s), but was given " + std::to_string(arguments.size()))
            .c_str());

  llvm::SmallVector<int64_t, 32> words;
  std::forward_list<BorrowedBuffer> buffers;
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    nb::handle argument = arguments[index];
    const char *fault = nullptr;
    if (!parameter.isMemRef) {
      if (!parameter.scalar.store(argument, &words.emplace_back()))
        fault = "is no such number";
    } else if (!PyObject_CheckBuffer(argument.ptr())) {
      fault = "is no buffer";
    } else {
      BorrowedBuffer &buffer = buffers.emplace_front();
      if (PyObject_GetBuffer(argument.ptr(), &buffer, PyBUF_RECORDS_RO) != 0)
        throw nb::python_error();
      fault = parameter.describe(buffer, words);
    }
    if (fault)
      throw nb::type_error(("argument " + std::to_string(index + 1) + " of " +
                            name + "() must be '" + parameter.spelling +
                            "', but this " + nb::inst_name(argument).c_str() +
                            " " + fault)
                               .c_str());
  }

  llvm::SmallVector<int64_t, 8> returned(results.size());
  llvm::SmallVector<void *, 32> pointers;
  for (int64_t &word : words)
    pointers.push_back(&word);
  pointers.push_back(returned.data());
  {
    nb::gil_scoped_release released;
    wrapper(pointers.data());
  }

  if (results.size() <= 1)
    return results.empty() ? nb::none() : results.front().load(returned.data());
  auto tuple = nb::steal(PyTuple_New(results.size()));
  size_t offset = 0;
  for (auto [index, result] : llvm::enumerate(results)) {
    offset = llvm::alignTo(offset, result.size);
    const char *field = reinterpret_cast<char *>(returned.data()) + offset;
    PyTuple_SetItem(tuple.ptr(), index, result.load(field).release().ptr());
    offset += result.size;
  }
  return tuple;
}

void joinir::bindings::bindNativeFunction(nb::module_ &module) {
  nb::class_<NativeFunction>(module, "NativeFunction")
      .def(nb::init<nb::object, uintptr_t, std::string, PyType &,
                    const std::vector<bool> &>())
      .def("__call__", &NativeFunction::call);
}
