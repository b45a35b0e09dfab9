"""Line icons, 24 units square, in the colour of the text around them."""

from cobblekey.art.drawing import ROUND_LINE, Drawing

ICONS = {
    "arrow": "M4 12h15M13 6l6 6-6 6",
    "back": "M15 5l-7 7 7 7",
    "book": "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "bug": "M7 11a5 5 0 0 1 10 0v4a5 5 0 0 1-10 0zM12 12v8M7 13H3M21 13h-4M7.5 17.5L4 20"
    "M16.5 17.5L20 20M9 7L7 4M15 7l2-3",
    "bulb": "M9 18h6M10 21h4M8.5 14.5a6 6 0 1 1 7 0V15h-7z",
    "cards": "M4 7h11v14H4zM9 3h11v14h-1",
    "check": "M5 12.5l4.5 4.5L19 7",
    "clock": "M12 21a9 9 0 1 0 0-18a9 9 0 0 0 0 18M12 7v5l3 2",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "cross": "M6 6l12 12M18 6L6 18",
    "down": "M6 9l6 6 6-6",
    "download": "M12 4v11M7 10.5l5 5 5-5M4 20h16",
    "eye": "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M12 14.5a2.5 2.5 0 1 0 0-5a2.5 2.5 0 0 0 0 5",
    "fit": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "flag": "M5 21V4h14l-3 4.5 3 4.5H5",
    "flip": "M12 3v18M8.5 7L3 12l5.5 5zM15.5 7L21 12l-5.5 5z",
    "globe": "M12 21a9 9 0 1 0 0-18a9 9 0 0 0 0 18M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
    "home": "M3 11l9-8 9 8M5.5 9.5V20H10v-6h4v6h4.5V9.5",
    "indent": "M3 12h13M11 7l5 5-5 5M20 5v14",
    "key": "M8 16a4 4 0 1 0 0-8a4 4 0 0 0 0 8M12 12h9v4M17 12v3",
    "list": "M8 6h12M8 12h12M8 18h12M4 6h.1M4 12h.1M4 18h.1",
    "lock": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "minus": "M5 12h14",
    "moon": "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
    "mute": "M3 10v4h4l5 4V6l-5 4zM16.5 9.5l5 5M21.5 9.5l-5 5",
    "next": "M9 5l7 7-7 7",
    "outdent": "M21 12H8M13 7l-5 5 5 5M4 5v14",
    "pause": "M9 5v14M15 5v14",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "play": "M8 5l11 7-11 7z",
    "plus": "M12 5v14M5 12h14",
    "push": "M3 12h17M15 7l5 5-5 5M3 6v12",
    "rot": "M4 11V8a4 4 0 0 1 4-4h7M12 1l3 3-3 3M20 13v3a4 4 0 0 1-4 4H9M12 17l-3 3 3 3",
    "smile": "M12 21a9 9 0 1 0 0-18a9 9 0 0 0 0 18M8 14c2 3 6 3 8 0M9 9.5v.5M15 9.5v.5",
    "sound": "M4 10v4h4l5 4V6l-5 4zM17 9a4 4 0 0 1 0 6",
    "star": "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
    "sun": "M12 16a4 4 0 1 0 0-8a4 4 0 0 0 0 8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4"
    "M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
    "swap": "M7 4L3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
    "trap": "M4 4h16v16H4zM12 4v16M4 12h16",
    "undo": "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
    "up": "M6 15l6-6 6 6",
    "upload": "M12 15V4M7 8.5l5-5 5 5M4 20h16",
    "users": "M9 11a3.5 3.5 0 1 0 0-7a3.5 3.5 0 0 0 0 7M2.5 20c0-7.5 13-7.5 13 0"
    "M16 4.5a3.5 3.5 0 0 1 0 6.3M18 14.7c2.3.8 3.5 2.6 3.5 5.3",
}


def icon(name: str) -> Drawing:
    line = f'{ROUND_LINE} stroke="currentColor" stroke-width="2.2"'
    return Drawing(24, 24, f'<path {line} d="{ICONS[name]}"/>')
