"""The journal's tables, as the scripts that build each format from the one before."""

# The script at index n takes the format from version n to n + 1. Only ever append.
SCRIPTS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL
    );
    CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        brain TEXT NOT NULL,
        rules TEXT NOT NULL,
        dice TEXT NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX records ON results (brain, rules, dice, total);
    """,
    """
    ALTER TABLE results ADD COLUMN turns INTEGER;
    ALTER TABLE results ADD COLUMN crews INTEGER;
    ALTER TABLE results ADD COLUMN midnights INTEGER;
    CREATE INDEX regulars ON results (player, game) WHERE player GLOB 'name:*';
    CREATE INDEX started ON games (started_at);
    CREATE TABLE faces (
        game INTEGER PRIMARY KEY REFERENCES games,
        ones INTEGER, twos INTEGER, threes INTEGER, fours INTEGER, fives INTEGER, sixes INTEGER
    );
    CREATE TABLE hidden_names (player TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE tallies (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
    """,
    """
    CREATE TABLE evening (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        revision INTEGER NOT NULL,
        game INTEGER REFERENCES games,
        data TEXT
    );
    INSERT INTO evening VALUES (1, 0, NULL, NULL);
    ALTER TABLE results ADD COLUMN contested INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN board TEXT;
    CREATE TABLE matches (game INTEGER PRIMARY KEY REFERENCES games, competition TEXT NOT NULL);
    CREATE TABLE merits (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        luck_points REAL NOT NULL,
        wasted_share REAL NOT NULL,
        choices INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    DROP INDEX records;
    CREATE INDEX records ON results (rules, board, total) WHERE board IS NOT NULL;
    """,
    """
    ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN checksum INTEGER;
    ALTER TABLE games ADD COLUMN name TEXT;
    CREATE INDEX changed_games ON games (revision) WHERE revision > 0;
    ALTER TABLE evening ADD COLUMN checksum INTEGER;
    ALTER TABLE evening ADD COLUMN logged INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE club (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        data TEXT,
        checksum INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        UNIQUE (kind, key)
    );
    CREATE INDEX changed_club ON club (revision);
    CREATE TABLE marks (
        rules TEXT NOT NULL,
        board TEXT NOT NULL,
        mark INTEGER NOT NULL,
        started_at TEXT NOT NULL,
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX best_marks ON marks (rules, board, mark, started_at);
    CREATE INDEX latest_marks ON marks (rules, board, game);
    CREATE TABLE player_totals (
        player TEXT PRIMARY KEY,
        games INTEGER, wins INTEGER, turns INTEGER, points INTEGER, crews INTEGER, midnights INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE win_totals (
        rules TEXT, board TEXT, player TEXT, wins INTEGER, PRIMARY KEY (rules, board, player)
    ) WITHOUT ROWID;
    CREATE TABLE face_totals (
        id INTEGER PRIMARY KEY,
        games INTEGER,
        ones INTEGER, twos INTEGER, threes INTEGER, fours INTEGER, fives INTEGER, sixes INTEGER
    );
    DROP INDEX records;
    DROP INDEX started;
    DROP INDEX regulars;
    CREATE INDEX regulars ON results (player, game) WHERE player GLOB 'p[0-9]*';
    """,
)
