"""The routes and the socket that a lone device needs, written once for any host.

Nothing here imports a web framework, a database or a compiled library. The server mounts the
routes on FastAPI, and ``dispatcher.py`` calls the same ones within a process.
"""
