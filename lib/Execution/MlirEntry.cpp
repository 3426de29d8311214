//===- MlirEntry.cpp - Make a program of an MLIR function -----------------===//
#include "MlirEntry.h"
#include "joinir/Analysis/IntegerOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

static FailureOr<FunctionOpInterface> findEntry(ModuleOp module,
                                                StringRef requested) {
  StringRef name = requested.empty() ? "main" : requested;
  auto entry = module.lookupSymbol<FunctionOpInterface>(name);
  if (entry && entry.isExternal())
    return emitError(entry.getLoc())
           << "the entry '" << name << "' has no body";
  if (entry)
    return entry;

  auto candidates = llvm::filter_to_vector(
      module.getOps<FunctionOpInterface>(), [](FunctionOpInterface function) {
        return !function.isExternal() &&
               SymbolTable::getSymbolVisibility(function) ==
                   SymbolTable::Visibility::Public;
      });
  if (requested.empty() && candidates.size() == 1)
    return candidates.front();

  InFlightDiagnostic error = emitError(module.getLoc())
                             << "there is no function '" << name << "' to run";
  constexpr size_t mostListed = 8;
  for (auto [index, function] :
       llvm::enumerate(MutableArrayRef(candidates).take_front(mostListed)))
    error << (index ? ", '" : "; choose with --entry among '")
          << function.getName() << "'";
  return error << (candidates.size() > mostListed ? ", ..." : "");
}

static MemRefType getInputType(MLIRContext *context) {
  return MemRefType::get(ShapedType::kDynamic, IntegerType::get(context, 8));
}

/// Whether `entry` is like C's `main`, and so a whole program as it is.
static bool hasSignatureOfMain(FunctionOpInterface entry) {
  Builder types(entry.getContext());
  return isa<func::FuncOp>(entry) && cast<func::FuncOp>(entry).isPublic() &&
         entry.getNumArguments() == 2 &&
         entry.getArgumentTypes()[0].isInteger(32) &&
         isa<LLVM::LLVMPointerType>(entry.getArgumentTypes()[1]) &&
         entry.getResultTypes() == ArrayRef<Type>(types.getI32Type());
}

static LogicalResult checkSignature(FunctionOpInterface entry, bool hasInput) {
  auto refuse = [&] {
    return emitError(entry.getLoc())
           << "the entry '" << entry.getName() << "' ";
  };
  if (!isa<func::FuncOp, LLVM::LLVMFuncOp>(entry))
    return refuse() << "is neither a 'func.func' nor an 'llvm.func'";
  ArrayRef<Type> arguments = entry.getArgumentTypes();
  if (arguments.size() > 2 ||
      (!arguments.empty() &&
       arguments[0] != getInputType(entry.getContext())) ||
      (arguments.size() == 2 && !arguments[1].isSignlessIntOrIndex()))
    return refuse() << "takes (" << arguments
                    << "), but may take only a 'memref<?xi8>' and then its "
                       "size as an 'index' or an integer";
  if (!arguments.empty() && !hasInput)
    return refuse() << "takes input; name a file with --input";
  for (Type result : entry.getResultTypes())
    if (!result.isIntOrIndexOrFloat())
      return refuse() << "returns " << result
                      << ", but only integers and floats can be printed";
  return success();
}

namespace {
class EntryBuilder : public ImplicitLocOpBuilder {
public:
  EntryBuilder(ModuleOp module, Location loc)
      : ImplicitLocOpBuilder(loc, module.getContext()), module(module) {}

  void buildMain(FunctionOpInterface entry);
  void buildDefaultInput(StringRef path);

private:
  SmallVector<Value> openInput(ValueRange argcAndArgv, TypeRange wanted);
  void printFloat(Value number);
  void printInteger(Value integer);
  Value getConstant(Type type, int64_t value);
  Value resize(Value integer, unsigned width, bool isSigned);
  ValueRange callLauncher(StringRef name, ValueRange arguments,
                          TypeRange results = {});

  ModuleOp module;
};
} // namespace

Value EntryBuilder::getConstant(Type type, int64_t value) {
  return arith::ConstantOp::create(*this, getIntegerAttr(type, value));
}

Value EntryBuilder::resize(Value integer, unsigned width, bool isSigned) {
  Type type = getIntegerType(width);
  if (!integer.getType().isSignlessIntOrIndex()) {
    Type signless = getIntegerType(integer.getType().getIntOrFloatBitWidth());
    integer = UnrealizedConversionCastOp::create(*this, signless, integer)
                  .getResult(0);
  }
  return createIntegerOp(*this, getLoc(),
                         {isSigned ? Opcode::CastS : Opcode::CastU}, type,
                         integer);
}

ValueRange EntryBuilder::callLauncher(StringRef name, ValueRange arguments,
                                      TypeRange results) {
  if (!module.lookupSymbol(name)) {
    auto declaration = func::FuncOp::create(
        getLoc(), name, getFunctionType(arguments.getTypes(), results));
    declaration.setPrivate();
    // C cannot return a memref, so it gets a pointer to one.
    if (!results.empty())
      declaration->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(),
                           getUnitAttr());
    module.push_back(declaration);
  }
  return func::CallOp::create(*this, name, results, arguments).getResults();
}

SmallVector<Value> EntryBuilder::openInput(ValueRange argcAndArgv,
                                           TypeRange wanted) {
  if (wanted.empty())
    return {};
  unsigned sizeWidth =
      wanted.back().isInteger() ? wanted.back().getIntOrFloatBitWidth() : 64;
  Value maxSize =
      getConstant(getI64Type(), llvm::maxIntN(std::min(sizeWidth, 64U)));
  Value input =
      callLauncher("joinirOpenInput", {argcAndArgv[0], argcAndArgv[1], maxSize},
                   getInputType(getContext()))[0];
  if (wanted.size() == 1)
    return {input};
  Value size = memref::DimOp::create(*this, input, 0);
  return {input, wanted[1].isIndex() ? size : resize(size, sizeWidth, true)};
}

void EntryBuilder::printFloat(Value number) {
  unsigned width = number.getType().getIntOrFloatBitWidth();
  if (width < 32)
    number = arith::ExtFOp::create(*this, getF32Type(), number);
  else if (width > 64)
    number = arith::TruncFOp::create(*this, getF64Type(), number);
  callLauncher(width <= 32 ? "joinirPrintResultF32" : "joinirPrintResultF64",
               number);
}

void EntryBuilder::printInteger(Value integer) {
  Type type = integer.getType();
  bool isSigned = !type.isUnsignedInteger() && !type.isSignlessInteger(1);
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  unsigned words = llvm::divideCeil(isSigned ? width : width + 1, 64U);
  Value wide = resize(integer, 64 * words, isSigned);
  for (int64_t word = 0; word < words; ++word) {
    Value shifted = arith::ShRUIOp::create(
        *this, wide, getConstant(wide.getType(), 64 * word));
    callLauncher("joinirPrintResult",
                 {resize(shifted, 64, false),
                  getConstant(getI64Type(), words - 1 - word)});
  }
}

void EntryBuilder::buildMain(FunctionOpInterface entry) {
  setInsertionPointToEnd(module.getBody());
  Type pointer = LLVM::LLVMPointerType::get(getContext());
  auto main = func::FuncOp::create(
      *this, programEntryName,
      getFunctionType({getI32Type(), pointer}, getI32Type()));
  setInsertionPointToStart(main.addEntryBlock());

  SmallVector<Value> arguments =
      openInput(main.getArguments(), entry.getArgumentTypes());
  Operation *call = nullptr;
  if (auto function = dyn_cast<func::FuncOp>(*entry))
    call = func::CallOp::create(*this, function, arguments);
  else
    call =
        LLVM::CallOp::create(*this, cast<LLVM::LLVMFuncOp>(*entry), arguments);
  for (Value result : call->getResults()) {
    if (isa<FloatType>(result.getType()))
      printFloat(result);
    else
      printInteger(result);
  }
  func::ReturnOp::create(*this, getConstant(getI32Type(), 0));
}

void EntryBuilder::buildDefaultInput(StringRef path) {
  setInsertionPointToEnd(module.getBody());
  std::string text = path.str() + '\0';
  LLVM::GlobalOp::create(*this,
                         LLVM::LLVMArrayType::get(getI8Type(), text.size()),
                         /*isConstant=*/true, LLVM::Linkage::External,
                         "joinirDefaultInput", getStringAttr(text));
}

LogicalResult joinir::addProgramEntry(ModuleOp module,
                                      const MlirEntryOptions &options) {
  if (Operation *clash = module.lookupSymbol(programEntryName))
    return emitError(clash->getLoc())
           << "the name '" << programEntryName << "' is reserved";
  FailureOr<FunctionOpInterface> entry = findEntry(module, options.name);
  if (succeeded(entry) && hasSignatureOfMain(*entry))
    return SymbolTable(module).rename(*entry, programEntryName);
  if (failed(entry) || failed(checkSignature(*entry, options.hasInput)))
    return failure();

  module.getContext()
      ->loadDialect<arith::ArithDialect, func::FuncDialect, LLVM::LLVMDialect,
                    memref::MemRefDialect>();
  EntryBuilder builder(module, entry->getLoc());
  builder.buildMain(*entry);
  if (!options.defaultInput.empty())
    builder.buildDefaultInput(options.defaultInput);
  return success();
}
