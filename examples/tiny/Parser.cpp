//===- Parser.cpp - Build IR while reading Tiny ---------------------------===//
//   statement := 'let' name '=' value ';' | name '=' value ';'
//              | 'if' value block ['else' block]
//              | 'defer' block
//              | [name ':'] 'while' value block
//              | [name ':'] 'for' value ';' name '=' value block
//              | ('break' | 'continue') [name] ';' | 'return' value ';'
//   value     := operands with || && == != < > <= >= + - *
//   operand   := number | 'c' | name | name '[' value ']' | '(' value ')'
//              | 'size' '(' value ')' | 'drop' '(' value ',' value ')'
//
// The variable `input` is a text. `#` starts a comment.
//===----------------------------------------------------------------------===//

#include "Tiny.h"
#include "joinir/Dialect/JoinIR/IR/Builder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace tiny;
using Predicate = arith::CmpIPredicate;

namespace {
class Parser {
public:
  Parser(llvm::SourceMgr &sources, MLIRContext &context)
      : sources(sources), rest(sources.getMemoryBuffer(1)->getBuffer()),
        b(&context) {
    advance();
  }
  OwningOpRef<ModuleOp> parseProgram();

private:
  StringRef advance();
  bool accept(StringRef wanted);
  void expect(StringRef wanted);
  Location here();
  [[noreturn]] void fail(Location loc, const Twine &message);
  Value check(Value value, Type type);

  void parseBlock();
  void parseStatement();
  void parseAssignment();
  Value parseCondition() { return check(parseValue(), b.getI1Type()); }
  Value parseValue(int level = 0);
  Value parseOperand();
  Value parseVariable();

  llvm::SourceMgr &sources;
  StringRef token, rest;
  joinir::Builder b;
  Type number = b.getI64Type();
  Type text = TextType::get(b.getContext());
  llvm::ScopedHashTable<StringRef, Value> variables;
  using Scope = llvm::ScopedHashTableScope<StringRef, Value>;
};
} // namespace

StringRef Parser::advance() {
  for (rest = rest.ltrim(); rest.starts_with("#"); rest = rest.ltrim())
    rest = rest.substr(rest.find('\n'));
  size_t length = rest.take_while(llvm::isAlnum).size();
  if (rest.starts_with("'"))
    length = 3;
  else if (llvm::is_contained({"||", "&&", "==", "!=", "<=", ">="},
                              rest.take_front(2)))
    length = 2;
  StringRef next = rest.take_front(std::max<size_t>(length, 1));
  rest = rest.drop_front(next.size());
  return std::exchange(token, next);
}

bool Parser::accept(StringRef wanted) {
  if (token != wanted)
    return false;
  advance();
  return true;
}

void Parser::expect(StringRef wanted) {
  if (!accept(wanted))
    fail(here(), "expected '" + wanted + "'");
}

Location Parser::here() {
  auto [line, column] =
      sources.getLineAndColumn(SMLoc::getFromPointer(token.data()));
  return FileLineColLoc::get(b.getContext(),
                             sources.getMemoryBuffer(1)->getBufferIdentifier(),
                             line, column);
}

void Parser::fail(Location loc, const Twine &message) {
  emitError(loc, message);
  std::exit(1);
}

Value Parser::check(Value value, Type type) {
  if (value.getType() != type)
    fail(value.getLoc(), type == text     ? "expected a text"
                         : type == number ? "expected a number"
                                          : "expected a condition");
  return value;
}

OwningOpRef<ModuleOp> Parser::parseProgram() {
  Location loc = here();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  b.setInsertionPointToEnd(module->getBody());
  Type bytes = MemRefType::get({ShapedType::kDynamic}, b.getI8Type());
  FunctionType type = b.getFunctionType(bytes, number);
  b.function(loc, "main", type, [&](ValueRange arguments) {
    Scope scope(variables);
    Value input = WrapOp::create(b, loc, arguments[0]);
    variables.insert("input", b.declare(loc, "input", input));
    while (!token.empty())
      parseStatement();
    if (b.isReachable())
      fail(here(), "the program can end without a 'return'");
  });
  return module;
}

void Parser::parseBlock() {
  Scope scope(variables);
  expect("{");
  while (!accept("}"))
    parseStatement();
}

void Parser::parseStatement() {
  auto condition = [&] { return parseCondition(); };
  auto block = [&] { parseBlock(); };
  Location loc = here();
  StringRef label;
  if (rest.starts_with(":")) {
    label = advance();
    expect(":");
    if (token != "while" && token != "for")
      fail(here(), "expected a loop");
  }

  if (accept("while"))
    return b.whileLoop(loc, condition, block, label);
  if (accept("for")) {
    auto step = [&] {
      expect(";");
      parseAssignment();
    };
    return b.forLoop(loc, condition, step, block, label);
  }
  if (accept("if")) {
    auto otherwise = [&] {
      if (accept("else"))
        parseBlock();
    };
    return b.ifThen(loc, parseCondition(), block, otherwise);
  }
  if (accept("defer")) {
    if (failed(b.defer(loc, block)))
      std::exit(1);
    return;
  }

  LogicalResult built = success();
  if (accept("break")) {
    built = b.breakOut(loc, token == ";" ? "" : advance());
  } else if (accept("continue")) {
    built = b.continueLoop(loc, token == ";" ? "" : advance());
  } else if (accept("return")) {
    built = b.returnValues(loc, parseValue());
  } else if (accept("let")) {
    StringRef name = advance();
    expect("=");
    variables.insert(name, b.declare(loc, name, parseValue()));
  } else {
    parseAssignment();
  }
  if (failed(built))
    std::exit(1);
  expect(";");
}

void Parser::parseAssignment() {
  Location loc = here();
  Value variable = parseVariable();
  expect("=");
  Type type = cast<joinir::VarType>(variable.getType()).getValueType();
  b.set(loc, variable, check(parseValue(), type));
}

Value Parser::parseVariable() {
  if (!variables.count(token))
    fail(here(), "expected a variable");
  return variables.lookup(advance());
}

/// `level` says how tightly operators must bind, from `||` at 0 to `*` at 4.
Value Parser::parseValue(int level) {
  if (level == 5)
    return parseOperand();
  Value left = parseValue(level + 1);
  auto right = [&] {
    return check(parseValue(level + 1), level < 2 ? b.getI1Type() : number);
  };
  while (true) {
    Location loc = here();
    auto predicate = llvm::StringSwitch<std::optional<Predicate>>(token)
                         .Case("==", Predicate::eq)
                         .Case("!=", Predicate::ne)
                         .Case("<", Predicate::slt)
                         .Case("<=", Predicate::sle)
                         .Case(">", Predicate::sgt)
                         .Case(">=", Predicate::sge)
                         .Default(std::nullopt);
    if (level == 0 && accept("||"))
      left = b.logicalOr(loc, check(left, b.getI1Type()), right);
    else if (level == 1 && accept("&&"))
      left = b.logicalAnd(loc, check(left, b.getI1Type()), right);
    else if (level == 2 && predicate && accept(token))
      left = arith::CmpIOp::create(b, loc, *predicate, check(left, number),
                                   right());
    else if (level == 3 && accept("+"))
      left = arith::AddIOp::create(b, loc, check(left, number), right());
    else if (level == 3 && accept("-"))
      left = arith::SubIOp::create(b, loc, check(left, number), right());
    else if (level == 4 && accept("*"))
      left = arith::MulIOp::create(b, loc, check(left, number), right());
    else
      return left;
  }
}

Value Parser::parseOperand() {
  Location loc = here();
  int64_t constant = 0;
  if (token.size() == 3 && token.starts_with("'") && token.ends_with("'"))
    return arith::ConstantIntOp::create(b, loc, advance().bytes_begin()[1], 64);
  if (llvm::to_integer(token, constant, 10) && accept(token))
    return arith::ConstantIntOp::create(b, loc, constant, 64);

  Value result;
  if (accept("size")) {
    expect("(");
    result = SizeOp::create(b, loc, check(parseValue(), text));
  } else if (accept("drop")) {
    expect("(");
    Value whole = check(parseValue(), text);
    expect(",");
    result = DropOp::create(b, loc, whole, check(parseValue(), number));
  } else if (accept("(")) {
    result = parseValue();
  } else {
    Value value = b.get(loc, parseVariable());
    if (!accept("["))
      return value;
    Value byte =
        ByteOp::create(b, loc, check(value, text), check(parseValue(), number));
    expect("]");
    return arith::ExtUIOp::create(b, loc, number, byte);
  }
  expect(")");
  return result;
}

OwningOpRef<ModuleOp> tiny::parse(llvm::SourceMgr &sources,
                                  MLIRContext &context) {
  return Parser(sources, context).parseProgram();
}
