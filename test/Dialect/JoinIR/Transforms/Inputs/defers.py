"""Writes a function of COUNT nested scopes, each with an exit and with work
after it. The exits all return, or each goes to a join of its own.

usage: defers.py COUNT returns|joins
"""
import sys

count = int(sys.argv[1])
labels = range(count if sys.argv[2] == "joins" else 1)
print("func.func private @work(i64)")
print("func.func private @close(i64)")
print("func.func private @open() -> i64")
print("func.func @f(%wanted: i64) {")
for label in labels:
    print(f"%r{label} = joinir.join %out{label} -> i64 {{")
for n in range(count):
    print(f"""%h{n} = func.call @open() : () -> i64
        joinir.scope {{
        %hit{n} = arith.cmpi eq, %h{n}, %wanted : i64
        joinir.if %hit{n} {{ joinir.jump %out{n % len(labels)}(%h{n} : i64) }}
        """)
for n in reversed(range(count)):
    print(f"""}} cleanup {{ func.call @close(%h{n}) : (i64) -> () }}
        func.call @work(%h{n}) : (i64) -> ()""")
for label in reversed(labels):
    print(f"""joinir.jump %out{label}(%wanted : i64) }}
        func.call @work(%r{label}) : (i64) -> ()""")
print("return }")
