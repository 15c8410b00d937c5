"""Who is up and who is down."""

from kiosk.rules.evening import Account
from kiosk.text.language import tr_plural
from kiosk.text.words import listed


def balance(account: Account) -> str:
    parts: list[str] = []
    if account.tokens > 0:
        parts.append(tr_plural("is owed {n} token", "is owed {n} tokens", account.tokens))
    elif account.tokens:
        parts.append(tr_plural("owes {n} token", "owes {n} tokens", -account.tokens))
    if account.gold:
        parts.append(tr_plural("has {n} gold piece", "has {n} gold pieces", account.gold))
    return listed(parts)
