"""Prints a benchmark's figures as Markdown."""


def print_table(titles, rows):
    print()
    for row in (titles, ["---"] * len(titles), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
