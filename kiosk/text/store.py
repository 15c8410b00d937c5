"""The notices about the journal."""

from kiosk.store.problems import News, Problem

_CAUSES = {
    Problem.DISK_FULL: "the disk is full",
    Problem.READ_ONLY: "the disk is read-only",
    Problem.LOCKED: "another program has locked the journal",
    Problem.NEWER_FORMAT: "the journal is from a newer release",
    Problem.DISK_ERROR: "the disk cannot be written to",
    Problem.DAMAGED: "the journal is damaged",
    Problem.BUG: "an unexpected error, which is in the log",
}
_NEWS = {
    News.BACKUP_RESTORED: "The journal was damaged or missing; the last backup is in use",
    News.BEGUN_AFRESH: "The journal was damaged or missing; a new one has only the latest games",
    News.PUT_BACK: "The journal was deleted or replaced during play, and has been put back",
    News.LATEST_MOVES_LOST: "The end of the journal was damaged; the latest moves were lost",
    News.LAST_GAME_UNREADABLE: "The last game was damaged, and could not all be resumed",
    News.GAME_NOT_SAVED: "An earlier game could not be saved",
}


def explain_problem(problem: Problem) -> str:
    return f"Games are not being saved: {_CAUSES[problem]}"


def explain_news(news: News) -> str:
    return _NEWS[news]
