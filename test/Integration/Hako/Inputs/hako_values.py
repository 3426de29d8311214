"""Values and operations in Python, as an oracle for random programs.

This shares nothing with the compiler. Strings are `bytes`, arrays `list` and
maps `dict`; a run-time error is `Failure`.
"""
import decimal
import math
import operator

LEAST = -2**63


class Failure(Exception):
    pass


class TooLarge(Exception):
    """The program needs more time or memory than a test should."""


class Instance:
    def __init__(self, box):
        self.box = box
        self.fields = {}


def require(condition):
    if not condition:
        raise Failure


def wrap(number):
    return (number - LEAST) % 2**64 + LEAST


def text(value, open_arrays=()):
    kind = type(value)
    if kind is bytes:
        return value
    if kind is list:
        if any(value is other for other in open_arrays):
            return b"[...]"
        parts = [text(item, open_arrays + (value,)) for item in value]
        return limited(b"[" + b", ".join(parts) + b"]")
    if kind is dict:
        return b"MapBox(size=%d)" % len(value)
    if kind is Instance:
        return value.box.encode()
    if kind is float and math.isfinite(value):
        return format(decimal.Decimal(repr(value)).normalize(), "f").encode()
    spelled = str(value).lower()
    return {"none": "void", "nan": "NaN"}.get(spelled, spelled).encode()


def limited(string):
    if len(string) > 5000:
        raise TooLarge
    return string


def truth(value):
    require(type(value) in (bool, int, float, bytes))
    return bool(value)


def equal(a, b):
    if type(a) in (int, float) and type(b) in (int, float):
        return a == b
    return a == b if type(a) is bytes else a is b


def divide(symbol, a, b):
    if type(a) is float:
        if symbol == "%":
            return math.fmod(a, b) if b and math.isfinite(a) else math.nan
        require(b != 0)
        return a / b
    require(b != 0 and (a, b) != (LEAST, -1))
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient if symbol == "/" else a - quotient * b


ORDERS = {"<": operator.lt, "<=": operator.le,
          ">": operator.gt, ">=": operator.ge}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor,
           "<<": lambda a, b: a << b % 64, ">>": lambda a, b: a >> b % 64}


def binary(symbol, a, b):
    kinds = {type(a), type(b)}
    if symbol in ("==", "!="):
        return equal(a, b) == (symbol == "==")
    if symbol == "+" and bytes in kinds:
        require(a is not None and b is not None)
        return limited(text(a) + text(b))
    if symbol == "+" and kinds == {int, float}:
        return float(a) + float(b)
    if symbol in ORDERS:
        require(kinds in ({int}, {float}, {bytes}))
        return ORDERS[symbol](a, b)
    if symbol in BITWISE:
        require(kinds == {int})
        return wrap(BITWISE[symbol](a, b))
    require(kinds in ({int}, {float}))
    if symbol in "/%":
        return divide(symbol, a, b)
    result = ARITHMETIC[symbol](a, b)
    return wrap(result) if kinds == {int} else result


def unary(symbol, value):
    if symbol == "!":
        return not truth(value)
    if symbol == "-" and type(value) is float:
        return -value
    require(type(value) is int)
    return wrap(-value if symbol == "-" else ~value)


def position(value):
    return max(value, 0) if type(value) is int else 0


def array_get(array, index):
    if type(index) is not int:
        return b"Error: get() requires an integer index"
    return array[index] if 0 <= index < len(array) else None


def array_set(array, index, value):
    require(type(index) is int and 0 <= index <= len(array))
    array[index:index + 1] = [value]


def index_of(array, value):
    return next((i for i, x in enumerate(array) if equal(x, value)), -1)


def map_get(table, key):
    return table.get(text(key), b"[map/missing] Key not found: " + text(key))


def map_set(table, key, value):
    table[text(key)] = value
    return b"ok"


def map_delete(table, key):
    table.pop(text(key), None)
    return b"ok"


METHODS = {
    (bytes, "length"): len,
    (bytes, "substring"): lambda s, a, b: s[position(a):position(b)],
    (bytes, "indexOf"): lambda s, t, at=0: s.find(text(t), position(at)),
    (bytes, "lastIndexOf"): lambda s, t: s.rfind(text(t)),
    (bytes, "contains"): lambda s, t: text(t) in s,
    (bytes, "concat"): lambda s, t: limited(s + text(t)),
    (bytes, "toUpper"): bytes.upper,
    (list, "length"): len,
    (list, "get"): array_get,
    (list, "set"): array_set,
    (list, "push"): list.append,
    (list, "pop"): lambda array: array.pop() if array else None,
    (list, "indexOf"): index_of,
    (list, "contains"): lambda array, value: index_of(array, value) >= 0,
    (dict, "length"): len,
    (dict, "get"): map_get,
    (dict, "set"): map_set,
    (dict, "has"): lambda table, key: text(key) in table,
    (dict, "delete"): map_delete,
    (dict, "keys"): sorted,
    (dict, "values"): lambda table: [table[key] for key in sorted(table)],
}


def call_builtin(receiver, name, arguments):
    if name == "toString":
        require(receiver is not None)
        return text(receiver)
    method = METHODS.get((type(receiver), name))
    require(method and (type(receiver), name, len(arguments))
            != (list, "indexOf", 2))
    return method(receiver, *arguments)
