-- What is kept about a campaign outside undo. The rest is in `records`.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    system TEXT NOT NULL,
    last_id INTEGER NOT NULL DEFAULT 0,  -- of characters, monsters and homebrew, so that none is ever reused
    tracker_generation INTEGER NOT NULL DEFAULT 0,  -- buttons of any other generation are stale
    tracker_channel INTEGER,
    tracker_message INTEGER
);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns
);

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,  -- the name as it is matched
    owner INTEGER,
    restless INTEGER NOT NULL,  -- whether time or rest could change it
    data TEXT NOT NULL,  -- JSON
    PRIMARY KEY (campaign, kind, id)
);
CREATE INDEX records_by_name ON records (campaign, kind, key, name, owner, id);
CREATE INDEX records_restless ON records (campaign, kind, id) WHERE restless;

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,  -- Unix time
    actor INTEGER NOT NULL,
    interaction INTEGER UNIQUE,  -- so that one delivered twice acts once
    concerns TEXT NOT NULL,  -- JSON: the users whose characters it changed
    secret INTEGER NOT NULL,  -- for the GMs alone
    viewer INTEGER,  -- and for whoever made a secret roll that was not blind
    headline TEXT NOT NULL,
    gist TEXT NOT NULL,  -- what a recap says after the headline
    text TEXT NOT NULL,
    gm_text TEXT,  -- if the GMs see more than `text`
    totals TEXT NOT NULL,  -- JSON: XP and coins by character, and the dice rolled
    rolled INTEGER NOT NULL,
    final TEXT NOT NULL,  -- why it can't be undone, if it can't
    follows INTEGER,  -- the entry that it is undone with
    button TEXT,  -- the single-use button that it used up
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX journal_by_button ON journal (campaign, button) WHERE button IS NOT NULL;

-- The sum of every roll that was made in the open. A bean is a d2.
CREATE TABLE dice (
    campaign INTEGER NOT NULL,
    sides INTEGER NOT NULL,
    count INTEGER NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (campaign, sides)
) WITHOUT ROWID;

CREATE TABLE alarms (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns,
    due INTEGER,
    remind INTEGER,
    acted INTEGER NOT NULL,
    auto INTEGER NOT NULL
);

-- Not a lasting format: every migration empties it.
CREATE TABLE undo (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (campaign, number, kind, id)
);

-- Everyone who has acted here. The players' index is rebuilt from this.
CREATE TABLE users (id INTEGER PRIMARY KEY);
