"""All that it takes to play one game on paper."""

from cobblekey.cards.deck import Deck, read_deck, standard_deck
from cobblekey.core import validate
from cobblekey.games import GAMES
from cobblekey.games.codinca.material import Material, read_material, standard
from cobblekey.printing import codinca_cards, leaflet
from cobblekey.printing.deck_cards import deck_cards
from cobblekey.printing.sheets import POKER, TILE, sheets
from cobblekey.printing.style import Style
from cobblekey.printing.typeset import one_line, typeset


def game_pdf(game: str, style: Style, source: object = None, *, backs: bool = True) -> bytes:
    """A rules sheet, a score pad, and the cards. Raises ``BadSetup``.

    ``source`` is a deck, or Codinca's data: a mapping or the path of a TOML file.
    """
    validate.choice(game, "game", GAMES)
    caption = style.say("sheet.caption.both_sides" if backs else "sheet.caption.one_side")
    material: Deck | Material
    if game == "codinca":
        material, name = standard() if source is None else read_material(source), ""
        # A tile is no use without its stone side, so it is printed even when backs are not.
        note = caption if backs else style.say("sheet.caption.tiles_to_glue")
        pages = [
            *sheets(codinca_cards.tiles(style), TILE, style, note, backs=True),
            *sheets(codinca_cards.cards(material, style), POKER, style, caption, backs=backs),
        ]
    else:
        material = standard_deck() if source is None else read_deck(source)
        name = "" if source is None else one_line(material.name)
        pages = list(sheets(deck_cards(material, style), POKER, style, caption, backs=backs))
    content = {
        "title": " · ".join(filter(None, [style.say(f"game.{game}"), name])),
        "rules": leaflet.rules_sheet(game, material, style),
        "pad": leaflet.score_pad(game, style),
        "sheets": pages,
    }
    return typeset("box", style, content)
