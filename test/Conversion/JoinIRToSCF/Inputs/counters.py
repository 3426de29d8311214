"""Prints every kind of 8-bit counted loop, with calls that check each one.

usage: counters.py CALLS_PER_LOOP
The right answers come from stepping the counter here. A call that would
overflow a marked step, or never end, is left out.
"""

import itertools
import operator
import random
import sys

EDGES = [0, 1, 2, 3, 5, 100, 125, 126, 127, 128, 129, 130, 200, 253, 254, 255]
TESTS = ["slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge", "ne"]
STEPS = [1, 2, 3, 64, "asserted"]
ASSERTED = 5


def signed(byte):
    return (byte + 128) % 256 - 128


def run(test, step, is_marked, most, start, bound):
    """The sum of the counter's values and its last value, or None."""
    read = signed if test[0] == "s" else int
    holds = getattr(operator, test[-2:])
    total, counter = 0, start
    for trips in range(600):
        if not holds(read(counter), read(bound)) or trips == most:
            return total, counter
        total += counter + 1
        moved = read(counter) + step
        counter = moved % 256
        if is_marked and read(counter) != moved:
            return None
    return None


def write_loop(name, test, op, step, is_marked, most):
    flag = "nsw" if test[0] == "s" else "nuw"
    flags = f"overflow<{flag}>" if is_marked else ""
    stride = "%any" if step == "asserted" else "%fixed"
    leave = "joinir.break %l(%sum, %i : i32, i8)"
    print(f"""
func.func private @{name}(%from: i8, %to: i8, %any: i8) -> (i32, i8) {{
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %most = arith.constant {most or 0} : i32
  %zero = arith.constant 0 : i8
  %fixed = arith.constant {1 if step == "asserted" else step} : i8
  %positive = arith.cmpi sgt, %any, %zero : i8
  cf.assert %positive, "step"
  %r:2 = joinir.loop %l(%i = %from : i8, %sum = %c0 : i32, %n = %c0 : i32)
      -> (i32, i8) {{
    %goes = arith.cmpi {test}, %i, %to : i8
    joinir.if %goes {{}} else {{ {leave} }}
    %enough = arith.cmpi eq, %n, %most : i32
    {f"joinir.if %enough {{ {leave} }}" if most else ""}
    %wide = arith.extui %i : i8 to i32
    %term = arith.addi %wide, %c1 : i32
    %more = arith.addi %sum, %term : i32
    %m = arith.addi %n, %c1 : i32
    %next = arith.{op} %i, {stride} {flags} : i8
    joinir.continue %l(%next, %more, %m : i8, i32, i32)
  }}
  return %r#0, %r#1 : i32, i8
}}""")


def write_call(name, loop, start, bound, total, last):
    print(f"""
func.func private @{name}() attributes {{no_inline}} {{
  %from = arith.constant {start} : i8
  %to = arith.constant {bound} : i8
  %step = arith.constant {ASSERTED} : i8
  %total = arith.constant {total} : i32
  %last = arith.constant {last} : i8
  %r:2 = call @{loop}(%from, %to, %step) : (i8, i8, i8) -> (i32, i8)
  %sameTotal = arith.cmpi eq, %r#0, %total : i32
  %sameLast = arith.cmpi eq, %r#1, %last : i8
  %same = arith.andi %sameTotal, %sameLast : i1
  cf.assert %same, "{name}"
  return
}}""")


def main():
    draw = random.Random(1)
    calls = []
    for test, step, is_marked, most in itertools.product(
        TESTS, STEPS, [False, True], [None, 2]
    ):
        is_down = test[1] == "g" or (test == "ne" and draw.random() < 0.5)
        op = "subi" if is_down else "addi"
        loop = f"{test}_{op}_{step}_{is_marked}_{most}"
        write_loop(loop, test, op, step, is_marked, most)
        stride = ASSERTED if step == "asserted" else step
        pairs = list(itertools.product(EDGES, EDGES))
        for start, bound in draw.sample(pairs, int(sys.argv[1])):
            moves = -stride if is_down else stride
            answer = run(test, moves, is_marked, most, start, bound)
            if answer:
                calls.append(f"{loop}_from_{start}_to_{bound}")
                write_call(calls[-1], loop, start, bound, *answer)
    print("func.func @main() {")
    for name in calls:
        print(f"  call @{name}() : () -> ()")
    print('  vector.print str "all agree"\n  return\n}')


main()
