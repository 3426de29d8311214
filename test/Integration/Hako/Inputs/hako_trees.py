"""Spells and runs the trees of random programs.

A tree is a tuple whose first item names its kind. Every variable has a name of
its own, so a call's variables are one dictionary.
"""
import hako_values as values


def spell_literal(value):
    if type(value) is bytes:
        return '"%s"' % (value.decode().replace("\\", "\\\\")
                         .replace('"', '\\"').replace("\n", "\\n"))
    return "null" if value is None else str(value).lower()


def spell_block(statements):
    return "{\n%s}" % "".join(spell(tree) + "\n" for tree in statements)


def spell_list(trees):
    return ", ".join(map(spell, trees))


def spell_match(subject, arms, otherwise):
    return "match %s { %s_ => %s }" % (spell(subject), "".join(
        "%s => %s, " % (" | ".join(map(spell_literal, literals)), spell(arm))
        for literals, arm in arms), spell(otherwise))


SPELLINGS = {
    "literal": spell_literal,
    "name": str,
    "unary": lambda symbol, a: "(%s%s)" % (symbol, spell(a)),
    "binary": lambda symbol, a, b: "(%s %s %s)" % (spell(a), symbol, spell(b)),
    "ternary": lambda *parts: "(%s ? %s : %s)" % tuple(map(spell, parts)),
    "match": spell_match,
    "array": lambda items: "[%s]" % spell_list(items),
    "map": lambda key, a: "%%{%s => %s}" % (spell_literal(key), spell(a)),
    "new": lambda box, items: "new %s(%s)" % (box, spell_list(items)),
    "call": lambda a, name, items: "(%s).%s(%s)" % (
        spell(a), name, spell_list(items)),
    "field": lambda a, name: "(%s).%s" % (spell(a), name),
    "assigning": lambda name, a: "(%s = %s)" % (name, spell(a)),
    "local": lambda name, a: "local %s = %s" % (name, spell(a)),
    "assign": lambda name, a: "%s = %s" % (name, spell(a)),
    "set": lambda a, name, b: "%s.%s = %s" % (spell(a), name, spell(b)),
    "print": lambda a: "print(%s)" % spell(a),
    "if": lambda arms, otherwise: "".join(
        "if %s %s else " % (spell(test), spell_block(arm))
        for test, arm in arms) + spell_block(otherwise),
    "loop": lambda test, body: "loop(%s) %s" % (
        spell(test), spell_block(body)),
    "cleanup": lambda body, handler: "%s cleanup %s" % (
        spell_block(body), spell_block(handler)),
    "fini": lambda handler: "fini " + spell_block(handler),
    "break": lambda: "break",
    "continue": lambda: "continue",
    "return": lambda a: "return " + spell(a),
}


def spell(tree):
    return SPELLINGS[tree[0]](*tree[1:])


def spell_body(body):
    """A method's own braces can be those that a `cleanup` follows."""
    is_guarded = len(body) == 1 and body[0][0] == "cleanup"
    return spell(body[0]) if is_guarded else spell_block(body)


def spell_program(boxes, statics):
    return "".join("%sbox %s {\n%s\n%s}\n" % (
        "static " * (name in statics), name, " ".join(fields), "".join(
            "%s(%s) %s\n" % (method, ", ".join(names), spell_body(body))
            for method, (names, body) in methods.items()))
        for name, (fields, methods) in boxes.items())


class Exit(Exception):
    def __init__(self, kind, value=None):
        self.kind, self.value = kind, value


class Machine:
    def __init__(self, boxes, statics):
        self.boxes = boxes
        self.statics = {name: values.Instance(name) for name in statics}
        self.output = b""
        self.fuel = 30000

    def call(self, receiver, name, arguments):
        if type(receiver) is not values.Instance or name == "toString":
            return values.call_builtin(receiver, name, arguments)
        names, body = self.boxes[receiver.box][1].get(name, (None, None))
        values.require(names is not None and len(names) == len(arguments))
        try:
            self.run_all(body, dict(zip(names, arguments), me=receiver))
        except Exit as left:
            return left.value

    def run_all(self, trees, scope):
        results = []
        for index, tree in enumerate(trees):
            if tree[0] == "fini":
                return self.run_cleanup(scope, trees[index + 1:], tree[1])
            results.append(self.run(tree, scope))
        return results

    def run(self, tree, scope):
        self.fuel -= 1
        if self.fuel < 0:
            raise values.TooLarge
        return getattr(self, "run_" + tree[0])(scope, *tree[1:])

    def test(self, tree, scope):
        return values.truth(self.run(tree, scope))

    def run_literal(self, scope, value):
        return value

    def run_name(self, scope, name):
        return self.statics.get(name) or scope[name]

    def run_unary(self, scope, symbol, a):
        return values.unary(symbol, self.run(a, scope))

    def run_binary(self, scope, symbol, a, b):
        if symbol == "&&":
            return self.test(a, scope) and self.test(b, scope)
        if symbol == "||":
            return self.test(a, scope) or self.test(b, scope)
        left = self.run(a, scope)
        if symbol == "??":
            return self.run(b, scope) if left is None else left
        return values.binary(symbol, left, self.run(b, scope))

    def run_ternary(self, scope, test, a, b):
        return self.run(a if self.test(test, scope) else b, scope)

    def run_match(self, scope, subject, arms, otherwise):
        value = self.run(subject, scope)
        for literals, arm in arms:
            if any(values.equal(value, literal) for literal in literals):
                return self.run(arm, scope)
        return self.run(otherwise, scope)

    def run_array(self, scope, items):
        return self.run_all(items, scope)

    def run_map(self, scope, key, a):
        return {key: self.run(a, scope)}

    def run_new(self, scope, box, items):
        instance = values.Instance(box)
        self.call(instance, "birth", self.run_all(items, scope))
        return instance

    def run_call(self, scope, a, name, items):
        return self.call(self.run(a, scope), name, self.run_all(items, scope))

    def run_field(self, scope, a, name):
        owner = self.run(a, scope)
        values.require(type(owner) is values.Instance)
        return owner.fields.get(name)

    def run_set(self, scope, a, name, b):
        owner, value = self.run_all([a, b], scope)
        values.require(type(owner) is values.Instance)
        owner.fields[name] = value

    def run_assign(self, scope, name, a):
        scope[name] = self.run(a, scope)
        return scope[name]

    run_local = run_assigning = run_assign

    def run_print(self, scope, a):
        value = self.run(a, scope)
        self.output += b"null" if value is None else values.text(value)
        self.output += b"\n"

    def run_if(self, scope, arms, otherwise):
        taken = (arm for test, arm in arms if self.test(test, scope))
        self.run_all(next(taken, otherwise), scope)

    def run_loop(self, scope, test, body):
        while self.test(test, scope):
            try:
                self.run_all(body, scope)
            except Exit as left:
                if left.kind == "return":
                    raise
                if left.kind == "break":
                    break

    def run_cleanup(self, scope, body, handler):
        # Not `finally`: an error ends the program, and runs no handler.
        try:
            self.run_all(body, scope)
        except Exit:
            self.run_all(handler, scope)
            raise
        self.run_all(handler, scope)

    def run_break(self, scope):
        raise Exit("break")

    def run_continue(self, scope):
        raise Exit("continue")

    def run_return(self, scope, a):
        raise Exit("return", self.run(a, scope))


def run_program(boxes, statics):
    """Gives what the program prints, and whether it ends in an error."""
    machine = Machine(boxes, statics)
    try:
        machine.call(machine.statics["Main"], "main", [])
    except values.Failure:
        return machine.output, True
    return machine.output, False
