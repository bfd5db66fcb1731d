"""What people do in a BASS campaign."""
