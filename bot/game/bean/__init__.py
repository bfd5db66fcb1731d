"""BEAN! at the table."""
