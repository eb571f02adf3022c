"""Reports simulated games as figures, and plots how long they took."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from statistics import mean, median, pstdev
from typing import Any

from sleighbell.cli.simulate.games import Result

_BARS = 14
_BAR_WIDTH = 40


def figures(results: Sequence[Result], styles: Sequence[str]) -> dict[str, Any]:
    """Seats turn by one each game, so that no style always starts."""
    measures = {name: [result.measures[name] for result in results] for name in results[0].measures}
    measures["choices and rolls"] = [result.moves for result in results]
    by_style: dict[str, dict[str, list[float]]] = {s: {"score": [], "wins": []} for s in styles}
    for number, result in enumerate(results):
        for style, score, won in zip(
            seated(styles, number), result.scores, result.wins, strict=True
        ):
            by_style[style]["wins"].append(won)
            by_style[style]["score"] += [] if score is None else [score]
    return {
        "games": len(results),
        "players": len(styles),
        "measures": {name: _spread(values) for name, values in measures.items()},
        "styles": {
            style: {name: _average(values) for name, values in seen.items() if values}
            for style, seen in by_style.items()
        },
    }


def seated(styles: Sequence[str], number: int) -> list[str]:
    shift = number % len(styles)
    return [*styles[shift:], *styles[:shift]]


def as_text(title: str, report: Mapping[str, Any], lengths: Sequence[float]) -> str:
    lines = [title, "", f"{'':26}{'mean':>9}{'median':>9}{'95th':>9}"]
    for name, spread in report["measures"].items():
        lines.append(f"{name:26}{spread['mean']:9.1f}{spread['median']:9.0f}{spread['p95']:9.0f}")
    lines += ["", f"About {report['minutes']} minutes at a usual pace.", ""]
    for style, seen in report["styles"].items():
        score = (
            f"scores {seen['score']['mean']:.1f} +/- {seen['score']['error']:.1f}, "
            if "score" in seen
            else ""
        )
        lines.append(
            f"{style}: {score}wins {seen['wins']['mean']:.1%} +/- {seen['wins']['error']:.1%}"
        )
    bars = _histogram(lengths)
    tallest = max(bars.values())
    lines += ["", "Games by length"]
    lines += [f"{span:>10} {'#' * round(n / tallest * _BAR_WIDTH)} {n}" for span, n in bars.items()]
    return "\n".join(lines)


def as_svg(title: str, unit: str, lengths: Sequence[float]) -> str:
    bars = _histogram(lengths)
    step, tallest = 720 / len(bars), max(bars.values())
    parts = []
    for at, (span, count) in enumerate(bars.items()):
        left, height = 40 + at * step, count / tallest * 280
        parts += [
            f'<rect x="{left + 3:.0f}" y="{360 - height:.0f}" width="{step - 6:.0f}" '
            f'height="{height:.0f}" rx="3" fill="#b3262e"/>',
            f'<text x="{left + step / 2:.0f}" y="{354 - height:.0f}">{count}</text>',
            f'<text x="{left + step / 2:.0f}" y="378">{span}</text>',
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 420" font-family="sans-serif" '
        'font-size="11" text-anchor="middle"><rect width="800" height="420" fill="#fff"/>'
        f'<text x="400" y="36" font-size="20">{escape(title)}</text>{"".join(parts)}'
        f'<text x="400" y="406" font-size="14">{escape(unit)} in a game</text></svg>\n'
    )


def _spread(values: Sequence[float]) -> dict[str, float]:
    return {
        "mean": mean(values),
        "median": median(values),
        "p95": sorted(values)[len(values) * 95 // 100],
    }


def _average(values: Sequence[float]) -> dict[str, float]:
    """With its standard error."""
    return {"mean": mean(values), "error": pstdev(values) / len(values) ** 0.5}


def _histogram(lengths: Sequence[float]) -> dict[str, int]:
    low, high = int(min(lengths)), int(max(lengths))
    width = (high - low) // _BARS + 1
    counts = Counter((int(length) - low) // width for length in lengths)
    return {
        f"{start}-{start + width - 1}" if width > 1 else str(start): counts[at]
        for at, start in enumerate(range(low, high + 1, width))
    }
