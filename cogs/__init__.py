"""Slash commands only: read the options, call a use case, show the result. Docstrings are the help text."""
