"""The error of the site's builder."""

from cobblekey.core.errors import CobblekeyError


class CannotBuild(CobblekeyError):
    """The site cannot be built on this computer, or into this folder."""
