"""Feeds damaged files to `cppn.load` under caps on memory and time. Usage: fuzzer.py KIND ROUNDS"""

import io
import random
import re
import resource
import signal
import struct
import sys
import tempfile
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import cppn
from cppn.motion import Frame

FIXTURES = Path(__file__).parents[2] / "fixtures"
TOKENS = [
    *b'null true [] {} "" "x" -1 0 1e999 1e308 NaN "\\ud800" [1,2,3] &e; <a> </nodes> 2.5'.split(),
    *(b"9" * 400, b"9" * 5000, b"[" * 3000, b"\xff\xff\xff\xff", bytes(4)),
]


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 6))):
        start, kind = rng.randrange(len(data) + 1), rng.random()
        words = list(re.finditer(rb'"[^"]*"|-?[\d.]+', data))
        if kind < 0.5 and words:
            word, other = rng.choice(words), rng.choice(words)
            data[word.start() : word.end()] = rng.choice([other[0], rng.choice(TOKENS)])
        elif kind < 0.8:
            data[start : start + 1] = rng.randbytes(1)
        elif kind < 0.9:
            data[start : start + 4] = rng.choice(TOKENS[-2:])
        else:
            del data[start : start + rng.choice((1, 20, 10_000))]
    return bytes(data)


def samples(kind, rng):
    text, xml = ((FIXTURES / name).read_bytes() for name in ("version-1.cppn", "picbreeder.xml"))
    if kind == "png" and rng.random() < 0.5:  # with a true checksum, damage gets further in
        chunk = b"iTXtcppn-genome\0" + damage(b"\1\0\0\0" + zlib.compress(damage(text, rng)), rng)
        length, checksum = (struct.pack(">I", n) for n in (len(chunk) - 4, zlib.crc32(chunk)))
        return b"\x89PNG\r\n\x1a\n" + length + chunk + checksum
    if kind in ("newest", "svg"):
        whole = (
            FIXTURES / "version-2" / {"svg": "rosette.svg"}.get(kind, "bird.cppn")
        ).read_bytes()
        # The network is as it was in version 1, so the damage is spent on what follows it.
        start = whole.index(b'"outputs"')
        return whole[:start] + damage(whole[start : start + 2500], rng) + whole[start + 2500 :]
    if kind == "zip":
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo("a"), xml, zipfile.ZIP_DEFLATED)
        return damage(stream.getvalue(), rng)
    return damage(
        {"genome": text, "xml": xml}.get(kind) or (FIXTURES / "version-1.png").read_bytes(), rng
    )


def main(kind, rounds):
    load, rng, outcomes = cppn.load, random.Random(kind), Counter()
    cppn.render(cppn.Genome((), ("x",), "gray"), 1, 1)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + 400 * 2**20,) * 2)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(rounds):
            (path := Path(folder, "sample")).write_bytes(samples(kind, rng))
            signal.setitimer(signal.ITIMER_PROF, 5)  # processor time, so a busy machine is no hang
            try:
                outcomes[type(genome := load(path)).__name__] += 1
                if kind == "newest":
                    Frame(genome, 0.3).draw(4, 4, None)
            except cppn.FormatError:
                outcomes["FormatError"] += 1
    print(*sorted(outcomes))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
