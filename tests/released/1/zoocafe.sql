BEGIN TRANSACTION;
CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,  -- As in a record: "SEAT MOVE".
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',0,'2 open sogen2');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',1,'0 open sogen4');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',2,'1 open orange5');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',3,'2 claim seiryu');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',4,'1 offer 0 sakura3');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',5,'0 reply seiryu5');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',6,'0 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',7,'1 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',8,'2 offer 0 seiryu4');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',9,'0 reply orange2');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',10,'2 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',11,'0 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',12,'0 offer 2 sakura6');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',13,'2 reply sakura2');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',14,'2 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',15,'0 accept');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',16,'1 offer 2 seiryu6');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',17,'2 reply sakura1');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',18,'2 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',19,'1 accept');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',20,'2 offer 1 sogen3');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',21,'1 reply orange1');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',22,'2 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',23,'1 accept');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',24,'0 offer 1 orange3');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',25,'1 reply orange4');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',26,'0 accept');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',27,'1 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',28,'1 offer 0 sakura4');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',29,'0 reply sogen6');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',30,'0 accept');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',31,'1 refuse');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',32,'2 bid sakura5');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',33,'0 bid');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',34,'1 bid seiryu3 sogen5');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',35,'2 assist seiryu2 sakura');
INSERT INTO "moves" VALUES('8e8811393a25ea6b92cb816b',36,'2 assist orange6 sakura');
INSERT INTO "moves" VALUES('b6f32ad54ec5b1f10ada362b',0,'1 discard bear1 bear4 bear6');
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        day INTEGER NOT NULL DEFAULT (strftime('%s') / 86400),  -- Of the last change, counted from 1970.
        seating TEXT NOT NULL,
        deal TEXT  -- The game's record before its first move; NULL in the lobby.
    );
INSERT INTO "tables" VALUES('8e8811393a25ea6b92cb816b',20812,'{"game":"cafe","seats":[{"name":"あき","bot":null,"key":"945d30c6f033e0d35ebd19139df496707877f46186a745c8e8bd169ae315ab8e","host":false,"stand_in":false},{"name":"Ben","bot":null,"key":"9d7c266c51cbf116765f6d536496faf03f5b5455525c2364434812a4b0d2f44a","host":false,"stand_in":false},{"name":null,"bot":"search:50","key":null,"host":false,"stand_in":false}],"settings":{"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}}},"first":null,"lobby":false,"memory":false,"hints":true,"turn_seconds":null},"host_key":"af9486f2cfdd7898ef5da17e32c594326bbb5b614cb6a52d5a4778fd77b743a6","lesson":null,"started":true,"revision":3,"earlier_wins":null,"rematch":null,"claims":{}}','{"format":1,"game":"cafe","players":3,"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"add","target":"lowest","points":5},"rabbit":{"effect":"add","target":"all","points":1},"cat":{"effect":"flip","target":"lowest"},"owl":{"effect":"add","target":"even","points":3},"dog":{"effect":"add","target":"odd","points":3},"crocodile":{"effect":"flip","target":"low"}}},"first":1,"deals":[[["sakura6","seiryu1","seiryu5","orange2","orange3","sogen1","sogen4","sogen6"],["sakura3","sakura4","seiryu3","seiryu6","orange1","orange4","orange5","sogen5"],["sakura1","sakura2","sakura5","seiryu2","seiryu4","orange6","sogen2","sogen3"]]],"moves":[]}');
INSERT INTO "tables" VALUES('b6f32ad54ec5b1f10ada362b',20812,'{"game":"zoo","seats":[{"name":"P0","bot":null,"key":"2b6d8711703b2253de17aafc3a9ab00e9a2a4ebdfd84a249f5e23974c86cc8f6","host":false,"stand_in":false},{"name":"P1","bot":null,"key":"9d7c266c51cbf116765f6d536496faf03f5b5455525c2364434812a4b0d2f44a","host":false,"stand_in":false},{"name":"P2","bot":null,"key":"96382e2b726bacdae3efe4ecbbe1e018921314f85b208e427a97ad23729e246d","host":false,"stand_in":false}],"settings":{"options":{"rounds":1,"tiebreak":"share","discards":3,"enclosures":3,"lock":true},"first":null,"lobby":false,"memory":true,"hints":false,"turn_seconds":null},"host_key":"feba9e698f7d5b9c3ceec2eb9c9bbf680e1060ec9efa310612f081374b5cfd5e","lesson":null,"started":true,"revision":4,"earlier_wins":null,"rematch":null,"claims":{}}','{"format":1,"game":"zoo","players":3,"options":{"rounds":1,"tiebreak":"share","discards":3,"enclosures":3,"lock":true},"first":2,"deals":[[["tapir2","tapir3","tapir5","tapir7","panda2","hippo2","hippo5","redpanda2","redpanda5","redpanda7","bear2","bear8","elephant1","elephant4","elephant5","elephant6"],["tapir1","tapir4","tapir6","tapir8","panda3","panda4","panda5","hippo1","hippo8","redpanda6","redpanda8","bear1","bear4","bear6","bear7","elephant7"],["panda1","panda6","panda7","panda8","hippo3","hippo4","hippo6","hippo7","redpanda1","redpanda3","redpanda4","bear3","bear5","elephant2","elephant3","elephant8"]]],"moves":[]}');
INSERT INTO "tables" VALUES('2a89724d12ed3d77a201cb83',20812,'{"game":"cafe","seats":[{"name":"P0","bot":null,"key":"9d7c266c51cbf116765f6d536496faf03f5b5455525c2364434812a4b0d2f44a","host":false,"stand_in":false},{"name":null,"bot":null,"key":null,"host":false,"stand_in":false},{"name":null,"bot":null,"key":null,"host":false,"stand_in":false},{"name":null,"bot":"expert","key":null,"host":false,"stand_in":false}],"settings":{"options":{"capacity":4,"end_hand":2,"opening_counts_for":"held","skills":{"hedgehog":{"effect":"flip","target":"all"},"rabbit":{"effect":"add","target":"low","points":2},"cat":{"effect":"add","target":"matching","points":2},"owl":{"effect":"flip","target":"lowest"},"dog":{"effect":"add","target":"distinct","points":1},"crocodile":{"effect":"remove","target":"lowest"}}},"first":null,"lobby":true,"memory":false,"hints":false,"turn_seconds":60},"host_key":"e32547e70a82dc3c612527476e6242e92d33b343309d602cca5b705cb45837af","lesson":null,"started":false,"revision":2,"earlier_wins":null,"rematch":null,"claims":{}}',NULL);
CREATE INDEX tables_by_day ON tables (day);
CREATE TRIGGER a_move_is_a_change AFTER INSERT ON moves BEGIN
        UPDATE tables SET day = (strftime('%s') / 86400) WHERE id = new.table_id AND day < (strftime('%s') / 86400);
    END;
COMMIT;
PRAGMA user_version = 1;
