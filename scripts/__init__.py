"""Tools for working on Beankeeper. They are not installed with it."""
