"""Tests on an element, in the spellings that people use."""

from itertools import groupby

CTYPE = {"isdigit": bytes.isdigit, "isspace": bytes.isspace,
         "isalpha": bytes.isalpha}


def ranges(members):
    for _, run in groupby(enumerate(sorted(members)), lambda p: p[1] - p[0]):
        values = [value for _, value in run]
        yield values[0], values[-1]


def by_comparing(f, members, c):
    def within(first, last):
        if first == last:
            return f"({c} == {first})"
        if first == 0:
            return f.one_of(f"({c} <= {last})", f"((u32){c} <= {last})")
        return f.one_of(f"({c} >= {first} && {c} <= {last})",
                        f"((u32){c} - {first} <= {last - first})")
    operator = f.one_of(" || ", " || ", " | ")
    return f"({operator.join(within(*run) for run in ranges(members))})"


def case_labels(members):
    return " ".join(f"case {first}:" if first == last
                    else f"case {first} ... {last}:"
                    for first, last in ranges(members))


def by_helper(f, members, c):
    body = f.one_of(
        f"return {by_comparing(f, members, 'c')};",
        f"switch (c) {{ {case_labels(members)} return 1; }}\nreturn 0;")
    return f"{f.helper('int', 'u32 c', body)}({c})"


def by_library(f, members, c):
    for name, holds in CTYPE.items():
        if members == {byte for byte in range(256) if holds(bytes([byte]))}:
            return f"{name}((u8){c})"
    text = "".join(f"\\{byte:03o}" for byte in sorted(members))
    letters = text.removeprefix("\\000")
    return f.one_of(f'(memchr("{text}", {c}, {len(members)}) != 0)',
                    f'(strchr("{letters}", {c}) != 0)')


def by_bits(f, members, c):
    mask = sum(1 << byte for byte in members if byte < 64)
    return f"((u32){c} < 64 && ({mask:#x}UL >> {c} & 1))"


def constant_table(f, size):
    """Bit N marks the members of set N. The table may end in zeros."""
    def initializer(sets):
        entries = [sum((byte in members) << bit
                       for bit, members in enumerate(sets))
                   for byte in range(size)]
        return "{" + ",".join(map(str, entries)) + "}"

    name = f.symbol("table")
    declarator = f"{f.one_of('u8', 'u8', 'u8', 'u16', 'int')} {name}[{size}]"
    right = f"const {declarator} = {initializer(f.sets)};"
    if f.percent(90) or f.is_cxx:
        f.helpers.append(f"static {right}")
    else:
        # The linker replaces what the tested file sees.
        f.helpers.append(
            f"#ifdef REFERENCE\n{right}\n#else\nREPLACEABLE const "
            f"{declarator} = {initializer(f.sets[::-1])};\n#endif")
    return name


def look_up(f, c):
    """An entry of a table that has the bits of the sets."""
    kind = f.one_of("constant", "constant", "constant", "short", "pointer",
                    "pointer", "struct")
    if kind == "short":
        size = f.one_of(128, 128, max(f.sets[0]) + 1)
        table = f.once(size, lambda: constant_table(f, size))
        return f"((u32){c} < {size} ? {table}[(u32){c}] : 0)"
    if kind == "constant":
        table = f.once(256, lambda: constant_table(f, 256))
    elif kind == "pointer":
        table = f.setting("table", "const u8 *")
    else:
        table = f"{f.main_place}kinds"
    if kind != "constant" and f.percent(15):
        return f"((u32){c} < {f.one_of(64, 128)} ? {table}[(u32){c}] : 0)"
    return f"{table}[(u8){c}]"


def in_set(f, c):
    number = int(f.percent(25))
    members = f.sets[number]
    if f.percent(35):
        mask = f.weighted((6, lambda: 1 << number),
                          (2, lambda: f.setting("mask")),
                          (1, lambda: f"({f.option()} ? 3 : 1)"))()
        return f"({look_up(f, c)} & {mask})"
    spelling = f.weighted((10, by_comparing), (3, by_helper), (3, by_library),
                          (2 * (min(members) < 64), by_bits))
    return spelling(f, members, c)


class Conditions:
    """`c` names the element that lies `ahead` of the cursor."""

    def __init__(self, f, cursor):
        self.f, self.cursor = f, cursor
        self.twin = f.percent(12) and cursor.follow(
            "const u8 *", "s->twin", cursor.element.stride)

    def read_twin(self, ahead):
        return (self.cursor.index(*self.twin(ahead))
                + self.cursor.element.member)

    def rare(self, c, ahead=0):
        """A test that few elements of a text pass."""
        f, cursor = self.f, self.cursor

        def equals():
            return f"({c} == {f.byte()})"

        def neighbour():
            distance = ahead + f.one_of(1, 1, 1, 2, -1)
            guard = (cursor.has(distance + 1) if distance >= 0
                     else f"{cursor.position()} != {cursor.origin}")
            other = cursor.read(distance)
            if f.percent(25):
                return f"({guard} && {other} == {c})"
            return f"({equals()} && {guard} && {other} == {f.byte()})"

        def terminator():
            size = f.between(2, 4)
            text = "".join(f"\\{byte:03o}" for byte in f.word()[:size])
            if f.percent(40) and cursor.sign > 0:
                test = f'startsWith({cursor.address(ahead)}, "{text}", {size})'
            else:
                test = " && ".join(
                    f'{cursor.read(ahead + k)} == (u8)"{text}"[{k}]'
                    for k in range(size))
            return f"({cursor.has(max(ahead + size, 1))} && {test})"

        def previous():
            last = f.changing("last", "u8")
            return f"({equals()} && {last} {f.one_of('==', '!=')} {f.byte()})"

        def hook():
            call = f.once("hook", lambda: f.one_of(
                "hooks->hook", f.local("Hook", "hook", "hooks->hook")))
            return f"({call} ? {call}({c}) : {equals()})"

        def quotient():
            value, operator = f.byte(), f.one_of("/", "%")
            return (f"({c} == {value} || 1000 {operator} ({c} ^ {value}) == "
                    f"{f.between(0, 9)})")

        def remainder():
            parts = f.setting("parts")
            return (f"({parts} && {c} == {f.byte()} + "
                    f"s->count[1] {f.one_of('/', '%')} {parts})")

        return f.weighted(
            (30, equals), (22, lambda: in_set(f, c)),
            (12, lambda: f"({c} == {f.setting('quote')})"),
            (60 * bool(self.twin),
             lambda: f"({c} != {self.read_twin(ahead)})"),
            (4, terminator), (7, neighbour),
            (3, previous), (4, hook), (2, remainder),
            (2 if cursor.element.width == 1 else 12, quotient),
            (5, lambda: f"({f.option()} && {equals()})"),
            (4, lambda: f"({f.changing('mode', 'int')} && {equals()})"),
            (2, lambda: f"({f.counter()} == {f.between(1, 120)})"))()

    def ends_run(self, c, ahead=0):
        f = self.f
        if f.percent(15 if self.twin else 35):
            return f"!{in_set(f, c)}"
        count = f.one_of(1, 1, 2) if f.is_plain else f.one_of(1, 1, 2, 2, 3)
        tests = [self.rare(c, ahead) for _ in range(count)]
        return f"({' || '.join(tests)})"
