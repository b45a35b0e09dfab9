"""What the console shows once the server is listening."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TextIO

import segno
from rich.console import Console
from rich.text import Text

from cobblekey.core.messages import say
from cobblekey.server.addresses import listens_to_network, own_url
from cobblekey.server.optional_packages import missing_packages
from cobblekey.server.settings import Settings

_HALF_BLOCKS = " ▄▀█"
# A camera needs dark on light, whatever the console's own colours are.
_INK = "black on bright_white"


def welcome(settings: Settings, urls: Sequence[str], stream: TextIO) -> None:
    """``urls`` are for other devices, the likeliest first."""
    console = Console(file=stream, markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(say("cli.serve.ready", {"url": own_url(settings)}))
    if urls:
        console.print(say("cli.serve.others", {"url": urls[0]}))
        for line in _qr_lines(urls[0], console):
            console.print(line)
        if urls[1:]:
            console.print(say("cli.serve.also", {"urls": urls[1:]}))
    else:
        alone = "no_network" if listens_to_network(settings) else "only_here"
        console.print(say(f"cli.serve.{alone}"))
    for name in missing_packages():
        console.print(say(f"missing.{name}"))
    console.print(say("cli.serve.stop"))


def _qr_lines(url: str, console: Console) -> Iterator[Text]:
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    if _HALF_BLOCKS.encode(console.encoding, "replace").decode(console.encoding) == _HALF_BLOCKS:
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
            pairs = zip(upper, lower, strict=True)
            yield Text("".join(_HALF_BLOCKS[2 * top + bottom] for top, bottom in pairs), _INK)
    else:
        for row in rows:
            yield Text.assemble(
                *(("##", "black on black") if dark else ("  ", _INK) for dark in row)
            )
