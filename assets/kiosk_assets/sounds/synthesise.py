"""Makes the sounds in this folder, from noise and sine waves: python -m kiosk_assets.sounds.synthesise"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
Samples = NDArray[np.float64]


def ring(hertz: float, seconds: float, bend: float = 0.0) -> Samples:
    """A struck note, whose pitch changes by the share `bend` as it dies away."""
    progress = np.linspace(0, 1, int(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(hertz * (1 + bend * progress)) / RATE
    swell = np.minimum(1, progress * seconds / 0.002) * np.exp(-6 * progress)
    return np.asarray((np.sin(phase) + 0.25 * np.sin(2 * phase)) * swell)


def hiss(seconds: float, smoothing: int) -> Samples:
    noise = np.random.default_rng(smoothing).normal(size=int(seconds * RATE))
    swell = np.sin(np.linspace(0, 1, noise.size) ** 0.4 * np.pi) ** 2
    return np.asarray(np.convolve(noise, np.ones(smoothing) / smoothing, "same") * swell)


def mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts at its own second."""
    whole = np.zeros(max(int(start * RATE) + part.size for start, part in parts))
    for start, part in parts:
        whole[int(start * RATE) :][: part.size] += part
    return whole


def sounds() -> dict[str, Samples]:
    bounces = (
        (0, 1900, 1.0),
        (0.05, 2500, 0.7),
        (0.12, 1700, 0.9),
        (0.19, 2300, 0.5),
        (0.25, 2000, 0.4),
        (0.29, 2600, 0.2),
    )
    return {
        "deal": mixed((0, hiss(0.12, 4)), (0.09, 0.5 * ring(190, 0.05))),
        "throw": mixed(
            *((start, loud * (ring(hertz, 0.03) + hiss(0.03, 2) / 2)) for start, hertz, loud in bounces)
        ),
        "lost": mixed((0.3, ring(260, 0.35, bend=-0.55))),
        "outcome": mixed((0.15, ring(523.25, 0.4)), (0.23, ring(659.26, 0.4)), (0.31, ring(783.99, 0.6))),
        "refused": mixed((0, ring(196, 0.14)), (0.12, ring(165, 0.2))),
    }


if __name__ == "__main__":
    for name, samples in sounds().items():
        with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples / np.abs(samples).max() * 14_000).astype("<i2").tobytes())
