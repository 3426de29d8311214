//===- ParseDeclarations.cpp - Files, boxes and methods -------------------===//

#include "Parser.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

LogicalResult Parser::parse() {
  Function &function = program.functions.emplace_back(Function{"main", here()});
  Scopes topLevel(program, function);
  scopes = &topLevel;
  function.numParameters = topLevel.addHidden() + 1;

  SmallVector<Node *> statements;
  while (token.kind != Token::End) {
    if (token.is("using"))
      parseUsing();
    else if (token.is("static") || token.is("box"))
      parseBox();
    else
      parseStatement(statements);
  }
  function.body =
      closeBlock(Node::Block, function.loc, statements, /*leaks=*/false);
  file.statements = &function;
  scopes = nullptr;
  return failure(lexer.hasFailed());
}

void Parser::parseUsing() {
  advance();
  Using used = {here(), {}, {}, token.kind != Token::String};
  if (used.isDotted) {
    std::string path =
        expectName("a file's name in quotes, or a dotted name").str();
    while (token.is(".") || token.is("-")) {
      path += advance().text;
      if (token.kind != Token::Name && token.kind != Token::Keyword)
        failExpecting("a name");
      path += advance().text;
    }
    used.path = program.strings.save(path);
  } else {
    used.path = advance().text;
  }
  if (token.kind == Token::Name && token.text == "as") {
    advance();
    used.alias = expectName("a name");
  }
  file.usings.push_back(used);
}

void Parser::parseBox() {
  bool isStatic = accept("static");
  expect("box");
  Location loc = here();
  StringRef name = expectName("the box's name");
  Box &box = program.boxes.emplace_back(
      Box{name, loc, isStatic, unsigned(program.boxes.size())});
  file.boxes.push_back(&box);
  Token opening = token;
  expect("{");
  while (isBefore("}", opening))
    parseMember(box);
}

void Parser::skipAnnotation() {
  if (accept(":"))
    expectName("a type's name");
}

void Parser::parseMember(Box &box) {
  Location loc = here();
  if (accept("birth")) {
    if (box.isStatic)
      fail(loc, "a static box cannot have a 'birth'");
    Function *birth = parseMethod(box, "birth", loc);
    box.births[birth->getNumArguments()] = birth;
    return;
  }
  if (token.is("static")) {
    fail(loc, "'static' is not supported inside a box; make the box static");
    return;
  }

  StringRef name =
      token.is("init") ? advance().text : expectName("a field or a method");
  if (name == "init" ||
      (token.is("{") && (name == "public" || name == "private"))) {
    Token opening = token;
    expect("{");
    for (; isBefore("}", opening); accept(","))
      box.addField(expectName("a field's name"));
    return;
  }
  if (token.is("(")) {
    box.methods[name] = parseMethod(box, name, loc);
    return;
  }
  if (name == "method")
    return;

  box.addField(name);
  skipAnnotation();
  if (token.is("{") || token.is("=>"))
    fail(loc, "computed properties are not supported");
  // The language reads an initializer, and never runs it.
  if (accept("="))
    parseExpression();
  accept(",");
}

Function *Parser::parseMethod(Box &box, StringRef name, Location loc) {
  Function &function =
      program.functions.emplace_back(Function{name, loc, &box});
  Scopes inner(program, function);
  llvm::SaveAndRestore outer(scopes, &inner);
  if (function.hasReceiver())
    declare("me", loc, make(Node::Null, loc));
  Token opening = token;
  expect("(");
  while (isBefore(")", opening)) {
    Location at = here();
    declare(expectName("a parameter's name"), at, make(Node::Null, at));
    skipAnnotation();
    if (!token.is(")") && !accept(","))
      failExpecting("',' or ')'");
  }
  function.numParameters = function.variables.size();
  function.body = parseCleanupOf(parseBlock(BlockRole::Body));
  return &function;
}
