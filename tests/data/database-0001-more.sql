BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE channels (
	server_id BIGINT NOT NULL,
	level TEXT NOT NULL,
	channel_id BIGINT NOT NULL,
	gone BOOLEAN DEFAULT 0 NOT NULL,
	PRIMARY KEY (server_id, level)
);
INSERT INTO "channels" VALUES(10,'easy',11,0);
INSERT INTO "channels" VALUES(10,'medium',11,0);
INSERT INTO "channels" VALUES(10,'hard',11,0);
INSERT INTO "channels" VALUES(10,'expert',11,0);
INSERT INTO "channels" VALUES(20,'easy',21,0);
INSERT INTO "channels" VALUES(20,'expert',21,0);
INSERT INTO "channels" VALUES(20,'hard',21,0);
INSERT INTO "channels" VALUES(20,'medium',21,0);
CREATE TABLE games (
	user_id BIGINT NOT NULL,
	puzzle_id INTEGER NOT NULL,
	version INTEGER NOT NULL,
	points INTEGER NOT NULL,
	hints INTEGER NOT NULL,
	state JSON NOT NULL,
	tickets JSON NOT NULL,
	started_at BIGINT NOT NULL,
	finished_at BIGINT,
	outcome TEXT,
	second_try BOOLEAN NOT NULL,
	ranked BOOLEAN NOT NULL,
	PRIMARY KEY (user_id, puzzle_id)
);
INSERT INTO "games" VALUES(4611686018427387904,1,1,100,0,'{"moves":["wipe;lay A1 B1 C1 D1 E1 F1 F2 E2 E3 E4 D4 D3 C3 B3 B4 C4 C5 B5 A5"],"position":1,"cursor":"A5","pen_down":true,"stroke":[],"stroke_is_move":false,"coaching":{},"asked":null,"hints":{},"gave_up":false}','[]',1798203600000,1798203600000,'finished',0,1);
INSERT INTO "games" VALUES(4611686018427387904,2,8,0,3,'{"moves":["lay G5 G4 F4 F5","cross A1","dot B2"],"position":2,"cursor":"F5","pen_down":true,"stroke":[],"stroke_is_move":false,"coaching":{"told":[["A6-A7",3,0,"0096962c"]],"tier":3},"asked":{"told":[["A6-A7",3,0,"0096962c"]],"tier":3},"hints":{"only-way":3},"gave_up":false}','[]',1798203600000,NULL,NULL,0,0);
INSERT INTO "games" VALUES(4611686018427387904,3,3,0,0,'{"moves":["A1","C1","D1"]}','[]',1798203600000,NULL,NULL,0,0);
INSERT INTO "games" VALUES(4611686018427387904,4,0,0,0,'{}','[]',1798207200000,NULL,NULL,0,0);
CREATE TABLE members (
	server_id BIGINT NOT NULL,
	user_id BIGINT NOT NULL,
	name TEXT NOT NULL,
	removed BOOLEAN DEFAULT 0 NOT NULL,
	PRIMARY KEY (server_id, user_id)
);
INSERT INTO "members" VALUES(10,4611686018427387904,'Ann ✨',0);
CREATE TABLE notes (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('secret','0000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO "notes" VALUES('heartbeat','2026-12-25T13:00:00+00:00');
CREATE TABLE outages (
	began_at BIGINT NOT NULL,
	ended_at BIGINT NOT NULL,
	PRIMARY KEY (began_at)
);
INSERT INTO "outages" VALUES(1798200000000,1798203600000);
CREATE TABLE players (
	user_id BIGINT NOT NULL,
	theme TEXT DEFAULT 'light' NOT NULL,
	text_board BOOLEAN DEFAULT 0 NOT NULL,
	wasd BOOLEAN DEFAULT 0 NOT NULL,
	hidden BOOLEAN DEFAULT 0 NOT NULL,
	last_tracks INTEGER,
	last_railz INTEGER,
	PRIMARY KEY (user_id)
);
INSERT INTO "players" VALUES(4611686018427387904,'light',0,0,0,2,3);
CREATE TABLE posts (
	server_id BIGINT NOT NULL,
	day DATE NOT NULL,
	levels TEXT NOT NULL,
	channel_id BIGINT NOT NULL,
	leads BOOLEAN NOT NULL,
	attempts INTEGER NOT NULL,
	try_at BIGINT,
	unsure_since BIGINT,
	message_id BIGINT,
	sent_at BIGINT,
	refresh_at BIGINT,
	problem TEXT,
	PRIMARY KEY (server_id, day, levels)
);
INSERT INTO "posts" VALUES(10,'2026-12-25','easy medium hard expert',11,1,0,1798203600000,NULL,NULL,NULL,1798203630000,NULL);
INSERT INTO "posts" VALUES(20,'2026-12-21','easy medium hard expert',21,1,0,NULL,NULL,NULL,NULL,NULL,'I lack Send Messages, Attach Files there.');
INSERT INTO "posts" VALUES(20,'2026-12-22','easy medium hard expert',21,1,0,NULL,NULL,NULL,NULL,NULL,'Discord answered 503.');
INSERT INTO "posts" VALUES(20,'2026-12-23','easy medium hard expert',21,1,0,NULL,NULL,NULL,NULL,NULL,'Discord refused it (error 50035).');
INSERT INTO "posts" VALUES(20,'2026-12-24','easy medium hard expert',21,1,0,NULL,NULL,NULL,NULL,NULL,'No thread: I lack Create Public Threads there.');
CREATE TABLE puzzles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	series TEXT NOT NULL,
	level TEXT NOT NULL,
	day DATE,
	digest TEXT,
	fingerprint TEXT,
	body JSON NOT NULL
);
INSERT INTO "puzzles" VALUES(1,'daily','easy','2026-12-25',NULL,'252ae118bbaede39c6e314285a9d9d2f','{"cols":[2,4,4,3,4,2],"rows":[6,2,4,4,3,0],"a":["A1","left"],"b":["A5","left"],"fixed":{},"solution":["A1","B1","C1","D1","E1","F1","F2","E2","E3","E4","D4","D3","C3","B3","B4","C4","C5","B5","A5"]}');
INSERT INTO "puzzles" VALUES(2,'daily','hard','2026-12-25',NULL,'818d5edc01baf43c187d95b200856bdf','{"cols":[4,4,5,3,3,4,2],"rows":[1,2,2,5,5,4,6],"a":["G5","right"],"b":["E1","up"],"fixed":{"B4":"LR","B7":"UL"},"solution":["G5","G4","F4","F5","F6","F7","E7","D7","C7","C6","C5","B5","B6","B7","A7","A6","A5","A4","B4","C4","C3","D3","D2","E2","E1"]}');
INSERT INTO "puzzles" VALUES(3,'daily','railz','2026-12-25',NULL,NULL,'{"opening":{"B1":"LR","E2":"DR","A3":"DR","F4":"LR","A5":"UR","E6":"UD","A7":"UL","F7":"UR"},"tiles":[["LR","normal"],["DL","bonus"],["DR","normal"],["UR","bonus"],["DR","broken"],["UD","normal"],["LR","broken"],["LR","bonus"],["UD","bonus"],["DL","normal"],["UL","normal"],["DR","bonus"],["UR","broken"],["UD","broken"],["UR","normal"],["UL","broken"],["UL","bonus"],["DL","broken"],["UD","broken"],["DR","bonus"],["UR","broken"],["UR","bonus"],["LR","bonus"],["UD","bonus"],["UL","bonus"],["UD","normal"],["DR","broken"],["UL","normal"],["UR","normal"],["UL","broken"],["LR","broken"],["DL","normal"],["DL","broken"],["DL","bonus"],["LR","normal"],["DR","normal"],["DL","normal"],["LR","bonus"],["DR","normal"],["UL","normal"],["UR","broken"],["UR","bonus"],["LR","normal"],["UD","bonus"],["UL","bonus"],["DR","bonus"],["UL","broken"],["UR","normal"],["UD","broken"],["DR","broken"],["UD","normal"],["DL","broken"],["LR","broken"],["DL","bonus"],["UL","broken"],["LR","normal"],["DR","broken"],["UD","bonus"],["UD","normal"],["UL","normal"],["DR","bonus"],["LR","broken"],["LR","bonus"],["DL","bonus"],["DL","normal"],["UR","normal"],["UD","broken"],["UR","bonus"],["DR","normal"],["UL","bonus"],["DL","broken"],["UR","broken"]]}');
INSERT INTO "puzzles" VALUES(4,'custom','custom',NULL,'88239afd8ae89015c170c3fa932625ca402a35e92608a7a99a4b6c384496d81f','20df85a80b7e22024651d00d00a2599b','{"cols":[2,2,3,4,6,4,2,6,7,8,11,9],"rows":[4,5,6,6,6,6,5,8,9,5,1,3],"a":["A8","left"],"b":["J12","down"],"fixed":{"A8":"DL","D10":"UL","E8":"UD","F3":"DR","I2":"DR","J12":"DR","K7":"UL","L4":"DL","L5":"UD","L9":"UD"},"solution":["A8","A9","B9","B8","C8","C9","C10","D10","D9","E9","E8","E7","E6","F6","F5","E5","D5","D4","E4","F4","F3","G3","G2","H2","H1","I1","J1","K1","K2","K3","J3","J2","I2","I3","H3","H4","H5","H6","I6","I7","I8","I9","J9","J10","K10","K9","K8","J8","J7","K7","K6","K5","K4","L4","L5","L6","L7","L8","L9","L10","L11","L12","K12","J12"]}');
INSERT INTO "puzzles" VALUES(5,'guest','easy','2026-12-25',NULL,'49e411f390b46b8a79c83a710f61aa3a','{"cols":[2,3,4,6,4,2],"rows":[3,5,4,3,3,3],"a":["D6","down"],"b":["E1","up"],"fixed":{"E5":"LR"},"solution":["D6","E6","F6","F5","E5","D5","D4","D3","C3","C4","B4","B3","A3","A2","B2","C2","C1","D1","D2","E2","E1"]}');
INSERT INTO "puzzles" VALUES(6,'guest','railz','2026-12-25',NULL,NULL,'{"opening":{"A1":"DR","F1":"UR","G2":"DL","D3":"UR","F4":"UD","C5":"LR","G6":"LR","E7":"DL"},"tiles":[["UD","bonus"],["UR","bonus"],["DR","broken"],["DL","broken"],["UR","broken"],["UL","broken"],["LR","normal"],["DL","bonus"],["UL","normal"],["LR","broken"],["LR","bonus"],["UR","normal"],["UD","broken"],["UL","bonus"],["DR","normal"],["DL","normal"],["DR","bonus"],["UD","normal"],["UD","normal"],["LR","broken"],["UD","bonus"],["UR","normal"],["DL","normal"],["DR","normal"],["UL","normal"],["UR","bonus"],["DL","bonus"],["DL","broken"],["DR","broken"],["UL","broken"],["UD","broken"],["LR","normal"],["UR","broken"],["UL","bonus"],["LR","bonus"],["DR","bonus"],["UD","normal"],["DL","bonus"],["DL","normal"],["DR","bonus"],["UR","bonus"],["LR","broken"],["LR","normal"],["DR","broken"],["UL","broken"],["UR","broken"],["UR","normal"],["UL","normal"],["LR","bonus"],["UD","bonus"],["UD","broken"],["DR","normal"],["DL","broken"],["UL","bonus"],["DR","normal"],["UL","normal"],["DL","bonus"],["UD","broken"],["UR","normal"],["UL","bonus"],["UD","normal"],["DR","broken"],["UD","bonus"],["LR","bonus"],["DL","normal"],["UR","bonus"],["UR","broken"],["LR","broken"],["DR","bonus"],["LR","normal"],["UL","broken"],["DL","broken"]]}');
CREATE TABLE scores (
	server_id BIGINT NOT NULL,
	period TEXT NOT NULL,
	level TEXT NOT NULL,
	user_id BIGINT NOT NULL,
	points INTEGER NOT NULL,
	solved INTEGER NOT NULL,
	hints INTEGER NOT NULL,
	seconds INTEGER NOT NULL,
	finished_at BIGINT NOT NULL,
	PRIMARY KEY (server_id, period, level, user_id)
)
 WITHOUT ROWID

;
INSERT INTO "scores" VALUES(10,'all','easy',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'all','overall',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','easy',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','overall',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'m2026-12','easy',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'m2026-12','overall',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'w2026-52','easy',4611686018427387904,100,1,0,0,1798203600000);
INSERT INTO "scores" VALUES(10,'w2026-52','overall',4611686018427387904,100,1,0,0,1798203600000);
CREATE TABLE servers (
	server_id BIGINT NOT NULL,
	post_time TIME NOT NULL,
	zone TEXT NOT NULL,
	reached DATE,
	left_at BIGINT,
	paused BOOLEAN DEFAULT 0 NOT NULL,
	thread BOOLEAN DEFAULT 0 NOT NULL,
	role_id BIGINT,
	posts_from DATE,
	plan_at BIGINT,
	PRIMARY KEY (server_id)
);
INSERT INTO "servers" VALUES(10,'09:00:00.000000','UTC','2026-12-25',NULL,0,0,NULL,'2026-12-25',1798275600000);
INSERT INTO "servers" VALUES(20,'00:00:00.000000','UTC','2026-12-24',NULL,0,0,NULL,'2026-12-21',1798156800000);
CREATE TABLE spent_tries (
	digest TEXT NOT NULL,
	closes_at BIGINT NOT NULL,
	PRIMARY KEY (digest)
);
INSERT INTO "spent_tries" VALUES('82b68140cda203c61ce6efde2c7f4f968ffd87195c729322da34b04f3e28b466',1798380000000);
CREATE TABLE tallies (
	server_id BIGINT NOT NULL,
	day DATE NOT NULL,
	level TEXT NOT NULL,
	solved INTEGER NOT NULL,
	PRIMARY KEY (server_id, day, level)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(10,'2026-12-25','easy',2);
CREATE UNIQUE INDEX puzzles_by_day ON puzzles (series, level, day);
CREATE UNIQUE INDEX puzzles_by_digest ON puzzles (digest);
CREATE INDEX puzzles_by_fingerprint ON puzzles (fingerprint);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX scores_by_user ON scores (user_id);
CREATE INDEX servers_by_plan ON servers (plan_at);
CREATE INDEX posts_by_day ON posts (day);
CREATE INDEX posts_by_try ON posts (try_at);
CREATE INDEX posts_by_refresh ON posts (refresh_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzles',6);
COMMIT;
