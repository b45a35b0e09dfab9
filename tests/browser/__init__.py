"""A package, so that the browser closes, and frees the event loop, when its tests are done."""
