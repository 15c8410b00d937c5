"""Who is up and who is down."""

from kiosk.rules.evening import Balance
from kiosk.text.language import tr_plural
from kiosk.text.words import listed


def owing(balance: Balance) -> str:
    parts: list[str] = []
    if balance.tokens > 0:
        parts.append(tr_plural("is owed {n} token", "is owed {n} tokens", balance.tokens))
    elif balance.tokens:
        parts.append(tr_plural("owes {n} token", "owes {n} tokens", -balance.tokens))
    if balance.gold:
        parts.append(tr_plural("has {n} gold piece", "has {n} gold pieces", balance.gold))
    return listed(parts)
