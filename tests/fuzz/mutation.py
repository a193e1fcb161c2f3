"""Seeded damage to bytes: blind changes, and values that parsers tend to get wrong."""

import re
import struct

_TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.)*"|[-+.\w]+')
_NUMBERS = [0, 1, 7, 255, 2**15, 2**16, 2**31 - 1, 2**31, 2**32 - 1, 2**62, 2**63, 2**64 - 1]
_WORDS = [
    *(b"%d" % (sign * number) for number in _NUMBERS for sign in (1, -1)),
    *b"1e308 1e999 -1e999 1e-999 1E+99999999999999999999 NaN inf -0 0x10 1,5 1.2.3 . -".split(),
    *rb'null true [] {} [[]] {"a":{}} "" "\ud800" "\u0000" "\777" "\x" "1e999" N/A'.split(),
    *(bytes([byte]) for byte in b"\"'\\{}[]<>,:;#\n\r\t\0\xff "),
    *(text.encode() for text in ("²", "٣", '"²"', '"a:²"', "\ufeff", "\u2028", "前")),
    b"9" * 5000,
    b'"' + b"9" * 5000 + b'"',
    b"[" * 150 + b"]" * 150,
    b"[" * 3000,
    b"\xff" * 9 + b"\x01",
]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        at = rng.randrange(len(data) + 1)
        end = at + int(2 ** rng.uniform(0, 8))
        tokens = list(_TOKEN.finditer(bytes(data)))
        match rng.randrange(12):
            case 0:
                data[at : at + 1] = rng.randbytes(1)
            case 1:
                del data[at : end if rng.random() < 0.8 else None]
            case 2:
                data[at:at] = data[at:end] * rng.choice([1, 1, 2, 200])
            case 3:
                data[at:at] = rng.choice(_WORDS)
            case 4 | 5:
                width = rng.choice([1, 4, 8])
                at -= at % width
                number = rng.choice([*_NUMBERS, len(data), rng.randrange(64)])
                data[at : at + width] = struct.pack("<Q", number)[:width]
            case 6 | 7 if tokens:
                data[slice(*rng.choice(tokens).span())] = rng.choice(tokens)[0]
            case _ if tokens:
                data[slice(*rng.choice(tokens).span())] = rng.choice(_WORDS)
    return bytes(data)


def overwritten(data, rng):
    """Of the same length, so that the offsets in a binary layout mostly still hold."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        used = [at for at, byte in enumerate(data) if byte]
        at = rng.choice(used) if used and rng.random() < 0.7 else rng.randrange(len(data))
        width = rng.choice([1, 1, 4, 8])
        number = rng.choice([*_NUMBERS, len(data), rng.randrange(256), rng.randrange(32)])
        data[at : at + width] = struct.pack("<Q", number)[: min(width, len(data) - at)]
    return bytes(data)
