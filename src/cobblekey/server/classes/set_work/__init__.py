"""Work that a teacher sets, with a module for each kind.

A new kind needs a ``SetWork``, an event for its content, a case in ``registry.py``, and a view in
``client/js/classes/set-work/``.
"""
