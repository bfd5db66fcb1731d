"""Read-only game content, as TOML."""
