"""How BEAN! looks."""
