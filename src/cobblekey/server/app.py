"""The application: its parts, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import sqlalchemy as sa
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from cobblekey.server import pages
from cobblekey.server.api import (
    afterwards,
    cards,
    classes,
    coaching,
    decks,
    founding,
    health,
    inviting,
    lessons,
    live,
    playing,
    practice,
    printing,
    pupils,
    puzzles,
    replies,
    seats,
)
from cobblekey.server.api.express import Express
from cobblekey.server.api.gate import Gate
from cobblekey.server.api.guessing import Guesses
from cobblekey.server.api.limits import Foundings
from cobblekey.server.bot_pool import BotPool
from cobblekey.server.classes.school import School
from cobblekey.server.network import Network
from cobblekey.server.settings import Settings
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.server.storage.store import Store
from cobblekey.server.tables.housekeeping import keep_house
from cobblekey.server.tables.lobby import Lobby
from cobblekey.server.tables.steward import Steward
from cobblekey.server.workshop import Workshop


def create_app(database: sa.Engine, settings: Settings, network: Network) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.store = store = Store(database)
        steward = Steward(BotPool(settings.bot_limit), settings.bot_pause)
        app.state.lobby = lobby = Lobby(store, steward.notice)
        app.state.workshop = workshop = Workshop()
        app.state.press = press = Workshop(1)
        app.state.school = School(ClassStore(store), lobby)
        housekeeping = asyncio.create_task(keep_house(lobby, store, settings.keep_days))
        yield
        housekeeping.cancel()
        workshop.close()
        press.close()
        await steward.close()
        await store.close()

    # FastAPI's documentation pages load scripts from another site.
    app = FastAPI(
        title="Cobblekey",
        version=version("cobblekey"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings = settings
    app.state.network = network
    app.state.guesses = Guesses()
    app.state.foundings = Foundings()
    app.state.sockets = 0
    app.include_router(health.router)
    for routes in (
        playing,
        founding,
        classes,
        lessons,
        pupils,
        coaching,
        seats,
        inviting,
        afterwards,
        cards,
        decks,
        practice,
        printing,
        puzzles,
        live,
    ):
        app.include_router(
            routes.router, prefix="/api", responses={"4XX": {"model": replies.ErrorReply}}
        )
    pages.install(app)
    replies.install(app)
    return Gate(GZipMiddleware(Express(app), minimum_size=1000, compresslevel=5), app)
