"""The rules of BASS, the d100 game."""
