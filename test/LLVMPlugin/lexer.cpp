// A lexer that keeps its last byte in a field, can put it back, and appends each
// byte to two containers. Its rare paths read and append several bytes more.

// RUN: %{same-output} -O2 %s | FileCheck %s
// RUN: %{clang} -O2 -Rpass=joinir -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

#include <cstdio>
#include <string>
#include <vector>

namespace {
struct Lexer {
  const char *at, *end;
  int current = -1;
  bool putBack = false;
  std::vector<char> seen;
  std::string token;

  [[gnu::always_inline]] int get() {
    if (putBack)
      putBack = false;
    else
      current = at == end ? -1 : static_cast<unsigned char>(*at++);
    if (current != -1)
      seen.push_back(static_cast<char>(current));
    return current;
  }

  [[gnu::noinline]] bool readString() {
    // REMARK: lexer.cpp:{{.*}} vectorized: not "\22\\"
    for (;;) {
      switch (get()) {
      case -1:
        return false;
      case '"':
        return true;
      case '\\':
        if (get() == 'n')
          token.push_back('\n');
        else
          putBack = true;
        break;
      default:
        token.push_back(static_cast<char>(current));
      }
    }
  }
};
} // namespace

// CHECK: 1 183 181 10 98
int main() {
  std::string text =
      std::string(90, 'a') + "\\n" + std::string(90, 'b') + "\"rest";
  Lexer lexer;
  lexer.at = text.data();
  lexer.end = lexer.at + text.size();
  bool ended = lexer.readString();
  std::printf("%d %zu %zu %d %d\n", ended, lexer.seen.size(),
              lexer.token.size(), lexer.token[90], lexer.token.back());
}
