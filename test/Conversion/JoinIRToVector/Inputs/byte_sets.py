"""Prints a program that scans all 256 bytes with each of many byte sets.

It exits with 0, or with the number of the first set that it gets wrong.
"""

import random

random.seed(1)
text = random.sample(range(256), 256) + list(range(256))


def draw():
    """Shaped so that each way of testing a set is sometimes the cheapest."""
    top = random.choice([128, 256])
    starts = random.sample(range(top), random.choice([1, 2, 3, 5, 12, 40]))
    longest = random.choice([1, 1, 4, 30])
    members = {byte for start in starts for byte in range(
        start, min(top, start + random.randint(1, longest)))}
    if random.random() < 0.3:
        bit = 1 << random.randrange(8)
        members |= {byte ^ bit for byte in members}
    return members if random.random() < 0.5 else set(range(256)) - members


def spell(members):
    # Each as a range, so that a dash is never taken for one.
    return "".join(f"\\{byte:02X}-\\{byte:02X}" for byte in sorted(members))


print(f"""
memref.global "private" constant @bytes : memref<512xi8> = dense<{text}>
func.func @main() -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c31 = arith.constant 31 : index
  %size = arith.constant 512 : index
  %text = memref.get_global @bytes : memref<512xi8>
  %status = joinir.join %return -> i32 {{""")
for number in range(1, 81):
    members, expected = draw(), 0
    for stop in [i for i, byte in enumerate(text) if byte not in members]:
        expected = (expected * 31 + stop) % 2**64
    print(f"""
    joinir.loop %runs(%i = %c0 : index, %sum = %c0 : index) {{
      %stop = joinir.scan %i to %size (%byte = %text : memref<512xi8>) {{
        %passes = joinir.in_set %byte, <"{spell(members)}"> : i8
        joinir.yield %passes : i1
      }}
      %done = arith.cmpi eq, %stop, %size : index
      joinir.if %done {{
        %expected = arith.constant {expected - (expected >> 63 << 64)} : index
        %right = arith.cmpi eq, %sum, %expected : index
        joinir.if %right {{
          joinir.break %runs
        }}
        %number = arith.constant {number} : i32
        joinir.jump %return(%number : i32)
      }}
      %scaled = arith.muli %sum, %c31 : index
      %mixed = arith.addi %scaled, %stop : index
      %next = arith.addi %stop, %c1 : index
      joinir.continue %runs(%next, %mixed : index, index)
    }}""")
print("""
    %success = arith.constant 0 : i32
    joinir.jump %return(%success : i32)
  }
  return %status : i32
}""")
