BEGIN TRANSACTION;
CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL, cause TEXT,  -- As in a record: "SEAT MOVE".
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',0,'2 open orange6',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',1,'0 open sogen2',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',2,'1 open sogen3',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',3,'0 claim sakura',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',4,'2 offer 0 sogen4',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',5,'0 reply seiryu1',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',6,'2 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',7,'0 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',8,'0 offer 2 sakura1',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',9,'2 reply sakura5',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',10,'2 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',11,'0 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',12,'1 offer 2 sakura2',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',13,'2 reply seiryu3',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',14,'2 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',15,'1 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',16,'2 offer 1 orange2',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',17,'1 reply orange1',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',18,'2 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',19,'1 accept',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',20,'0 offer 2 sogen1',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',21,'2 reply orange4',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',22,'2 refuse',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',23,'0 accept',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',24,'2 bid seiryu4 orange5',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',25,'0 bid seiryu6 orange3',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',26,'1 bid sakura4 seiryu2 seiryu5 sogen6',NULL);
INSERT INTO "moves" VALUES('98b025bc7c91057d6992888d',27,'1 assist sakura6 sakura',NULL);
CREATE TABLE ratings (
        inbox TEXT NOT NULL,
        id TEXT NOT NULL,
        day INTEGER NOT NULL DEFAULT (strftime('%s') / 86400),
        rating TEXT NOT NULL,  -- JSON, with a format of its own.
        PRIMARY KEY (inbox, id)
    );
INSERT INTO "ratings" VALUES('0f0ec39710dbb70a81db1ed2','4712df6e4d4b1f8333fe6746-0',20816,'{"format":1,"id":"4712df6e4d4b1f8333fe6746-0","when":1798517287,"game":"cafe","players":3,"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}},"refuse_bonus":1,"free_capacity":3},"seat":0,"name":"あき","stars":4,"note":"最後まで接戦でした。\nワニが弱いかも","code":"1ZbAMplCYZOKeK680egqVuVRpIOtUzbsO530L7bKS1CyQ75lbuo4LuhFtNGkPwCYsgzmNtGuXJeOfBDjPOoytvRbch1NJhW76In"}');
INSERT INTO "ratings" VALUES('0f0ec39710dbb70a81db1ed2','4712df6e4d4b1f8333fe6746-1',20816,'{"format":1,"id":"4712df6e4d4b1f8333fe6746-1","when":1798517287,"game":"cafe","players":3,"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}},"refuse_bonus":1,"free_capacity":3},"seat":1,"name":"Ben","stars":2,"note":"","code":"1ZbAMplCYZOKeK680egqVuVRpIOtUzbsO530L7bKS1CyQ75lbuo4LuhFtNGkPwCYsgzmNtGuXJeOfBDjPOoytvRbch1NJhW76In"}');
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        day INTEGER NOT NULL DEFAULT (strftime('%s') / 86400),  -- Of the last change, counted from 1970.
        seating TEXT NOT NULL,
        deal TEXT  -- The game's record before its first move; NULL in the lobby.
    );
INSERT INTO "tables" VALUES('98b025bc7c91057d6992888d',20816,'{"format":2,"game":"cafe","seats":[{"state":"seated","name":"あき","bot":null,"key":"150d563129162f46fe4c49d4d7b2ab4688709ed1fc39ff5a0bc33b484c50e651","host":false,"abandon":false},{"state":"seated","name":"Ben","bot":null,"key":"9d7c266c51cbf116765f6d536496faf03f5b5455525c2364434812a4b0d2f44a","host":false,"abandon":false},{"state":"bot","name":null,"bot":"novice","key":null,"host":false,"abandon":false}],"settings":{"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}},"refuse_bonus":1,"free_capacity":3},"first":null,"lobby":false,"memory":false,"hints":false,"turn_seconds":null,"inbox":"0f0ec39710dbb70a81db1ed2"},"stage":"playing","host_key":"fc40fec288b77a7a91910d847d3f7afb0917b7eece4fe10147f0722ba53f43ca","lesson":null,"contest":null,"practice":false,"replaced":false,"revision":3,"earlier_wins":null,"rematch":null,"claims":{},"ended":{}}','{"format":1,"game":"cafe","players":3,"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}},"refuse_bonus":1,"free_capacity":3},"first":2,"deals":[[["sakura1","sakura3","seiryu1","seiryu6","orange3","sogen1","sogen2","sogen5"],["sakura2","sakura4","sakura6","seiryu2","seiryu5","orange1","sogen3","sogen6"],["sakura5","seiryu3","seiryu4","orange2","orange4","orange5","orange6","sogen4"]]],"moves":[]}');
CREATE INDEX tables_by_day ON tables (day);
CREATE TRIGGER a_move_is_a_change AFTER INSERT ON moves BEGIN
        UPDATE tables SET day = (strftime('%s') / 86400) WHERE id = new.table_id AND day < (strftime('%s') / 86400);
    END;
CREATE INDEX ratings_by_day ON ratings (day);
COMMIT;
PRAGMA user_version = 3;
