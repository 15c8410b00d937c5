"""Below kiosk/text/ there are codes and numbers, and never sentences."""

import ast
import re
from pathlib import Path

import pytest

import kiosk
from kiosk.settings.games import BUILT_IN

ABOVE_TEXT = {"text", "present", "voice", "ui", "app", "cli", "doctor", "phones", "web"}
ROOT = Path(kiosk.__file__).parent
SQL = re.compile(r"\b[A-Z]{3,}\b")
THREE_WORDS = re.compile(r"[A-Za-z]+ [a-z]+ [a-z]+")


def sentences_in(source):
    """Docstrings, the log and SQL are for programmers, so they are left out."""
    tree, spared = ast.parse(source), set()
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or (isinstance(node, ast.Call) and ast.unparse(node).startswith("log.")):
            spared.update(ast.walk(node))
    texts = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in spared]
    return [t for t in texts if isinstance(t, str) and THREE_WORDS.search(t) and not SQL.search(t)]


def test_a_sentence_is_found():
    assert sentences_in('log.info("not this one")\nwhy = f"{die} is not flat"') == [" is not flat"]


@pytest.mark.parametrize("part", sorted({path.name for path in ROOT.iterdir()} - ABOVE_TEXT))
def test_there_is_no_sentence_below_text(part):
    paths = [ROOT / part] if part.endswith(".py") else (ROOT / part).rglob("*.py")
    found = {text for path in paths for text in sentences_in(path.read_text("utf-8"))}
    assert found <= BUILT_IN.keys()  # the names of the games are keys in the settings file
