"""Prints random C kernels for guard-pages.sh. usage: random_kernels.py SEED"""

import random
import sys
from random import choice

random.seed(int(sys.argv[1]))


def byte():
    return choice(["' '", "'\\n'", "','", "'\"'", "'1'", "'a'", "0", "128"])


def test(depth=2):
    if depth and random.random() < 0.4:
        operator = choice(["&&", "||", "&", "|"])
        return f"({test(depth - 1)} {operator} {test(depth - 1)})"
    return choice(["(%s)", "(%s)", "(!(%s))"]) % choice([
        f"c == {byte()}", f"c == {byte()}", f"c != {byte()}", f"c < {byte()}",
        "c >= '0' && c <= '9'", "(c | 32) - 97u < 26", "c == given",
        f"state == {choice('012')}", f"previous == {byte()}",
        f"i + 1 < end && a[i + 1] == {byte()}", "c == b[i]", "left == 0"])


def update():
    return choice([
        "value = value * 10 + (c - '0');", "value = value << 4 | (c & 15);",
        "value += c;", "++value;", "sum += 3;", "sum ^= i;", "value = i;",
        f"state = {choice('012')};", "state = !state;", "previous = c;",
        "--left;", "out[i] = c + 1;", "out[from] = i;",
        "if (put < end) out[put++] = c;"])


def statement(step):
    return choice([
        f"if {test()} break;", f"if {test()} break;", update(), update(),
        f"if {test()} {{ {update()} }} else {{ {choice(['', update()])} }}",
        f"if {test()} {{ {update()} {step}; continue; }}",
        f"if {test()} return sum + i;"])


def loop():
    element = choice(["u8", "signed char"])
    if random.random() < 0.15:
        body = " ".join(statement("--i") for _ in range(random.randint(1, 2)))
        return (f"if (i < end) {{ u64 back = i; while (i > first) {{ {element}"
                f" c = a[i]; {body} --i; }} sum += i; i = back; }}")
    step = choice(["++i", "++i", f"i += c == {byte()} ? 2 : 1"])
    bound = choice(["i < end", "i < end", "i + 1 < end", "i + 2 <= end",
                    "i < end && left != 0"])
    body = " ".join(statement(step) for _ in range(random.randint(1, 3)))
    return f"while ({bound}) {{ {element} c = a[i]; {body} {step}; }}"


print("typedef unsigned char u8;\ntypedef unsigned long u64;")
for number in range(30):
    cursor = choice(["u64", "u64", "long", "int", "unsigned", "short"])
    loops = "\n    ".join(f"{loop()}\n    sum = sum * 31 + i + value;"
                          for _ in range(random.randint(1, 3)))
    print(f"""
u64 kernel{number}(const u8 *a, const u8 *b, u8 *out, u64 from, u64 to) {{
  {cursor} i = from, first = from, end = to, put = from / 2;
  {choice(["u64", "unsigned", "u8"])} value = 1;
  u64 sum = 0, left = to / 2;
  int state = 0;
  u8 previous = 0, given = to % 2 ? ' ' : '1';
  do {{
    {loops}
  }} while ({choice(["0", "++i < end", "++i < end"])});
  return sum + state + previous + left + put;
}}""")
