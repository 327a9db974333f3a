#!/usr/bin/env python3
"""Draws and records everything in assets/. Run it after changing it; the build does not."""
import math
import random
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from asset_kit import noise, save_drawing, save_image, save_sound, shade, sine, square, tone, triangle, tune

OUT = Path(__file__).resolve().parent / "assets"
OUT.mkdir(exist_ok=True)


def mirrored(left):
    return " ".join(row + row[::-1] for row in left.split())


def draw(name, frames, light, body, dark):
    save_drawing(OUT / name, frames, {"+": light, "#": body, "-": dark, "w": 0xFFFFFF, "k": 0x14102E})


# Each invader is two frames of 12x8.
draw("jelly.png", map(mirrored, ("...+++ .++### +#wk## ##ww## .----- .#..#. #..#.. .#..#.",
                                 "...+++ .++### +#kw## ##ww## .----- .#..#. ..#..# .#..#.")), 0xB8F6FF, 0x45C8F0, 0x2878C8)
draw("moth.png", map(mirrored, ("+..+.. ++..+. +#.+++ ###wk# .##### ..--#k ...--- ...#..",
                                "....+. ....+. ...+++ .+#wk# +##### ##--## #-.--- -...#.")), 0xFFC2E4, 0xFF63B0, 0xB03A94)
draw("watcher.png", map(mirrored, (".+...+ ..++++ ..+#ww ..#wwk ..##ww ...--- ..#..# .#....",
                                   "..+..+ ..++++ ..+#ww ..#wkk ..##ww ...--- ...#.# ...#..")), 0xFFF3B0, 0xFFC53D, 0xD9772B)
draw("saucer.png", map(mirrored, (f"......ww .....www ..++++++ +####### {lights} ..------ ....---- ...+..+."
                                  for lights in ("##w###w#", "w###w###"))), 0xFFB3A0, 0xFF5252, 0xA82A4A)
draw("cannon.png", [mirrored("......w ......+ .....+# .+..+#k .+++#kw +#####k ####### .-k-k--")], 0xD6FFD0, 0x62E884, 0x249A68)
draw("bomb.png", ("..-. .-.. ..#. .#.. .++. +ww+ +ww+ .++.", ".-.. ..-. .#.. ..#. .++. +ww+ +ww+ .++."), 0xFFB13D, 0xFF9A4A, 0xB0503A)
draw("dart.png", map(mirrored, ("-. .- #. .# #+ #w .w .+", ".- -. .# #. #+ #w .w .+")), 0xFFB3C0, 0xFF4A6A, 0xA82A4A)

dice = random.Random(3)
stars = {(dice.randrange(224), dice.randrange(18, 200)): dice.choice((0x2E2A5E, 0x2E2A5E, 0x4B4A8C, 0x8088C8))
         for _ in range(90)}


def sky_at(x, y):
    if y >= 240:
        return 0x62E884 if y == 240 else 0x0A0A1C
    if y > 229 + 3 * math.sin(x / 13) + 2 * math.sin(x / 5.3 + 1):
        return 0x100E2A
    if y > 213 + 9 * abs(math.sin(x / 27 + 2)) + 2 * math.sin(x / 4.1) * math.sin(x / 9):
        return 0x1E1642
    if math.hypot(x - 190, y - 62) < 15 and math.hypot(x - 184, y - 57) > 14:
        return shade((0x2D1952, 0x4B3A7C, 0x6E62A4), (math.hypot(x - 184, y - 57) - 13) / 8, x, y)
    ramp = (0x08081A, 0x0C0B24, 0x130F32, 0x1D1442, 0x2D1952, 0x451F60, 0x662868)
    return stars.get((x, y)) or shade(ramp, (y / 226) ** 3, x, y)


save_image(OUT / "sky.png", 224, 256, sky_at)

save_sound(OUT / "fire.wav", tone(square, 0.16, 1900, 420, 0.2))
save_sound(OUT / "pop.wav", tone(noise, 0.2, 6000, 900, 0.35), tone(square, 0.14, 700, 110, 0.18))
save_sound(OUT / "crash.wav", tone(noise, 1.0, 3500, 100, 0.6, 2), tone(sine, 0.6, 120, 35))
save_sound(OUT / "saucer.wav", tune(triangle, 0.05, (19, 24, 27, 24), volume=0.16, decay=0.2))
save_sound(OUT / "bonus.wav", tune(square, 0.06, (12, 16, 19, 24, 19, 24, 28), volume=0.18, decay=0.5))
for beat, note in enumerate((-12, -9, -14, -17)):
    save_sound(OUT / f"march{beat}.wav", tune(triangle, 0.11, [note], decay=0.8), tune(square, 0.08, [note], volume=0.1))
