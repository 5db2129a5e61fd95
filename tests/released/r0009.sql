-- Written by release 9f08070, with made-up players. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE addressees (
	round_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	PRIMARY KEY (round_id, number, user_id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "addressees" VALUES(1456074443980800090,3,1456074443980800094);
INSERT INTO "addressees" VALUES(1456075043766272000,2,1456074762747904006);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE cards (
	round_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	slot INTEGER NOT NULL, 
	cells JSON NOT NULL, 
	daubs INTEGER NOT NULL, 
	touched BOOLEAN NOT NULL, 
	dm_order BIGINT, 
	dm_message_id BIGINT, 
	PRIMARY KEY (round_id, user_id, slot), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "cards" VALUES(1456074443980800090,1456074443980800094,0,'[9, 4, 1, 10, 8, 3, 2, 5, 6]',7,1,NULL,1456074443980800099);
INSERT INTO "cards" VALUES(1456074443980800090,1456074443980800095,0,'[1, 2, 8, 7, 3, 9, 6, 10, 5]',3,1,NULL,1456074443980800104);
INSERT INTO "cards" VALUES(1456074490118144001,1456074490118144004,0,'[7, 20, 26, 6, 13, 27, 4, 16, 28]',0,1,NULL,1456074490118144011);
INSERT INTO "cards" VALUES(1456074490118144001,1456074490118144005,0,'[3, 15, 29, 10, 16, 30, 7, 12, 21]',0,1,NULL,1456074490118144016);
INSERT INTO "cards" VALUES(1456074490118144001,1456074490118144006,0,'[5, 19, 29, 10, 18, 27, 8, 17, 24]',0,0,NULL,1456074490118144021);
INSERT INTO "cards" VALUES(1456074490118144001,1456074490118144007,0,'[2, 12, 22, 1, 16, 24, 7, 20, 21]',0,1,NULL,1456074490118144026);
INSERT INTO "cards" VALUES(1456074762747904001,1456074762747904004,0,'[4, 13, 26, 5, 11, 22, 1, 18, 23]',0,1,NULL,1456074762747904010);
INSERT INTO "cards" VALUES(1456074762747904001,1456074762747904005,0,'[9, 13, 28, 10, 18, 25, 1, 14, 30]',0,0,NULL,1456074762747904015);
INSERT INTO "cards" VALUES(1456074762747904001,1456074762747904006,0,'[10, 19, 23, 8, 12, 26, 5, 11, 25]',0,0,NULL,1456074762747904020);
INSERT INTO "cards" VALUES(1456074804690944006,1456074804690944009,0,'[7, 12, 21, 4, 18, 24, 1, 20, 25]',0,1,NULL,1456074804690944016);
INSERT INTO "cards" VALUES(1456074804690944006,1456074804690944010,0,'[6, 16, 22, 9, 12, 21, 10, 17, 25]',0,0,NULL,1456074804690944021);
INSERT INTO "cards" VALUES(1456074804690944006,1456074804690944011,0,'[4, 14, 30, 10, 16, 21, 2, 11, 22]',0,0,NULL,1456074804690944026);
INSERT INTO "cards" VALUES(1456074804690944006,1456074804690944012,0,'[3, 19, 27, 7, 12, 28, 1, 11, 30]',0,0,NULL,1456074804690944031);
CREATE TABLE craps_tables (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	turn BIGINT NOT NULL, 
	state JSON NOT NULL, at_stake BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "craps_tables" VALUES(1456074443980800022,1456074443980800039,1456074443980800062,'{"point": 8, "won": false, "roll_count": 2, "faces": [3, 4], "rolls": [8, 7], "net": 0, "staked": true, "opening": {"don''t pass": 40, "hop 2-5": 40}, "repeat": {}, "games": 1, "bets": [], "working": false}',0);
INSERT INTO "craps_tables" VALUES(1456074443980800022,1456074443980800038,1456074443980800072,'{"point": 4, "won": null, "roll_count": 2, "faces": [4, 5], "rolls": [4, 9], "net": 0, "staked": true, "opening": {"pass": 100}, "repeat": {}, "games": 1, "bets": [["pass", 4, 100], ["come", 9, 20], ["pass odds", 4, 30], ["place", 6, 30], ["hard", 8, 30]], "working": false}',210);
CREATE TABLE dm_channels (
	user_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "dm_channels" VALUES(1456074443980800094,1456074443980800098);
INSERT INTO "dm_channels" VALUES(1456074443980800095,1456074443980800103);
INSERT INTO "dm_channels" VALUES(1456074490118144004,1456074490118144010);
INSERT INTO "dm_channels" VALUES(1456074490118144005,1456074490118144015);
INSERT INTO "dm_channels" VALUES(1456074490118144006,1456074490118144020);
INSERT INTO "dm_channels" VALUES(1456074490118144007,1456074490118144025);
INSERT INTO "dm_channels" VALUES(1456074762747904004,1456074762747904009);
INSERT INTO "dm_channels" VALUES(1456074762747904005,1456074762747904014);
INSERT INTO "dm_channels" VALUES(1456074762747904006,1456074762747904019);
INSERT INTO "dm_channels" VALUES(1456074804690944009,1456074804690944015);
INSERT INTO "dm_channels" VALUES(1456074804690944010,1456074804690944020);
INSERT INTO "dm_channels" VALUES(1456074804690944011,1456074804690944025);
INSERT INTO "dm_channels" VALUES(1456074804690944012,1456074804690944030);
CREATE TABLE guilds (
	guild_id BIGINT NOT NULL, 
	settings JSON NOT NULL, 
	left_at DOUBLE, has_bot BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id)
);
CREATE TABLE ledger (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	ref BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (guild_id, user_id, ref, reason)
);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800042,'welcome',1000,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800042,'daily',500,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800044,'roulette',160,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800047,'coin',-100,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800050,'die',95,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800040,1456074443980800056,'roulette',160,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800039,1456074443980800059,'welcome',1000,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800039,1456074443980800059,'craps bet',-80,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800039,1456074443980800062,'craps win',80,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800038,1456074443980800064,'welcome',1000,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800038,1456074443980800064,'craps bet',-100,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800038,1456074443980800069,'craps bet',-20,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074443980800038,1456074443980800074,'craps bet',-90,1767225600.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904004,1456074762747904007,'welcome',1000,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904004,1456074762747904007,'buy-in',-50,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904005,1456074762747904012,'welcome',1000,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904005,1456074762747904012,'buy-in',-50,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904006,1456074762747904017,'welcome',1000,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904006,1456074762747904017,'buy-in',-50,1767225676.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074762747904004,1456074762747904001,'prize 1',150,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944009,1456074804690944013,'welcome',1000,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944009,1456074804690944013,'buy-in',-100,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944010,1456074804690944018,'welcome',1000,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944010,1456074804690944018,'buy-in',-100,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944011,1456074804690944023,'welcome',1000,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944011,1456074804690944023,'buy-in',-100,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944012,1456074804690944028,'welcome',1000,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944012,1456074804690944028,'buy-in',-100,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074804690944012,1456074804690944036,'refund',100,1767225686.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024014,1456074888577024018,'welcome',1000,1767225706.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024014,1456074888577024018,'roulette bet',-10,1767225706.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024014,1456074888577024016,'roulette table win 1',20,1767225736.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024014,1456075026989056000,'roulette bet',-200,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024015,1456075026989056004,'welcome',1000,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456074888577024015,1456075026989056004,'roulette bet',-500,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056007,1456075026989056011,'welcome',1000,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056007,1456075026989056011,'craps bet',-100,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056008,1456075026989056013,'welcome',1000,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056008,1456075026989056013,'craps bet',-100,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056007,1456075026989056017,'craps bet',-50,1767225739.0);
INSERT INTO "ledger" VALUES(1456074443980800022,1456075026989056008,1456075026989056019,'craps bet',-60,1767225739.0);
CREATE TABLE letters (
	round_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	letter TEXT NOT NULL, 
	PRIMARY KEY (round_id, user_id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "letters" VALUES(1456075043766272000,1456074762747904005,'invited');
CREATE TABLE members (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, away BOOLEAN DEFAULT 0 NOT NULL, language TEXT DEFAULT 'en' NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800040,'Rex',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800039,'Quin',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800038,'Pam',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800026,'Host',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800094,'Eve',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074443980800095,'Fay',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074490118144004,'Ann',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074490118144005,'Bob',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074490118144006,'Cat',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074490118144007,'Dan',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074762747904004,'Kim',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074762747904005,'Lee',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074762747904006,'Mia',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074804690944009,'Gus',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074804690944010,'Hal',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074804690944011,'Ivy',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074804690944012,'Jon',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074888577024014,'Uma',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456074888577024015,'Vic',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456075026989056007,'Sam',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456075026989056008,'Tia',0,'en');
INSERT INTO "members" VALUES(1456074443980800022,1456075039571968001,'Oz',0,'en');
CREATE TABLE players (
	round_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	seated BOOLEAN NOT NULL, 
	paid BIGINT NOT NULL, 
	false_claims INTEGER NOT NULL, 
	wait_until DOUBLE NOT NULL, auto BOOLEAN DEFAULT 0 NOT NULL, quiet INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (round_id, user_id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES(1456074443980800090,1456074443980800094,'Eve',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074443980800090,1456074443980800095,'Fay',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074490118144001,1456074490118144004,'Ann',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074490118144001,1456074490118144005,'Bob',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074490118144001,1456074490118144006,'Cat',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074490118144001,1456074490118144007,'Dan',1,0,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074762747904001,1456074762747904004,'Kim',1,50,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074762747904001,1456074762747904005,'Lee',1,50,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074762747904001,1456074762747904006,'Mia',1,50,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074804690944006,1456074804690944009,'Gus',1,100,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074804690944006,1456074804690944010,'Hal',1,100,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074804690944006,1456074804690944011,'Ivy',1,100,0,0.0,0,0);
INSERT INTO "players" VALUES(1456074804690944006,1456074804690944012,'Jon',0,0,0,0.0,0,0);
CREATE TABLE plays (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	net BIGINT NOT NULL, 
	wager JSON NOT NULL, 
	repeated BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "plays" VALUES(1456074443980800044,1456074443980800022,1456074443980800040,'roulette','17 (10 on red, split 17/18)',160,'{"stake": 10, "typed": {"bet": "rouge, 17/18"}, "nth": 1, "told": {"text": "", "values": {"0": {"text": "17", "context": "roulette"}, "1": " (", "2": {"text": "{chips} on {bet}", "values": {"chips": 10, "bet": {"text": ", ", "values": {"0": {"text": " ", "values": {"0": {"text": "red", "context": "roulette"}}, "context": "joined"}, "1": {"text": " ", "values": {"0": {"text": "split", "context": "roulette"}, "1": "17/18"}, "context": "joined"}}, "context": "joined"}}}, "3": ")"}, "context": "joined"}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800047,1456074443980800022,1456074443980800040,'coin','tails (100 on heads)',-100,'{"stake": 100, "typed": {"call": "H"}, "nth": 1, "told": {"text": "", "values": {"0": {"text": "tails", "context": "coin"}, "1": " (", "2": {"text": "{chips} on {bet}", "values": {"chips": 100, "bet": {"text": ", ", "values": {"0": {"text": "heads", "context": "coin"}}, "context": "joined"}}}, "3": ")"}, "context": "joined"}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800050,1456074443980800022,1456074443980800040,'die','20 (5 on 20)',95,'{"stake": 5, "typed": {"guess": 20, "sides": 20, "count": 1, "roll": null}, "nth": 1, "told": {"text": "", "values": {"0": {"text": "20", "context": "die"}, "1": " (", "2": {"text": "{chips} on {bet}", "values": {"chips": 5, "bet": {"text": ", ", "values": {"0": "20"}, "context": "joined"}}}, "3": ")"}, "context": "joined"}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800053,1456074443980800022,1456074443980800040,'die','1, 4, 5, 6',0,'{"stake": 0, "typed": {"guess": null, "sides": 6, "count": 4, "roll": "4d6kh3"}, "nth": 1}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800056,1456074443980800022,1456074443980800040,'roulette','0 (20 on 1st dozen, 3rd column, six line 16-21, trio 0/1/2)',160,'{"stake": 20, "typed": {"bet": "1ST12, col3, 16-21, 0/1/2"}, "nth": 1, "told": {"text": "", "values": {"0": {"text": "0", "context": "roulette"}, "1": " (", "2": {"text": "{chips} on {bet}", "values": {"chips": 20, "bet": {"text": ", ", "values": {"0": {"text": " ", "values": {"0": {"text": "1st dozen", "context": "roulette"}}, "context": "joined"}, "1": {"text": " ", "values": {"0": {"text": "3rd column", "context": "roulette"}}, "context": "joined"}, "2": {"text": " ", "values": {"0": {"text": "six line", "context": "roulette"}, "1": "16-21"}, "context": "joined"}, "3": {"text": " ", "values": {"0": {"text": "trio", "context": "roulette"}, "1": "0/1/2"}, "context": "joined"}}, "context": "joined"}}}, "3": ")"}, "context": "joined"}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800059,1456074443980800022,1456074443980800039,'craps','new bets: 40 on don''t pass, 40 on hop 2-5',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 40, "bet": {"text": " ", "values": {"0": {"text": "don''t pass", "context": "craps"}}, "context": "joined"}}}, "1": {"text": "{chips} on {bet}", "values": {"chips": 40, "bet": {"text": " ", "values": {"0": {"text": "hop", "context": "craps"}, "1": "2-5"}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800062,1456074443980800022,1456074443980800039,'craps','3 + 4 = 7: seven out',0,'{"told": {"text": "{roll}: seven out", "values": {"roll": "3 + 4 = 7"}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800064,1456074443980800022,1456074443980800038,'craps','new bets: 100 on pass',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 100, "bet": {"text": " ", "values": {"0": {"text": "pass", "context": "craps"}}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800067,1456074443980800022,1456074443980800038,'craps','2 + 2 = 4: the point is 4',0,'{"told": {"text": "{roll}: the point is {point}", "values": {"roll": "2 + 2 = 4", "point": 4}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800069,1456074443980800022,1456074443980800038,'craps','new bets: 20 on come',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 20, "bet": {"text": " ", "values": {"0": {"text": "come", "context": "craps"}}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800072,1456074443980800022,1456074443980800038,'craps','4 + 5 = 9: the point is 4',0,'{"told": {"text": "{roll}: the point is {point}", "values": {"roll": "4 + 5 = 9", "point": 4}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074443980800074,1456074443980800022,1456074443980800038,'craps','new bets: 30 on pass odds 4, 30 on place 6, 30 on hard 8',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 30, "bet": {"text": " ", "values": {"0": {"text": "pass odds", "context": "craps"}, "1": "4"}, "context": "joined"}}}, "1": {"text": "{chips} on {bet}", "values": {"chips": 30, "bet": {"text": " ", "values": {"0": {"text": "place", "context": "craps"}, "1": "6"}, "context": "joined"}}}, "2": {"text": "{chips} on {bet}", "values": {"chips": 30, "bet": {"text": " ", "values": {"0": {"text": "hard", "context": "craps"}, "1": "8"}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225600.0);
INSERT INTO "plays" VALUES(1456074888577024018,1456074443980800022,1456074888577024014,'roulette','10 on black, at a table',10,'{"told": {"text": "{bets}, at a table", "values": {"bets": {"text": "{chips} on {bet}", "values": {"chips": 10, "bet": {"text": ", ", "values": {"0": {"text": " ", "values": {"0": {"text": "black", "context": "roulette"}}, "context": "joined"}}, "context": "joined"}}}}}}',0,1767225706.0);
INSERT INTO "plays" VALUES(1456075026989056000,1456074443980800022,1456074888577024014,'roulette','100 on red, split 17/18, at a table',0,'{"told": {"text": "{bets}, at a table", "values": {"bets": {"text": "{chips} on {bet}", "values": {"chips": 100, "bet": {"text": ", ", "values": {"0": {"text": " ", "values": {"0": {"text": "red", "context": "roulette"}}, "context": "joined"}, "1": {"text": " ", "values": {"0": {"text": "split", "context": "roulette"}, "1": "17/18"}, "context": "joined"}}, "context": "joined"}}}}}}',0,1767225739.0);
INSERT INTO "plays" VALUES(1456075026989056004,1456074443980800022,1456074888577024015,'roulette','500 on black, at a table',0,'{"told": {"text": "{bets}, at a table", "values": {"bets": {"text": "{chips} on {bet}", "values": {"chips": 500, "bet": {"text": ", ", "values": {"0": {"text": " ", "values": {"0": {"text": "black", "context": "roulette"}}, "context": "joined"}}, "context": "joined"}}}}}}',0,1767225739.0);
INSERT INTO "plays" VALUES(1456075026989056011,1456074443980800022,1456075026989056007,'craps','new bets: 100 on pass',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 100, "bet": {"text": " ", "values": {"0": {"text": "pass", "context": "craps"}}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225739.0);
INSERT INTO "plays" VALUES(1456075026989056013,1456074443980800022,1456075026989056008,'craps','new bets: 50 on don''t pass, 50 on field',-50,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 50, "bet": {"text": " ", "values": {"0": {"text": "don''t pass", "context": "craps"}}, "context": "joined"}}}, "1": {"text": "{chips} on {bet}", "values": {"chips": 50, "bet": {"text": " ", "values": {"0": {"text": "field", "context": "craps"}}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225739.0);
INSERT INTO "plays" VALUES(1456075026989056017,1456074443980800022,1456075026989056007,'craps','new bets: 50 on pass odds 6',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 50, "bet": {"text": " ", "values": {"0": {"text": "pass odds", "context": "craps"}, "1": "6"}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225739.0);
INSERT INTO "plays" VALUES(1456075026989056019,1456074443980800022,1456075026989056008,'craps','new bets: 60 on place 8',0,'{"told": {"text": "new bets: {bets}", "values": {"bets": {"text": ", ", "values": {"0": {"text": "{chips} on {bet}", "values": {"chips": 60, "bet": {"text": " ", "values": {"0": {"text": "place", "context": "craps"}, "1": "8"}, "context": "joined"}}}}, "context": "joined"}}}}',0,1767225739.0);
CREATE TABLE posts (
	round_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	detail JSON NOT NULL, 
	message_id BIGINT, tries INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (round_id, number), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES(1456074443980800078,1,'lobby','{"role_id": 0}',1456074443980800079,0);
INSERT INTO "posts" VALUES(1456074443980800078,2,'closed','{"reason": "ended", "returned": 0}',1456074443980800083,0);
INSERT INTO "posts" VALUES(1456074443980800090,1,'lobby','{"role_id": 0}',1456074443980800091,0);
INSERT INTO "posts" VALUES(1456074443980800090,2,'started','{}',1456074443980800108,0);
INSERT INTO "posts" VALUES(1456074443980800090,3,'shown','{"stage": 0}',1456074443980800121,0);
INSERT INTO "posts" VALUES(1456074443980800090,4,'result','{"stage": 0, "ready": false, "plays_on": true}',1456074485923840000,0);
INSERT INTO "posts" VALUES(1456074490118144001,1,'lobby','{"role_id": 0}',1456074490118144002,0);
INSERT INTO "posts" VALUES(1456074490118144001,12,'claimed','{}',1456074490118144067,0);
INSERT INTO "posts" VALUES(1456074490118144001,13,'result','{"stage": 0, "ready": false, "plays_on": false}',1456074532061184000,0);
INSERT INTO "posts" VALUES(1456074490118144001,26,'claimed','{}',1456074532061184046,0);
INSERT INTO "posts" VALUES(1456074490118144001,27,'result','{"stage": 1, "ready": false, "plays_on": true}',1456074574004224000,0);
INSERT INTO "posts" VALUES(1456074490118144001,28,'paper','{"stage": 1, "number": 3}',1456074578198528003,0);
INSERT INTO "posts" VALUES(1456074490118144001,32,'paper','{"stage": 99, "number": 2}',1456074670473216012,0);
INSERT INTO "posts" VALUES(1456074490118144001,33,'call','{"ball": 12, "position": 26, "one_away": 2}',1456074716610560002,0);
INSERT INTO "posts" VALUES(1456074490118144001,34,'call','{"ball": 4, "position": 27, "one_away": 1}',1456074716610560005,0);
INSERT INTO "posts" VALUES(1456074762747904001,1,'lobby','{"role_id": 0}',1456074762747904002,0);
INSERT INTO "posts" VALUES(1456074762747904001,11,'result','{"stage": 0, "ready": false, "plays_on": false}',1456074804690944000,0);
INSERT INTO "posts" VALUES(1456074804690944006,1,'lobby','{"role_id": 0}',1456074804690944007,0);
INSERT INTO "posts" VALUES(1456074804690944006,23,'call','{"ball": 19, "position": 22, "one_away": 1}',1456074888577024006,0);
INSERT INTO "posts" VALUES(1456074804690944006,24,'call','{"ball": 21, "position": 23, "one_away": 0}',1456074888577024009,0);
INSERT INTO "posts" VALUES(1456075039571968002,1,'lobby','{"role_id": 0}',1456075039571968003,0);
INSERT INTO "posts" VALUES(1456075043766272000,1,'lobby','{"role_id": 0}',1456075043766272001,0);
INSERT INTO "posts" VALUES(1456075043766272000,2,'letter','{"letter": "invited"}',NULL,3);
INSERT INTO "posts" VALUES(1456074804690944006,25,'claimed','{}',1456075047960576002,0);
CREATE TABLE records (
	guild_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	period TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	plays BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	net BIGINT NOT NULL, 
	streak BIGINT NOT NULL, 
	best_streak BIGINT NOT NULL, 
	biggest_win BIGINT NOT NULL, 
	fewest_calls INTEGER, staked BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, game, period, user_id)
);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','all',1456074443980800040,2,2,320,2,2,160,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','2026-01',1456074443980800040,2,2,320,2,2,160,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','2026-W01',1456074443980800040,2,2,320,2,2,160,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'coin','all',1456074443980800040,1,0,-100,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'coin','2026-01',1456074443980800040,1,0,-100,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'coin','2026-W01',1456074443980800040,1,0,-100,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'die','all',1456074443980800040,2,1,95,1,1,95,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'die','2026-01',1456074443980800040,2,1,95,1,1,95,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'die','2026-W01',1456074443980800040,2,1,95,1,1,95,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','all',1456074443980800039,1,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-01',1456074443980800039,1,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-W01',1456074443980800039,1,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','all',1456074443980800038,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-01',1456074443980800038,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-W01',1456074443980800038,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','all',1456074490118144004,1,1,0,1,1,0,10,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-01',1456074490118144004,1,1,0,1,1,0,10,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-W01',1456074490118144004,1,1,0,1,1,0,10,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074490118144004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074490118144004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074490118144004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074490118144005,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074490118144005,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074490118144005,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074490118144006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074490118144006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074490118144006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074490118144007,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074490118144007,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074490118144007,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','all',1456074490118144005,0,1,0,1,1,0,22,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-01',1456074490118144005,0,1,0,1,1,0,22,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-W01',1456074490118144005,0,1,0,1,1,0,22,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','all',1456074762747904004,1,1,0,1,1,0,8,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-01',1456074762747904004,1,1,0,1,1,0,8,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo 3x3','2026-W01',1456074762747904004,1,1,0,1,1,0,8,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074762747904004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074762747904004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074762747904004,1,1,0,1,1,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074762747904005,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074762747904005,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074762747904005,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','all',1456074762747904006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-01',1456074762747904006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'bingo','2026-W01',1456074762747904006,1,0,0,0,0,0,NULL,0);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','all',1456074888577024014,1,1,10,1,1,10,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','2026-01',1456074888577024014,1,1,10,1,1,10,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'roulette','2026-W01',1456074888577024014,1,1,10,1,1,10,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','all',1456075026989056007,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-01',1456075026989056007,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-W01',1456075026989056007,0,0,0,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','all',1456075026989056008,0,0,-50,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-01',1456075026989056008,0,0,-50,0,0,0,NULL,1);
INSERT INTO "records" VALUES(1456074443980800022,'craps','2026-W01',1456075026989056008,0,0,-50,0,0,0,NULL,1);
CREATE TABLE restarts (
	mark TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	chips BIGINT NOT NULL, 
	daily_until DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (mark, guild_id)
);
CREATE TABLE roles (
	round_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (round_id, user_id, role), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "roles" VALUES(1456074804690944006,1456074804690944012,'kicked','Jon');
INSERT INTO "roles" VALUES(1456075043766272000,1456074762747904004,'invited','Kim');
INSERT INTO "roles" VALUES(1456075043766272000,1456074762747904005,'invited','Lee');
INSERT INTO "roles" VALUES(1456075043766272000,1456074762747904006,'invited','Mia');
CREATE TABLE rounds (
	id BIGINT NOT NULL, 
	night_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	live_channel_id BIGINT, 
	guild_name TEXT NOT NULL, 
	host_id BIGINT NOT NULL, 
	host_name TEXT NOT NULL, 
	seed BLOB NOT NULL, 
	options JSON NOT NULL, 
	called JSON NOT NULL, 
	phase TEXT NOT NULL, 
	stage INTEGER NOT NULL, 
	pace INTEGER NOT NULL, 
	had_rivals BOOLEAN NOT NULL, 
	pot BIGINT NOT NULL, 
	due_at DOUBLE NOT NULL, ending TEXT, ends_at DOUBLE, starts_at DOUBLE, began BOOLEAN DEFAULT 0 NOT NULL, ends_night BOOLEAN DEFAULT 0 NOT NULL, edition INTEGER DEFAULT '0' NOT NULL, printed INTEGER DEFAULT '0' NOT NULL, paper_wins JSON, 
	PRIMARY KEY (id), 
	UNIQUE (live_channel_id)
);
INSERT INTO "rounds" VALUES(1456074443980800078,1456074443980800078,1456074443980800022,1456074443980800077,NULL,'Test Server',1456074443980800026,'Host',X'38B4E652E44DA7F2370D9E260E27136550A4A3A6D07F5C0C332F8B1224083FD2','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 0, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "Quiz", "prize": "", "voice": 0}','[]','over',0,20,0,0,1767225600.0,'ended',NULL,NULL,0,0,0,0,'[]');
INSERT INTO "rounds" VALUES(1456074443980800090,1456074443980800090,1456074443980800022,1456074443980800089,1456074443980800089,'Test Server',1456074443980800026,'Host',X'2B902F8911E81818F8C99D5D5D9831957504D90E945DE2E8F54EE781CC75F636','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}], "cards": 1, "daub": "manual", "history": true, "phrases": ["Phrase 1", "Phrase 2", "Phrase 3", "Phrase 4", "Phrase 5", "Phrase 6", "Phrase 7", "Phrase 8", "Wait, what?", "\u0401\u043b\u043a\u0430"], "caller": "players", "buyin": 0, "tts": false, "free": "", "lasts": 604800, "winners": "everyone", "claim": "manual", "title": "", "prize": "", "voice": 0}','[]','calling',1,8,0,0,1767830400.0,NULL,1767830400.0,NULL,1,0,0,0,'[]');
INSERT INTO "rounds" VALUES(1456074490118144001,1456074490118144001,1456074443980800022,1456074490118144000,1456074490118144000,'Test Server',1456074443980800026,'Host',X'D85099095AA300165A67036F9B540D6B8F0BE21124179C3DD9F73817CE6E118D','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}, {"name": "x", "about": "both diagonals", "shapes": [341]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 0, "tts": false, "free": "", "lasts": 0, "winners": "everyone", "claim": "manual", "title": "", "prize": "", "voice": 0}','[13, 9, 28, 18, 1, 16, 21, 3, 6, 20, 8, 14, 2, 5, 15, 11, 26, 29, 25, 27, 22, 7, 10, 17, 30, 12, 4]','paused',2,8,0,0,1767227465.0,NULL,NULL,NULL,1,0,0,4,'[[1, 1, "Gran", 22, 1767225621.0], [1, 3, "Gramps", 22, 1767225621.0], [99, 2, "Aunt", 25, 1767225654.0]]');
INSERT INTO "rounds" VALUES(1456074762747904001,1456074762747904001,1456074443980800022,1456074762747904000,NULL,'Test Server',1456074443980800026,'Host',X'264AAD6CB6DD210FAF94ACD3CF92C190237CB11F5D108CF25930263938B370A1','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 50, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "", "prize": "", "voice": 0}','[14, 8, 26, 1, 24, 21, 28, 11]','over',1,8,0,0,1767225686.0,'won',NULL,NULL,1,0,0,0,'[]');
INSERT INTO "rounds" VALUES(1456074804690944006,1456074804690944006,1456074443980800022,1456074804690944005,1456074804690944005,'Test Server',1456074443980800026,'Host',X'B5769FA0F1483F95A90D9DF2F130D60FCF04BD93F50AE69514DA8C659CE2B10C','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}, {"name": "x", "about": "both diagonals", "shapes": [341]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 100, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "", "prize": "", "voice": 0}','[5, 28, 16, 23, 15, 24, 14, 29, 12, 10, 9, 8, 3, 11, 2, 30, 27, 1, 17, 7, 22, 19, 21]','paused claiming',0,8,0,300,1767225754.0,NULL,NULL,NULL,1,0,0,0,'[]');
INSERT INTO "rounds" VALUES(1456075039571968002,1456075039571968002,1456074443980800022,1456075039571968000,NULL,'Test Server',1456075039571968001,'Oz',X'CCDAEBF990D19838B0D7EC0B3E97818ECB96C4DBADBE172296D5234A42B24C6B','{"layout": "3x3", "stages": [{"name": "blackout", "about": "every cell, a full house", "shapes": [511]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 0, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "", "prize": "", "voice": 0}','[]','over',0,8,0,0,1767225742.0,'channel deleted',NULL,NULL,0,0,0,0,'[]');
INSERT INTO "rounds" VALUES(1456075043766272000,1456074762747904001,1456074443980800022,1456074762747904000,1456074762747904000,'Test Server',1456074443980800026,'Host',X'A4E6ED24EC636A8AC0A1271E5866279238AAF84E58056D8F2FA8EDD094BA97AE','{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 50, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "", "prize": "", "voice": 0}','[]','lobby',0,8,0,0,1767227543.0,NULL,NULL,NULL,0,0,0,0,'[]');
CREATE TABLE "saved" (
	guild_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	owner_id BIGINT NOT NULL, 
	content JSON NOT NULL, layout TEXT DEFAULT '5x5' NOT NULL, free TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (guild_id, kind, "key")
);
INSERT INTO "saved" VALUES(1456074443980800022,'word list','film','Film',1456074443980800026,'["Phrase 1", "Phrase 2", "Phrase 3", "Phrase 4", "Phrase 5", "Phrase 6", "Phrase 7", "Phrase 8", "Wait, what?", "\u0401\u043b\u043a\u0430"]','5x5','');
INSERT INTO "saved" VALUES(1456074443980800022,'pattern','toppair','Top Pair',1456074443980800026,'[3]','5x5','');
CREATE TABLE schedules (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	role_id BIGINT NOT NULL, 
	event_id BIGINT NOT NULL, 
	host_name TEXT NOT NULL, 
	guild_name TEXT NOT NULL, 
	weekday INTEGER NOT NULL, 
	minute INTEGER NOT NULL, 
	pace INTEGER NOT NULL, 
	next_at DOUBLE NOT NULL, 
	event_at DOUBLE NOT NULL, 
	options JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "schedules" VALUES(1456074443980800085,1456074443980800022,1456074443980800077,1456074443980800026,1456074443980800084,1456074443980800087,'Host','Test Server',4,1170,20,1767382200.0,1767382200.0,'{"layout": "3x3", "stages": [{"name": "line", "about": "any row, column or diagonal", "shapes": [7, 56, 448, 73, 146, 292, 273, 84]}], "cards": 1, "daub": "manual", "history": true, "phrases": [], "caller": "bot", "buyin": 0, "tts": false, "free": "", "lasts": 0, "winners": "first", "claim": "manual", "title": "Quiz", "prize": "", "voice": 0}');
CREATE TABLE shard_states (
	shard_id INTEGER NOT NULL, 
	shard_count INTEGER NOT NULL, 
	connected BOOLEAN NOT NULL, 
	next_word_by DOUBLE, 
	PRIMARY KEY (shard_id)
);
INSERT INTO "shard_states" VALUES(0,1,1,NULL);
CREATE TABLE shared_tables (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	turn INTEGER NOT NULL, 
	edition INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	shown_at DOUBLE NOT NULL, 
	game TEXT NOT NULL, 
	state JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (channel_id)
);
INSERT INTO "shared_tables" VALUES(1456074888577024016,1456074443980800022,1456074888577024013,1456074888577024017,1,5,5,1767225769.0,1767225741.0,'roulette','{"live": true, "history": [2]}');
INSERT INTO "shared_tables" VALUES(1456075026989056009,1456074443980800022,1456075026989056006,1456075026989056010,1,6,6,1767225769.0,1767225741.0,'craps','{"live": true, "lapses": 0, "history": [6], "point": 6, "won": null, "roll_count": 1, "faces": [3, 3], "rolled_at": 1767225739.0}');
CREATE TABLE shouts (
	round_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	calls INTEGER NOT NULL, 
	verdict TEXT NOT NULL, 
	PRIMARY KEY (round_id, user_id, id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "shouts" VALUES(1456074443980800090,1456074443980800094,1456074443980800119,1767225600.0,0,'true');
INSERT INTO "shouts" VALUES(1456074490118144001,1456074490118144004,1456074490118144065,1767225611.0,10,'true');
INSERT INTO "shouts" VALUES(1456074490118144001,1456074490118144005,1456074532061184044,1767225621.0,22,'true');
INSERT INTO "shouts" VALUES(1456074490118144001,1456074490118144007,1456074624335872000,1767225643.0,22,'true');
INSERT INTO "shouts" VALUES(1456074490118144001,1456074490118144004,1456074716610560007,1767225665.0,27,'true');
INSERT INTO "shouts" VALUES(1456074762747904001,1456074762747904004,1456074762747904047,1767225676.0,8,'true');
INSERT INTO "shouts" VALUES(1456074804690944006,1456074804690944009,1456075047960576000,1767225744.0,23,'true');
CREATE TABLE table_seats (
	table_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	place BIGINT NOT NULL, 
	at_stake BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	state JSON NOT NULL, 
	PRIMARY KEY (table_id, user_id)
);
INSERT INTO "table_seats" VALUES(1456074888577024016,1456074888577024014,1456074443980800022,1456074888577024018,200,'Uma','{"play_id": 1456075026989056000, "last": {"turn": 1, "net": 10, "won": true}, "bets": {"red": 100, "split 17/18": 100}}');
INSERT INTO "table_seats" VALUES(1456074888577024016,1456074888577024015,1456074443980800022,1456075026989056002,500,'Vic','{"chip": 500, "bets": {"black": 500}, "play_id": 1456075026989056004}');
INSERT INTO "table_seats" VALUES(1456075026989056009,1456075026989056007,1456074443980800022,1456075026989056011,150,'Sam','{"play_id": 1456075026989056017, "rolls": [], "net": 0, "staked": true, "opening": {}, "repeat": {}, "games": 1, "bets": [["pass", 6, 100], ["pass odds", 6, 50]], "working": false}');
INSERT INTO "table_seats" VALUES(1456075026989056009,1456075026989056008,1456074443980800022,1456075026989056013,110,'Tia','{"play_id": 1456075026989056019, "rolls": [], "net": -50, "staked": true, "opening": {}, "repeat": {}, "games": 1, "bets": [["don''t pass", 6, 50], ["place", 8, 60]], "working": false, "last": {"turn": 1, "net": -50, "won": false, "settled": [["field", null, 50, "-1", false]]}}');
CREATE TABLE timers (
	kind TEXT NOT NULL, 
	subject BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (kind, subject)
);
INSERT INTO "timers" VALUES('sweep',0,0,1767226200.0);
INSERT INTO "timers" VALUES('schedule',1456074443980800085,1456074443980800022,1767381600.0);
INSERT INTO "timers" VALUES('round',1456074443980800090,1456074443980800022,1767830400.0);
INSERT INTO "timers" VALUES('round',1456074490118144001,1456074443980800022,1767227465.0);
INSERT INTO "timers" VALUES('round',1456074804690944006,1456074443980800022,1767225754.0);
INSERT INTO "timers" VALUES('table',1456074888577024016,1456074443980800022,1767225769.0);
INSERT INTO "timers" VALUES('table',1456075026989056009,1456074443980800022,1767225769.0);
INSERT INTO "timers" VALUES('apology',1456075039571968002,1456074443980800022,1767225772.0);
INSERT INTO "timers" VALUES('deal',1456075043766272000,1456074443980800022,1767225758.0);
INSERT INTO "timers" VALUES('round',1456075043766272000,1456074443980800022,1767225750.0);
CREATE TABLE voice_troubles (
	round_id BIGINT NOT NULL, 
	trouble TEXT NOT NULL, 
	PRIMARY KEY (round_id, trouble), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
CREATE TABLE wallets (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	daily_day INTEGER, daily_at DOUBLE, daily_until DOUBLE, 
	PRIMARY KEY (guild_id, user_id), 
	CONSTRAINT ck_wallets_balance CHECK (balance >= 0)
);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074443980800040,1815,20454,1767225600.0,1767312000.0);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074443980800039,1000,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074443980800038,790,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074762747904004,1100,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074762747904005,950,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074762747904006,950,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074804690944009,900,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074804690944010,900,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074804690944011,900,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074804690944012,1000,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074888577024014,810,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456074888577024015,500,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456075026989056007,850,NULL,NULL,NULL);
INSERT INTO "wallets" VALUES(1456074443980800022,1456075026989056008,840,NULL,NULL,NULL);
CREATE TABLE wins (
	round_id BIGINT NOT NULL, 
	stage INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	slot INTEGER NOT NULL, 
	calls INTEGER NOT NULL, 
	prize BIGINT NOT NULL, at DOUBLE DEFAULT '0' NOT NULL, marks INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (round_id, stage, user_id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE
);
INSERT INTO "wins" VALUES(1456074443980800090,0,1456074443980800094,0,0,0,1767225600.0,7);
INSERT INTO "wins" VALUES(1456074490118144001,0,1456074490118144004,0,10,0,1767225611.0,0);
INSERT INTO "wins" VALUES(1456074490118144001,1,1456074490118144005,0,22,0,1767225621.0,0);
INSERT INTO "wins" VALUES(1456074490118144001,99,1456074490118144007,0,22,0,1767225643.0,0);
INSERT INTO "wins" VALUES(1456074490118144001,99,1456074490118144004,0,27,0,1767225665.0,0);
INSERT INTO "wins" VALUES(1456074762747904001,0,1456074762747904004,0,8,150,1767225676.0,0);
INSERT INTO "wins" VALUES(1456074804690944006,0,1456074804690944009,0,23,0,1767225744.0,0);
CREATE INDEX ix_rounds_night ON rounds (guild_id, night_id);
CREATE INDEX ix_players_user ON players (user_id);
CREATE INDEX ix_cards_user ON cards (user_id);
CREATE INDEX ix_records_user ON records (user_id, guild_id, period);
CREATE INDEX ix_ledger_user ON ledger (user_id);
CREATE INDEX ix_plays_user ON plays (user_id, guild_id, id);
CREATE INDEX ix_rounds_host ON rounds (host_id);
CREATE INDEX ix_rounds_due ON rounds (due_at);
CREATE INDEX ix_plays_guild ON plays (guild_id, at);
CREATE INDEX ix_wins_user ON wins (user_id);
CREATE INDEX ix_members_user ON members (user_id);
CREATE INDEX ix_wallets_user ON wallets (user_id);
CREATE INDEX ix_shouts_user ON shouts (user_id);
CREATE INDEX ix_roles_user ON roles (user_id);
CREATE INDEX ix_table_seats_user ON table_seats (user_id);
COMMIT;
