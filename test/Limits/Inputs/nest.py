"""Prints a program that nests `depth` deep in one way, and returns `depth`."""
import sys

kind, depth = sys.argv[1], int(sys.argv[2])
copies = int(sys.argv[3]) if len(sys.argv) > 3 else 1
levels = range(depth)
count = """%a{0} = joinir.get %n : i64
%b{0} = arith.addi %a{0}, %one : i64
joinir.set %n, %b{0} : i64
%c{0} = arith.cmpi ne, %b{0}, %x : i64
"""


def each(text, order=levels):
    return "".join(text.format(level, level + 1) for level in order)


def nested(before, after):
    return each(count + before + "\n") + each(after + "\n", levels[::-1])


bodies = {
    "loops": lambda: nested("joinir.loop %l{0} {{", "joinir.break %l{0} }}"),
    "joins": lambda: nested("joinir.join %l{0} {{", "joinir.jump %l{0} }}"),
    "ifs": lambda: nested("joinir.if %c{0} {{", "}}"),
    "scf": lambda: nested("scf.if %c{0} {{", "}}"),
    "branches": lambda: (
        each(count + "cf.cond_br %c{0}, ^in{0}, ^out{0}\n^in{0}:\n")
        + each("cf.br ^out{0}\n^out{0}:\njoinir.set %last, %b{0} : i64\n",
               levels[::-1])),
    "parentheses": lambda: (
        f"%i = affine.apply affine_map<() -> ({'(' * depth}{depth}"
        f"{')' * depth})>()\n%v = arith.index_cast %i : index to i64\n"
        "joinir.set %n, %v : i64\n"),
    "operators": lambda: (
        f"%i = affine.apply affine_map<() -> (0{' - -1' * depth})>()\n"
        "%v = arith.index_cast %i : index to i64\n"
        "joinir.set %n, %v : i64\n"),
    "arrays": lambda: (
        f"%v = arith.constant {{a = {'[' * depth}{']' * depth}}} {depth} : i64"
        "\njoinir.set %n, %v : i64\n"),
}
for copy in range(copies):
    print(f"""func.func @f{copy}(%x: i64) -> i64 {{
%zero = arith.constant 0 : i64
%one = arith.constant 1 : i64
%n = joinir.var "n" : i64
%last = joinir.var "last" : i64
joinir.set %n, %zero : i64
{bodies[kind]()}%result = joinir.get %n : i64
return %result : i64
}}""")
print("""func.func @main() -> i64 {
%zero = arith.constant 0 : i64
%result = func.call @f0(%zero) : (i64) -> i64
return %result : i64
}""")
