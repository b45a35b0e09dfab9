"""Symbolic execution: a card's code is run once for all the runs of one length.

Every value is a decision diagram over the cards, both sides of an ``if`` are followed, and they
merge again after it. The result is the diagram of the runs that solve the card.

This covers the usual part of the card language, and gives up on the rest. Where it gives an answer,
that is the plain interpreter's for every run. Work is counted, never timed, and nothing is shared
between executions, so whether it gives up is the same everywhere.
"""
