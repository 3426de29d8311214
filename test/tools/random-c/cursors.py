"""The ways to walk over the input, and to append to an output."""

from collections import namedtuple

# `member` selects the value, which has `width` bytes at `offset`.
Element = namedtuple("Element", "type stride alignment offset width member")
BYTE = Element("u8", 1, 1, 0, 1, "")
OTHER_ELEMENTS = [
    Element("Half", 2, 2, 0, 2, ""), Element("Word", 4, 4, 0, 4, ""),
    Element("Long", 8, 8, 0, 8, ""), Element("LooseHalf", 2, 1, 0, 2, ""),
    Element("LooseWord", 4, 1, 0, 4, ""), Element("LooseWord", 4, 1, 0, 4, ""),
    Element("Pair", 2, 1, 1, 1, ".value"),
    Element("Cell", 8, 4, 6, 1, ".value"),
    Element("Record", 4, 2, 0, 2, ".value"),
    Element("Packed", 5, 1, 1, 4, ".value")]


def plus(text, amount):
    return f"{text} {'+-'[amount < 0]} {abs(amount)}" if amount else text


class Cursor:
    """Positions count elements ahead of the cursor, whichever way it runs."""

    def __init__(self, f):
        self.f = f
        self.element = BYTE if f.percent(80) else f.one_of(*OTHER_ELEMENTS)
        self.sign = -1 if f.percent(16) else 1
        f.traits["isBackward"] = int(self.sign < 0)
        self.place = f.place()
        self.refills = self.sign > 0 and f.percent(22 if self.place else 8)
        # The locals that stand for fields of the input, by field.
        self.copies = {}
        self.declare()
        self.origin = f.local("u64", "origin", self.position())
        f.observe(self.position())

    def field(self, type, name, moves=False):
        """A bound may stay in a local unless a refill changes it."""
        stays = not moves and not self.refills and self.f.percent(35)
        place = None if stays else self.place
        value = self.f.variable(type, f"in.{name}", place)
        if not place:
            self.copies[name] = value
        return value

    def index(self, pointer, index):
        if self.element != BYTE:
            pointer = f"((const {self.element.type} *){pointer})"
        return f"{pointer}[{index}]"

    def read(self, ahead=0):
        return self.at(ahead) + self.element.member

    def address(self, ahead=0):
        return f"(const u8 *)&{self.at(ahead)}"

    def offset(self, ahead):
        """A cursor that runs backward stands after its element."""
        return ahead if self.sign > 0 else -1 - ahead

    def move(self, variable, count, scale=1, sign=1):
        operator = "+" if sign * self.sign > 0 else "-"
        if count == 1 and scale == 1:
            return f"{operator * 2}{variable}"
        amount = count if scale == 1 else f"{scale} * ({count})"
        return f"{variable} {operator}= {amount}"

    def take(self):
        """Reads an element and steps, in one expression, if that can be."""
        return None

    def refill(self):
        """An expression that is true if there is more input."""
        state = self.place or "s->"
        saves = "".join(f"{state}in.{field} = {name}, "
                        for field, name in self.copies.items())
        loads = "".join(f"{name} = {state}in.{field}, "
                        for field, name in self.copies.items())
        return f"({saves}refill(&{state}in) && ({loads}1))"


class PointerCursor(Cursor):
    def declare(self):
        first, last = ("next", "end") if self.sign > 0 else ("end", "base")
        self.pointer = self.field("const u8 *", first, moves=True)
        self.left = self.end = None
        if self.f.percent(30):
            self.left = self.field("size_t", "left", moves=True)
        else:
            self.end = self.field("const u8 *", last)
        # Pointers that step along with this one, and their strides.
        self.followers = []

    def position(self):
        return f"(u64){self.pointer}"

    def at(self, ahead):
        return self.index(self.pointer, self.offset(ahead))

    def follow(self, type, start, stride):
        if self.sign < 0:
            start = f"{start} + s->in.size * {stride}"
        pointer = self.f.local(type, "follower", start)
        self.followers.append((pointer, stride))
        return lambda ahead: (pointer, self.offset(ahead))

    def has(self, count=1):
        f = self.f
        if self.left:
            return f.one_of(f"{self.left} >= {count}",
                            f"(long){self.left} > {count - 1}")
        low, high = (self.pointer, self.end)[::self.sign]
        size = count * self.element.stride
        if count == 1 and f.percent(80):
            return f"{low} {f.one_of('<', '<', '!=')} {high}"
        return f.one_of(f"{high} - {low} >= {size}",
                        f"{low} + {size} <= {high}",
                        f"{low} < {high} - {size - 1}")

    def remaining(self):
        low, high = (self.pointer, self.end)[::self.sign]
        return f"(long){self.left}" if self.left else f"{high} - {low}"

    def step(self, count=1):
        moved = [(self.pointer, self.element.stride), *self.followers]
        steps = [self.move(name, count, stride) for name, stride in moved]
        if self.left:
            steps.append(f"{self.left} -= {count}")
        return ", ".join(steps)

    def take(self):
        if self.element != BYTE or self.followers or self.left:
            return None
        return f"*{self.pointer}++" if self.sign > 0 else f"*--{self.pointer}"


class IndexCursor(Cursor):
    def declare(self):
        f = self.f
        type = f.one_of("size_t", "size_t", "long", "long", "int", "u32")
        # An index from the end is negative.
        self.from_end = not self.refills and f.percent(
            12 if self.sign > 0 else 40)
        if self.from_end:
            type = f.one_of("long", "long", "int")
            self.base = self.field("const u8 *", "end")
            ends = ["-(long)s->in.left", "0"][::self.sign]
            self.counter = f.local(type, "i", ends[0])
            self.end = f.local(type, "end", ends[1])
        elif self.sign > 0:
            self.base = self.field("const u8 *", "base")
            self.counter = self.field(type, "at", moves=True)
            self.end = self.field(type, "size")
        else:
            self.base = self.field("const u8 *", "base")
            self.counter = self.field(type, "left", moves=True)
            self.end = f.one_of("0", self.field(type, "at"))

    def position(self):
        return f"(u64){self.counter}"

    def at(self, ahead):
        return self.index(self.base, plus(self.counter, self.offset(ahead)))

    def follow(self, type, start, stride):
        if self.from_end:
            start = f"({start} + s->in.size * {stride})"
        if not self.place or self.from_end:
            start = self.f.local(type, "beside", start)
        return lambda ahead: (start, plus(self.counter, self.offset(ahead)))

    def has(self, count=1):
        low, high = (self.counter, self.end)[::self.sign]
        if count == 1 and self.f.percent(85):
            return f"{low} {self.f.one_of('<', '<', '<', '!=')} {high}"
        return self.f.one_of(f"{plus(low, count)} <= {high}",
                             f"{plus(low, count - 1)} < {high}",
                             f"(long){high} - (long){low} >= {count}")

    def remaining(self):
        low, high = (self.counter, self.end)[::self.sign]
        return f"(long){high} - (long){low}"

    def step(self, count=1):
        return self.move(self.counter, count)

    def take(self):
        index = f"{self.counter}++" if self.sign > 0 else f"--{self.counter}"
        return self.index(self.base, index) + self.element.member


class Output:
    """One of the two outputs of a state. The second may be wide."""

    TYPES = {"u8": (1, 1), "u16": (2, 2), "u32": (4, 4), "LooseWord": (4, 1)}

    def __init__(self, f, number):
        self.f = f
        self.type = f.one_of(*self.TYPES) if number else "u8"
        self.size, self.alignment = self.TYPES[self.type]
        self.place = f.place()
        self.whole = f"out[{number}]"
        self.copies = {}
        self.is_indexed = f.percent(50)
        self.when_full = f.one_of(None, None, "grow", "grow", "leave", "flush",
                                  "drop")
        f.traits["checksCapacity"] |= bool(self.when_full)
        self.terminates = f.percent(15)
        if self.is_indexed:
            self.end = self.field("size_t", "length")
        else:
            self.end = self.field("u8 *", "top")
        f.observe(self.end)

    def field(self, type, name):
        if self.place:
            return f"{self.place}{self.whole}.{name}"
        if name not in self.copies:
            self.copies[name] = self.f.variable(
                type, f"{self.whole}.{name}", None)
        return self.copies[name]

    def lacks(self, count):
        if self.is_indexed:
            limit, size = self.field("size_t", "capacity"), 1
            if self.f.percent(10):
                # A short string may have its room inside its object.
                limit = f"({self.f.option()} && {limit} > 15 ? 15 : {limit})"
        else:
            limit, size = self.field("u8 *", "limit"), self.size
        if count == 1:
            return f"{self.end} {self.f.one_of('==', '>=')} {limit}"
        size *= count
        return self.f.one_of(f"{self.end} + {size} > {limit}",
                             f"(size_t)({limit} - {self.end}) < {size}")

    def make_room(self, count, statement):
        if not self.when_full:
            return statement
        full = self.lacks(count)
        base = self.field("u8 *", "base")
        if self.when_full == "drop":
            return f"if (!({full})) {{\n{statement}\n}}"
        if self.when_full == "leave":
            return f"if ({full}) goto done;\n{statement}"
        if self.when_full == "flush":
            used = self.end if self.is_indexed else f"{self.end} - {base}"
            start = "0" if self.is_indexed else base
            return (f"if ({full}) emit({base}, {used}), {self.end} = {start};"
                    f"\n{statement}")
        whole = (self.place or "s->") + self.whole
        saves = "".join(f"{whole}.{field} = {name};\n"
                        for field, name in self.copies.items())
        loads = "".join(f"{name} = {whole}.{field};\n"
                        for field, name in self.copies.items())
        return (f"if ({full}) {{\n{saves}if (!grow(&{whole}, {self.size})) "
                f"goto done;\n{loads}}}\n{statement}")

    def append(self, values):
        cast = "" if self.type == "u8" else f"({self.type} *)"
        if self.is_indexed:
            base = f"({cast}{self.field('u8 *', 'base')})"
            top = f"{base}[{self.end}]"
            lines = [f"{base}[{self.end}++] = {value};" for value in values]
        else:
            top = f"*{cast}{self.end}"
            form = f"{top} = %s, {self.end} += {self.size};"
            if self.size == 1 and self.f.percent(70):
                form = f"{top}++ = %s;"
            lines = [form % value for value in values]
        if self.terminates:
            lines.append(f"{top} = 0;")
        return self.make_room(len(lines), "\n".join(lines))


class Container:
    """An output that is a std::string or a std::vector."""

    def __init__(self, f):
        type = f.one_of("std::string", "std::string", "std::vector<u8>",
                        "std::vector<u16>", "std::vector<u32>")
        self.name = f.name("container")
        f.prologue.append(f"{type} {self.name};")
        if f.percent(40):
            f.prologue.append(f"{self.name}.reserve(s->out[0].capacity);")
        f.epilogue.append(f"emit({self.name}.data(), {self.name}.size() * "
                          f"sizeof {self.name}[0]);")
        if type == "std::string":
            f.observe(f"{self.name}.c_str()[{self.name}.size()]")

    def append(self, values):
        return "\n".join(f"{self.name}.push_back({value});"
                         for value in values)
