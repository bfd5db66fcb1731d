"""How BASS looks."""
