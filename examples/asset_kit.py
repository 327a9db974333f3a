"""What the games' make_assets.py scripts share: writing small PNG and WAV files with the standard library."""
import math
import random
import struct
import wave
import zlib

RATE = 22050


def save_image(path, width, height, colour_at):
    """Writes a palette PNG. colour_at(x, y) gives 0xRRGGBB, or None where the image is clear."""
    palette = {None: 0}
    rows = b"".join(
        bytes([0] + [palette.setdefault(colour_at(x, y), len(palette)) for x in range(width)]) for y in range(height))
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
              (b"PLTE", b"".join((colour or 0).to_bytes(3, "big") for colour in palette)),
              (b"tRNS", b"\0"), (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b"")]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)) for kind, data in chunks))


def save_drawing(path, frames, inks, zoom=1):
    """Writes frames side by side. A frame is rows of letters, split by spaces, and inks gives each letter's colour."""
    rows = ["".join(parts) for parts in zip(*(frame.split() for frame in frames))]
    save_image(path, len(rows[0]) * zoom, len(rows) * zoom, lambda x, y: inks.get(rows[y // zoom][x // zoom]))


def save_glow(path, side=128):
    """Writes a white spot that fades to black at its edge, for additive blending."""
    def get_color(x, y):
        square_distance = min(1, ((2 * x + 1) / side - 1) ** 2 + ((2 * y + 1) / side - 1) ** 2)
        return 0x010101 * round(254 * (1 - square_distance) ** 2 / (1 + 6 * square_distance))

    save_image(path, side, side, get_color)


def shade(ramp, level, x, y):
    """The colour that is level (0 to 1) along a ramp, dithered between its steps."""
    threshold = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))[y % 4][x % 4] / 16
    return ramp[max(0, min(len(ramp) - 1, int(level * (len(ramp) - 1) + threshold)))]


def sine(phase):
    return math.sin(phase * math.tau)


def square(phase):
    return 1 if phase % 1 < 0.5 else -1


def triangle(phase):
    return 4 * abs(phase % 1 - 0.5) - 1


def noise(phase):
    return random.Random(int(phase)).uniform(-1, 1)


def tone(shape, seconds, start, end=None, volume=0.5, decay=1.5):
    """Samples of a wave that slides from one pitch to another as it dies away."""
    count, phase, samples = round(seconds * RATE), 0, []
    for i in range(count):
        phase += start * ((end or start) / start) ** (i / count) / RATE
        samples.append(shape(phase) * volume * min(1, i / 40) * (1 - i / count) ** decay)
    return samples


def tune(shape, seconds, notes, **options):
    """Notes in turn, each in semitones above 220 Hz."""
    return [sample for note in notes for sample in tone(shape, seconds, 220 * 2 ** (note / 12), **options)]


def save_sound(path, *voices):
    """Writes the sum of the voices as an 8-bit mono WAV."""
    mix = (sum(voice[i] for voice in voices if i < len(voice)) for i in range(max(map(len, voices))))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        file.writeframes(bytes(128 + round(127 * max(-1, min(1, sample))) for sample in mix))
