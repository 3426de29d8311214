//===- ControlSyntax.cpp - Parsing and printing control flow --------------===//

#include "Advice.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;

/// Keeps the name that the text gives `argument` as its source name, unless the
/// text also gives it a location. Names that the printer makes up are not kept:
/// `%arg3`, and the `_0` that tells `%i_0` from `%i`.
static void keepName(OpAsmParser &parser, OpAsmParser::Argument &argument) {
  StringRef name = argument.ssaName.name.drop_front();
  StringRef stem = name.rtrim("0123456789");
  if (argument.sourceLoc || stem.empty() || (stem == "arg" && stem != name))
    return;
  if (stem != name && stem.size() > 1 && stem.ends_with("_"))
    name = stem.drop_back();
  argument.sourceLoc = withSourceName(
      parser.getEncodedSourceLoc(argument.ssaName.location), name);
}

static void nameArguments(Region &region, OpAsmSetValueNameFn setName,
                          StringRef defaultLabel) {
  if (region.empty())
    return;
  for (BlockArgument argument : region.getArguments()) {
    StringRef name = getSourceName(argument);
    if (name.empty() && argument.getArgNumber() == 0)
      name = defaultLabel;
    if (!name.empty())
      setName(argument, name);
  }
}

static ParseResult parseLabel(OpAsmParser &parser,
                              OpAsmParser::Argument &label) {
  if (parser.parseArgument(label))
    return failure();
  label.type = LabelType::get(parser.getContext());
  keepName(parser, label);
  return success();
}

static void printLabel(OpAsmPrinter &printer, BlockArgument label) {
  printer << ' ';
  printer.printRegionArgument(label, {}, /*omitType=*/true);
}

static ParseResult parseResultsAndAttributes(OpAsmParser &parser,
                                             OperationState &state) {
  return failure(parser.parseOptionalArrowTypeList(state.types) ||
                 parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

static void printResultsAndAttributes(OpAsmPrinter &printer, Operation *op) {
  printer.printOptionalArrowTypeList(op->getResultTypes());
  printer.printOptionalAttrDictWithKeyword(
      op->getDiscardableAttrDictionary().getValue());
}

/// Only a function's own block may leave `func.` off a name. For `return`, MLIR
/// would complain of a dialect without a name, so this says what is wrong.
static ParseResult parseRegion(OpAsmParser &parser, Region &region,
                               ArrayRef<OpAsmParser::Argument> arguments = {}) {
  ScopedDiagnosticHandler reword(parser.getContext(), [](Diagnostic &diag) {
    if (StringRef(diag.str()).contains("not found for custom op 'return'")) {
      diag = Diagnostic(diag.getLocation(), diag.getSeverity());
      diag << "'return' cannot leave a 'joinir' op; " << howToReturn;
    }
    return failure();
  });
  return parser.parseRegion(region, arguments);
}

static ParseResult parseArm(OpAsmParser &parser, Region &arm, Location loc) {
  if (parseRegion(parser, arm))
    return failure();
  Block &block = arm.empty() ? arm.emplaceBlock() : arm.back();
  if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>()) {
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&block);
    YieldOp::create(builder, loc);
  }
  return success();
}

static void printBody(OpAsmPrinter &printer, Region &region) {
  printer << ' ';
  printer.printRegion(region, /*printEntryBlockArgs=*/false);
}

ParseResult LoopOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument> arguments(1);
  auto parseCarrier = [&]() -> ParseResult {
    OpAsmParser::Argument &carrier = arguments.emplace_back();
    OpAsmParser::UnresolvedOperand initial;
    if (parser.parseArgument(carrier) || parser.parseEqual() ||
        parser.parseOperand(initial) || parser.parseColonType(carrier.type))
      return failure();
    keepName(parser, carrier);
    return parser.resolveOperand(initial, carrier.type, state.operands);
  };
  return failure(parseLabel(parser, arguments.front()) ||
                 parser.parseCommaSeparatedList(
                     OpAsmParser::Delimiter::OptionalParen, parseCarrier) ||
                 parseResultsAndAttributes(parser, state) ||
                 parseRegion(parser, *state.addRegion(), arguments));
}

void LoopOp::print(OpAsmPrinter &printer) {
  printLabel(printer, getLabel());
  if (!getCarriers().empty()) {
    printer << '(';
    llvm::interleaveComma(
        llvm::zip(getCarriers(), getInitialValues()), printer, [&](auto pair) {
          auto [carrier, initial] = pair;
          printer.printRegionArgument(carrier, {}, /*omitType=*/true);
          printer << " = " << initial << " : " << initial.getType();
        });
    printer << ')';
  }
  printResultsAndAttributes(printer, *this);
  printBody(printer, getRegion());
}

void LoopOp::getAsmBlockArgumentNames(Region &region,
                                      OpAsmSetValueNameFn setName) {
  nameArguments(region, setName, "loop");
}

ParseResult JoinOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::Argument label;
  return failure(parseLabel(parser, label) ||
                 parseResultsAndAttributes(parser, state) ||
                 parseRegion(parser, *state.addRegion(), label));
}

void JoinOp::print(OpAsmPrinter &printer) {
  printLabel(printer, getLabel());
  printResultsAndAttributes(printer, *this);
  printBody(printer, getRegion());
}

void JoinOp::getAsmBlockArgumentNames(Region &region,
                                      OpAsmSetValueNameFn setName) {
  nameArguments(region, setName, "join");
}

ParseResult IfOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand condition;
  Region *thenRegion = state.addRegion(), *elseRegion = state.addRegion();
  if (parser.parseOperand(condition) ||
      parser.resolveOperand(condition, parser.getBuilder().getI1Type(),
                            state.operands) ||
      parseResultsAndAttributes(parser, state) ||
      parseArm(parser, *thenRegion, state.location))
    return failure();
  if (failed(parser.parseOptionalKeyword("else")))
    return success();
  return parseArm(parser, *elseRegion, state.location);
}

void IfOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getCondition();
  printResultsAndAttributes(printer, *this);
  printBody(printer, getThenRegion());
  if (getElseRegion().empty())
    return;
  printer << " else";
  printBody(printer, getElseRegion());
}

ParseResult SwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand value;
  Type type;
  if (parser.parseOperand(value) || parser.parseColonType(type) ||
      parser.resolveOperand(value, type, state.operands) ||
      parseResultsAndAttributes(parser, state))
    return failure();

  Region *defaultRegion = state.addRegion();
  SmallVector<Attribute> cases;
  while (succeeded(parser.parseOptionalKeyword("case"))) {
    SmallVector<int64_t> values;
    if (parser.parseCommaSeparatedList(
            [&] { return parser.parseInteger(values.emplace_back()); }) ||
        parseArm(parser, *state.addRegion(), state.location))
      return failure();
    cases.push_back(parser.getBuilder().getDenseI64ArrayAttr(values));
  }
  state.getOrAddProperties<Properties>().cases =
      parser.getBuilder().getArrayAttr(cases);
  return failure(parser.parseKeyword("default") ||
                 parseArm(parser, *defaultRegion, state.location));
}

void SwitchOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getValue() << " : " << getValue().getType();
  printResultsAndAttributes(printer, *this);
  for (auto [values, arm] : llvm::zip(getCases(), getCaseRegions())) {
    printer.printNewline();
    printer << "case ";
    llvm::interleaveComma(cast<DenseI64ArrayAttr>(values).asArrayRef(),
                          printer);
    printBody(printer, arm);
  }
  printer.printNewline();
  printer << "default";
  printBody(printer, getDefaultRegion());
}

ParseResult ScopeOp::parse(OpAsmParser &parser, OperationState &state) {
  return failure(parseResultsAndAttributes(parser, state) ||
                 parseArm(parser, *state.addRegion(), state.location) ||
                 parser.parseKeyword("cleanup") ||
                 parseArm(parser, *state.addRegion(), state.location));
}

void ScopeOp::print(OpAsmPrinter &printer) {
  printResultsAndAttributes(printer, *this);
  printBody(printer, getBodyRegion());
  printer << " cleanup";
  printBody(printer, getCleanupRegion());
}
