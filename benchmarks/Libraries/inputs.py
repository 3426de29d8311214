"""The texts that the libraries read, which all come from Debian's packages."""

import base64
import csv
import gzip
import io
import json
import random
import re
from typing import Callable

from debian import Debian


def as_compact_json(text: bytes) -> bytes:
    return json.dumps(
        json.loads(text), separators=(",", ":"), ensure_ascii=False
    ).encode()


def as_sql(text: bytes) -> bytes:
    """A dump of the first rows of a CSV file."""
    rows = list(csv.reader(io.StringIO(text.decode())))[1:8000]
    quoted = (
        ",".join("'" + field.replace("'", "''") + "'" for field in row)
        for row in rows
    )
    inserts = "".join(
        f"INSERT INTO vendors VALUES({values});\n" for values in quoted
    )
    table = "CREATE TABLE vendors(registry, prefix, name, address);"
    return f"BEGIN;\n{table}\n{inserts}COMMIT;\n".encode()


def as_requests(text: bytes) -> bytes:
    """An HTTP request from each browser in the text, with seeded paths."""
    agents = re.findall(rb"user_agent_string: '([ -&(-~]+)'", text)[:4000]
    words = sorted(set(re.findall(rb"[a-z]{3,}", text)))
    choice = random.Random(1)
    requests = []
    for agent in agents:
        path = b"/".join(choice.choices(words, k=choice.randint(1, 5)))
        headers = [
            b"Host: " + choice.choice(words) + b".example",
            b"User-Agent: " + agent,
            b"Accept: text/html,*/*;q=0.8",
            b"Accept-Encoding: gzip, deflate",
            b"Connection: keep-alive",
            b"Cookie: id="
            + choice.randbytes(choice.randint(8, 40)).hex().encode(),
        ]
        requests.append(
            b"\r\n".join(
                [
                    b"GET /" + path + b" HTTP/1.1",
                    *headers[: choice.randint(3, 6)],
                    b"",
                    b"",
                ]
            )
        )
    return b"".join(requests)


def as_urls(text: bytes) -> bytes:
    """The links in a text, one in each line."""
    return b"\n".join(re.findall(rb"https?://[\w./?=&#:+~-]+", text))


def as_settings(text: bytes) -> bytes:
    """The first rows of a CSV file, as groups in libconfig's syntax."""
    rows = list(csv.reader(io.StringIO(text.decode())))[1:8000]
    return "".join(
        f"vendor_{prefix} = {{\n  prefix = 0x{prefix};\n"
        f"  name = {json.dumps(name, ensure_ascii=False)};\n"
        f"  address = {json.dumps(address, ensure_ascii=False)};\n}};\n"
        for _, prefix, name, address in rows
    ).encode()


def as_commands(text: bytes) -> bytes:
    """Seeded commands for memcached, whose keys are the links in a text."""
    keys = [link[:250] for link in as_urls(text).split()]
    choice = random.Random(1)
    return b"".join(
        (
            b"get %s\n" % b" ".join(choice.sample(keys, choice.randint(1, 3)))
            if choice.random() < 0.8
            else b"set %s 0 3600 %d\n"
            % (choice.choice(keys), choice.randrange(5000))
        )
        for _ in range(10000)
    )


# By name: the package, the file in it, and what is done to that.
INPUTS: dict[str, tuple[str, str, Callable[[bytes], bytes]]] = {
    "iso_639-3.json": (
        "iso-codes",
        "share/iso-codes/json/iso_639-3.json",
        bytes,
    ),
    "caniuse.json": (
        "node-caniuse-db",
        "share/nodejs/caniuse-db/data.json",
        as_compact_json,
    ),
    "gl.xml": ("khronos-api", "share/khronos-api/gl.xml", bytes),
    "mime.xml": (
        "shared-mime-info",
        "share/mime/packages/freedesktop.org.xml",
        bytes,
    ),
    "oui.csv": ("ieee-data", "share/ieee-data/oui.csv", bytes),
    "oui.cfg": ("ieee-data", "share/ieee-data/oui.csv", as_settings),
    "oui.sql": ("ieee-data", "share/ieee-data/oui.csv", as_sql),
    "oui.txt": ("ieee-data", "share/ieee-data/oui.txt", bytes),
    "airports.csv": (
        "python3-vega-datasets",
        "lib/python3/dist-packages/vega_datasets/_data/airports.csv",
        bytes,
    ),
    "devices.yaml": (
        "uap-core",
        "share/uap-core/tests/test_device.yaml",
        bytes,
    ),
    "requests.http": (
        "uap-core",
        "share/uap-core/tests/test_device.yaml",
        as_requests,
    ),
    "english.txt": ("fortunes", "share/games/fortunes/cookie", bytes),
    "english.b64": (
        "fortunes",
        "share/games/fortunes/cookie",
        base64.encodebytes,
    ),
    "german.txt": ("fortunes-de", "share/games/fortunes/de/witze", bytes),
    "russian.txt": ("fortunes-ru", "share/games/fortunes/ru/love", bytes),
    "node.html": ("nodejs-doc", "share/doc/nodejs/api/all.html", bytes),
    "fs.md": ("nodejs-doc", "share/doc/nodejs/api/fs.md.gz", gzip.decompress),
    "links.txt": (
        "node-caniuse-db",
        "share/nodejs/caniuse-db/data.json",
        as_urls,
    ),
    "commands.txt": (
        "node-caniuse-db",
        "share/nodejs/caniuse-db/data.json",
        as_commands,
    ),
    "reads.fastq": (
        "bowtie2-examples",
        "share/doc/bowtie2/examples/reads/reads_1.fq.gz",
        gzip.decompress,
    ),
    "stb.h": ("libstb-dev", "include/stb/stb.h", bytes),
    "stb_image.h": ("libstb-dev", "include/stb/stb_image.h", bytes),
}


def read_input(name: str, debian: Debian) -> bytes:
    package, path, make = INPUTS[name]
    return make(
        (debian.unpack(package, is_source=False) / "usr" / path).read_bytes()
    )
