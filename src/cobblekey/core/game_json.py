"""JSON whose fields depend on the game, as code that serves every game sees it.

The HTTP schema replaces each name with the union of the registered games' own types.
"""

from collections.abc import Mapping

from typing_extensions import TypeAliasType

GameView = TypeAliasType("GameView", Mapping[str, object])
"""An instance of some game's ``Rules.view_type``."""

GameGuide = TypeAliasType("GameGuide", Mapping[str, object])
"""An instance of some game's ``Rules.guide_type``."""
