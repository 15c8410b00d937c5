PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-01T20:00:00+00:00','join','{"id": "guest-1", "name": "Player 1", "brain": "person"}');
INSERT INTO "events" VALUES(1,2,'2026-12-01T20:00:00+00:00','throw','{"faces": [6, 5, 4, 6, 6], "source": "camera"}');
INSERT INTO "events" VALUES(1,3,'2026-12-01T20:00:00+00:00','stand','{"automatic": true}');
INSERT INTO "events" VALUES(1,4,'2026-12-01T20:00:00+00:00','rename','{"seat": 0, "id": "name:zo\u00eb", "name": "Zo\u00eb", "brain": "person"}');
INSERT INTO "events" VALUES(2,1,'2026-12-01T20:00:00+00:00','join','{"id": "guest-1", "name": "Player 1", "brain": "person"}');
INSERT INTO "events" VALUES(2,2,'2026-12-01T20:00:00+00:00','join','{"id": "guest-2", "name": "Player 2", "brain": "person"}');
INSERT INTO "events" VALUES(2,3,'2026-12-01T20:00:00+00:00','join','{"id": "perfect-1", "name": "Perfect", "brain": "perfect"}');
INSERT INTO "events" VALUES(2,4,'2026-12-01T20:00:00+00:00','sitting','{"starter": 1, "tokens": [2, -1, -1], "gold": 0}');
INSERT INTO "events" VALUES(2,5,'2026-12-01T20:00:00+00:00','leave','{"seat": 2}');
INSERT INTO "events" VALUES(2,6,'2026-12-01T20:00:00+00:00','throw','{"faces": [6, 5, 4, 6, 1], "source": "entered"}');
INSERT INTO "events" VALUES(2,7,'2026-12-01T20:00:00+00:00','keep','{"face": 6}');
INSERT INTO "events" VALUES(2,8,'2026-12-01T20:00:00+00:00','throw','{"faces": [3], "source": "software"}');
CREATE TABLE faces (
        game INTEGER PRIMARY KEY REFERENCES games,
        ones INTEGER, twos INTEGER, threes INTEGER, fours INTEGER, fives INTEGER, sixes INTEGER
    );
INSERT INTO "faces" VALUES(1,0,0,0,1,1,3);
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'2026-12-01T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(2,'2026-12-01T20:00:00+00:00','{"bust": false, "cargo_reroll": "either", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "pot", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 5, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
CREATE TABLE hidden_names (player TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        brain TEXT NOT NULL,
        rules TEXT NOT NULL,
        dice TEXT NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL, turns INTEGER, crews INTEGER, midnights INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'name:zoë','Zoë','person','{"rounds": 1}','real',12,1,1,1,1);
CREATE TABLE tallies (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('asks',1);
CREATE INDEX records ON results (brain, rules, dice, total);
CREATE INDEX regulars ON results (player, game) WHERE player GLOB 'name:*';
CREATE INDEX started ON games (started_at);
COMMIT;
