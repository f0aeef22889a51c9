"""Makes new inputs from old ones."""

import json
import re

TOKENS = [
    *(
        b"null",
        b"true",
        b"NaN",
        b"-Infinity",
        b"-0",
        b"1e999",
        b"1E-9999",
        b"0.1e1",
        b"9" * 20,
        b"9" * 5000,
        b"0x1F",
        b"1_0",
    ),
    *(
        b"[]",
        b"{}",
        b'""',
        b'"',
        b"'",
        b"\\",
        b"\\u0000",
        b"\\ud800",
        b"\\U0010FFFF",
        b"\x00",
        b"\xff",
        b"\xed\xa0\x80",
    ),
    *(b"\r", b"\n", b"\t", b",", b";", b".", b"-", b"+", b"(", b")", b"[", b"{", b"=", b":", b"%", b"%00", b"&", b" "),
    *(b"\xef\xbb\xbf", "٣".encode(), "²".encode(), "İ".encode(), "\u202e".encode(), "\u00a0".encode(), "€".encode()),
    *(
        b"0000-00-00",
        b"9999-12-31T23:59:59-23:59",
        b"0001-01-01T00:00:00+23:59",
        b"24:00:60",
        b"env:",
        b"http://[",
        b"../",
    ),
]
VALUES = [
    None,
    True,
    0,
    -1,
    2**63,
    10**400,
    1.5,
    1e308,
    "",
    " ",
    "\0",
    "\ud800",
    "x" * 5000,
    [],
    {},
    [[]],
    [None],
    {"": {}},
]
_WORD = re.compile(rb"[\w.:+-]+")


def mangled(random, data, others, most_bytes):
    if data[:1] == b"{" and random.random() < 0.5 and (document := _parsed(data)):
        data = json.dumps(_with_a_node_changed(random, document)).encode()
        if random.random() < 0.7:
            return data[:most_bytes]
    for _ in range(random.choice([1, 1, 1, 2, 3, 6])):
        start = random.randint(0, len(data))
        end = start + random.choice([0, 0, 1, 2, 8, 40])
        if random.random() < 0.5 and (word := _WORD.search(data, start)):
            start, end = word.span()
        data = (data[:start] + _filling(random, data[start:end], others, most_bytes) + data[end:])[:most_bytes]
    return data


def _filling(random, old, others, most_bytes):
    match random.choices(["nothing", "byte", "token", "other", "run"], [1, 2, 6, 4, 0.3])[0]:
        case "byte":
            return random.randbytes(1)
        case "token":
            return random.choice(TOKENS)
        case "other":
            return random.choice(_WORD.findall(random.choice(others)[:4000]) or TOKENS)
        case "run":  # for time or memory that grows with the square
            piece = random.choice([old, old, *random.sample(TOKENS, 2), b"1", b"a.", b"1,", b"1 "]) or b"["
            return piece * (random.choice([200, 4000, most_bytes * 9 // 10]) // len(piece)) + random.choice([b"", b"!"])
    return b""


def _parsed(data):
    try:
        return json.loads(data) if len(data) < 8000 and data.count(b"[") < 50 else None
    except ValueError:
        return None


def _with_a_node_changed(random, node):
    if not node or not isinstance(node, dict | list) or random.random() < 0.1:
        return random.choice(VALUES)
    key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if random.random() < 0.1:
        del node[key]
    else:
        node[key] = _with_a_node_changed(random, node[key])
    return node
