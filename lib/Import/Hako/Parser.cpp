//===- Parser.cpp - Tokens, errors and limits -----------------------------===//

#include "Parser.h"

#include "joinir/Import/Hako.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

LogicalResult hako::parseFile(Program &program, File &file, StringRef text,
                              MLIRContext *context) {
  return Parser(program, file, text, context).parse();
}

bool Parser::accept(StringRef spelling) {
  if (!token.is(spelling))
    return false;
  advance();
  return true;
}

void Parser::expect(StringRef spelling) {
  if (!accept(spelling))
    failExpecting("'" + spelling + "'");
}

bool Parser::isBefore(StringRef closing, const Token &opening) {
  if (token.kind != Token::End)
    return !accept(closing);
  fail(lexer.locate(opening),
       "this '" + opening.text + "' has no closing '" + closing + "'");
  return false;
}

StringRef Parser::expectName(StringRef what) {
  if (token.kind != Token::Name)
    failExpecting(what);
  return advance().text;
}

Node *Parser::fail(Location loc, const Twine &message) {
  lexer.fail(loc, message);
  advance();
  return program.add(Node::Null, loc);
}

/// For a token of a feature that is left out, what to do instead, if anything.
static std::optional<StringRef> findUnsupported(const Token &token) {
  if (token.kind != Token::Keyword && token.kind != Token::Symbol)
    return std::nullopt;
  return llvm::StringSwitch<std::optional<StringRef>>(token.text)
      .Cases({"for", "in", ".."}, "; use 'loop'")
      .Cases({"function", "fn"}, "; use a method of a static box")
      .Cases({"++", "%="}, "; write the assignment in full")
      .Case("import", "; write 'using'")
      .Case("pack", "; write 'birth'")
      .Cases({"try", "catch", "throw", "enum", "from"}, "")
      .Cases({"weak", "nowait", "await", "|>", "flow", "global"}, "")
      .Cases({"interface", "outbox", "override", "singleton"}, "")
      .Default(std::nullopt);
}

Node *Parser::failExpecting(const Twine &what) {
  if (std::optional<StringRef> advice = findUnsupported(token))
    return fail(here(), "'" + token.text + "' is not supported" + *advice);
  if (token.is("cleanup"))
    return fail(here(),
                "'cleanup' must follow a plain block or a method's body");
  std::string found = token.kind == Token::End ? "the end of the file"
                      : token.kind == Token::String
                          ? "a string"
                          : "'" + token.text.str() + "'";
  return fail(here(), "expected " + what + ", but found " + found);
}

Node *Parser::nested(function_ref<Node *()> parse) {
  if (depth == maxNesting)
    return fail(here(),
                "nesting is deeper than the limit of " + Twine(maxNesting));
  llvm::SaveAndRestore deeper(depth, depth + 1);
  return parse();
}

Node *Parser::make(Node::Kind kind, Location loc, ArrayRef<Node *> operands,
                   StringRef text) {
  Node *node = program.add(kind, loc, operands, text);
  // A level of nesting takes a few nodes, which do not count against a chain.
  if (node->height > maxChainLength + 4 * maxNesting)
    return fail(loc,
                "a chain of operators or calls is longer than the limit of " +
                    Twine(maxChainLength));
  return node;
}

Node *Parser::makeUnresolved(Node::Kind kind, Location loc,
                             ArrayRef<Node *> operands, StringRef text) {
  return file.unresolved.emplace_back(make(kind, loc, operands, text));
}
