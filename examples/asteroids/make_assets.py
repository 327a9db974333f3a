#!/usr/bin/env python3
"""Draws and records everything in assets/. Run it after changing it; the build does not."""
import math
import random
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from asset_kit import (noise, save_drawing, save_glow, save_image, save_sound, shade, sine, square, tone, triangle,
                       tune)

OUT = Path(__file__).resolve().parent / "assets"
OUT.mkdir(exist_ok=True)
dice = random.Random(7)


def make_clouds(columns, rows):
    """Smooth noise over the unit square, which joins up at its edges."""
    knots = [[dice.random() for _ in range(columns)] for _ in range(rows)]

    def at(u, v):
        (i, s), (j, t) = divmod(u * columns, 1), divmod(v * rows, 1)
        s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
        return sum(knots[(int(j) + b) % rows][(int(i) + a) % columns] * (s if a else 1 - s) * (t if b else 1 - t)
                   for a in (0, 1) for b in (0, 1))
    return at


def planet_at(x, y):
    """A ringed planet, too dim and too blue to be taken for a rock."""
    dx, dy = (x - 92) / 40, (y - 212) / 40
    along, across = dx * 0.94 - dy * 0.34, dx * 0.34 + dy * 0.94
    orbit, reach = math.hypot(along, across * 4.2), math.hypot(dx, dy)
    ramp = (0x0A0A20, 0x101636, 0x16244E, 0x1C3866, 0x24527C, 0x307090)
    if (1.35 < orbit < 1.62 or 1.7 < orbit < 1.9) and (reach > 1 or across > 0):
        return shade(ramp, 0.62 - 0.17 * along, x, y)
    if reach < 1:
        bands = 0.07 * math.sin(across * 13 + math.sin(along * 4))
        return shade(ramp, 0.2 - 0.42 * (dx + dy) + 0.3 * math.sqrt(1 - reach * reach) + bands, x, y)
    return None


def make_sky():
    """400x300, drawn at twice the size. It tiles, as the field wraps."""
    layers = [(make_clouds(4 * n, 3 * n), 0.5 / n) for n in (1, 2, 4, 8)]
    stars = {}
    for number in range(260):
        x, y = dice.randrange(2, 398), dice.randrange(2, 298)
        stars[x, y] = dice.choice((0x3B3B73, 0x3B3B73, 0x5D63A6, 0x5D63A6, 0x9FB4E8))
        if number < 14:
            stars.update({(x + a, y + b): 0x5D63A6 for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))})
            stars[x, y] = 0xFFFFFF

    def colour_at(x, y):
        u, v = x / 400, y / 300
        cloud = sum(layer(u, v) * weight for layer, weight in layers)
        level = (cloud - 0.18) * 1.5 + 0.24 * math.cos((u + v) * math.tau)
        ramp = (0x080818, 0x0C0C24, 0x131033, 0x1D1442, 0x2B1850, 0x3E1C5C, 0x562266)
        return planet_at(x, y) or stars.get((x, y)) or shade(ramp, level, x, y)
    save_image(OUT / "sky.png", 400, 300, colour_at)


def make_rock(name):
    """Five frames of 64x64: each hit opens another glowing crack."""
    lumps = [(n, dice.uniform(0.5, 1.1), dice.uniform(0, math.tau)) for n in (2, 3, 5, 7)]
    craters = [(math.cos(a) * r, math.sin(a) * r, dice.uniform(2, 4.2))
               for a, r in ((n * 1.3 + dice.random(), dice.uniform(4, 11)) for n in range(5))]
    cracks = {}
    for hit in range(1, 5):
        x, y, way = 15.5, 15.5, hit * 2.4 + dice.random()
        for _ in range(16):
            cracks.setdefault((round(x), round(y)), hit)
            turn = way + dice.uniform(-1, 1)
            x, y = x + math.cos(turn), y + math.sin(turn)

    def colour_at(px, py):
        (hits, x), y = divmod(px // 2, 32), py // 2
        dx, dy = x - 15.5, y - 15.5
        edge = 14 + 0.8 * sum(size * math.sin(n * math.atan2(dy, dx) + shift) for n, size, shift in lumps)
        reach = math.hypot(dx, dy)
        if reach > min(edge, 16):
            return None
        if reach > min(edge, 16) - 1:
            return 0xE8B796 if dx + dy < -12 else 0x1E1428
        if cracks.get((x, y), 9) <= hits:
            return 0xFFF1B8 if reach < hits * 1.5 else 0xFFB13D if reach < 4 + hits * 1.5 else 0xF2602E
        level = 0.36 - (dx + dy) / 46 + 0.22 * math.sqrt(1 - (reach / edge) ** 2)
        for cx, cy, size in craters:
            if math.hypot(dx - cx, dy - cy) < size:
                level += (dx - cx + dy - cy) / size * 0.2 - 0.17
        return shade((0x2C1E38, 0x46304E, 0x6B4A62, 0x946A74, 0xC08F86, 0xE8B796), level, x, y)
    save_image(OUT / name, 5 * 64, 64, colour_at)


def alert_at(x, y):
    dx, dy = abs(x // 2 - 11.5), abs(y // 2 - 11.5)
    mark = dx < 1 and (6 <= y // 2 <= 13 or 16 <= y // 2 <= 17)
    return 0xFFE3EA if mark else 0xFF4A78 if 10 < dx + dy <= 12 or (max(dx, dy) > 11 and min(dx, dy) > 7) else None


def mirrored(top):
    return " ".join(top.split() + top.split()[::-1])


make_sky()
for number in range(3):
    make_rock(f"rock{number}.png")
save_image(OUT / "alert.png", 48, 48, alert_at)
save_glow(OUT / "glow.png")
# The hull is pale, so that each player's tint shows.
save_drawing(OUT / "ship.png", [mirrored("""
    ................ .oooo........... .owwwoo......... ..obbwwoo....... ...obbbwwooo.... .ooogbbbwwwwoo..
    oyyggbwwddcwwwo. oyygbwwdddccwwww""")],
             {"o": 0x2A3560, "w": 0xFFFFFF, "b": 0xA9B8D8, "g": 0x66719E, "d": 0x18306E, "c": 0x4A9BFF, "y": 0xFFD27A}, 2)
save_drawing(OUT / "bullet.png", [mirrored("..oooo.. .oyyyyo. oyywwyyo oywwwwyo")],
             {"o": 0xFF9A3D, "y": 0xFFE27A, "w": 0xFFFFFF})

save_sound(OUT / "fire.wav", tone(square, 0.13, 1500, 320, 0.22))
save_sound(OUT / "chip.wav", tone(noise, 0.07, 5000, 1500, 0.35), tone(triangle, 0.07, 260, 140, 0.3))
save_sound(OUT / "shatter.wav", tone(noise, 0.5, 3200, 250, 0.55, 2), tone(sine, 0.35, 130, 40))
save_sound(OUT / "crash.wav", tone(noise, 1.1, 4000, 90, 0.6, 2), tone(triangle, 0.9, 300, 30, 0.4))
save_sound(OUT / "alert.wav", tune(triangle, 0.09, (22, 15), volume=0.3, decay=0.6))
save_sound(OUT / "start.wav", tune(square, 0.07, (0, 7, 12, 19, 24), volume=0.18, decay=0.5))
save_sound(OUT / "music.wav",
           tune(triangle, 0.24, [root + step for root in (-12, -16) for step in (0, 0, 12, 0, 0, 12, 0, 10)], volume=0.22),
           tune(sine, 0.12, [12, 15, 19, 15] * 4 + [12, 15, 20, 15] * 3 + [10, 14, 17, 22], volume=0.07))
