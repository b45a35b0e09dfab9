"""What time alone does to a class: a lesson ends, and a round's clock stops while the server does.

A running clock leaves a tick in the store now and then, so that the next start knows when the
server stopped. A laptop that slept shows as a gap between two looks at the time.
"""

from cobblekey.server.classes.state import ClassEvent, ClassState

LOOK_SECONDS = 1
ASLEEP_SECONDS = 3
"""A longer gap between two looks at the time is given back to the round."""
TICK_SECONDS = 15
"""A restart gives a round back at most this much more than it lost."""


def is_running(state: ClassState) -> bool:
    """Whether a time limit is counting down."""
    current = state.round
    if current is None or current.ends_at is None:
        return False
    return bool(current.unfinished) and not (current.ended or current.time_up)


def due_events(state: ClassState, awake_at: float, now: float) -> list[ClassEvent]:
    """``awake_at`` is the last time at which the server is known to have been running."""
    events = _clock_events(state, awake_at, now)
    if state.lesson_has_lapsed(now):
        events.append({"type": "end_lesson"})
    return events


def _clock_events(state: ClassState, awake_at: float, now: float) -> list[ClassEvent]:
    current = state.round
    if current is None or current.ends_at is None or not is_running(state):
        return []
    last_look = max(awake_at, current.ticked_at)
    if now - last_look > ASLEEP_SECONDS and last_look < current.ends_at:
        return [{"type": "tick", "lost": now - last_look}]
    if now >= current.ends_at or now - current.ticked_at >= TICK_SECONDS:
        return [{"type": "tick", "lost": 0}]
    return []
