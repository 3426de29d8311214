//===- Generator.cpp - Modules and functions ------------------------------===//
#include "Generator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

ModuleGenerator::ModuleGenerator(uint64_t seed, Random &random)
    : random(random), prefix("@p" + std::to_string(seed)),
      element(random.percent(78) ? i8
                                 : random.oneOf({i16, i32, i64, f32, f64})),
      cursorType(random.percent(92)
                     ? random.oneOf({indexType, indexType, i64, i32})
                     : random.oneOf({i8, i16})),
      isCursorSigned(random.percent(45)), isStrided(random.percent(8)),
      hasStateInMemory(random.percent(35)), hasScopes(seed % 5 < 2) {
  for (int64_t count = random.between(1, 3); count > 0; --count)
    classes.push_back(ElementClass::choose(random));
}

std::string ModuleGenerator::makeSymbol() {
  return prefix + "_" + std::to_string(symbolCount++);
}

std::string ModuleGenerator::addTable(Scalar type, ArrayRef<int64_t> values,
                                      bool isConstant) {
  auto print = [&](int64_t value) {
    return llvm::itostr(value) + (type.isFloat() ? ".0" : "");
  };
  std::string symbolAndType = makeSymbol() + " : memref<" +
                              std::to_string(values.size()) + "x" + type.str() +
                              ">";
  text += "memref.global \"private\" ";
  text += (isConstant ? "constant " : "") + symbolAndType + " = dense<[" +
          llvm::join(llvm::map_range(values, print), ", ") + "]>\n";
  return "memref.get_global " + symbolAndType;
}

FunctionGenerator::FunctionGenerator(ModuleGenerator &module, bool isHelper)
    : module(module), random(module.random), out(random), isHelper(isHelper),
      x{"%x", isHelper ? module.cursorType : i64}, y{"%y", x.type},
      z{"%z", i64} {}

std::string FunctionGenerator::getBufferType() const {
  return "memref<?x" + module.element.str() +
         (module.isStrided ? ", strided<[?], offset: ?>>" : ">");
}

void FunctionGenerator::write(StringRef symbol, function_ref<void()> body,
                              bool hasBlocks) {
  cursor = declareState(out.cast(x, module.cursorType, true));
  hash = declareState(out.constant(i64, 0));
  fuel = out.declare(out.constant(i32, 3));
  assignable = {hash};
  readOnly = {cursor};
  if (!hasBlocks && random.percent(60))
    out.join([&](Label label) { writeInside({label, false, nullptr}, body); });
  else
    body();

  std::string results = isHelper ? x.type.str() + ", i64" : "i64";
  if (!isHelper)
    mix(out.get(cursor));
  std::string values = isHelper ? out.get(cursor).name + ", " : "";
  out.line("return " + values + out.get(hash).name + " : " + results);

  module.text += (isHelper ? "func.func private " : "func.func ") +
                 symbol.str() + "(%a: " + getBufferType() +
                 ", %b: " + getBufferType() + ", %x: " + x.type.str() +
                 ", %y: " + y.type.str() +
                 ", %z: i64, %s: memref<?xi8>, %t: memref<?xi8>) -> (" +
                 results + ") {\n" + out.getText() + "}\n";
}

std::string
FunctionGenerator::writeHelper(function_ref<void(FunctionGenerator &)> body,
                               bool hasBlocks) {
  std::string symbol = module.makeSymbol();
  FunctionGenerator helper(module, /*isHelper=*/true);
  helper.write(symbol, [&] { body(helper); }, hasBlocks);
  return symbol;
}

void FunctionGenerator::callHelper(StringRef symbol, const Val &bound) {
  Val start = out.get(cursor);
  Val stop{out.makeName(), start.type};
  Val result{out.makeName(), i64};
  std::string type = start.type.str();
  out.line(stop.name + ", " + result.name + " = func.call " + symbol +
           "(%a, %b, " + start.name + ", " + bound.name + ", %z, %s, %t) : (" +
           getBufferType() + ", " + getBufferType() + ", " + type + ", " +
           type + ", i64, memref<?xi8>, memref<?xi8>) -> (" + type + ", i64)");
  out.set(cursor, stop);
  mix(result);
}

Val FunctionGenerator::getSize(StringRef buffer) {
  return out.op(indexType, "memref.dim " + buffer + ", " +
                               out.constant(indexType, 0).name + " : " +
                               getBufferType());
}

Val FunctionGenerator::load(StringRef buffer, const Val &at) {
  Val index = out.cast(at, indexType, module.isCursorSigned);
  return out.op(module.element, "memref.load " + buffer + "[" + index.name +
                                    "] : " + getBufferType());
}

void FunctionGenerator::store(StringRef buffer, const Val &at,
                              const Val &value) {
  Val index = out.cast(at, indexType, module.isCursorSigned);
  out.line("memref.store " + out.cast(value, module.element, false).name +
           ", " + buffer + "[" + index.name + "] : " + getBufferType());
}

Val FunctionGenerator::isInside(StringRef buffer, const Val &at) {
  return out.compare(
      Relation::Lt, false,
      {out.cast(at, indexType, module.isCursorSigned), getSize(buffer)});
}

void FunctionGenerator::ifInside(StringRef buffer, const Val &at,
                                 Writer::Body body) {
  out.ifElse(isInside(buffer, at), body);
}

/// A float gives its bits, but zero for a NaN, whose bits are not fixed.
Val FunctionGenerator::toInteger(const Val &value, Scalar type) {
  if (!value.type.isFloat())
    return out.cast(value, type, random.percent(25));
  Scalar bitsType{Scalar::Integer, value.type.width};
  Val bits = out.op(bitsType, "arith.bitcast " + value.name + " : " +
                                  value.type.str() + " to " + bitsType.str());
  Val isNumber = out.compare(Relation::Eq, true, {value, value});
  return out.cast(out.select(isNumber, {bits, out.constant(bitsType, 0)}), type,
                  false);
}

void FunctionGenerator::mix(const Val &value) {
  Val scaled = out.binary("muli", {out.get(hash), out.constant(i64, 1000003)});
  out.set(hash, out.binary("addi", {scaled, toInteger(value, i64)}));
}

void FunctionGenerator::trace(const Val &value) {
  out.line("func.call @trace(" + toInteger(value, i64).name +
           ") : (i64) -> ()");
}

RandomProgram mlir::joinir::fuzz::generateProgram(uint64_t seed,
                                                  ProgramKind kind) {
  Random random(seed);
  bool prefersScanner = random.percent(55);
  bool isScanner =
      kind == ProgramKind::Any ? prefersScanner : kind == ProgramKind::Scanner;
  ModuleGenerator module(seed, random);
  module.budget = isScanner ? random.between(1, 4) : random.between(3, 12);
  if (random.percent(3))
    module.budget *= 4;

  FunctionGenerator main(module, /*isHelper=*/false);
  main.write(module.prefix, [&] {
    if (isScanner)
      main.writeScanner();
    else
      main.writeStatements(module.budget);
  });

  RandomProgram program{seed, module.text, module.element.width / 8, {}};
  constexpr int inputCount = 4;
  for (int count = 0; count < inputCount; ++count)
    program.inputs.push_back(module.makeInput());
  return program;
}
