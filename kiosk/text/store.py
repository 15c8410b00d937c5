"""The notices about the journal."""

from kiosk.store.problems import News, Problem
from kiosk.text.language import for_tr, tr

_CAUSES = {
    Problem.DISK_FULL: for_tr("the disk is full"),
    Problem.READ_ONLY: for_tr("the disk is read-only"),
    Problem.LOCKED: for_tr("another program has locked the journal"),
    Problem.NEWER_FORMAT: for_tr("the journal is from a newer release"),
    Problem.DISK_ERROR: for_tr("the disk cannot be written to"),
    Problem.DAMAGED: for_tr("the journal is damaged"),
    Problem.BUG: for_tr("an unexpected error, which is in the log"),
}
_NEWS = {
    News.BACKUP_RESTORED: for_tr("The journal was damaged or missing; the last backup is in use"),
    News.BEGUN_AFRESH: for_tr(
        "The journal was damaged or missing; a new one has only the latest games"
    ),
    News.PUT_BACK: for_tr("The journal was deleted or replaced during play, and has been put back"),
    News.LATEST_MOVES_LOST: for_tr(
        "The end of the journal was damaged; the latest moves were lost"
    ),
    News.LAST_GAME_UNREADABLE: for_tr("The last game was damaged, and could not all be resumed"),
    News.GAME_NOT_SAVED: for_tr("An earlier game could not be saved"),
    News.CHANGES_LOST: for_tr("The journal and its copy were both damaged; some games were lost"),
    News.CLUB_DAMAGED: for_tr("Some regulars or competitions were damaged, and have been lost"),
}


def explain_problem(problem: Problem) -> str:
    return tr("Games are not being saved: {cause}", cause=tr(_CAUSES[problem]))


def explain_news(news: News) -> str:
    return tr(_NEWS[news])
