# RUN: rm -rf %t && mkdir %t && joinir-python %s %t
"""What `@jit` does not support is refused at its line."""
import pathlib
import runpy
import sys

from mlir_joinir.dialects.joinir.translator import TranslationError
from pyjit import jit

# The body of `f(n: int) -> int` or a whole function, and the message.
# The line that is refused ends in `#`.
CASES = [
    ("with open(n): pass #", "With is not supported"),
    ("try: return 1\nexcept Exception: return 2 #", "'except' is not"),
    ("n += 1\nyield n #", "a generator is not"),
    ("return n\nyield n #", "a generator is not"),
    ("global g #", "Global is not"),
    ("def g(): pass #", "FunctionDef is not"),
    ("return (1 +\n  [n][0]) #", "List is not"),
    ("return 'é' #", "a 'str' is not"),
    ("return n ** 2 #", "the operator Pow is not"),
    ("return n is n #", "the operator Is is not"),
    ("return 1 << 0.5 #", "the operator LShift is not"),
    ("return " + "1 if n else " * 600 + "2 #", "nests too deeply"),
    ("return 9223372036854775808 #", "does not fit in 64 bits"),
    ("return print(n) #", "calling 'print' is not"),
    ("return len(n) #", "expected bytes or an array"),
    ("return n[0] #", "expected bytes or an array"),
    ("return n.real #", "'n.real' is not a known constant"),
    ("return missing #", "'missing' is not a known constant"),
    ("return 0.5 #", "expected 'i64', but this is 'f64'"),
    ("return n, n #", "returns 2 value(s)"),
    ("return n or 0.5 #", "needs one type"),
    ("x = 1\nx = 0.5 #", "'x' has held 'i64'"),
    ("x = x + 1 #", "read before its first assignment"),
    ("x, y = n #", "expected 2 values"),
    ("x = n, n #", "expected a single value"),
    ("for i in n: pass #", "a loop over 'i64'"),
    ("for i in range(0.5): pass #", "a range needs integers"),
    ("for i in range(0, n, 0): pass #", "must not be zero"),
    ("for i in range(): pass #", "one to three arguments"),
    ("raise #", "needs a class of exception"),
    ("raise ValueError(n) #", "must be a literal"),
    ("def f(n: int) -> int: #\n  if n: return 1", "can end without"),
    ("def f(n) -> int: return n #", "'n' needs an annotation"),
    ("def f(n: str) -> int: return 1 #", "<class 'str'> is not"),
    ("def f(n: 'Missing'): pass #", "cannot evaluate the annotations"),
    ("def f(*n: int): pass #", "'*' and '**'"),
    ("async def f(n: int): pass #", "an async function"),
    ("f = lambda n: n #", "a lambda"),
]


def load(index, source, newline="\n"):
    path = pathlib.Path(sys.argv[1], f"case{index}.py")
    path.write_text(source, encoding="utf-8-sig", newline=newline)
    return runpy.run_path(str(path))["f"]


for index, (source, message) in enumerate(CASES):
    if "def f" not in source and "f = " not in source:
        source = "def f(n: int) -> int:\n" + "".join(
            f"\t{line}\n" for line in source.splitlines())
    source = f"# A comment in 日本語.\n{source}\n"
    line = source[:source.index("#\n")].count("\n") + 1
    try:
        jit(load(index, source, "\r\n" if index % 2 else "\n"))(1)
    except TranslationError as error:
        assert message in error.msg, (source, error)
        assert error.lineno == line, (source, error)
        assert error.filename.endswith(f"case{index}.py"), error
    else:
        raise AssertionError(f"not refused:\n{source}")

# Long chains are no deep nests.
chain = "".join(f"  elif n == {i}: x = {2 * i}\n" for i in range(1, 600))
total = " + ".join(["x"] * 600)
long = load("_long", f"def f(n: int) -> int:\n  if n == 0: x = 0\n{chain}"
                     f"  return {total}\n")
assert jit(long)(599) == long(599)
