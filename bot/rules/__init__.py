"""The games' rules. Pure: no I/O, no clock and no Discord; dice are passed in."""
