//===- Lexer.cpp - Split source text into tokens --------------------------===//

#include "Lexer.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/UnicodeCharRanges.h"

using namespace mlir;
using namespace mlir::hako;

namespace {
/// The character that some text starts with. Its size is 0 if there is none.
struct Character {
  explicit Character(StringRef text) {
    const llvm::UTF8 *next = text.bytes_begin();
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &code,
                                  llvm::strictConversion) == llvm::conversionOK)
      size = next - text.bytes_begin();
  }

  bool isBlank() const {
    return size && (code < 0x80 ? llvm::isSpace(char(code)) || code == ';'
                                : code == 0xa0 || code == 0x3000);
  }

  /// LLVM has no table of letters, so beyond ASCII this takes what is printable
  /// and outside the blocks of punctuation and symbols.
  bool isWordPart() const {
    static constexpr llvm::sys::UnicodeCharRange symbols[] = {
        {0x80, 0xb4},      {0xb6, 0xbf},     {0xd7, 0xd7},     {0xf7, 0xf7},
        {0x2000, 0x2bff},  {0x3000, 0x3004}, {0x3008, 0x3020}, {0xfe10, 0xfe6f},
        {0xff00, 0xff0f},  {0xff1a, 0xff20}, {0xff3b, 0xff40}, {0xff5b, 0xff65},
        {0x1f000, 0x1faff}};
    static const llvm::sys::UnicodeCharSet notLetters(symbols);
    if (size <= 1)
      return size && (llvm::isAlnum(char(code)) || code == '_');
    return llvm::sys::unicode::isPrintable(int(code)) &&
           !notLetters.contains(code);
  }

  llvm::UTF32 code = 0;
  size_t size = 0;
};
} // namespace

static size_t measureWord(StringRef text) {
  size_t size = 0;
  for (Character next(text); next.isWordPart();
       next = Character(text.substr(size)))
    size += next.size;
  return size;
}

void Lexer::fail(Location loc, const Twine &message) {
  if (!std::exchange(failed, true))
    emitError(loc, message);
  rest = rest.take_front(0);
}

Token Lexer::refuse(const Token &token, const Twine &message) {
  fail(locate(token), message);
  return here();
}

Token Lexer::here(Token::Kind kind) const {
  return {kind, {}, line, unsigned(rest.begin() - lineStart + 1)};
}

StringRef Lexer::take(size_t size) {
  StringRef taken = rest.take_front(size);
  rest = rest.substr(size);
  if (size_t last = taken.rfind('\n'); last != StringRef::npos) {
    line += taken.count('\n');
    lineStart = taken.begin() + last + 1;
  }
  return taken;
}

void Lexer::skipBlanks() {
  while (true) {
    if (Character next(rest); next.isBlank()) {
      take(next.size);
    } else if (rest.starts_with("//") || rest.starts_with("#")) {
      take(rest.find_first_of("\r\n"));
    } else if (!rest.starts_with("/*")) {
      return;
    } else if (size_t end = rest.find("*/", 2); end != StringRef::npos) {
      take(end + 2);
    } else {
      refuse(here(), "this comment has no closing '*/'");
    }
  }
}

Token Lexer::lexWord(size_t size) {
  static constexpr StringLiteral keywords[] = {
      "await",    "birth", "box",   "break",     "catch",     "cleanup",
      "continue", "else",  "enum",  "false",     "fini",      "flow",
      "fn",       "for",   "from",  "function",  "global",    "if",
      "import",   "in",    "init",  "interface", "local",     "loop",
      "match",    "me",    "new",   "nowait",    "null",      "outbox",
      "override", "pack",  "print", "return",    "singleton", "static",
      "throw",    "true",  "try",   "using",     "weak",      "while"};
  Token token = here(Token::Name);
  StringRef word = take(size);
  if (word == "self")
    return refuse(token, "'self' is not part of the language; write 'me'");
  token.text = llvm::StringSwitch<StringRef>(word)
                   .Case("and", "&&")
                   .Case("or", "||")
                   .Case("not", "!")
                   .Case("this", "me")
                   .Case("void", "null")
                   .Default(word);
  bool namesMethod = word == "fini" && rest.ltrim().starts_with("(");
  if (token.text != word ||
      (!namesMethod && llvm::binary_search(keywords, word)))
    token.kind = Token::Keyword;
  return token;
}

Token Lexer::lexNumber() {
  Token token = here(Token::Integer);
  size_t size = rest.take_while(llvm::isDigit).size();
  if (rest.substr(size).starts_with(".")) {
    if (size_t fraction =
            rest.substr(size + 1).take_while(llvm::isDigit).size()) {
      token.kind = Token::Float;
      size += 1 + fraction;
    }
  }
  if (size_t extra = measureWord(rest.substr(size)))
    return refuse(
        token,
        "'" + rest.take_front(size + extra) +
            "' is not a number: only decimal digits and a point are allowed");
  token.text = take(size);
  return token;
}

Token Lexer::lexString() {
  constexpr StringLiteral escapes = "ntrbf\\\"'/",
                          meanings = "\n\t\r\b\f\\\"'/";
  Token token = here(Token::String);
  std::string contents;
  for (size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == rest[0]) {
      take(at + 1);
      token.text = strings.save(contents);
      return token;
    }
    size_t escape = rest[at] == '\\' && at + 1 < rest.size()
                        ? escapes.find(rest[at + 1])
                        : StringRef::npos;
    if (escape != StringRef::npos) {
      contents += meanings[escape];
      ++at;
    } else if (!rest.substr(at).starts_with("\r\n")) {
      contents += rest[at];
    }
  }
  return refuse(token, "this string has no closing quote");
}

Token Lexer::lexSymbol() {
  static constexpr StringLiteral pairs[] = {
      "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=",
      "*=", "/=", "??", "?.", "=>", "%{", "|>", "..", "++", "%="};
  Token token = here(Token::Symbol);
  if (llvm::is_contained(pairs, rest.take_front(2)))
    token.text = take(2);
  else if (StringRef("+-*/%<>=!&|^~?:.,()[]{}").contains(rest[0]))
    token.text = take(1);
  if (!token.text.empty())
    return token;

  Character next(rest);
  if (!next.size)
    return refuse(token, "the file is not UTF-8: it has the byte 0x" +
                             llvm::toHex(rest.take_front()));
  if (!llvm::sys::unicode::isPrintable(int(next.code)))
    return refuse(token, "unexpected character U+" +
                             llvm::utohexstr(next.code, false, 4));
  return refuse(token,
                "unexpected character '" + rest.take_front(next.size) + "'");
}

Token Lexer::next() {
  skipBlanks();
  if (rest.empty())
    return here();
  if (llvm::isDigit(rest[0]))
    return lexNumber();
  if (rest[0] == '"' || rest[0] == '\'')
    return lexString();
  if (size_t size = measureWord(rest))
    return lexWord(size);
  return lexSymbol();
}
