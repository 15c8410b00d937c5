"""The journal: every game as its rules and events, in SQLite."""
