"""Where things go in the site's folder."""

ASSETS = "assets-unhashed"
"""The folder for all but the pages. ``write_offline`` renames it after the build's hash, so that no
cache can hand a page the script of another build. Only pages may spell it."""
