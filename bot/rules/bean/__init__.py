"""The rules of BEAN!, the d2 game by J. Freels."""
