"""One SQLite file per guild: its records and its journal. No game rules."""
