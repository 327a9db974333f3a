#!/usr/bin/env python3
"""Writes the arena's pictures and sounds into assets/. The build does not run it; run it after an edit."""

import math
import pathlib
import random
import struct
import sys
import wave
import zlib

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent.parent))
from asset_kit import save_glow

OUT = pathlib.Path(__file__).parent / "assets"
PALETTE = {
    "k": 0x14101E, "d": 0x2E2840, "g": 0x5A5878, "s": 0x9CA3BE, "w": 0xF2EEE3, "r": 0xD9434F, "R": 0x8A2846,
    "o": 0xF08A3C, "y": 0xFFD166, "l": 0x8FCB5A, "L": 0x3F8450, "b": 0x58A6E8, "B": 0x35559E, "p": 0xA875D9,
    "P": 0x5F3D96, "f": 0xF2B891, "n": 0xA06A45, "N": 0x62402F,
}

# Rows are separated by white space. Each picture is centred in 16x16 and outlined.
CREATURES = {
    "warrior": """....rrr..... ...rssss...w ..rswssss..w ...sfkfks..w ...sffffs..w .bbgssssg.yyy
                  bybBswssBssf bybBssssB..n .bb.nnyn.... ...ss..ss... ...gg..gg...""",
    "rogue": """....LLL..... ...LlllL.... ..LlllllL... ..LlfkfkL... ..LLffffL..w ...LrrrL...w
                ..LlLllLlf.y .LLfnnynL..n .L.LllllL... ...NN..NN... ...nn..nn...""",
    "mage": """.....P...... ....PpP...b. ...PpppP.bwb .PPyyyyyPPb. ...ffkfk..n. ...wffww..n.
               ..PpwwwpPpf. ..PppwppP.n. ..fpppppP.n. ..PpppppP.n. .PPyyyyyPPn.""",
    "rat": """.......ff... f...nnnnfn.. f..nnnnnnrn. .fnnnnnnnnnf ..NnnnnNNw.. ...f.f..f...""",
    "bat": """P...p..p...P PP..pppp..PP PpP.yppy.PpP PppPppppPppP PpPpPwwPpPpP P.P.PPPP.P.P .....PP.....""",
    "goblin": """l..llll..l.. .lllllllll.. ..llrllrl..s ...lllll...s ...lwkwl...s ..LnnnnnLlln
                 ..lnnynn.... ...NNNNN.... ...ll.ll....""",
    "skeleton": """...wwwww.... ..wwwwwww..s ..wwkrwkr..s ...wwwkww..s ....wswsw..s ..s..ss...ggg
                   .w.wwwwwsww. .w..sws..... ...wwwww.... ...w...w.... ...ww..ww...""",
    "ogre": """..w......w..NN ..wwrrrrww.Nnn ...rrrrrr..nnN ...rrykyr..Nnn .RRrrrrrrR..nn RrrRwkkwRrr.n.
               RrrrRRRRrrrrr. rrRrrrrrrRRrr. rrRrrrrrrR..n. ..NNNyNNNN.... ..NNNNNNNN.... ..RrR..RrR.... ..rrr..rrr....""",
}
ITEMS = {
    "weapon": """.......ww ......wws .....wws. .y..wws.. .yywws... ..yys.... .nnyy.... nn..y....""",
    "armour": """.ss..ss. swssssgs swwsssgs g.wssg.g ..wssg.. ..nyyn.. .ssssgg.""",
    "potion": """..nn.. ..ss.. ..ss.. .wrrr. wrrrrr rrrrrR rrrrRR .RRRR.""",
    "grave": """..ssss.. .swsssg. swskssgg sskkksgg ssskssgg ssskssgg ssssssgg LlLLlLLl""",
}


def rgba(color, light=1.0):
    return bytes(min(255, round((color >> shift & 255) * light)) for shift in (16, 8, 0)) + b"\xff"


def write_png(name, width, height, pixel):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(b"\0" + b"".join(pixel(x, y) or bytes(4) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (OUT / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def outlined(art):
    rows = art.split()
    left, top = (16 - max(map(len, rows))) // 2, (17 - len(rows)) // 2
    ink = {(left + x, top + y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    edge = {(x + dx, y + dy): "k" for x, y in ink for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return {at: rgba(PALETTE[c]) for at, c in (edge | ink).items()}


# Tiles are grey, and tinted by their kind, whose colour the minimap also shows.
def floor(x, y):
    if x == 15 or y == 15:
        return rgba(0x808080, 0.86)
    return rgba(0x808080, random.choice([1.0] * 26 + [0.88, 1.12]) * (1.08 if x == 0 or y == 0 else 1))


def bricks(color):
    def pixel(x, y):
        along = (x + y // 8 * 4) % 8
        if along == 7 or y % 8 == 7:
            return rgba(color, 0.55)
        return rgba(color, 1.2 if y % 8 == 0 else 0.82 if y % 8 == 6 else random.choice([1.0] * 9 + [0.9]))

    return pixel


def cracked(x, y):
    crack = x == 7 + (0, 1, 1, 0, -1, -1, 0, 1)[y % 8] or y == 3 + x * 5 // 8
    return rgba(PALETTE["k"]) if crack else bricks(0x8A7468)(x, y)


def rubble(x, y):
    stones = {(2, 3), (10, 2), (6, 7), (12, 10), (3, 12), (8, 12)}
    if {(x, y), (x - 1, y)} & stones:
        return rgba(0xFFFFC0)
    return rgba(0x505050) if {(x, y - 1), (x - 1, y - 1)} & stones else floor(x, y)


def stairs(x, y):
    ring = min(x, y, 15 - x, 15 - y)
    return rgba(PALETTE["yoyoywww"[ring]], 0.6 + ring * 0.1)


def write_sound(name, *notes):
    """Each note is (seconds, first pitch, last pitch, share of noise)."""
    rate, phase, hiss, samples = 11025, 0.0, 0.0, []
    for seconds, first, last, noise in notes:
        count = int(seconds * rate)
        for i in range(count):
            pitch = first + (last - first) * i / count
            phase += pitch / rate
            hiss += (random.uniform(-1.5, 1.5) - hiss) * min(1, pitch / 1500)
            tone = math.tanh(3 * math.sin(2 * math.pi * phase))
            loudness = min(1, i / 40) * (1 - i / count) ** 1.5
            samples.append(round(9000 * loudness * (tone + (hiss - tone) * noise)))
    with wave.open(str(OUT / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def tune(seconds, *pitches):
    return [(seconds, pitch, pitch, 0) for pitch in pitches]


random.seed(1)
OUT.mkdir(exist_ok=True)
for name, art in (CREATURES | ITEMS).items():
    pixels = outlined(art)
    write_png(name, 16, 16, lambda x, y: pixels.get((x, y)))
    if name in CREATURES:
        write_png(f"{name}_hit", 16, 16, lambda x, y: rgba(0xFFFFFF) if (x, y) in pixels else None)
tiles = {"floor": floor, "wall": bricks(0xAAAAAA), "cracked": cracked, "bedrock": bricks(0xAAAAAA),
         "rubble": rubble, "exit": stairs}
for name, pixel in tiles.items():
    write_png(name, 16, 16, pixel)
save_glow(OUT / "glow.png")

write_sound("swing", (0.11, 300, 1100, 1))
write_sound("hit", (0.09, 320, 110, 0.5))
write_sound("hurt", (0.18, 190, 70, 0.25))
write_sound("dig", (0.14, 260, 90, 0.9))
write_sound("slain", (0.25, 520, 60, 0.45))
write_sound("click", (0.04, 660, 660, 0))
write_sound("pickup", *tune(0.07, 784, 1175))
write_sound("drink", (0.07, 250, 420, 0), (0.07, 300, 520, 0), (0.12, 350, 700, 0))
write_sound("level", *tune(0.09, 523, 659, 784), *tune(0.3, 1047))
write_sound("descend", *tune(0.12, 587, 440, 349), *tune(0.35, 294))
write_sound("death", *tune(0.22, 330, 311, 294), (0.7, 277, 130, 0.1))
