"""The built site, under a sub-path on Python's own file server."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from filelock import FileLock

PATH = "/school/club/"


def build_once(shared):
    """The site, in a folder that all the processes of a test run share."""
    folder = shared / "site"
    with FileLock(shared / "site.lock"):
        if not folder.exists():
            command = [sys.executable, "-m", "cobblekey", "site", "--output", folder]
            settings = os.environ | {"COBBLEKEY_BOT_PAUSE": "0", "PYTHONIOENCODING": "utf-8"}
            built = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8")
            assert built.returncode == 0, built.stderr
    return folder


class FileServer:
    """Serves each of ``folders`` at its path. A test may change them, and these:

    ``headers`` are added to every answer, ``missing`` has endings of paths to refuse,
    ``requests`` lists what was asked for, and WebAssembly waits until ``python_allowed`` is set.
    """

    def __init__(self, folders):
        self.folders = folders
        self.headers = {}
        self.missing = ()
        self.requests = []
        self.python_allowed = threading.Event()
        self.python_allowed.set()
        self.port = 0
        self._http = None

    def start(self):
        """Start, or start again on the same port."""
        self._http = _Server(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._http.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        self._http.shutdown()
        self._http.server_close()


class _Server(ThreadingHTTPServer):
    # The usual five would drop some of a browser's connections, which then wait a second.
    request_queue_size = 64


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, files, *arguments):
        self.files = files
        # A page that is left drops its downloads.
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def translate_path(self, address):
        path = unquote(urlsplit(address).path)
        if path.endswith(".wasm"):
            self.files.python_allowed.wait()
        for start, folder in self.files.folders.items():
            if path.startswith(start) and not path.endswith(self.files.missing):
                self.directory = str(folder)
                return super().translate_path(path.removeprefix(start[:-1]))
        return ""

    def do_GET(self):
        # Dates are in whole seconds, and a test publishes two versions within one.
        del self.headers["If-Modified-Since"]
        super().do_GET()

    def end_headers(self):
        for name, value in self.files.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_request(self, *_):
        self.files.requests.append(self.path)

    def log_message(self, *_):
        pass
