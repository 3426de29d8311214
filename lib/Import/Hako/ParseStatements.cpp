//===- ParseStatements.cpp - Blocks and statements ------------------------===//

#include "Parser.h"

#include "joinir/Import/Hako.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

static bool isExpression(const Node &node) {
  return !llvm::is_contained({Node::Declare, Node::If, Node::Block, Node::Loop,
                              Node::Break, Node::Continue, Node::Return,
                              Node::Cleanup, Node::Fini, Node::SetField},
                             node.kind);
}

Node *Parser::parseBlock(BlockRole role) {
  return nested([&] {
    Token opening = token;
    Location loc = here();
    expect("{");
    bool isValue = role == BlockRole::Expression;
    llvm::SaveAndRestore outer(
        exits,
        isValue ? Exits{false, "a block that stands for a value"} : exits);
    scopes->open();
    SmallVector<Node *> statements;
    while (isBefore("}", opening))
      parseStatement(statements);
    if (isValue && (statements.empty() || !isExpression(*statements.back())))
      fail(loc, "a block that stands for a value must end with an expression");

    return closeBlock(
        isValue || role == BlockRole::Arm ? Node::Sequence : Node::Block, loc,
        statements, isValue || (role == BlockRole::Plain && exits.inLoop));
  });
}

Node *Parser::closeBlock(Node::Kind kind, Location loc,
                         ArrayRef<Node *> statements, bool leaks) {
  SmallVector<Node *> body = scopes->close(leaks);
  llvm::append_range(body, statements);
  // What follows a `fini` is the body that its handler cleans up after.
  for (size_t index = body.size(); index-- != 0;) {
    Node *fini = body[index];
    if (fini->kind != Node::Fini)
      continue;
    Node *rest = make(kind, fini->loc, ArrayRef(body).drop_front(index + 1));
    body.truncate(index);
    body.push_back(make(Node::Cleanup, fini->loc, {rest, fini->operands[0]}));
  }
  return make(kind, loc, body);
}

Node *Parser::parseHandler() {
  llvm::SaveAndRestore outer(exits, Exits{false, "a 'cleanup' or a 'fini'"});
  unsigned firstAssignment = scopes->getFunction().assignments.size();
  Node *handler = parseBlock(BlockRole::Body);
  handler->firstAssignment = firstAssignment;
  handler->endAssignment = scopes->getFunction().assignments.size();
  return handler;
}

Node *Parser::parseCleanupOf(Node *block) {
  Location loc = here();
  return accept("cleanup") ? make(Node::Cleanup, loc, {block, parseHandler()})
                           : block;
}

Node *Parser::parseFini() {
  Location loc = here();
  advance();
  Node *fini = make(Node::Fini, loc, parseHandler());
  // The rest of the block nests one level deeper, until `nested` undoes that.
  depth = std::min(depth + 1, maxNesting);
  return fini;
}

void Parser::parseStatement(SmallVectorImpl<Node *> &statements) {
  if (token.is("local"))
    return parseLocal(statements);
  if (token.is("if"))
    return statements.push_back(parseIf());
  if (token.is("loop") || token.is("while"))
    return statements.push_back(parseLoop());
  if (token.is("break") || token.is("continue") || token.is("return"))
    return statements.push_back(parseExit());
  if (token.is("{"))
    return statements.push_back(parseCleanupOf(parseBlock(BlockRole::Plain)));
  if (token.is("fini"))
    return statements.push_back(parseFini());

  Node *node =
      startsExpression() ? parseExpression() : failExpecting("a statement");
  bool assigns =
      llvm::any_of(ArrayRef<StringRef>{"=", "+=", "-=", "*=", "/="},
                   [&](StringRef symbol) { return token.is(symbol); });
  statements.push_back(assigns ? parseAssignmentTo(node) : node);
}

Node *Parser::declare(StringRef name, Location loc, Node *value) {
  Node *declaration = make(Node::Declare, loc, value);
  if (failed(scopes->declare(name, declaration)))
    fail(loc, "'" + name + "' is declared twice in this block");
  return declaration;
}

void Parser::parseLocal(SmallVectorImpl<Node *> &statements) {
  advance();
  bool isFirst = true;
  do {
    Location loc = here();
    unsigned line = token.line;
    StringRef name = expectName("a variable's name");
    if (!isFirst && token.is("fini") && token.line == line)
      fail(here(), "a 'local' with a 'fini' declares only one variable");
    bool hasValue = std::exchange(isFirst, false) && accept("=");
    statements.push_back(declare(
        name, loc, hasValue ? parseExpression() : make(Node::Null, loc)));
    if (token.is(hasValue ? "," : "="))
      fail(here(), "a 'local' with a value declares only one variable");
    if (token.is(":"))
      fail(here(), "a 'local' cannot have a type");
  } while (accept(","));
}

Node *Parser::parseIf() {
  Location loc = here();
  SmallVector<Node *> parts;
  bool hasElse = false;
  do {
    advance();
    parts.push_back(parseExpression());
    parts.push_back(parseBlock(BlockRole::Body));
    hasElse = accept("else");
  } while (hasElse && token.is("if"));
  parts.push_back(hasElse ? parseBlock(BlockRole::Body)
                          : make(Node::Block, loc));
  return make(Node::If, loc, parts);
}

Node *Parser::parseLoop() {
  Location loc = here();
  unsigned firstAssignment = scopes->getFunction().assignments.size();
  Node *condition = nullptr;
  if (advance().is("while")) {
    condition = parseExpression();
  } else if (token.is("(")) {
    condition = parseParenthesized();
  } else {
    if (!token.is("{"))
      failExpecting("'(' or '{'");
    condition = make(Node::Bool, loc);
    condition->number = true;
  }
  llvm::SaveAndRestore inside(exits.inLoop, true);
  Node *loop = make(Node::Loop, loc, {condition, parseBlock(BlockRole::Body)});
  loop->firstAssignment = firstAssignment;
  loop->endAssignment = scopes->getFunction().assignments.size();
  return loop;
}

Node *Parser::parseExit() {
  Location loc = here();
  Token keyword = advance();
  bool returns = keyword.is("return");
  if (!exits.barrier.empty() && (returns || !exits.inLoop))
    return fail(loc, "'" + keyword.text + "' cannot leave " + exits.barrier);
  if (returns)
    return make(Node::Return, loc,
                startsExpression() ? parseExpression() : make(Node::Null, loc));
  if (!exits.inLoop)
    return fail(loc, "'" + keyword.text + "' is not inside a loop");
  return make(keyword.is("break") ? Node::Break : Node::Continue, loc);
}

Node *Parser::makeVariable(Location loc, unsigned number) {
  Node *node = make(Node::Variable, loc);
  node->number = number;
  return node;
}

Node *Parser::withValue(Node *value,
                        function_ref<Node *(function_ref<Node *()>)> use) {
  Location loc = value->loc;
  // `me` cannot be assigned, so it needs no copy.
  if (value->kind == Node::Variable &&
      scopes->getFunction().variables[value->number] == "me")
    return use([&] { return makeVariable(loc, value->number); });
  Node *copy = make(Node::Declare, loc, value);
  copy->number = scopes->addHidden();
  return make(Node::Sequence, loc,
              {copy, use([&] { return makeVariable(loc, copy->number); })});
}

Node *Parser::parseAssignmentTo(Node *target) {
  Location loc = here();
  StringRef symbol = advance().text.drop_back();
  auto parseValue = [&](function_ref<Node *()> current) {
    Node *left = symbol.empty() ? nullptr : current();
    Node *right = parseExpression();
    return left ? makeBinary(symbol, loc, left, right) : right;
  };
  Function &function = scopes->getFunction();

  if (target->kind == Node::Name)
    return fail(target->loc, "'" + target->text +
                                 "' is not declared; declare it with 'local'");
  if (target->kind == Node::Variable &&
      function.variables[target->number] != "me") {
    Node *assignment =
        make(Node::Assign, target->loc, parseValue([&] { return target; }));
    assignment->number = target->number;
    function.assignments.push_back(target->number);
    return assignment;
  }
  if (target == lastIndex && symbol.empty())
    return make(Node::Call, target->loc,
                {target->operands[0], target->operands[1], parseExpression()},
                "set");
  if (target->kind != Node::Field)
    return fail(
        loc, "the left side of '" + symbol + "=' must be a variable" +
                 (symbol.empty() ? ", a field or an element" : " or a field"));

  Node *receiver = target->operands[0];
  if (function.box && (receiver->kind == Node::StaticBox ||
                       (receiver->kind == Node::Variable &&
                        function.variables[receiver->number] == "me")))
    function.box->addField(target->text);
  auto assign = [&](function_ref<Node *()> box) {
    Node *value = parseValue(
        [&] { return make(Node::Field, target->loc, box(), target->text); });
    return makeUnresolved(Node::SetField, target->loc, {box(), value},
                          target->text);
  };
  return symbol.empty() ? assign([&] { return receiver; })
                        : withValue(receiver, assign);
}
