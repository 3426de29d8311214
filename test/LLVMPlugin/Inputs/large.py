"""Writes C files with a large loop, many loops, and a tangled loop."""
import sys
from pathlib import Path

folder = Path(sys.argv[1])
calls = "".join(f"add(p[1] == 'x' ? {n} : 1);" for n in range(1, 401))
(folder / "loop.c").write_text(f"""
int printf(const char *, ...);
static volatile long total;
__attribute__((noinline)) static void add(int n) {{ total += n * 5 / 4; }}
const char *volatile text = "{"a" * 100}\\\\x{"b" * 100}\\\\y{"c" * 37}";
int main(void) {{
  const char *start = text, *p = start;
  for (; *p; ++p)
    if (*p == '\\\\') {{ {calls} }}
  printf("%td %ld\\n", p - start, total);
}}
""")
scans = "while (*p && *p != ',') ++p; p = next(p);\n" * 130
(folder / "function.c").write_text(
    "const char *next(const char *);\n"
    f"void f(const char *p) {{\n{scans}}}\n")
flags = range(40)
steps = "".join(
    f"if (*p == {40 + n} && (f{(n + 5) % 40} == 1 || f{(n + 7) % 40} == 2)) "
    f"{{ if (p[1] == f{(n + 1) % 40}) break; f{n} = 1 + (p[1] > {n}); }}\n"
    for n in flags)
(folder / "tangle.c").write_text(f"""
int tangle(const char *p) {{
  int {", ".join(f"f{n} = p[{n}]" for n in flags)};
  for (; *p; ++p) {{ {steps} }}
  return {" + ".join(f"f{n}" for n in flags)};
}}
""")
