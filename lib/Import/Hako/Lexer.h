//===- Lexer.h - Split source text into tokens ------------------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_LEXER_H
#define JOINIR_LIB_IMPORT_HAKO_LEXER_H

#include "mlir/IR/Location.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::hako {

struct Token {
  enum Kind : uint8_t { End, Name, Keyword, Symbol, Integer, Float, String };

  Kind kind = End;
  /// A string's contents, or else the spelling. `and`, `or`, `not`, `this` and
  /// `void` come as `&&`, `||`, `!`, `me` and `null`.
  StringRef text;
  unsigned line = 1, column = 1;

  bool is(StringRef spelling) const {
    return (kind == Keyword || kind == Symbol) && text == spelling;
  }
};

/// After an error, here or in the parser, there are only `End` tokens. That
/// ends every loop of the parser, which therefore checks for errors just once.
class Lexer {
public:
  Lexer(StringRef text, StringAttr path, llvm::StringSaver &strings)
      : rest(text), lineStart(text.begin()), path(path), strings(strings) {}

  Token next();
  Location locate(const Token &token) const {
    return FileLineColLoc::get(path, token.line, token.column);
  }

  /// Reports `message` unless an error came before it.
  void fail(Location loc, const Twine &message);
  bool hasFailed() const { return failed; }

private:
  Token here(Token::Kind kind = Token::End) const;
  Token refuse(const Token &token, const Twine &message);
  StringRef take(size_t size);
  void skipBlanks();
  Token lexWord(size_t size);
  Token lexNumber();
  Token lexString();
  Token lexSymbol();

  StringRef rest;
  const char *lineStart;
  unsigned line = 1;
  StringAttr path;
  llvm::StringSaver &strings;
  bool failed = false;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_LEXER_H
