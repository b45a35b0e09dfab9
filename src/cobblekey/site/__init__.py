"""Builds the static site: the server's pages as files, and Python to answer them in the browser."""
