"""Who is up and who is down."""

from kiosk.rules.evening import Account
from kiosk.text.words import counted


def balance(account: Account) -> str:
    tokens = counted(abs(account.tokens), "token")
    owing = f"is owed {tokens}" if account.tokens > 0 else f"owes {tokens}"
    parts = [owing] if account.tokens else []
    if account.gold:
        parts.append(f"has {counted(account.gold, 'gold piece')}")
    return " and ".join(parts)
