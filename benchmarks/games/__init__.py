"""One module for each game, holding a `GAME`. Every module here is run."""
