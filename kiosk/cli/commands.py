"""The verbs and their flags. Each imports what it needs, so `replay` never waits for OpenCV."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click
import platformdirs

from kiosk.log_file import keep_log
from kiosk.rules.events import line_up
from kiosk.rules.game import Game
from kiosk.rules.options import MOST_SEATS
from kiosk.settings.declaration import Language, PhoneMode
from kiosk.settings.values import Settings
from kiosk.text.language import tr, use_language
from kiosk.userfiles import BadInputError, read_stream, read_text
from kiosk.web.limits import USUAL_PORT

_WANTS_SHELL = 3  # on this status, the systemd unit starts a login prompt
_PATH = click.Path(readable=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON lines.")
_config_flag = click.option("--config", type=_PATH, metavar="FILE", help="The settings file.")
_data_flag = click.option(
    "--data", type=_FOLDER, metavar="DIR", help="Where games and settings are kept."
)
_players_flag = click.option(
    "--players", type=click.IntRange(1, MOST_SEATS), default=2, show_default=True
)
_set_flag = click.option(
    "--set", "house_rules", multiple=True, metavar="KEY=VALUE", help="Override a house rule."
)
_phones_flag = click.option(
    "--phones", metavar="|".join(PhoneMode), help="Whether and how phones can join."
)
_port_flag = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The phones' port, in place of {USUAL_PORT}. With 0, any free one.",
)
_language_flag = click.option(
    "--language",
    type=click.Choice([code.value for code in Language], case_sensitive=False),
    default="en",
    help="The language that people read.",
)


def _settings(house_rules: tuple[str, ...], language: str) -> Settings:
    use_language(Language(language))
    return Settings.of(language=language).with_house_rules(house_rules)


def _usual_folder() -> Path:
    return platformdirs.user_data_path("ship-captain-crew", appauthor=False)


def _existing_folder(data: Path | None) -> Path:
    if data and not data.is_dir():
        raise BadInputError(f"{data}: no such folder")
    return data or _usual_folder()


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ship-captain-crew")
@click.option("--windowed", is_flag=True, help="Open a window instead of filling the screen.")
@click.option(
    "--dice", metavar="auto|camera|software|entered|each-throw", help="Which dice people play with."
)
@click.option("--camera", metavar="auto|pi|NUMBER|CLIP|simulated", help="Which camera to use.")
@click.option("--language", metavar="|".join(Language), help="The language that people read.")
@_phones_flag
@_port_flag
@_config_flag
@_data_flag
@_set_flag
@_json_flag
@click.pass_context
def shipcrew(
    context: click.Context,
    /,
    windowed: bool,
    config: Path | None,
    data: Path | None,
    house_rules: tuple[str, ...],
    as_json: bool,
    port: int | None,
    **flags: str | None,
) -> None:
    """Ship, Captain and Crew for the pub table. With no command, runs the kiosk."""
    if verb := context.invoked_subcommand:
        if port is not None or any(context.params.values()):
            raise BadInputError(
                f"flags before `{verb}` are the kiosk's; see shipcrew {verb} --help"
            )
        return
    given = {key: value for key, value in flags.items() if value is not None}
    _run_kiosk(data or _usual_folder(), config, given, house_rules, windowed, as_json, port)


@contextmanager
def _loading_code() -> Iterator[None]:
    """Modules are never garbage, and a search through them all would make a frame late."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run_kiosk(
    data: Path,
    config: Path | None,
    given: dict[str, str],
    house_rules: tuple[str, ...],
    windowed: bool,
    as_json: bool,
    port: int | None,
) -> None:
    from kiosk.store.lock import lock_data_folder

    lock_data_folder(data)
    with keep_log(data), ExitStack() as stack:
        # Imported only now, so that a library that will not load is logged too.
        with _loading_code():
            from kiosk.ui.title_picture import show_title_picture

            show_title_picture(fullscreen=not windowed)
            from kiosk.app.start import build_kiosk
            from kiosk.cli.live import LinePrinter, LiveTranscript

        live = LiveTranscript(stack.enter_context(closing(LinePrinter(1)))) if as_json else None
        must_start = True
        while must_start:
            wanted = USUAL_PORT if port is None else port
            with closing(build_kiosk(data, config, given, house_rules, windowed, wanted)) as app:
                if live:
                    live.follow(app)
                app.run()
            must_start = app.must_restart
    if app.window.wants_shell:
        sys.exit(_WANTS_SHELL)


def _run_demo(settings: Settings, seed: int | None, as_json: bool, port: int) -> bool:
    """Gives whether the player asked for the real table. With no display, phones still see it."""
    from kiosk.app.start import build_demo
    from kiosk.cli.live import LinePrinter, LiveTranscript
    from kiosk.ui.display import has_display

    if not has_display():
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    with closing(build_demo(settings, seed, port)) as app, closing(LinePrinter(1)) as printer:
        if as_json:
            LiveTranscript(printer).follow(app)
        else:
            app.phones.listen(printer.print)
        app.run()
    return app.wants_real_table


@shipcrew.command()
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Repeat the same dice.")
@_set_flag
@_language_flag
@_json_flag
@_phones_flag
@_port_flag
def demo(
    seed: int | None,
    house_rules: tuple[str, ...],
    language: str,
    as_json: bool,
    phones: str | None,
    port: int | None,
) -> None:
    """Play with simulated dice under a simulated camera."""
    from kiosk.cli.follow import demo_in_terminal
    from kiosk.cli.transcript import Transcript
    from kiosk.ui.display import has_display

    settings = _settings(house_rules, language).with_value("phones", phones or PhoneMode.OFF)
    if settings.phones is not PhoneMode.OFF or (not as_json and has_display()):
        if _run_demo(settings, seed, as_json, USUAL_PORT if port is None else port):
            given = {} if settings.language is Language.ENGLISH else {"language": language}
            _run_kiosk(_usual_folder(), None, given, house_rules, True, as_json, port)
        return
    if not as_json:
        click.echo(
            tr("No display, so here is one game of simulated dice, read from their pixels.") + "\n"
        )
    demo_in_terminal(settings, seed, Transcript(as_json))


@shipcrew.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--annotate", type=_FOLDER, metavar="DIR", help="Draw what was seen into DIR.")
@_json_flag
def read(files: tuple[str, ...], annotate: Path | None, as_json: bool) -> None:
    """Read the dice in photos."""
    from kiosk.cli.read import read_photos

    if not read_photos(files, as_json, annotate):
        sys.exit(2)


@shipcrew.command()
@click.argument("clip", type=_PATH)
@click.option("--record", type=_PATH, metavar="FILE", help="Also write what the referee was given.")
@_set_flag
@_language_flag
@_json_flag
def watch(
    clip: Path, record: Path | None, house_rules: tuple[str, ...], language: str, as_json: bool
) -> None:
    """Follow a filmed game between two people, or replay a recording."""
    from kiosk.cli import follow
    from kiosk.cli.transcript import Transcript

    follow.watch(clip, _settings(house_rules, language), Transcript(as_json, filmed=True), record)


@shipcrew.command()
@click.argument("file")
@_players_flag
@click.option("--review", is_flag=True, help="Also say who was lucky and who chose well.")
@_set_flag
@_language_flag
@_json_flag
def replay(
    file: str,
    players: int,
    review: bool,
    house_rules: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Score a typed game. FILE may be - for standard input."""
    from kiosk.cli.transcript import Transcript
    from kiosk.cli.typed import play_typed
    from kiosk.table.announcements import announcements_of

    rules = _settings(house_rules, language).rules
    name = "standard input" if file == "-" else file
    text = read_stream(sys.stdin.buffer, name) if file == "-" else read_text(Path(file))
    game = play_typed(Game.begin(rules, line_up(players)), text, name)
    transcript = Transcript(as_json)
    for step in game.steps:
        for announcement in announcements_of(step):
            transcript.hear(announcement)
    if review:
        from kiosk.odds.review import review as reviewed
        from kiosk.odds.solver import Solver

        transcript.review(game.state, reviewed(Solver(rules, players), game))
    transcript.end(game.state)


@shipcrew.command()
@_players_flag
@_set_flag
@_json_flag
def odds(players: int, house_rules: tuple[str, ...], as_json: bool) -> None:
    """Exact odds and best play."""
    from kiosk.cli.odds import print_odds

    rules = Settings().with_house_rules(house_rules).rules
    rules.check(players)
    print_odds(rules, players, as_json)


@shipcrew.command()
@_data_flag
@click.option("--csv", "as_csv", is_flag=True, help="Print every game for a spreadsheet.")
@_json_flag
def history(data: Path | None, as_csv: bool, as_json: bool) -> None:
    """Past and unfinished games, and records."""
    from kiosk.cli.history import print_history

    if as_csv and as_json:
        raise BadInputError("choose one of --csv and --json")
    print_history(_existing_folder(data), as_csv, as_json)


@shipcrew.command()
@_data_flag
@click.option("--import", "names", type=_PATH, metavar="FILE", help="Add the names in this list.")
@_json_flag
def players(data: Path | None, names: Path | None, as_json: bool) -> None:
    """The regulars."""
    from kiosk.cli.league import print_players

    print_players(data if names and data else _existing_folder(data), names, as_json)


@shipcrew.command()
@_data_flag
@click.option("--csv", "as_csv", is_flag=True, help="Print them for a spreadsheet.")
@click.option("--html", "as_html", is_flag=True, help="Print them as one web page.")
@_json_flag
def league(data: Path | None, as_csv: bool, as_html: bool, as_json: bool) -> None:
    """League tables, knock-out brackets and champions."""
    from kiosk.cli.league import print_league

    if as_csv + as_html + as_json > 1:
        raise BadInputError("choose one of --csv, --html and --json")
    print_league(_existing_folder(data), as_json, as_csv, as_html)


@shipcrew.command()
@_data_flag
@_config_flag
@_json_flag
def doctor(data: Path | None, config: Path | None, as_json: bool) -> None:
    """Check each part of the table, and say how to mend it."""
    from kiosk.cli.doctor import print_findings

    if config and not config.is_file():
        raise BadInputError(f"{config}: no such file")
    if not print_findings(data or _usual_folder(), config, as_json):
        sys.exit(1)
