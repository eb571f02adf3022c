"""The largest Whisper that this machine can run in about a second."""

import platform
from pathlib import Path

from sleighbell.shared.settings import WhisperSize

CPU_INFO = Path("/proc/cpuinfo")


def suitable_size() -> WhisperSize:
    try:
        is_fast = "avx2" in CPU_INFO.read_text().split()
    except OSError:
        is_fast = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    return "small" if is_fast else "base"
