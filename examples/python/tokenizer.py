"""A JSON tokenizer in plain Python, which returns a checksum of its tokens.

It is examples/json-tokenizer.mlir, and its loops become the same vector scans.

    ./dev python examples/python/tokenizer.py examples/orchard.json
"""
import pathlib
import sys

from pyjit import jit

QUOTE, BACKSLASH, SPACE, DOT, MINUS, ZERO, NINE, T, F, N = b'"\\ .-09tfn'
BLANKS, EXPONENTS, SIGNS = tuple(b" \t\n\r"), tuple(b"eE"), tuple(b"+-")
# The words, with their first byte lowest.
TRUE, FALSE, NULL = (int.from_bytes(word, "little")
                     for word in (b"true", b"false", b"null"))


@jit
def mix(checksum: int, token: int) -> int:
    """Rotates the checksum left by five bits, and adds the token."""
    return (checksum << 5 | (checksum >> 59) & 31) + token


@jit
def peek(text: bytes, i: int) -> int:
    return text[i] if i < len(text) else 0


@jit
def string(text: bytes, start: int, checksum: int) -> tuple[int, int]:
    """Reads from just past the opening quote."""
    i = start
    while i < len(text):
        byte = text[i]
        if byte == BACKSLASH:
            if i + 1 == len(text):
                break
            checksum = mix(checksum, text[i + 1])
            i += 2
            continue
        if byte == QUOTE or byte < SPACE:
            break
        i += 1
    return i + 1, mix(checksum, i - start)


@jit
def digits(text: bytes, i: int) -> tuple[int, int]:
    value = 0
    while i < len(text) and ZERO <= text[i] <= NINE:
        value = value * 10 + (text[i] - ZERO)
        i += 1
    return i, value


@jit
def number(text: bytes, i: int, sign: int, checksum: int) -> tuple[int, int]:
    i, whole = digits(text, i)
    checksum = mix(checksum, sign * whole)
    if peek(text, i) == DOT:
        i, fraction = digits(text, i + 1)
        checksum = mix(checksum, fraction)
    if peek(text, i) in EXPONENTS:
        i += 2 if peek(text, i + 1) in SIGNS else 1
        i, exponent = digits(text, i)
        checksum = mix(checksum, exponent)
    return i, checksum


@jit
def keyword(text: bytes, start: int, word: int, length: int,
            token: int) -> tuple[int, int]:
    """If the word is not there, its first byte is a token by itself."""
    for i in range(start, start + length):
        if peek(text, i) != word & 255:
            return start + 1, text[start]
        word >>= 8
    return start + length, token


@jit
def tokenize(text: bytes) -> int:
    i = checksum = 0
    while True:
        while i < len(text) and text[i] in BLANKS:
            i += 1
        if i >= len(text):
            return checksum
        byte = text[i]
        if byte == QUOTE:
            i, checksum = string(text, i + 1, checksum)
            continue
        if byte == MINUS:
            i, checksum = number(text, i + 1, -1, checksum)
            continue
        if ZERO <= byte <= NINE:
            i, checksum = number(text, i, 1, checksum)
            continue
        if byte == T:
            i, token = keyword(text, i, TRUE, 4, 1)
        elif byte == F:
            i, token = keyword(text, i, FALSE, 5, 2)
        elif byte == N:
            i, token = keyword(text, i, NULL, 4, 3)
        else:
            i, token = i + 1, byte
        checksum = mix(checksum, token)


if __name__ == "__main__":
    print(tokenize(pathlib.Path(sys.argv[1]).read_bytes()))
