"""The speed targets, measured side by side in one run. docs/speed.md has the method."""
