"""What a scanner does with most elements, and what it does with a few."""

from conditions import in_set, look_up
from cursors import Container, Output, plus


class Actions:
    """`c` names the element that lies `ahead` of the cursor."""

    def __init__(self, f, cursor, conditions):
        self.f, self.cursor, self.conditions = f, cursor, conditions
        self.mirror = f.percent(10) and not cursor.refills and cursor.follow(
            "u8 *", "s->out[0].base", 1)

    def output(self):
        f = self.f
        number = int(f.percent(25))
        if f.is_cxx and f.percent(70):
            return f.once(("container", number), lambda: Container(f))
        return f.once(("output", number), lambda: Output(f, number))

    def mapped(self, c):
        f = self.f
        return f.weighted(
            (12, lambda: c), (2, lambda: f"{c} ^ 32"),
            (3, lambda: look_up(f, c)),
            (1, lambda: f"{c} + {f.setting('quote')}"),
            (2, lambda: f"{in_set(f, c)} ? {c} + 32 : {c}"),
            (1, lambda: f'"0123456789abcdef"[{c} & 15]'))()

    def append(self, c, ahead):
        f = self.f
        values = [self.mapped(c) for _ in range(1 + f.percent(10))]
        statement = self.output().append(values)
        if f.percent(92):
            return statement
        last = f.changing("last", "u8")
        return f"if ({c} != {last}) {{\n{statement}\n}}\n{last} = {c};"

    def store_beside(self, c, ahead):
        pointer, index = self.mirror(ahead)
        store = f"{pointer}[{index}] = {self.mapped(c)};"
        if self.f.percent(85):
            return store
        # A second store goes to the same place, unless the loop is to end.
        byte = self.f.byte()
        return (f"{store}\n*({c} == {byte} ? &s->last : &{pointer}[{index}]) "
                f"= 2;\n{self.f.counter()} += {pointer}[{index}];\n"
                f"if ({c} == {byte}) goto done;")

    def store_in_place(self, c, ahead):
        self.f.traits["writesInput"] = 1
        distance = self.f.one_of(0, 0, 0, 0, -1, 1)
        return (f"*(u8 *){self.cursor.address(ahead + distance)} = "
                f"{self.mapped(c)};")

    def accumulate(self, c, ahead):
        f = self.f
        n = f.counter()
        return f.weighted(
            (10, lambda: f"++{n};"), (3, lambda: f"{n} += {c};"),
            (2, lambda: f"{n} += {f.one_of(3, -1, f.setting('parts'))};"),
            (5, lambda: f"{n} += !!{in_set(f, c)};"),
            (5, lambda: f"if ({self.conditions.rare(c, ahead)}) ++{n};"),
            (3, lambda: f"{n} = {n} * {f.one_of(10, 16, 31)}UL + "
                        f"({c} - 48U);"),
            (2, lambda: f"{n} {f.one_of('^', '|')}= {self.mapped(c)};"),
            (2, lambda: f"if ({in_set(f, c)}) {n} |= 1;\n"
                        f"else if ({c} == {f.byte()}) "
                        f"{n} |= {f.one_of(2, 256)};"),
            (1, lambda: f"if ({c} > {n}) {n} = {c};"),
            (1, lambda: f"{n} = {self.cursor.position()};"),
            (1, lambda: f"if (!{n}) {n} = {self.cursor.position()};"),
            (2, lambda: f"if ({in_set(f, c)}) {n} = "
                        f"{f.one_of(c, self.cursor.position())};"))()

    def remember(self, c, ahead):
        field = self.f.one_of(("last", "u8"), ("in.current", "int"))
        return f"{self.f.changing(*field)} = {c};"

    def copy_position(self, c, ahead):
        """Copies counters as one struct, as a lexer does its position."""
        f = self.f
        source = f.main_place + "count"
        target = f.one_of("s->inner->count", "global.count", "s->gap3")
        return (f"++{source}[{f.between(0, 2)}];\n"
                f"if ((void *){target} != {source}) "
                f"memcpy({target}, {source}, {f.one_of(16, 24)});")

    def count_lines(self, c, ahead):
        f = self.f
        lines, column = f.counter(), f.counter()
        text = f"if ({c} == {f.byte()}) {{\n"
        if f.percent(30):
            widest = f.counter()
            text += f"if ({column} > {widest}) {widest} = {column};\n"
        text += f"++{lines}, {column} = {f.between(0, 1)};\n}} else "
        if f.percent(20):
            text += (f"if ({c} == {f.byte()}) {column} = ({column} | 7) + 1;"
                     "\nelse ")
        return text + f.one_of(f"++{column};",
                               f"{column} += ({c} & 0xc0) != 0x80;")

    def count_words(self, c, ahead):
        f = self.f
        words, inside = f.counter(), f.changing("mode", "int")
        blank = f.one_of("", "!") + in_set(f, c)
        if f.percent(40):
            blank = f"({blank} || ({f.option()} && {c} == {f.byte()}))"
        return f.one_of(
            f"{words} += !{inside};\n"
            f"if ({blank}) {inside} = 0;\nelse {inside} |= 1;",
            f"if ({blank}) {words} += {inside}, {inside} = 0;\n"
            f"else {inside} = 1;",
            f"if ({blank}) {inside} = 0;\n"
            f"else if (!{inside}) {inside} = 1, ++{words};",
            f"{words} += !{inside} & !{blank};\n{inside} = !{blank};")

    def follow_mended_pointer(self, c, ahead):
        """A pointer is null until a rare store under another name mends it."""
        f, cursor = self.f, self.cursor
        total = f.local("size_t *", "total", "s->total")
        inner = f.local("State *", "inner", "s->inner")
        f.epilogue.append(f"s->total = {total};")
        byte = f.byte()
        return (f"if ({c} == {byte}) {inner}->total = {total};\n"
                f"{f.counter()} += *s->total;\n"
                f"if ({c} == {byte} && {cursor.has(ahead + 2)} && "
                f"{cursor.read(ahead + 1)} == {byte}) s->total = 0;")

    def common(self, c, ahead=0):
        f = self.f
        action = f.weighted(
            (32, self.append), (32, self.accumulate), (8, self.remember),
            (7, self.count_lines), (6, self.count_words),
            (3, self.copy_position),
            (4, self.store_in_place), (2, self.follow_mended_pointer),
            (80 * bool(self.mirror), self.store_beside),
            (2, self.disturb))(c, ahead)
        if f.percent(8):
            return f"if ({f.option()}) {{\n{action}\n}}"
        return action

    def disturb(self, c, ahead=0):
        """What may spoil a mask, a table or a field that is in a register."""
        f, cursor = self.f, self.cursor

        def overwrite():
            f.traits["writesInput"] = 1
            distance = ahead + f.one_of(1, 1, 2, 3, 9, 40)
            address, byte = cursor.address(distance), f.byte()
            write = f.one_of(f"*(u8 *){address} = {byte};",
                             f"poke({address}, {byte});",
                             f"h += swapByte({address}, {byte});")
            return f"if ({cursor.has(distance + 1)}) {write}"

        def change_table():
            table = f.one_of(f"((u8 *){f.setting('table', 'const u8 *')})",
                             f"{f.main_place}kinds")
            return f"{table}[{f.byte()}] ^= 3;"

        def go_back():
            fuel = f.once("fuel", lambda: f.local("int", "fuel", 3))
            count = f.one_of(1, 2, 7, 40, 70)
            walked = f"(long)({cursor.position()} - {cursor.origin})"
            return (f"if ({fuel} && {walked} * {cursor.sign} > "
                    f"{count * cursor.element.stride}) "
                    f"--{fuel}, {cursor.step(-count)};")

        return f.weighted(
            (6, lambda: f"note({f.one_of(c, cursor.position())});"),
            (6, overwrite), (2, change_table), (2, go_back),
            (4, lambda: f"meddle({f.one_of('s', 's->inner', '&global')});"),
            (2, lambda: f"INCREMENT({f.main_place}count[{f.between(0, 2)}]);"),
            (1, lambda: f"{f.setting('quote')} = {f.byte()};"))()

    def flush(self, c, ahead):
        """Hands on the plain text since the last flush, if there is any."""
        f, cursor = self.f, self.cursor
        start = f.once("mark", lambda: f.local("u64", "mark", cursor.origin))
        now = cursor.position()
        beyond = "><"[cursor.sign < 0]
        text = f"if ({now} {beyond} {start}) note({now} - {start});"
        for number in range(f.between(0, 2)):
            text += "\n" + "else " * number
            text += f"if ({c} == {f.byte()}) note({number});"
        return f"{text}\n{start} = {plus(now, cursor.sign)};"

    def skip_sequence(self, c):
        """A short inner loop, as over the rest of a character in UTF-8."""
        cursor = self.cursor
        return (f"for (int k = {c} & 3; k && {cursor.has(2)} && "
                f"({cursor.read(1)} & 0xc0) == 0x80; --k) {cursor.step()};")

    def rare(self, c, ahead=0):
        f, cursor = self.f, self.cursor
        mode = ("mode", "int")
        return f.weighted(
            (10, lambda: self.disturb(c, ahead)),
            (5, lambda: f"if ({cursor.has(ahead + 2)}) {cursor.step()};"),
            (3, lambda: self.flush(c, ahead)),
            (2, lambda: self.skip_sequence(c)),
            (3, lambda: self.output().append([92, c][:f.between(1, 2)])),
            (3, lambda: f"h = h * 31 + {cursor.position()};"),
            (3, lambda: f"{f.changing(*mode)} = !{f.changing(*mode)};"),
            (3, lambda: self.accumulate(c, ahead)),
            (2, lambda: f"if ({f.option()}) goto done;"),
            (4 * f.is_cxx, lambda: f"if ({f.option()}) throw (u64){c};"))()
