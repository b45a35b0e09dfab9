"""The route table: a module for each resource."""

from collections.abc import Iterator

from cobblekey.service.routing import Route


def all_routes() -> Iterator[Route]:
    """Modules are imported as they are reached, so that a browser's game need not wait for all."""
    from cobblekey.service.routes import cards, games, moves, seats, tables, votes

    for module in (games, tables, moves, seats, votes, cards):
        yield from module.router.routes

    from cobblekey.service.routes import coach, health, practice, records

    for module in (records, coach, practice, health):
        yield from module.router.routes

    from cobblekey.service.routes import course, exercises, puzzles, referee

    for module in (course, exercises, puzzles, referee):
        yield from module.router.routes
