//===- ScanOps.cpp - Scans and byte sets ----------------------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;
using namespace mlir::joinir;

OpFoldResult InSetOp::fold(FoldAdaptor adaptor) {
  auto value = dyn_cast_or_null<IntegerAttr>(adaptor.getValue());
  if (!value)
    return {};
  return BoolAttr::get(getContext(),
                       getSet().contains(value.getValue().getLimitedValue()));
}

LogicalResult PlanAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                               unsigned lanes, unsigned steps, unsigned lead,
                               bool jump, unsigned group, unsigned length,
                               std::optional<unsigned> block, bool ahead,
                               std::optional<unsigned> walk) {
  if (!llvm::isPowerOf2_32(lanes) || lanes > 64 ||
      !llvm::isPowerOf2_32(group) || group > 8)
    return emitError() << "'lanes' must be a power of two up to 64, and "
                          "'group' one up to 8";
  if (lead > lanes || (lead && !llvm::isPowerOf2_32(lead)) || (jump && !lead))
    return emitError() << "'lead' must be a power of two up to 'lanes', and "
                          "'jump' needs it";
  if (steps > 64 || length > 64 || walk > 1u)
    return emitError() << "'steps' and 'length' must be at most 64, and 'walk' "
                          "0 or 1";
  if (length && steps)
    return emitError() << "a range of a given 'length' is tested whole, so it "
                          "has no 'steps'";
  if ((ahead || walk) && !block)
    return emitError() << "'ahead' and 'walk' need a 'block'";
  return success();
}

bool ScanOp::isRaw() { return !isa<MemRefType>(getBuffers()[0].getType()); }

unsigned ScanOp::getElementBytes() {
  unsigned bytes = 1;
  for (Type type : getBody()->getArgumentTypes())
    bytes = std::max(bytes, type.getIntOrFloatBitWidth() / 8);
  return bytes * getStride();
}

std::optional<ByteSet> ScanOp::getByteSet() {
  auto test = getTest().getDefiningOp<InSetOp>();
  if (!test || getBuffers().size() != 1 ||
      test.getValue() != getBody()->getArgument(0) ||
      !test.getValue().getType().isInteger(8))
    return std::nullopt;
  return test.getSet();
}

static bool isBufferOf(Type buffer, Type element) {
  if (!element.isSignlessIntOrFloat())
    return false;
  if (auto memref = dyn_cast<MemRefType>(buffer))
    return memref.getRank() == 1 && memref.getElementType() == element;
  return isa<LLVM::LLVMPointerType>(buffer);
}

LogicalResult LookupOp::verify() {
  // lookup_c1
  if (!isBufferOf(getTable().getType(), getType()))
    return emitOpError("needs a table that is a pointer, or a memref of bytes "
                       "with rank 1");
  return success();
}

LogicalResult ScanOp::verifyRegions() {
  // scan_c1
  if (getBuffers().size() != getOffsets().size() + 1 ||
      !getDestination() != !getDestinationOffset())
    return emitOpError("needs a buffer, and an offset for each buffer but the "
                       "first");
  // scan_c2
  if (!llvm::all_of_zip(getBuffers().getTypes(), getBody()->getArgumentTypes(),
                        isBufferOf))
    return emitOpError("needs buffers that are pointers or memrefs of rank 1, "
                       "and an integer or float argument for each one's "
                       "element");
  // scan_c3
  if (getScales().size() != getSeeds().size() ||
      !llvm::equal(getSeeds().getTypes(), getAccumulators().getTypes()))
    return emitOpError("needs a scale and a result for each accumulator");
  // scan_c4
  Operation &yield = getBody()->back();
  if (!isa<YieldOp>(yield) ||
      yield.getNumOperands() != 1 + getSeeds().size() + !!getDestination() ||
      !getTest().getType().isSignlessInteger(1) ||
      !llvm::equal(getTerms().getTypes(), getSeeds().getTypes()) ||
      (getDestination() &&
       !isBufferOf(getDestination().getType(), getStoredValue().getType())))
    return emitOpError("needs a body that yields an i1, a term for each "
                       "accumulator, and an element for any destination");
  // scan_c6
  if (getStride() < 1 || getStride() > 64 ||
      (getStride() != 1 && (getBuffers().size() != 1 || getDestination())))
    return emitOpError("needs a stride of 1, or one up to 64 with one buffer "
                       "and no destination");
  // scan_c5
  for (Operation &op : *getBody()) {
    if (isa<LookupOp>(op) || (isPure(&op) && op.getNumRegions() == 0))
      continue;
    InFlightDiagnostic diag =
        emitOpError("may hold only pure ops without regions");
    diag.attachNote(op.getLoc()) << "it holds '" << op.getName() << "'";
    return diag;
  }
  return success();
}

static ParseResult parseIndex(OpAsmParser &parser,
                              SmallVectorImpl<Value> &values) {
  OpAsmParser::UnresolvedOperand operand;
  return failure(parser.parseOperand(operand) ||
                 parser.resolveOperand(
                     operand, parser.getBuilder().getIndexType(), values));
}

/// Parses `%buffer[%offset] : type`; without the offset if `offsets` is null.
static ParseResult parseBuffer(OpAsmParser &parser,
                               SmallVectorImpl<Value> &buffers,
                               SmallVectorImpl<Value> *offsets) {
  OpAsmParser::UnresolvedOperand buffer;
  Type type;
  return failure(
      parser.parseOperand(buffer) ||
      (offsets && (parser.parseLSquare() || parseIndex(parser, *offsets) ||
                   parser.parseRSquare())) ||
      parser.parseColonType(type) ||
      parser.resolveOperand(buffer, type, buffers));
}

static void printBuffer(OpAsmPrinter &printer, Value buffer, Value offset) {
  printer << buffer;
  if (offset)
    printer << '[' << offset << ']';
  printer << " : " << buffer.getType();
}

ParseResult ScanOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  auto &properties = state.getOrAddProperties<Properties>();
  if (succeeded(parser.parseOptionalKeyword("backward")))
    properties.backward = builder.getUnitAttr();
  if (succeeded(parser.parseOptionalKeyword("immutable")))
    properties.immutable = builder.getUnitAttr();

  SmallVector<Value> from, to, buffers, offsets, seeds, destination, shift;
  SmallVector<OpAsmParser::Argument> elements;
  auto parseElement = [&]() -> ParseResult {
    OpAsmParser::Argument &element = elements.emplace_back();
    if (parser.parseArgument(element) ||
        (succeeded(parser.parseOptionalColon()) &&
         parser.parseType(element.type)) ||
        parser.parseEqual() ||
        parseBuffer(parser, buffers, buffers.empty() ? nullptr : &offsets))
      return failure();
    if (element.type)
      return success();
    auto memref = dyn_cast<MemRefType>(buffers.back().getType());
    if (!memref)
      return parser.emitError(element.ssaName.location,
                              "this element needs a type, as in '%c: i8'");
    element.type = memref.getElementType();
    return success();
  };

  SmallVector<int64_t> scales;
  state.addTypes(builder.getIndexType());
  auto parseAccumulator = [&]() -> ParseResult {
    OpAsmParser::UnresolvedOperand seed;
    return failure(parser.parseOperand(seed) || parser.parseStar() ||
                   parser.parseInteger(scales.emplace_back()) ||
                   parser.parseColonType(state.types.emplace_back()) ||
                   parser.resolveOperand(seed, state.types.back(), seeds));
  };

  int32_t stride = 1;
  auto parens = OpAsmParser::Delimiter::Paren;
  if (parseIndex(parser, from) || parser.parseKeyword("to") ||
      parseIndex(parser, to) ||
      parser.parseCommaSeparatedList(parens, parseElement) ||
      (succeeded(parser.parseOptionalKeyword("stride")) &&
       parser.parseInteger(stride)) ||
      (succeeded(parser.parseOptionalKeyword("accumulate")) &&
       parser.parseCommaSeparatedList(parens, parseAccumulator)) ||
      (succeeded(parser.parseOptionalKeyword("store")) &&
       (parser.parseLParen() || parseBuffer(parser, destination, &shift) ||
        parser.parseRParen())) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(*state.addRegion(), elements))
    return failure();

  if (stride != 1)
    properties.stride = builder.getI32IntegerAttr(stride);
  properties.scales = builder.getDenseI64ArrayAttr(scales);
  auto *size = properties.operandSegmentSizes.data();
  for (auto *segment :
       {&from, &to, &buffers, &offsets, &seeds, &destination, &shift}) {
    state.addOperands(*segment);
    *size++ = segment->size();
  }
  return success();
}

void ScanOp::print(OpAsmPrinter &printer) {
  printer << (getBackward() ? " backward" : "")
          << (getImmutable() ? " immutable " : " ") << getFrom() << " to "
          << getTo() << " (";
  llvm::interleaveComma(
      getBody()->getArguments(), printer, [&](BlockArgument element) {
        unsigned index = element.getArgNumber();
        Value buffer = getBuffers()[index];
        printer.printRegionArgument(element, {}, /*omitType=*/true);
        if (!isa<MemRefType>(buffer.getType()))
          printer << ": " << element.getType();
        printer << " = ";
        printBuffer(printer, buffer, index ? getOffsets()[index - 1] : Value());
      });
  printer << ')';
  if (getStride() != 1)
    printer << " stride " << getStride();
  if (!getSeeds().empty()) {
    printer << " accumulate(";
    llvm::interleaveComma(
        llvm::zip(getSeeds(), getScales()), printer, [&](auto pair) {
          auto [seed, scale] = pair;
          printer << seed << " * " << scale << " : " << seed.getType();
        });
    printer << ')';
  }
  if (getDestination()) {
    printer << " store(";
    printBuffer(printer, getDestination(), getDestinationOffset());
    printer << ')';
  }
  printer.printOptionalAttrDictWithKeyword(
      (*this)->getDiscardableAttrDictionary().getValue());
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
}
