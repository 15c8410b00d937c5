"""What a move has changed in a game of who-buys."""

from enum import Enum, auto
from typing import NamedTuple

from kiosk.rules.contest import HORSES_TO_BUY, Contest, Seats
from kiosk.rules.options import Format, Rules


class Development(Enum):
    SAFE = auto()
    NOBODY_LEAVES = auto()
    FINAL = auto()
    NO_HORSE = auto()
    HORSE = auto()
    HORSE_APIECE = auto()
    SECOND_HORSE = auto()


class BuyingNews(NamedTuple):
    development: Development
    seats: Seats = ()


def _horse_given(before: Contest, after: Contest) -> BuyingNews | None:
    for seat in before.lineup:
        if after.horses[seat] == before.horses[seat]:
            continue
        if after.horses[seat] == HORSES_TO_BUY:
            return BuyingNews(Development.SECOND_HORSE, (seat,))
        if sum(after.horses) > 1:
            return BuyingNews(Development.HORSE_APIECE)
        return BuyingNews(Development.HORSE, (seat,))
    return None


def buying_news(rules: Rules, before: Contest, after: Contest) -> list[BuyingNews]:
    """In the order in which it is told. The buyer is left to the game's result."""
    if rules.format is not Format.WHO_BUYS:
        return []
    news, was_final = [], before.is_final(rules)
    if horse := _horse_given(before, after):
        news.append(horse)
    elif (safe := after.safe[len(before.safe) :]) and not after.winners:
        news.append(BuyingNews(Development.SAFE, safe))
    elif after.round > before.round:
        news.append(BuyingNews(Development.NO_HORSE if was_final else Development.NOBODY_LEAVES))
    if after.is_final(rules) and len(before.lineup) > 2:
        news.append(BuyingNews(Development.FINAL, after.lineup))
    return news
