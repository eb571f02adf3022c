"""What the speed benchmarks share: a player who never tires, and percentiles."""

from statistics import median

PLAYERS = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


def next_phrase(view):
    """Plays 12 Days as a family does: the highest face, rolling on until two faces are kept."""
    if view["over"]:
        return "play again"
    phrase = view["choices"][0]["phrases"][0]
    kept = {die["face"] for die in view["board"]["dice"]["dice"] if die.get("kept")}
    if phrase.startswith("keep"):
        return f"{phrase} and {'roll' if len(kept) < 2 else 'bank'}"
    return view["choices"][-1]["phrases"][0]


def p99(seconds):
    return sorted(seconds)[len(seconds) * 99 // 100]


def spread(seconds):
    return f"median {median(seconds) * 1000:.1f} ms, p99 {p99(seconds) * 1000:.1f} ms"
