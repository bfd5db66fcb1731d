"""Adventures: run by a GM room by room, or played alone."""
