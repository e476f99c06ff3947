-- A dump of a database of schema version 1. It never changes: every later release must read it.
BEGIN TRANSACTION;
CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        started TEXT,
        state TEXT NOT NULL,
        turns INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        players TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        record TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'fish','2027-01-15T08:00:00+00:00','abandoned',2,0,'[{"colour":"red","name":"Ann","score":0,"won":false},{"colour":"blue","name":"Blue","score":0,"won":false}]','13d62a4022e82e537484d3e0b7d4772e','{"game":"fish","started":"2027-01-15T08:00:00+00:00","names":{"red":"Ann"},"board":["1 2 1"," 2 1"],"players":["red","blue"],"version":1,"moves":["A1","A2"],"finished":false,"abandoned":true}');
INSERT INTO "games" VALUES(2,'fish','2027-01-15T08:00:00+00:00','unfinished',1,0,'[{"colour":"red","name":"Ann","score":0,"won":false},{"colour":"blue","name":"Blue","score":0,"won":false}]','58614dd01207d8250710e20e076b0373','{"game":"fish","started":"2027-01-15T08:00:00+00:00","names":{"red":"Ann"},"board":["1 2 1"," 2 1"],"players":["red","blue"],"version":1,"moves":["A1"],"finished":false}');
CREATE TABLE log (number INTEGER PRIMARY KEY, event TEXT NOT NULL);
INSERT INTO "log" VALUES(1,'{"event":"open","header":{"board":["1 2 1"," 2 1"],"game":"fish","players":["red","blue"]}}');
INSERT INTO "log" VALUES(2,'{"event":"play","entry":"A1","corrected":false}');
INSERT INTO "log" VALUES(3,'{"event":"play","entry":"A2","corrected":false}');
INSERT INTO "log" VALUES(4,'{"event":"takeback"}');
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "memory" VALUES('table','{"game":"fish","changes":1800000000007,"by_taps":true,"paused":false,"names":{"red":"Ann"},"house_rules":{"fish":{}},"notes":{}}');
INSERT INTO "memory" VALUES('sheet','{"number":2,"started":"2027-01-15T08:00:00+00:00","names":{"red":"Ann"},"events":4}');
CREATE INDEX games_by_result ON games (game, state, players);
CREATE INDEX games_by_fingerprint ON games (fingerprint);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 1;
