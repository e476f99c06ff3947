"""Asks the system's own programs."""

import subprocess


def output_of(words: tuple[str, ...], timeout: float = 30) -> str:
    """All that a program prints, or nothing if it is missing or hangs."""
    try:
        result = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=timeout, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return result.stdout.decode(errors="replace")
