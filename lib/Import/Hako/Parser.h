//===- Parser.h - Recursive descent over one file ---------------*- C++ -*-===//
// Variables are bound as they are read. After an error the parser sees only the
// end of the file, and its functions return nodes that mean nothing.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_PARSER_H
#define JOINIR_LIB_IMPORT_HAKO_PARSER_H

#include "Ast.h"
#include "Lexer.h"
#include "Scopes.h"

namespace mlir::hako {

class Parser {
public:
  Parser(Program &program, File &file, StringRef text, MLIRContext *context)
      : program(program), file(file),
        lexer(text, StringAttr::get(context, file.path), program.strings),
        token(lexer.next()) {}

  LogicalResult parse();

private:
  /// Where a block stands decides its value and who may use its variables.
  enum class BlockRole : uint8_t { Body, Plain, Expression, Arm };

  /// What `break`, `continue` and `return` may do here.
  struct Exits {
    bool inLoop = false;
    /// What none of them may leave, for the message, if there is such a block.
    StringRef barrier;
  };

  // Tokens and errors: Parser.cpp.
  Location here() const { return lexer.locate(token); }
  Token advance() { return std::exchange(token, lexer.next()); }
  bool accept(StringRef spelling);
  void expect(StringRef spelling);
  /// Whether a list that `opening` began goes on, or else takes `closing`.
  bool isBefore(StringRef closing, const Token &opening);
  StringRef expectName(StringRef what);
  Node *fail(Location loc, const Twine &message);
  Node *failExpecting(const Twine &what);
  /// Parses one level deeper, if the limit allows.
  Node *nested(function_ref<Node *()> parse);
  Node *make(Node::Kind kind, Location loc, ArrayRef<Node *> operands = {},
             StringRef text = {});
  /// A node that `resolveNames` will look at.
  Node *makeUnresolved(Node::Kind kind, Location loc, ArrayRef<Node *> operands,
                       StringRef text);

  // ParseDeclarations.cpp.
  void parseUsing();
  void parseBox();
  void parseMember(Box &box);
  Function *parseMethod(Box &box, StringRef name, Location loc);
  void skipAnnotation();

  // ParseStatements.cpp.
  Node *parseBlock(BlockRole role);
  /// Ends the innermost scope, and makes a block of `kind` of its statements.
  Node *closeBlock(Node::Kind kind, Location loc, ArrayRef<Node *> statements,
                   bool leaks);
  Node *parseHandler();
  /// Gives `block` the `cleanup` that follows it, if one does.
  Node *parseCleanupOf(Node *block);
  Node *parseFini();
  void parseStatement(SmallVectorImpl<Node *> &statements);
  void parseLocal(SmallVectorImpl<Node *> &statements);
  Node *parseIf();
  Node *parseLoop();
  Node *parseExit();
  Node *parseAssignmentTo(Node *target);
  Node *declare(StringRef name, Location loc, Node *value);
  Node *makeVariable(Location loc, unsigned number);
  /// Evaluates `value` once for `use`, which may ask for it many times.
  Node *withValue(Node *value,
                  function_ref<Node *(function_ref<Node *()>)> use);

  // ParseExpressions.cpp.
  bool startsExpression() const;
  Node *parseExpression();
  Node *parseBinary(unsigned minPrecedence);
  Node *makeBinary(StringRef symbol, Location loc, Node *left, Node *right);
  Node *parseUnary();
  Node *parsePostfix();
  Node *parseMemberOf(Node *receiver);
  Node *parsePrimary();
  Node *parseLiteral();
  Node *parseName();
  Node *parseParenthesized();
  Node *parseMap();
  Node *parseMatch();
  Node *parsePattern(function_ref<Node *()> subject);
  void parseList(StringRef opening, StringRef closing,
                 SmallVectorImpl<Node *> &items);

  Program &program;
  File &file;
  Lexer lexer;
  Token token;
  Scopes *scopes = nullptr;
  Exits exits;
  unsigned depth = 0;
  /// The latest `a[i]`, which unlike other calls can be assigned to.
  Node *lastIndex = nullptr;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_PARSER_H
