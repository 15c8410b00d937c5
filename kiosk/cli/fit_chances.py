"""`python -m kiosk.cli.fit_chances FILE...`: corrects the referee's chances from recorded games."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import click

from kiosk.recordings.lines import Recording, read_recording
from kiosk.recordings.replay import inputs_in, table_for
from kiosk.referee.chances import COUNTS, GUESS_WORTH, Choice


def choices_in(recording: Recording) -> Counter[Choice] | None:
    """What the referee takes each burst for in the end. None unless it gets the score right."""
    table, by_burst = table_for(recording), {}
    for at, given in inputs_in(recording):
        shown = table.referee.shown
        table.take(at, given)
        if (referee := table.referee).shown is not shown and referee.weighed:
            for back, chance in enumerate(reversed(referee.shown.reasons)):
                if choices := list(chance.choices()):
                    by_burst[referee.weighed.number - back] = choices
    is_right = table.view.state.totals == recording.totals
    return Counter(choice for each in by_burst.values() for choice in each) if is_right else None


def as_rows(counts: Counter[Choice], worth: int) -> dict[str, dict[str, float]]:
    """Each row is scaled down to `worth` cases, if it has more."""
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for (table, row, outcome), count in sorted(counts.items()):
        rows[f"{table}.{row}"][outcome] = count
    return {
        name: {key: round(n * min(worth / sum(row.values()), 1), 1) for key, n in row.items()}
        for name, row in rows.items()
    }


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--worth", default=100 * GUESS_WORTH, help=f"At most, where a guess is worth {GUESS_WORTH}."
)
@click.option("--output", default=COUNTS, type=Path)
def main(files: tuple[Path, ...], worth: int, output: Path) -> None:
    games = [choices for file in files if (choices := choices_in(read_recording(file)))]
    rows = as_rows(sum(games, Counter[Choice]()), worth)
    lines = (f"{json.dumps(name)}: {json.dumps(row)}" for name, row in rows.items())
    output.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    click.echo(f"{len(games)} of {len(files)} games came out right, and were counted.")


if __name__ == "__main__":
    main()
