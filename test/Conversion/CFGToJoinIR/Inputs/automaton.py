"""Prints a state machine made of branches: automaton.py KIND STATES.

Each state folds its number into a hash and draws the next byte from it, so the
result tells which states ran.
"""

import random
import sys

kind, count = sys.argv[1], int(sys.argv[2])
pick = random.Random(count).randrange
print("func.func private @run(%start: i32, %seed: i32) -> i32 {")
for name, value in dict(one=1, fuel=300, prime=16777619, top=29).items():
    print(f"  %{name} = arith.constant {value} : i32")

# A resumable lexer can start anywhere. The others have two ways in.
starts = range(count) if kind == "resumable" else [0, count - 1]
state = "(%seed, %fuel : i32, i32)"
cases = "".join(f", {n}: ^s{n}{state}" for n in starts)
print(f"  cf.switch %start : i32, [default: ^s0{state}{cases}]")

for n in range(count):
    onward = min(n + 1, count - 1)
    first, *others = {
        "resumable": [onward, pick(count), pick(count), n],
        "ladder": [onward, max(n - 1, 0)],
        # Many small cycles with two entries, and many merges between them.
        "islands": [onward, (n ^ 1) % count, min(n + 2, count - 1),
                    min(n + pick(count), count - 1)],
    }[kind]
    state = f"(%next{n}, %left{n} : i32, i32)"
    cases = "".join(f", {i}: ^s{to}{state}" for i, to in enumerate(others))
    print(f"""^s{n}(%hash{n}: i32, %fuel{n}: i32):
  %id{n} = arith.constant {n + 1} : i32
  %mixed{n} = arith.xori %hash{n}, %id{n} : i32
  %next{n} = arith.muli %mixed{n}, %prime : i32
  %left{n} = arith.subi %fuel{n}, %one : i32
  %byte{n} = arith.shrui %next{n}, %top : i32
  %done{n} = arith.cmpi eq, %left{n}, %one : i32
  cf.cond_br %done{n}, ^stop{n}, ^go{n}
^go{n}:
  cf.switch %byte{n} : i32, [default: ^s{first}{state}{cases}]
^stop{n}:
  %odd{n} = arith.trunci %byte{n} : i32 to i1
  cf.cond_br %odd{n}, ^end{n}(%mixed{n} : i32), ^end{n}(%next{n} : i32)
^end{n}(%result{n}: i32):
  return %result{n} : i32""")
print("}")

print("func.func @main() {")
for run, start in enumerate([0, count - 1, count // 2, 0, count - 1]):
    print(f"""  %start{run} = arith.constant {start} : i32
  %seed{run} = arith.constant {pick(1 << 30)} : i32
  %hash{run} = call @run(%start{run}, %seed{run}) : (i32, i32) -> i32
  vector.print %hash{run} : i32""")
print("  return\n}")
