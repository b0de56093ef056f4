BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE channels (
	server_id BIGINT NOT NULL, 
	level TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	gone BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (server_id, level)
);
INSERT INTO "channels" VALUES(10,'easy',11,0);
INSERT INTO "channels" VALUES(10,'expert',11,0);
INSERT INTO "channels" VALUES(10,'hard',11,0);
INSERT INTO "channels" VALUES(10,'medium',11,0);
CREATE TABLE excused_days (
	user_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	PRIMARY KEY (user_id, day)
);
INSERT INTO "excused_days" VALUES(10,'2026-12-25');
INSERT INTO "excused_days" VALUES(11,'2026-12-25');
CREATE TABLE game_players (
	user_id BIGINT NOT NULL, 
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (user_id, game_id)
)
 WITHOUT ROWID

;
INSERT INTO "game_players" VALUES(10,1,0);
INSERT INTO "game_players" VALUES(10,2,0);
INSERT INTO "game_players" VALUES(11,3,0);
INSERT INTO "game_players" VALUES(11,4,0);
INSERT INTO "game_players" VALUES(10,7,0);
INSERT INTO "game_players" VALUES(10,8,0);
INSERT INTO "game_players" VALUES(10,9,0);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	puzzle_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	mode TEXT NOT NULL, 
	opened_in BIGINT NOT NULL, 
	started_at BIGINT NOT NULL, 
	acted_at BIGINT NOT NULL, 
	played_ms BIGINT NOT NULL, 
	state JSON NOT NULL, 
	tickets JSON NOT NULL, 
	second_try BOOLEAN NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	owner_id BIGINT, 
	closes_at BIGINT, 
	finished_at BIGINT, 
	race_id INTEGER, 
	outcome TEXT
);
INSERT INTO "games" VALUES(1,1,1,100,0,'solo',10,1798200000000,1798200000000,0,'{"version":2,"board":"-A1 -A5 -B1 -B3 -B4 -B5 -C1 -C3 -D1 -D4 -E1 -E2 |B3 |C4 |D3 |E2 |E3 |F1","auto_crossed":"","players":[{"cursor":"A5","done":"A1 A5//-A1 -A5 -B1 -B3 -B4 -B5 -C1 -C3 -D1 -D4 -E1 -E2 |B3 |C4 |D3 |E2 |E3 |F1;"}],"hints":{},"gave_up":false,"coaching":{},"asked":null}','[]',0,1,10,NULL,1798200000000,NULL,'finished');
INSERT INTO "games" VALUES(2,2,1,0,0,'race',10,1798200000000,1798200000000,0,'{"version":2,"board":"-A2 -B1 -B4 -C1 -C3 -D2 -D4 -E1 -E3 |B1 |B3 |C3 |D1 |D3 |E1 |E3 |F3 |F4","auto_crossed":"","players":[{"cursor":"F5","done":"F1 F5//-A2 -B1 -B4 -C1 -C3 -D2 -D4 -E1 -E3 |B1 |B3 |C3 |D1 |D3 |E1 |E3 |F3 |F4;"}],"hints":{},"gave_up":false,"coaching":{},"asked":null}','[]',0,0,10,1798200600000,1798200000000,1,'finished');
INSERT INTO "games" VALUES(3,1,1,100,0,'solo',10,1798200000000,1798200000000,0,'{"version":2,"board":"-A1 -A5 -B1 -B3 -B4 -B5 -C1 -C3 -D1 -D4 -E1 -E2 |B3 |C4 |D3 |E2 |E3 |F1","auto_crossed":"","players":[{"cursor":"A5","done":"A1 A5//-A1 -A5 -B1 -B3 -B4 -B5 -C1 -C3 -D1 -D4 -E1 -E2 |B3 |C4 |D3 |E2 |E3 |F1;"}],"hints":{},"gave_up":false,"coaching":{},"asked":null}','[]',0,1,11,NULL,1798200000000,NULL,'finished');
INSERT INTO "games" VALUES(4,2,1,0,0,'race',10,1798200000000,1798200000000,0,'{"version":2,"board":"-A2 -B1 -B4 -C1 -C3 -D2 -D4 -E1 -E3 |B1 |B3 |C3 |D1 |D3 |E1 |E3 |F3 |F4","auto_crossed":"","players":[{"cursor":"F5","done":"F1 F5//-A2 -B1 -B4 -C1 -C3 -D2 -D4 -E1 -E3 |B1 |B3 |C3 |D1 |D3 |E1 |E3 |F3 |F4;"}],"hints":{},"gave_up":false,"coaching":{},"asked":null}','[]',0,0,11,1798200600000,1798200000000,1,'finished');
INSERT INTO "games" VALUES(7,3,0,0,0,'shared',10,1798200000000,1798200000000,0,'{}','[]',0,0,10,1798459200000,NULL,NULL,NULL);
INSERT INTO "games" VALUES(8,4,1,0,0,'solo',10,1798200600000,1798200600000,0,'{"version":2,"rules":2,"moves":["A1"]}','[]',0,0,10,1798282800000,NULL,NULL,NULL);
INSERT INTO "games" VALUES(9,5,4,0,1,'solo',10,1798200600000,1798200600000,0,'{"version":2,"board":"-F4 |F4 |G4","auto_crossed":"","players":[{"cursor":"F5","done":"G5 F5//-F4 |F4 |G4;","undone":"//]A1;"}],"hints":{"only-way":1},"gave_up":false,"coaching":{"told":[["A6-A7",1,0,"c28fc8da"]],"tier":1},"asked":null}','[]',0,0,10,NULL,NULL,NULL,NULL);
CREATE TABLE members (
	server_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	removed BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (server_id, user_id)
);
INSERT INTO "members" VALUES(10,10,'Ann',0);
INSERT INTO "members" VALUES(10,11,'Bo',0);
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('secret','0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE outages (
	began_at BIGINT NOT NULL, 
	ended_at BIGINT NOT NULL, 
	PRIMARY KEY (began_at)
);
CREATE TABLE players (
	user_id BIGINT NOT NULL, 
	theme TEXT DEFAULT 'light' NOT NULL, 
	text_board BOOLEAN DEFAULT 0 NOT NULL, 
	wasd BOOLEAN DEFAULT 0 NOT NULL, 
	hidden BOOLEAN DEFAULT 0 NOT NULL, 
	last_tracks INTEGER, 
	last_railz INTEGER, home_id BIGINT, auto_cross BOOLEAN DEFAULT 0 NOT NULL, language TEXT, play_in_activity BOOLEAN DEFAULT 0 NOT NULL, launch_game INTEGER, launched_at BIGINT, 
	PRIMARY KEY (user_id)
);
INSERT INTO "players" VALUES(10,'light',0,0,0,9,8,10,0,NULL,0,7,1798200000000);
INSERT INTO "players" VALUES(11,'light',0,0,0,4,NULL,10,0,NULL,0,NULL,NULL);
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
	problem TEXT, reposts INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (server_id, day, levels)
);
INSERT INTO "posts" VALUES(10,'2026-12-25','easy medium hard expert',11,1,0,1798200600000,NULL,NULL,NULL,NULL,NULL,0);
CREATE TABLE public_messages (
	kind TEXT NOT NULL, 
	subject INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	sent_at BIGINT NOT NULL, 
	refresh_at BIGINT, 
	PRIMARY KEY (kind, subject, user_id, server_id)
);
INSERT INTO "public_messages" VALUES('board',7,0,10,1,2,1798200000000,NULL);
CREATE TABLE puzzles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series TEXT NOT NULL, 
	level TEXT NOT NULL, 
	day DATE, 
	digest TEXT, 
	fingerprint TEXT, 
	body JSON NOT NULL
, kind TEXT DEFAULT 'tracks' NOT NULL);
INSERT INTO "puzzles" VALUES(1,'daily','easy','2026-12-25',NULL,'252ae118bbaede39c6e314285a9d9d2f','{"cols":[2,4,4,3,4,2],"rows":[6,2,4,4,3,0],"a":["A1","left"],"b":["A5","left"],"fixed":{},"solution":["A1","B1","C1","D1","E1","F1","F2","E2","E3","E4","D4","D3","C3","B3","B4","C4","C5","B5","A5"]}','tracks');
INSERT INTO "puzzles" VALUES(2,'race','easy',NULL,NULL,'dbf954668f07625ffd74d19ccb05f032','{"cols":[2,4,3,4,4,4],"rows":[5,4,6,5,1,0],"a":["F1","right"],"b":["F5","right"],"fixed":{"A3":"UR"},"solution":["F1","E1","E2","D2","D1","C1","B1","B2","A2","A3","B3","B4","C4","C3","D3","D4","E4","E3","F3","F4","F5"]}','tracks');
INSERT INTO "puzzles" VALUES(3,'shared','6',NULL,NULL,'a67969071a3baa131c643298f04695b3','{"cols":[6,5,6,2,1,0],"rows":[3,3,3,3,3,5],"a":["A1","up"],"b":["E6","down"],"fixed":{"A4":"UD","B1":"DR"},"solution":["A1","A2","B2","B1","C1","C2","C3","C4","B4","B3","A3","A4","A5","A6","B6","C6","C5","D5","D6","E6"]}','tracks');
INSERT INTO "puzzles" VALUES(4,'daily','railz','2026-12-25',NULL,NULL,'{"opening":{"C1":"DL","A2":"UL","G3":"UD","B4":"UR","F5":"LR","G5":"DR","B6":"DR","C7":"DL"},"tiles":[["UD","normal"],["UR","normal"],["UL","bonus"],["UR","bonus"],["DR","normal"],["LR","broken"],["UD","broken"],["DL","bonus"],["UD","bonus"],["LR","normal"],["DL","normal"],["UL","broken"],["UR","broken"],["UL","normal"],["DR","broken"],["LR","bonus"],["DL","broken"],["DR","bonus"],["UD","normal"],["DR","normal"],["UR","bonus"],["UD","bonus"],["UD","broken"],["DL","normal"],["LR","bonus"],["LR","broken"],["DR","broken"],["UL","normal"],["DR","bonus"],["DL","bonus"],["UR","normal"],["LR","normal"],["DL","broken"],["UR","broken"],["UL","broken"],["UL","bonus"],["LR","normal"],["UR","bonus"],["DR","broken"],["DL","bonus"],["DL","normal"],["DR","bonus"],["DR","normal"],["UL","bonus"],["UD","normal"],["UD","bonus"],["UD","broken"],["UR","normal"],["UR","broken"],["DL","broken"],["UL","normal"],["LR","bonus"],["LR","broken"],["UL","broken"],["DL","normal"],["DR","normal"],["UR","normal"],["UL","broken"],["LR","bonus"],["DL","bonus"],["UD","broken"],["UD","normal"],["UL","bonus"],["UR","bonus"],["LR","normal"],["DL","broken"],["DR","bonus"],["UL","normal"],["UD","bonus"],["LR","broken"],["UR","broken"],["DR","broken"]],"par":3160}','railz');
INSERT INTO "puzzles" VALUES(5,'daily','hard','2026-12-25',NULL,'818d5edc01baf43c187d95b200856bdf','{"cols":[4,4,5,3,3,4,2],"rows":[1,2,2,5,5,4,6],"a":["G5","right"],"b":["E1","up"],"fixed":{"B4":"LR","B7":"UL"},"solution":["G5","G4","F4","F5","F6","F7","E7","D7","C7","C6","C5","B5","B6","B7","A7","A6","A5","A4","B4","C4","C3","D3","D2","E2","E1"]}','tracks');
CREATE TABLE race_results (
	user_id BIGINT NOT NULL, 
	race_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	won BOOLEAN NOT NULL, 
	rating_change INTEGER NOT NULL, 
	PRIMARY KEY (user_id, race_id)
);
INSERT INTO "race_results" VALUES(10,1,10,1,32);
INSERT INTO "race_results" VALUES(11,1,10,1,32);
CREATE TABLE races (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	opened_at BIGINT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	level TEXT NOT NULL, 
	rated BOOLEAN NOT NULL, 
	opener_id BIGINT, 
	day DATE, 
	puzzle_id INTEGER
);
INSERT INTO "races" VALUES(1,10,1798200000000,1798200600000,'easy',1,10,NULL,2);
CREATE TABLE ratings (
	server_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	rating INTEGER NOT NULL, 
	races INTEGER NOT NULL, 
	PRIMARY KEY (server_id, user_id)
);
INSERT INTO "ratings" VALUES(10,10,25.0,8.06590141354368,1032,1);
INSERT INTO "ratings" VALUES(10,11,25.0,8.06590141354368,1032,1);
CREATE TABLE reminders (
	user_id BIGINT NOT NULL, 
	at TIME NOT NULL, 
	zone TEXT NOT NULL, 
	language TEXT NOT NULL, 
	next_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "reminders" VALUES(10,'09:00:00.000000','UTC','en-US',1798275600000);
CREATE TABLE removals (
	server_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (server_id, digest)
);
INSERT INTO "removals" VALUES(10,'568bb14dd1dbbd90dc8aacee0ed055ec4e7c30fb1e1606737317110c34232bef');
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
INSERT INTO "scores" VALUES(10,'all','easy',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'all','easy',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'all','overall',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'all','overall',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','easy',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','easy',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','overall',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'d2026-12-25','overall',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'m2026-12','easy',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'m2026-12','easy',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'m2026-12','overall',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'m2026-12','overall',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'w2026-52','easy',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'w2026-52','easy',11,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'w2026-52','overall',10,100,1,0,0,1798200000000);
INSERT INTO "scores" VALUES(10,'w2026-52','overall',11,100,1,0,0,1798200000000);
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
	plan_at BIGINT, promised JSON, excused JSON, sprint BOOLEAN DEFAULT 1 NOT NULL, greeted BOOLEAN DEFAULT 0 NOT NULL, language TEXT, 
	PRIMARY KEY (server_id)
);
INSERT INTO "servers" VALUES(10,'08:00:00.000000','UTC','2026-12-25',NULL,0,0,NULL,'2026-12-25',1798272000000,'{"2026-12-23":"2026-12-24T00:00:00+00:00","2026-12-24":"2026-12-25T00:00:00+00:00","2026-12-25":"2026-12-26T09:00:00+00:00","2026-12-26":"2026-12-27T09:00:00+00:00"}','["2026-12-25"]',1,0,NULL);
CREATE TABLE shared_boards (
	game_id INTEGER NOT NULL, 
	server_id BIGINT NOT NULL, 
	joined INTEGER NOT NULL, 
	day DATE, 
	last_mover INTEGER, 
	PRIMARY KEY (game_id)
);
INSERT INTO "shared_boards" VALUES(7,10,1,NULL,NULL);
CREATE TABLE spent_tries (
	digest TEXT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "spent_tries" VALUES('3e15609fb8fac964fbf04423eb1f94d518aa2280ac8b78f64c85c0639db6c0db',1798380000000);
INSERT INTO "spent_tries" VALUES('02546c91942b88650fb8ce993201e629f1ae247eae6aa3fd362fed5711553829',1798200600000);
CREATE TABLE tallies (
	server_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	level TEXT NOT NULL, 
	solved INTEGER NOT NULL, 
	PRIMARY KEY (server_id, day, level)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(10,'2026-12-25','easy',3);
CREATE UNIQUE INDEX puzzles_by_day ON puzzles (series, level, day);
CREATE UNIQUE INDEX puzzles_by_digest ON puzzles (digest);
CREATE INDEX puzzles_by_fingerprint ON puzzles (fingerprint);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX scores_by_user ON scores (user_id);
CREATE INDEX servers_by_plan ON servers (plan_at);
CREATE INDEX posts_by_day ON posts (day);
CREATE INDEX posts_by_try ON posts (try_at);
CREATE INDEX posts_by_refresh ON posts (refresh_at);
CREATE UNIQUE INDEX games_by_owner ON games (owner_id, puzzle_id, mode);
CREATE INDEX games_by_puzzle ON games (puzzle_id);
CREATE INDEX games_by_race ON games (race_id);
CREATE INDEX games_by_closing ON games (outcome, closes_at);
CREATE UNIQUE INDEX game_players_by_game ON game_players (game_id, number);
CREATE UNIQUE INDEX races_by_server ON races (server_id, day);
CREATE INDEX races_by_closing ON races (rated, closes_at);
CREATE INDEX ratings_by_user ON ratings (user_id);
CREATE UNIQUE INDEX shared_boards_by_server ON shared_boards (server_id, day);
CREATE INDEX public_messages_by_refresh ON public_messages (refresh_at);
CREATE INDEX public_messages_by_server ON public_messages (server_id);
CREATE INDEX reminders_by_next ON reminders (next_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',9);
INSERT INTO "sqlite_sequence" VALUES('races',1);
INSERT INTO "sqlite_sequence" VALUES('puzzles',5);
COMMIT;
