-- Where each roll request's card is. It is outside undo and exports, like the tracker's place.
CREATE TABLE request_cards (
    campaign INTEGER NOT NULL,
    request INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (campaign, request)
) WITHOUT ROWID;

-- A stamp that is drawn afresh whenever a kind's names may have changed, so that none need be read to find that out.
-- Being random, it never comes again after a rollback or a restored backup, as a count would.
CREATE TABLE rosters (
    campaign INTEGER NOT NULL,
    kind TEXT NOT NULL,
    stamp INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind)
) WITHOUT ROWID;
INSERT INTO rosters SELECT campaign, kind, random() FROM records GROUP BY campaign, kind;

-- A record whose name changes is replaced, never updated.
CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    REPLACE INTO rosters VALUES (new.campaign, new.kind, random());
END;
CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN
    REPLACE INTO rosters VALUES (old.campaign, old.kind, random());
END
