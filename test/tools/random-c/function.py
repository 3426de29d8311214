"""The choices, variables and helpers that the parts of one scanner share."""

import random

PLACES = [*["s->"] * 5, *["s->inner->"] * 3, "global.", "global.", "copy0."]
FAMILIAR_SETS = [
    b"0123456789", b" \t\n\r", b'"\\' + bytes(range(32)), b",\n", b"\n",
    b"\0,", b"<&\r", b" \t\n\v\f\r", bytes(range(128, 256)), bytes(range(33)),
    bytes(range(65, 91)) + bytes(range(97, 123)),
    b"_0123456789" + bytes(range(65, 91)) + bytes(range(97, 123))]


class Function:
    def __init__(self, seed, is_cxx):
        self.random = random.Random(seed)
        self.seed = seed
        self.is_cxx = is_cxx
        # Text before the function, and at its start and its end.
        self.helpers, self.epilogue = [], []
        self.prologue = ["State copy0 = *s;"]
        # A plain scanner does little in a trip, so it is more often a scan.
        self.is_plain = self.percent(45)
        # Fields of the `Case` that tell the harness what inputs to make.
        self.traits = dict.fromkeys(
            ["isBackward", "needsTerminator", "writesInput", "checksCapacity"],
            0)
        self.sets = [self.choose_set(), self.choose_set()]
        self.named_bytes = set()
        self.memory_percent = self.one_of(0, 0, 0, 40, 40, 90, 90, 100)
        self.main_place = self.one_of(*PLACES)
        self.shared = {}
        self.names = 0

    def percent(self, chance):
        return self.random.random() * 100 < chance

    def one_of(self, *choices):
        return choices[int(self.random.random() * len(choices))]

    def between(self, low, high):
        return low + int(self.random.random() * (high - low + 1))

    def weighted(self, *pairs):
        """Picks from (weight, choice) pairs."""
        weights, choices = zip(*pairs)
        return self.random.choices(choices, weights)[0]

    def choose_set(self):
        if self.percent(55):
            return set(self.one_of(*FAMILIAR_SETS))
        members = set()
        for _ in range(self.one_of(1, 1, 2, 2, 3, 4, 12)):
            first = self.between(0, self.one_of(127, 127, 255))
            length = self.one_of(1, 1, 1, 2, 5, 20)
            members.update(range(first, min(first + length, 256)))
        return members

    def byte(self):
        """A constant, which the inputs will hold now and then."""
        value = self.one_of(*b'\n\n\\\\""" ,\t\0\x80\xff*/', min(self.sets[0]))
        self.named_bytes.add(value)
        return value

    def word(self):
        """Four bytes, of which the inputs will hold some or all in a row."""
        return self.once("word", lambda: [self.byte() for _ in range(4)])

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def symbol(self, stem):
        """A name that no other scanner in the file has."""
        return f"{self.name(stem)}_{self.seed}"

    def once(self, key, make):
        """Calls `make` the first time that it is asked for `key`."""
        if key not in self.shared:
            self.shared[key] = make()
        return self.shared[key]

    def helper(self, result, parameters, body, inlines=None):
        if inlines is None:
            inlines = self.percent(50)
        name = self.symbol("helper")
        kind = "inline" if inlines else "__attribute__((noinline))"
        self.helpers.append(
            f"static {kind} {result} {name}({parameters}) {{\n{body}\n}}")
        return name

    def place(self):
        """The way to a state that holds a variable, or None for a local."""
        if not self.percent(self.memory_percent):
            return None
        return self.main_place if self.percent(70) else self.one_of(*PLACES)

    def local(self, type, stem, initial):
        name = self.name(stem)
        if self.memory_percent and self.percent(6):
            name = self.symbol(stem)
            self.helpers.append(f"static {type} {name};")
            self.prologue.append(f"{name} = {initial};")
        else:
            self.prologue.append(f"{type} {name} = {initial};")
        return name

    def variable(self, type, field, place):
        """A field of the state at `place`, or a local that starts as one."""
        if place:
            return place + field
        stem = field.split(".")[-1].split("[")[0]
        return self.local(type, stem, f"s->{field}")

    def observe(self, value):
        self.epilogue.append(f"h = h * 31 + (u64)({value});")

    def setting(self, field, type="u8"):
        """A field that the scanner itself does not change."""
        return self.once(
            field, lambda: self.variable(type, field, self.place()))

    def changing(self, field, type):
        """A field that the scanner may change."""
        def make():
            value = self.variable(type, field, self.place())
            self.observe(value)
            return value
        return self.once(field, make)

    def counter(self):
        """Two counters may be the same word under different names."""
        place = self.place()
        if place and self.percent(20):
            return "(*s->total)"
        if place:
            field = place + self.one_of("count[0]", "count[1]", "count[2]",
                                        "count[2]", "small[0]", "small[1]")
            if place == "copy0.":
                self.observe(field)
            return field
        type = self.one_of("u64", "u64", "u64", "u32", "u32", "u16", "u8")
        name = self.local(type, "count", self.one_of("0", "s->count[0]"))
        self.observe(name)
        return name

    def option(self):
        bit = f"({self.setting('options')} & {self.one_of(1, 2, 4)})"
        return bit if self.percent(70) else f"!{bit}"
