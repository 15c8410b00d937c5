PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE evening (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        revision INTEGER NOT NULL,
        game INTEGER REFERENCES games,
        data TEXT
    );
INSERT INTO "evening" VALUES(1,34,11,'{"unseated": [], "accounts": [], "latecomers": [], "dice": null, "hints": null, "games_won": []}');
CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:bob", "name": "Bob", "brain": "person"}');
INSERT INTO "events" VALUES(1,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:dave", "name": "Dave", "brain": "person"}');
INSERT INTO "events" VALUES(1,3,'2026-12-04T20:00:00+00:00','declare','{"points": 12}');
INSERT INTO "events" VALUES(1,4,'2026-12-04T20:00:00+00:00','declare','{"points": 11}');
INSERT INTO "events" VALUES(2,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:annie", "name": "Annie", "brain": "person"}');
INSERT INTO "events" VALUES(2,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:eve", "name": "Eve", "brain": "person"}');
INSERT INTO "events" VALUES(2,3,'2026-12-04T20:00:00+00:00','declare','{"points": 9}');
INSERT INTO "events" VALUES(2,4,'2026-12-04T20:00:00+00:00','declare','{"points": 4}');
INSERT INTO "events" VALUES(3,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:bum", "name": "BUM", "brain": "person"}');
INSERT INTO "events" VALUES(3,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(3,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(3,4,'2026-12-04T20:00:00+00:00','declare','{"points": 11}');
INSERT INTO "events" VALUES(3,5,'2026-12-04T20:00:00+00:00','declare','{"points": 5}');
INSERT INTO "events" VALUES(4,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:dave", "name": "Dave", "brain": "person"}');
INSERT INTO "events" VALUES(4,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:zo\u00eb", "name": "Zo\u00eb", "brain": "person"}');
INSERT INTO "events" VALUES(4,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(4,4,'2026-12-04T20:00:00+00:00','declare','{"points": 10}');
INSERT INTO "events" VALUES(4,5,'2026-12-04T20:00:00+00:00','declare','{"points": 3}');
INSERT INTO "events" VALUES(5,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:zo\u00eb", "name": "Zo\u00eb", "brain": "person"}');
INSERT INTO "events" VALUES(5,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:bob", "name": "Bob", "brain": "person"}');
INSERT INTO "events" VALUES(5,3,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c665358916597"}');
INSERT INTO "events" VALUES(5,4,'2026-12-04T20:00:00+00:00','declare','{"points": 8}');
INSERT INTO "events" VALUES(5,5,'2026-12-04T20:00:00+00:00','declare','{"points": 6}');
INSERT INTO "events" VALUES(6,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(6,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:zo\u00eb", "name": "Zo\u00eb", "brain": "person"}');
INSERT INTO "events" VALUES(6,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(6,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c665358916597"}');
INSERT INTO "events" VALUES(6,5,'2026-12-04T20:00:00+00:00','declare','{"points": 8}');
INSERT INTO "events" VALUES(6,6,'2026-12-04T20:00:00+00:00','declare','{"points": 6}');
INSERT INTO "events" VALUES(7,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:bob", "name": "Bob", "brain": "person"}');
INSERT INTO "events" VALUES(7,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(7,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(7,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c923026346655"}');
INSERT INTO "events" VALUES(7,5,'2026-12-04T20:00:00+00:00','declare','{"points": 7}');
INSERT INTO "events" VALUES(7,6,'2026-12-04T20:00:00+00:00','declare','{"points": 2}');
INSERT INTO "events" VALUES(8,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(8,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:bob", "name": "Bob", "brain": "person"}');
INSERT INTO "events" VALUES(8,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(8,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c790255277174"}');
INSERT INTO "events" VALUES(8,5,'2026-12-04T20:00:00+00:00','declare','{"points": 7}');
INSERT INTO "events" VALUES(8,6,'2026-12-04T20:00:00+00:00','declare','{"points": 7}');
INSERT INTO "events" VALUES(9,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:dave#2", "name": "Dave", "brain": "person"}');
INSERT INTO "events" VALUES(9,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:dave", "name": "David", "brain": "person"}');
INSERT INTO "events" VALUES(9,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(9,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c790255277174"}');
INSERT INTO "events" VALUES(9,5,'2026-12-04T20:00:00+00:00','declare','{"points": 4}');
INSERT INTO "events" VALUES(9,6,'2026-12-04T20:00:00+00:00','declare','{"points": 9}');
INSERT INTO "events" VALUES(10,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(10,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:zo\u00eb", "name": "Zo\u00eb", "brain": "person"}');
INSERT INTO "events" VALUES(10,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(10,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c790255277174"}');
INSERT INTO "events" VALUES(10,5,'2026-12-04T20:00:00+00:00','declare','{"points": 10}');
INSERT INTO "events" VALUES(10,6,'2026-12-04T20:00:00+00:00','declare','{"points": 0}');
INSERT INTO "events" VALUES(11,1,'2026-12-04T20:00:00+00:00','join','{"id": "name:dave", "name": "David", "brain": "person"}');
INSERT INTO "events" VALUES(11,2,'2026-12-04T20:00:00+00:00','join','{"id": "name:ann", "name": "Ann", "brain": "person"}');
INSERT INTO "events" VALUES(11,3,'2026-12-04T20:00:00+00:00','sitting','{"starter": 0, "tokens": [0, 0], "gold": 0, "purses": [0, 0]}');
INSERT INTO "events" VALUES(11,4,'2026-12-04T20:00:00+00:00','fixture','{"competition": "c790255277174"}');
INSERT INTO "events" VALUES(11,5,'2026-12-04T20:00:00+00:00','declare','{"points": 6}');
CREATE TABLE faces (
        game INTEGER PRIMARY KEY REFERENCES games,
        ones INTEGER, twos INTEGER, threes INTEGER, fours INTEGER, fives INTEGER, sixes INTEGER
    );
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(2,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(3,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(4,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(5,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(6,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(7,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(8,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(9,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(10,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
INSERT INTO "games" VALUES(11,'2026-12-04T20:00:00+00:00','{"bust": false, "cargo_reroll": "both", "equal_turns": false, "first": "seat", "five_of_a_kind": false, "format": "total", "names": "crew", "order": "654", "pair_bonus": false, "rounds": 1, "stakes": "none", "starter": "same", "straight_bonus": false, "target": 50, "tie": "draw"}');
CREATE TABLE hidden_names (player TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "hidden_names" VALUES('name:bum');
CREATE TABLE matches (game INTEGER PRIMARY KEY REFERENCES games, competition TEXT NOT NULL);
INSERT INTO "matches" VALUES(5,'c665358916597');
INSERT INTO "matches" VALUES(6,'c665358916597');
INSERT INTO "matches" VALUES(7,'c923026346655');
INSERT INTO "matches" VALUES(8,'c790255277174');
INSERT INTO "matches" VALUES(9,'c790255277174');
INSERT INTO "matches" VALUES(10,'c790255277174');
INSERT INTO "matches" VALUES(11,'c790255277174');
CREATE TABLE merits (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        luck_points REAL NOT NULL,
        wasted_share REAL NOT NULL,
        choices INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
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
        won INTEGER NOT NULL, turns INTEGER, crews INTEGER, midnights INTEGER, contested INTEGER NOT NULL DEFAULT 0, board TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'name:bob','Bob','person','{"rounds": 1}','real',12,1,1,1,1,1,'entered');
INSERT INTO "results" VALUES(1,2,'name:dave','Dave','person','{"rounds": 1}','real',11,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(2,1,'name:annie','Annie','person','{"rounds": 1}','real',9,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(2,2,'name:eve','Eve','person','{"rounds": 1}','real',4,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(3,1,'name:bum','BUM','person','{"rounds": 1}','real',11,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(3,2,'name:ann','Ann','person','{"rounds": 1}','real',5,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(4,1,'name:dave','Dave','person','{"rounds": 1}','real',10,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(4,2,'name:zoë','Zoë','person','{"rounds": 1}','real',3,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(5,1,'name:zoë','Zoë','person','{"rounds": 1}','real',8,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(5,2,'name:bob','Bob','person','{"rounds": 1}','real',6,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(6,1,'name:ann','Ann','person','{"rounds": 1}','real',8,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(6,2,'name:zoë','Zoë','person','{"rounds": 1}','real',6,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(7,1,'name:bob','Bob','person','{"rounds": 1}','real',7,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(7,2,'name:ann','Ann','person','{"rounds": 1}','real',2,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(8,1,'name:ann','Ann','person','{"rounds": 1}','real',7,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(8,2,'name:bob','Bob','person','{"rounds": 1}','real',7,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(9,1,'name:dave#2','Dave','person','{"rounds": 1}','real',4,0,1,1,0,1,'entered');
INSERT INTO "results" VALUES(9,2,'name:dave','David','person','{"rounds": 1}','real',9,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(10,1,'name:ann','Ann','person','{"rounds": 1}','real',10,1,1,1,0,1,'entered');
INSERT INTO "results" VALUES(10,2,'name:zoë','Zoë','person','{"rounds": 1}','real',0,0,1,0,0,1,'entered');
CREATE TABLE tallies (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('reset',1);
CREATE INDEX regulars ON results (player, game) WHERE player GLOB 'name:*';
CREATE INDEX started ON games (started_at);
CREATE INDEX records ON results (rules, board, total) WHERE board IS NOT NULL;
COMMIT;
