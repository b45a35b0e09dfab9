"""A table's state machine: who sits where, what may change, and what each caller is shown.

Nothing here imports a web framework, a database or a compiled library. Whoever hosts the tables
supplies a ``TableStore`` and a ``BotRunner``.
"""
