-- A journal as format 1 wrote it. Every release must open this, so it is never edited.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-25T09:49:08+00:00','join','{"id": "guest-1", "name": "Player 1", "brain": "person"}');
INSERT INTO "events" VALUES(1,2,'2026-12-25T09:49:08+00:00','throw','{"faces": [4, 5, 6, 6, 6], "source": "camera"}');
INSERT INTO "events" VALUES(1,3,'2026-12-25T09:49:08+00:00','stand','{"automatic": true}');
INSERT INTO "events" VALUES(2,1,'2026-12-25T09:49:08+00:00','join','{"id": "guest-1", "name": "Player 1", "brain": "person"}');
INSERT INTO "events" VALUES(2,2,'2026-12-25T09:49:08+00:00','join','{"id": "guest-2", "name": "Player 2", "brain": "person"}');
INSERT INTO "events" VALUES(2,3,'2026-12-25T09:49:08+00:00','throw','{"faces": [1, 2, 3, 4, 5], "source": "demo"}');
INSERT INTO "events" VALUES(2,4,'2026-12-25T09:49:08+00:00','abandon','{}');
INSERT INTO "events" VALUES(3,1,'2026-12-25T09:49:08+00:00','join','{"id": "guest-1", "name": "Player 1", "brain": "person"}');
INSERT INTO "events" VALUES(3,2,'2026-12-25T09:49:08+00:00','join','{"id": "house-1", "name": "House", "brain": "house"}');
INSERT INTO "events" VALUES(3,3,'2026-12-25T09:49:08+00:00','throw','{"faces": [2, 3, 4, 5, 6], "source": "camera"}');
INSERT INTO "events" VALUES(3,4,'2026-12-25T09:49:08+00:00','stand','{"automatic": false}');
INSERT INTO "events" VALUES(3,5,'2026-12-25T09:49:08+00:00','undo','{"moves": 1}');
INSERT INTO "events" VALUES(3,6,'2026-12-25T09:49:08+00:00','throw','{"faces": [6, 1], "source": "entered"}');
INSERT INTO "events" VALUES(3,7,'2026-12-25T09:49:08+00:00','stand','{"automatic": false}');
INSERT INTO "events" VALUES(3,8,'2026-12-25T09:49:08+00:00','throw','{"faces": [6, 1, 1, 2, 4], "source": "software"}');
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'2026-12-25T09:49:08+00:00','{"rounds": 1}');
INSERT INTO "games" VALUES(2,'2026-12-25T09:49:08+00:00','{"rounds": 5}');
INSERT INTO "games" VALUES(3,'2026-12-25T09:49:08+00:00','{"rounds": 5}');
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
INSERT INTO "results" VALUES(1,1,'guest-1','Player 1','person','{"rounds": 1}','real',12,1);
CREATE INDEX records ON results (brain, rules, dice, total);
COMMIT;
