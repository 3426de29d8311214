//===- Programs.cpp - Generated programs to compile -----------------------===//

#include "Programs.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

static constexpr const char *start = R"(static box Main {
  main(args) {
    local s = "the quick brown fox " + args.length()
    local total = 0
)";

/// Seventeen lines that compute `sum` from `s`.
static std::string makeLoop(unsigned number) {
  return formatv(R"(    local i = 0
    local sum = {0}
    local out = ""
    loop(i < s.length()) {{
      local ch = s.substring(i, i + 1)
      if ch == " " {{ i = i + 1  continue }
      if ch == "{1}" {{ break }
      if i % {2} == 0 {{
        sum = sum + i * {3}
      } else {{
        out = out + ch
      }
      i = i + 1
    }
    if sum > 100 {{
      sum = sum - out.length()
    }
)",
                 number, char('a' + number % 26), number % 7 + 2,
                 number % 13 + 1);
}

std::string hako::makeMethods(unsigned lines) {
  std::string main = start, methods;
  for (unsigned number = 0; number < lines / 21; ++number) {
    main += formatv("    total += me.f{0}(s)\n", number);
    methods += formatv("  f{0}(s) {{\n{1}    return sum\n  }\n", number,
                       makeLoop(number));
  }
  return main + "    print(total)\n  }\n" + methods + "}\n";
}

std::string hako::makeOneMethod(unsigned lines) {
  std::string text = start;
  for (unsigned number = 0; number < lines / 20; ++number)
    text += "    {\n" + makeLoop(number) + "    total += sum\n    }\n";
  return text + "    print(total)\n  }\n}\n";
}

std::string hako::makeVariables(unsigned lines) {
  std::string text = std::string(start) + "    local v0 = s.length()\n";
  for (unsigned number = 1; number < lines / 2; ++number)
    text += formatv("    local v{0} = v{1} * 3 + {0}\n    if v{0} % 1000 == 0 "
                    "{{ print(s + v{0}) }\n",
                    number, number - 1);
  return text + "  }\n}\n";
}
