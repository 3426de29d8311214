//===- ParseExpressions.cpp - Operators, calls and literals ---------------===//

#include "Parser.h"

#include "llvm/ADT/APFloat.h"

using namespace mlir;
using namespace mlir::hako;

namespace {
struct Infix {
  StringLiteral symbol;
  unsigned precedence;
  Operator op = {};
};
} // namespace

static constexpr unsigned equalityPrecedence = 7;

static const Infix *findInfix(StringRef symbol) {
  static constexpr Infix table[] = {{"??", 1},
                                    {"||", 2},
                                    {"&&", 3},
                                    {"|", 4, Operator::BitOr},
                                    {"^", 5, Operator::BitXor},
                                    {"&", 6, Operator::BitAnd},
                                    {"==", equalityPrecedence, Operator::Equal},
                                    {"!=", equalityPrecedence, Operator::Equal},
                                    {"<", 8, Operator::Less},
                                    {"<=", 8, Operator::LessEqual},
                                    {">", 8, Operator::Greater},
                                    {">=", 8, Operator::GreaterEqual},
                                    {"+", 9, Operator::Add},
                                    {"-", 9, Operator::Subtract},
                                    {"<<", 10, Operator::ShiftLeft},
                                    {">>", 10, Operator::ShiftRight},
                                    {"*", 11, Operator::Multiply},
                                    {"/", 11, Operator::Divide},
                                    {"%", 11, Operator::Remainder}};
  const Infix *found = llvm::find_if(
      table, [&](const Infix &infix) { return infix.symbol == symbol; });
  return found == std::end(table) ? nullptr : found;
}

bool Parser::startsExpression() const {
  if (token.kind != Token::Keyword && token.kind != Token::Symbol)
    return token.kind != Token::End;
  return llvm::is_contained(ArrayRef<StringRef>{"(", "[", "{", "%{", "-", "!",
                                                "~", "true", "false", "null",
                                                "me", "new", "match", "print"},
                            token.text);
}

Node *Parser::parseExpression() {
  // `a ? b : c ? d : e` is one flat choice, however long.
  SmallVector<Node *> parts = {parseBinary(0)};
  Location loc = parts[0]->loc;
  while (accept("?")) {
    parts.push_back(nested([&] { return parseExpression(); }));
    expect(":");
    parts.push_back(parseBinary(0));
  }
  return parts.size() == 1 ? parts[0] : make(Node::Choice, loc, parts);
}

Node *Parser::makeBinary(StringRef symbol, Location loc, Node *left,
                         Node *right) {
  if (symbol == "??")
    return withValue(left, [&](function_ref<Node *()> value) {
      Node *isNull = makeBinary("==", loc, value(), make(Node::Null, loc));
      return make(Node::Choice, loc, {isNull, right, value()});
    });
  if (symbol == "&&" || symbol == "||") {
    Node::Kind kind = symbol == "&&" ? Node::And : Node::Or;
    if (left->kind != kind)
      return make(kind, loc, {left, right});
    left->operands.push_back(right);
    left->height = std::max(left->height, right->height + 1);
    return left;
  }
  Node *node = make(Node::Binary, loc, {left, right}, symbol);
  node->op = findInfix(symbol)->op;
  return symbol == "!=" ? make(Node::Not, loc, node) : node;
}

Node *Parser::parseBinary(unsigned minPrecedence) {
  Node *left = parseUnary();
  bool followsAnd = false;
  while (true) {
    const Infix *infix = findInfix(token.text);
    if (!infix || !token.is(infix->symbol) || infix->precedence < minPrecedence)
      return left;
    Location loc = here();
    if (followsAnd && StringRef("|^&").contains(infix->symbol))
      return fail(loc, "'" + infix->symbol +
                           "' on the right of '&&' needs parentheses");
    followsAnd = advance().is("&&");
    left = makeBinary(
        infix->symbol, loc, left,
        parseBinary(followsAnd ? equalityPrecedence : infix->precedence + 1));
  }
}

Node *Parser::parseUnary() {
  if (!token.is("-") && !token.is("!") && !token.is("~"))
    return parsePostfix();
  Location loc = here();
  StringRef symbol = advance().text;
  Node *operand = nested([&] { return parseUnary(); });
  if (symbol == "-" && operand->kind == Node::Int) {
    operand->number = -operand->number;
    return operand;
  }
  Node *node =
      make(symbol == "!" ? Node::Not : Node::Unary, loc, operand, symbol);
  node->op = symbol == "-" ? Operator::Negate : Operator::Complement;
  return node;
}

void Parser::parseList(StringRef opening, StringRef closing,
                       SmallVectorImpl<Node *> &items) {
  Token start = token;
  expect(opening);
  for (; isBefore(closing, start); accept(","))
    items.push_back(startsExpression()
                        ? nested([&] { return parseExpression(); })
                        : failExpecting("an expression or '" + closing + "'"));
}

Node *Parser::parseMemberOf(Node *receiver) {
  if (token.kind != Token::Name && token.kind != Token::Keyword)
    return failExpecting("the name of a field or a method");
  Location loc = here();
  StringRef name = advance().text;
  if (!token.is("("))
    return make(Node::Field, loc, receiver, name);
  SmallVector<Node *> operands = {receiver};
  parseList("(", ")", operands);
  if (receiver->kind == Node::Name || receiver->kind == Node::StaticBox)
    return makeUnresolved(Node::Call, loc, operands, name);
  return make(Node::Call, loc, operands, name);
}

Node *Parser::parsePostfix() {
  Node *node = parsePrimary();
  while (token.is(".") || token.is("?.") || token.is("[")) {
    Location loc = here();
    if (accept(".")) {
      node = parseMemberOf(node);
    } else if (accept("?.")) {
      node = withValue(node, [&](function_ref<Node *()> value) {
        Node *isNull = makeBinary("==", loc, value(), make(Node::Null, loc));
        return make(Node::Choice, loc,
                    {isNull, make(Node::Null, loc), parseMemberOf(value())});
      });
    } else {
      advance();
      Node *index = nested([&] { return parseExpression(); });
      expect("]");
      node = lastIndex = make(Node::Call, loc, {node, index}, "get");
    }
  }
  return node;
}

/// Null if the token is no literal.
Node *Parser::parseLiteral() {
  Node *node = nullptr;
  if (token.kind == Token::String) {
    node = make(Node::String, here(), {}, token.text);
  } else if (token.kind == Token::Integer) {
    node = make(Node::Int, here());
    if (token.text.getAsInteger(10, node->number))
      return fail(here(), "this integer does not fit in 63 bits");
  } else if (token.kind == Token::Float) {
    node = make(Node::Float, here());
    node->number = llvm::bit_cast<int64_t>(
        APFloat(APFloat::IEEEdouble(), token.text).convertToDouble());
  } else if (token.is("true") || token.is("false") || token.is("null")) {
    node = make(token.is("null") ? Node::Null : Node::Bool, here());
    node->number = token.is("true");
  }
  if (node)
    advance();
  return node;
}

Node *Parser::parseName() {
  Location loc = here();
  StringRef name = advance().text;
  Box *box = scopes->getFunction().box;
  Node *node = nullptr;
  if (name != "me" && token.is("(")) {
    SmallVector<Node *> arguments;
    parseList("(", ")", arguments);
    node = makeUnresolved(Node::BareCall, loc, arguments, name);
  } else if (std::optional<unsigned> variable = scopes->find(name)) {
    return makeVariable(loc, *variable);
  } else if (name != "me") {
    return makeUnresolved(Node::Name, loc, {}, name);
  } else {
    node = box ? make(Node::StaticBox, loc)
               : fail(loc, "'me' is not inside a box");
  }
  node->box = box;
  return node;
}

Node *Parser::parseParenthesized() {
  return nested([&] {
    expect("(");
    Node *node = parseExpression();
    if (token.is("=") &&
        (node->kind == Node::Variable || node->kind == Node::Name))
      node = parseAssignmentTo(node);
    expect(")");
    return node;
  });
}

Node *Parser::parseMap() {
  Location loc = here();
  Token opening = advance();
  SmallVector<Node *> parts;
  for (; isBefore("}", opening); accept(",")) {
    parts.push_back(token.kind == Token::String
                        ? parseLiteral()
                        : failExpecting("a string as a key"));
    expect("=>");
    parts.push_back(parseExpression());
  }
  return make(Node::Map, loc, parts);
}

Node *Parser::parsePattern(function_ref<Node *()> subject) {
  Node *condition = nullptr;
  do {
    Location loc = here();
    bool isNegative = accept("-");
    Node *literal =
        isNegative && token.kind != Token::Integer && token.kind != Token::Float
            ? nullptr
            : parseLiteral();
    if (!literal)
      return failExpecting("a literal or '_' as a pattern");
    if (isNegative)
      literal->number = literal->kind == Node::Int
                            ? -literal->number
                            : literal->number ^ INT64_MIN;
    Node *test = makeBinary("==", loc, subject(), literal);
    condition = condition ? makeBinary("||", loc, condition, test) : test;
  } while (accept("|"));
  if (accept("if"))
    condition = make(Node::And, condition->loc, {condition, parseExpression()});
  return condition;
}

Node *Parser::parseMatch() {
  Location loc = here();
  advance();
  return withValue(
      nested([&] { return parseExpression(); }),
      [&](function_ref<Node *()> subject) {
        auto parseArm = [&] {
          expect("=>");
          return token.is("{") ? parseBlock(BlockRole::Arm)
                               : nested([&] { return parseExpression(); });
        };
        SmallVector<Node *> parts;
        Node *otherwise = nullptr;
        Token opening = token;
        expect("{");
        for (; isBefore("}", opening); accept(",")) {
          if (token.kind != Token::Name || token.text != "_") {
            parts.push_back(nested([&] { return parsePattern(subject); }));
            parts.push_back(parseArm());
            continue;
          }
          if (otherwise)
            fail(here(), "this 'match' already has a '_' arm");
          advance();
          otherwise = parseArm();
        }
        parts.push_back(otherwise ? otherwise
                                  : fail(loc, "this 'match' needs a '_' arm"));
        return make(Node::Choice, loc, parts);
      });
}

Node *Parser::parsePrimary() {
  if (Node *literal = parseLiteral())
    return literal;
  if (token.kind == Token::Name || token.is("me"))
    return parseName();
  if (token.is("("))
    return parseParenthesized();
  if (token.is("{"))
    return parseBlock(BlockRole::Expression);
  if (token.is("%{"))
    return nested([&] { return parseMap(); });
  if (token.is("match"))
    return parseMatch();

  Location loc = here();
  SmallVector<Node *> operands;
  if (token.is("[")) {
    parseList("[", "]", operands);
    return make(Node::Array, loc, operands);
  }
  if (accept("print"))
    return make(Node::Print, loc, parseParenthesized());
  if (!accept("new"))
    return failExpecting("an expression");
  loc = here();
  StringRef name = expectName("a box's name");
  parseList("(", ")", operands);
  return makeUnresolved(Node::New, loc, operands, name);
}
