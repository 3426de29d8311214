"""Loops over the input, and whole scanners that are made of them."""

import re

from actions import Actions
from conditions import Conditions, case_labels, in_set, look_up
from cursors import BYTE, IndexCursor, PointerCursor
from function import Function


def block(header, *statements):
    body = "\n".join(filter(None, statements))
    return f"{header} {{\n{body}\n}}"


class Loops:
    def __init__(self, f):
        self.f = f
        self.cursor = f.one_of(PointerCursor, IndexCursor)(f)
        self.conditions = Conditions(f, self.cursor)
        self.actions = Actions(f, self.cursor, self.conditions)
        width = self.cursor.element.width
        self.type = (f.one_of("u8", "u8", "u8", "int", "u32", "signed char")
                     if width == 1 else f"u{8 * width}")

    def more(self):
        cursor = self.cursor
        if cursor.refills:
            return f"({cursor.has()} || {cursor.refill()})"
        return cursor.has()

    def load(self, ahead=0):
        f, cursor = self.f, self.cursor
        text = f"{self.type} c = {cursor.read(ahead)};"
        aligned = cursor.element.type.removeprefix("Loose")
        if aligned == cursor.element.type or f.percent(50):
            return text
        # The element is known to be aligned only if an option is on.
        return (f"if ({f.option()}) note(*(const {aligned} *)"
                f"{cursor.address(ahead)});\n{text}")

    def take(self):
        """Leaves the element one behind the cursor."""
        taken = self.cursor.take()
        if taken and self.f.percent(10):
            # An option would take the element from somewhere else.
            taken = f"{self.f.option()} ? (note(0), {taken} ^ 1) : {taken}"
        if taken:
            return f"{self.type} c = {taken};"
        return f"{self.load()}\n{self.cursor.step()};"

    def work(self, c="c", ahead=0):
        f = self.f
        count = f.one_of(0, 1, 1) if f.is_plain else f.between(0, 3)
        return "\n".join(self.actions.common(c, ahead) for _ in range(count))

    def rare_path(self, ahead=0):
        return block(f"if ({self.conditions.rare('c', ahead)})",
                     self.actions.rare("c", ahead))

    def body(self, ahead=0):
        """Statements for the element `c`, which may break."""
        f, conditions = self.f, self.conditions
        parts = [self.work("c", ahead)]
        chance = 6 if f.is_plain else 24
        if f.percent(chance):
            parts = [block(f"if ({conditions.ends_run('c', ahead)})",
                           self.work("c", ahead))
                     + block(" else", *parts)]
        elif f.percent(chance):
            parts = [self.rare_path(ahead) + block(" else", *parts)]
        elif f.percent(chance):
            parts.insert(f.between(0, 1), self.rare_path(ahead))
        if f.percent(75):
            leave = f.one_of(*["break"] * 7, "goto done")
            parts.insert(0 if f.percent(85) else len(parts),
                         f"if ({conditions.ends_run('c', ahead)}) {leave};")
        return "\n".join(filter(None, parts))

    def step(self):
        if self.f.percent(7):
            return self.cursor.step(f"c == {self.f.byte()} ? 2 : 1") + ";"
        return self.cursor.step() + ";"

    def plain(self):
        f = self.f
        if f.percent(30):
            trip = [self.take(), self.body(-1)]
        else:
            trip = [self.load(), self.body(), self.step()]
        if f.percent(15):
            return (block(f"if ({self.more()}) do", *trip)
                    + f" while ({self.more()});")
        return block(f"while ({self.more()})", *trip)

    def tested_in_header(self):
        """Reads the element again for each use, as the source names it."""
        c = self.cursor.read()
        tests = [self.more(), f"!{self.conditions.ends_run(c)}"]
        if self.f.percent(6):
            tests.reverse()
        return block(f"while ({' && '.join(tests)})", self.work(c),
                     self.cursor.step() + ";")

    def terminated(self):
        self.f.traits["needsTerminator"] = 1
        return block("for (;;)", self.load(), "if (!c) break;", self.body(),
                     self.step())

    def with_lookahead(self):
        """The current element is state, and is -1 at the end."""
        f, cursor = self.f, self.cursor
        current = f.changing("in.current", "int")
        taken = cursor.take() or f"({cursor.step()}, {cursor.read(-1)})"
        return block(
            f"while ({current} != -1 && "
            f"!{self.conditions.ends_run(current, -1)})",
            self.work(current, -1),
            f"{current} = {self.more()} ? (int){taken} : -1;")

    def reads_last(self):
        """The element is read at the end of the trip before, and the first
        one may come from somewhere else."""
        f, cursor = self.f, self.cursor
        first = f.one_of(cursor.read(), cursor.read(),
                         f.changing("last", "u8"))
        test = f.one_of("", f"if (!(c && {f.setting('parts')})) break;",
                        f"if ({self.conditions.ends_run('c')}) break;")
        return block(
            f"if ({self.more()})", f"{self.type} c = {first};",
            f.one_of("", "", f"++{f.counter()};"),
            block("for (;;)", self.body(), self.step(),
                  f"if (!({self.more()})) break;", f"c = {cursor.read()};",
                  test), "h = h * 31 + c;")

    def keeps_separator(self):
        """An inner loop finds the element that the next trip works on."""
        f, cursor = self.f, self.cursor
        inner = block("for (;;)", f"if (!({self.more()})) {{ d = 0; break; }}",
                      f"d = {cursor.read()};", self.step(),
                      f"if ({self.conditions.ends_run('d')}) break;")
        if f.percent(60):
            f.traits["needsTerminator"] = 1
            inner = block("for (;;)", f"d = {cursor.read()};", self.step(),
                          f"if (!d || {self.conditions.ends_run('d')}) break;")
        return block(
            f"for ({self.type} c = {f.byte()}, d;; c = d)",
            f"u32 x = c ^ {f.one_of(0, 32, f.setting('mask'))};",
            f"if (x == {f.byte()}) break;", inner,
            f"if (!d || d == {f.byte()}) {{ h = h * 31 + x; break; }}")

    def decoder(self):
        """A table or a choice says how many elements a character has."""
        f, cursor = self.f, self.cursor
        width = f.one_of("c < 128 ? 1 : c < 0xe0 ? 2 : c < 0xf0 ? 3 : 4",
                         '"\\1\\1\\1\\1\\1\\1\\2\\3"[c >> 5 & 7]',
                         f"1 + 2 * !!{in_set(f, 'c')}")
        rest = [f"if (width > {k} && ({cursor.read(k)} & 0xc0) != 0x80) "
                f"{f.one_of('break', 'width = 1')};" for k in (1, 2, 3)]
        joined = [f"if (width > {k}) c = c << 6 | ({cursor.read(k)} & 63);"
                  for k in (1, 2, 3)]
        return block(
            f"while ({self.more()})", f"u32 c = {cursor.read()};",
            f"long width = {width};",
            f"if ({cursor.remaining()} < width) break;",
            *rest, *joined, self.body(), f"{cursor.step('width')};")

    def around_ring(self):
        """Goes around a table with a counter that wraps, now and then in the
        middle of a trip."""
        f = self.f
        type, middle = f.one_of(("u8", 0), ("u8", 0), ("signed char", 128))
        ring = f.local("const u8 *", "ring", f"s->kinds + {middle}")
        at = f.local(type, "at", "s->count[0]")
        left = f.local("u64", "left", "s->in.size")
        f.observe(f"{left} * 256 + {at}")
        count, sign = f.one_of(1, 2, 2, 4), f.one_of(1, 1, -1)
        byte = f.one_of(f.byte(), f.between(0, 255))
        return block(
            f"for (; {left}; --{left}, {at} += {count * sign})",
            *(f"if ({ring}[({type})({at} + {copy * sign})] == {byte}) break;"
              for copy in range(count)))

    def unrolled(self):
        f, cursor = self.f, self.cursor
        count = f.one_of(2, 2, 3, 4, 4, 4, 8)
        steps_once = f.percent(60)
        is_bounded = f.percent(70)
        f.traits["needsTerminator"] |= not is_bounded

        total = f.counter() if f.percent(25) else None
        output = self.actions.output() if f.percent(20) else None
        odd_one = f.between(0, count - 1) if f.percent(12) else None
        stop = self.conditions.ends_run("c")
        if not is_bounded:
            stop = f"!c || {stop}"
        copies = []
        for copy in range(count):
            ahead = copy if steps_once else 0
            test = self.conditions.ends_run("c") if copy == odd_one else stop
            catch_up = f"{cursor.step(ahead)};" if ahead else ""
            copies.append(block(
                "", self.load(ahead),
                block(f"if ({test})", catch_up, "break;"),
                total and f"{total} += c;", output and output.append(["c"]),
                "" if steps_once else f"{cursor.step()};"))
        if steps_once:
            copies.append(f"{cursor.step(count)};")
        text = block(f"while ({cursor.has(count) if is_bounded else 1})",
                     *copies)
        if is_bounded and f.percent(70):
            text += "\n" + block(
                f"while ({self.more()})", self.load(), f"if ({stop}) break;",
                total and f"{total} += c;", output and output.append(["c"]),
                f"{cursor.step()};")
        return text

    def switched(self):
        """A switch on the element, or on its entry in a table."""
        f = self.f
        ahead = -f.between(0, 1)
        if f.percent(50):
            value, labels = f"{look_up(f, 'c')} & 3", ["case 1:", "case 2:"]
        else:
            single = {f.byte()} - f.sets[0]
            value = "(u8)c"
            labels = filter(None, map(case_labels, [f.sets[0], single]))
        arms = [block(label, f.weighted(
            (3, lambda: self.actions.rare("c", ahead)),
            (2, lambda: self.work("c", ahead)), (1, lambda: "goto done;"))(),
            f.one_of(*["break;"] * 7, "")) for label in labels]
        default = "goto done;" if f.percent(20) else self.work("c", ahead)
        return block(f"while ({self.more()})",
                     self.take() if ahead else self.load(),
                     block(f"switch ({value})", *arms,
                           block("default:", default)),
                     "" if ahead else self.step())

    def state_machine(self):
        f = self.f
        mode = f.changing("mode", "int")
        count = f.one_of(2, 2, 3, 3, 6)

        def leave(state):
            step = f"{mode} = {(state + 1) % count};"
            if f.percent(80):
                return step
            saved = f.changing("in.current", "int")
            return f.one_of(f"{saved} = {state}; {step}", f"{mode} = {saved};")
        arms = [block(
            f"case {state}:",
            block(f"if ({self.conditions.ends_run('c', -1)})",
                  self.actions.rare("c", -1) if f.percent(40) else "",
                  leave(state))
            + block(" else", self.work("c", -1)),
            f.one_of(*["break;"] * 5, "")) for state in range(count)]
        return block(f"while ({self.more()})", self.take(),
                     block(f"switch ({mode})", *arms))

    def goto_machine(self):
        """It has two ways in, so its graph is often irreducible."""
        f = self.f
        labels = [f.name("state") for _ in range(f.between(2, 4))]
        end = f.name("end")
        states = [f"if ({f.option()}) goto {f.one_of(*labels)};"]
        for number, label in enumerate(labels):
            states.append(block(
                f"{label}:", f"if (!({self.more()})) goto {end};", self.take(),
                block(f"if (!{self.conditions.ends_run('c', -1)})",
                      self.actions.common("c", -1) if f.percent(30) else "",
                      f"goto {label};"),
                f"h = h * 31 + {self.cursor.position()} + {number};",
                f"if (c & {f.one_of(1, 2, 4)}) goto {f.one_of(*labels, end)};",
                f"goto {labels[(number + 1) % len(labels)]};"))
        return "\n".join([*states, f"{end}:;"])

    def resumable_machine(self):
        """As generated parsers do, it may start after any state's step."""
        f, cursor = self.f, self.cursor
        labels = [f.name("state") for _ in range(f.between(1, 4))]
        end, mode = f.name("end"), f.changing("mode", "int")
        states = []
        for number, label in enumerate(labels):
            stays = f"!{self.conditions.ends_run('c')}"
            states += [
                f"{label}: {cursor.step()};",
                f"if (!({self.more()})) {{ {mode} = {number}; goto {end}; }}",
                block(f"case {number}:", self.load(),
                      block(f"if ({stays})",
                            self.work() if f.percent(30) else "",
                            f"goto {label};"),
                      self.actions.rare("c") if f.percent(30) else "",
                      f"h = h * 31 + {cursor.position()};",
                      f"if (c & {f.one_of(1, 2, 4)}) "
                      f"goto {f.one_of(*labels, end)};",
                      f"goto {labels[(number + 1) % len(labels)]};")]
        return (block(f"if ({self.more()}) switch ({mode})", *states)
                + f"\n{end}:;")

    def through_helper(self):
        """A helper says how far to step, and is simple on the common byte."""
        f, cursor = self.f, self.cursor
        first, second = f.byte(), f.byte()
        by_reference = f.percent(50)
        gives = "*value = %s; " if by_reference else "(void)(%s); "
        helper = f.helper(
            "long", "const u8 *p, int hasTwo, u32 *value", "\n".join([
                f"if (*p != {first} && *p < {f.one_of(128, 256)}) "
                f"{{ {gives % '*p'}return 1; }}",
                f"if (!hasTwo || p[{cursor.sign}] == {second}) return 0;",
                f.one_of("", "note(*p);"),
                f"{gives % f'*p << 6 | p[{cursor.sign}]'}return 2;"]),
            inlines=f.percent(15))
        return block(
            f"while ({self.more()})", f"u32 c = {cursor.read()};",
            f"long width = {helper}({cursor.address()}, {cursor.has(2)}, &c);",
            "if (!width) break;", self.work(), f"{cursor.step('width')};")

    def through_reader(self):
        """A helper moves a cursor of its own, which lies behind a pointer."""
        f = self.f
        body = f.one_of(
            "if (in->next >= in->end && !refill(in)) return -1;\n"
            "return *in->next++;",
            "if (in->at >= in->size) return -1;\nreturn in->base[in->at++];",
            "if (!in->left && !refill(in)) return in->current = -1;\n"
            "--in->left;\nreturn in->current = *in->next++;")
        reader = f.helper("int", "Input *in", body)
        return block(f"for (int c; (c = {reader}(&{f.main_place}in)) >= 0;)",
                     self.body())

    def under_guard(self):
        """A search from a place that only its guard makes safe to find."""
        f, cursor = self.f, self.cursor
        parts = f.once("divisor", lambda: f.local("u64", "parts", "s->parts"))
        base = f.once("text", lambda: f.local("const u8 *", "text",
                                              "s->in.base"))
        size = f.once("size", lambda: f.local("u64", "size", "s->in.size"))
        type = f.one_of("u64", "long", "u32", "int")
        share = f"({type}){size} {f.one_of('%', '%', '/')} ({type}){parts}"
        f.traits["needsTerminator"] = 1
        return block(
            f"if ({parts} && {cursor.has()})",
            f"const u8 *from = {base} + {share};", "long k = h & 3;",
            f"while (from[k] && !{in_set(f, 'from[k]')}) ++k;",
            "h = h * 31 + k;")

    def algorithm(self):
        """A search by the standard library."""
        f, cursor = self.f, self.cursor
        test = f"[&](u8 c) {{ return !!{self.conditions.ends_run('c')}; }}"
        members = sorted(f.sets[0])
        text = "".join(f"\\{byte:03o}" for byte in members)
        search = f.one_of("find_first_of", "find_first_not_of")
        count = f.one_of(
            f"std::find(from, to, {f.setting('quote')}) - from",
            f"std::find(from, to, {f.byte()}) - from",
            f"std::find_if(from, to, {test}) - from",
            f"std::count_if(from, to, {test})",
            "std::adjacent_find(from, to) - from",
            "std::mismatch(from, to, s->twin).first - from",
            "std::min<size_t>(to - from, std::string_view((const char *)from,"
            f' to - from).{search}("{text}", 0, {len(members)}))')
        return block(
            f"if ({cursor.has()} && {cursor.address()} < s->in.end)",
            f"const u8 *from = {cursor.address()}, *to = s->in.end;",
            f"long found = {count};", f"{cursor.step('found')};")

    def any_loop(self, is_repeated):
        f, cursor = self.f, self.cursor
        has_bytes = cursor.element == BYTE
        is_simple = has_bytes and cursor.sign > 0
        return f.weighted(
            (32, self.plain), (16, self.tested_in_header),
            (9, self.terminated), (7, self.with_lookahead), (8, self.unrolled),
            (2, self.around_ring), (8, self.switched),
            (5, self.state_machine),
            (9, self.reads_last), (4 * has_bytes, self.decoder),
            (6, self.resumable_machine), (4, self.keeps_separator),
            (3, self.goto_machine), (4 * has_bytes, self.through_helper),
            (3 * is_simple, self.through_reader),
            (6 * (is_simple and is_repeated), self.under_guard),
            (25 * (is_simple and f.is_cxx), self.algorithm))()

    def scanner(self):
        """One loop, or a few inside a loop that takes token after token."""
        f, cursor = self.f, self.cursor
        is_repeated = f.percent(45)
        parts = []
        for _ in range(f.one_of(1, 1, 1, 1, 2)):
            parts += [self.any_loop(is_repeated),
                      f"h = h * 31 + {cursor.position()};"]
            if f.percent(35 if is_repeated else 5):
                parts.append(self.actions.disturb("h"))
        if not is_repeated:
            return "\n".join(parts)
        return block("for (;;)", *parts, f"if (!({self.more()})) break;",
                     f"{cursor.step()};")


def indent(text):
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        depth -= line.startswith("}")
        lines.append("  " * depth + line)
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"


def drop_unused(declarations, text):
    """Choices that were not taken leave locals and helpers behind."""
    kept = []
    for declaration in reversed(declarations):
        name = re.search(r"\b[a-z]+\d+(_\d+)?\b(?=[(\[;.]| =)", declaration)[0]
        if re.search(rf"\b{name}\b", text):
            kept.insert(0, declaration)
            text += declaration
    return kept


def write_scanner(seed, is_cxx):
    """The text of a scanner with its helpers, and of its `CASE`."""
    f = Function(seed, is_cxx)
    loops = Loops(f)
    body = loops.scanner() + "\ndone:;"
    if is_cxx:
        body = block("try", body) + " catch (u64 thrown) { h += thrown; }"
    body = "\n".join([body, *f.epilogue, "return h;"])
    # The driver checks that these two keep a function scalar.
    attribute = f.weighted((98, ""), (1, "__attribute__((minsize)) "),
                           (1, "__attribute__((noinline, optnone)) "))
    function = block(
        f"{attribute}u64 NAME({seed})(State *s, const Hooks *hooks)",
        "u64 h = 0;", *drop_unused(f.prologue, body), body)

    def bit_map(members):
        bits = sum(1 << byte for byte in members)
        return "{%s}" % ", ".join(f"{bits >> 64 * word & 2**64 - 1:#x}"
                                  for word in range(4))

    element, wide = loops.cursor.element, f.shared.get(("output", 1))
    case = [seed, "{%s}" % ", ".join(map(bit_map, [*f.sets, f.named_bytes])),
            "{%s}" % ", ".join(map(str, f.shared.get("word", [0]))),
            element.stride, element.alignment, element.offset, element.width,
            *((wide.size, wide.alignment) if wide else (1, 1)),
            *map(int, f.traits.values())]
    return indent("\n".join([*drop_unused(f.helpers, function), function,
                             f"CASE({', '.join(map(str, case))})"]))
