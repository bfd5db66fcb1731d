"""Beankeeper: the GM's assistant for tabletop games played in Discord."""
