"""Sets Cobblekey up in the folder .venv beside this file, and runs it.

python run.py [--host H] [--port P] ...   play
python run.py check                       run the linters, the type checkers and the quick tests
python run.py lint                        the same without the tests
python run.py test [pytest arguments]     run every test
python run.py types                       regenerate the browser's types from the API's schema
python run.py browsers                    play on the server and the site in Firefox and in WebKit
python run.py wheels                      check that every platform and Python has wheels
python run.py COMMAND ...                 any other cobblekey command
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

MIN_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"
OPTIONAL = ("numba", "open-spiel", "orjson", "typst")
"""Cobblekey runs without these, on a computer that has no wheel of them."""
NO_WHEEL = re.compile("No matching distribution|ResolutionImpossible")
INDEX_PROBE = ("--quiet", "--dry-run", "--ignore-installed", "--retries=1", "pip")
CANNOT_INSTALL = (
    "Cobblekey could not be installed, for the reason above.\n"
    "Check the internet connection and the free disk space, and try again."
)
NO_BUILD = (
    "A package that Cobblekey needs, named above, has no build for this Python on this computer.\n"
    f"Install 64-bit Python 3.13, delete the folder {VENV}, and run this again with that Python."
)
BROWSER_STARTS = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""

NPM = shutil.which("npm")
BROWSER_TYPES = (PYTHON, "scripts/browser_types.py")
PYTHON_CHECKS: dict[str, Sequence[object]] = {
    "mypy": (PYTHON, "-m", "mypy"),
    "ruff check": (PYTHON, "-m", "ruff", "check", "."),
    "ruff format": (PYTHON, "-m", "ruff", "format", "--check", "."),
    "import-linter": (PYTHON.with_name(f"lint-imports{PYTHON.suffix}"),),
}
NODE_CHECKS: dict[str, Sequence[object]] = {
    "tsc and Biome": (NPM, "run", "--silent", "check"),
    "generated browser types": (*BROWSER_TYPES, "--check"),
}
QUICK_TESTS: dict[str, Sequence[object]] = {
    "quick tests": (PYTHON, "-m", "pytest", "-q", "-n", "auto", "-m", "not slow"),
}
OTHER_BROWSERS = {
    "firefox": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
OTHER_BROWSER_TESTS = ("tests/other_browsers/whole_games.py", "tests/other_browsers/built_site.py")
NO_NODE = (
    "The browser's code is checked with Node 20 or later, and `npm` is not on the PATH.\n"
    "Install Node from https://nodejs.org, open a new terminal and try again."
)


def works(*command: object, quiet: bool = False) -> bool:
    """Whether a set-up step succeeds. What it prints is kept off standard output."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        status = subprocess.call(list(map(str, command)), stdout=output, stderr=output, cwd=ROOT)
    except OSError:
        return False
    return status == 0


def make_environment() -> None:
    if works(PYTHON, "-c", "import pip", quiet=True):
        return
    if not works(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Python could not create {VENV}. On Debian or Ubuntu, install python3-venv.")


def requirements(extras: str) -> list[str]:
    """What pyproject.toml asks for, with extras written as pip does: `[test,lint]`."""
    # An older Python lacks tomllib, and must get as far as being told so.
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = list(project["dependencies"])
    for extra in re.findall(r"\w+", extras):
        wanted += project["optional-dependencies"][extra]
    return wanted


def pip_install(*arguments: object) -> str | None:
    """Install from wheels, showing pip's progress. Returns its complaint if it fails."""
    # Compiling NumPy takes a quarter of an hour, on the few computers that have a compiler.
    command = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:")
    done = subprocess.run(
        list(map(str, (*command, *arguments))),
        stdout=sys.stderr,
        stderr=subprocess.PIPE,
        errors="replace",
        check=False,
    )
    return done.stderr if done.returncode else None


def install_wheels(*wanted: str) -> str | None:
    """Returns pip's complaint if there are no wheels for this computer. Other failures exit."""
    complaint = pip_install("-c", PINS, *wanted)
    if complaint and NO_WHEEL.search(complaint):
        # A newer Python than the pins were made for may have wheels of other versions.
        complaint = pip_install(*wanted)
    # pip finds no wheel when it is offline either, so ask for one that suits every computer.
    if complaint and (not NO_WHEEL.search(complaint) or pip_install(*INDEX_PROBE)):
        sys.exit(f"{complaint}\n{CANNOT_INSTALL}")
    return complaint


def install_requirements(wanted: list[str]) -> None:
    optional = [each for each in wanted if each.startswith(OPTIONAL)]
    if complaint := install_wheels(*(each for each in wanted if each not in optional)):
        sys.exit(f"{complaint}\n{NO_BUILD}")
    for each in optional:
        # Its marker is only a forecast of where wheels exist. pip knows.
        requirement = each.partition(";")[0]
        if install_wheels(requirement):
            name = re.split("[<>=!]", requirement)[0]
            print(f"Going on without {name}: it has no build for this computer.", file=sys.stderr)


def install(extras: str) -> None:
    """Install the package, unless that is done and neither its needs nor its folder changed."""
    needs = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + os.fsencode(ROOT)
    done = VENV / f"installed{extras}-{hashlib.sha256(needs).hexdigest()[:16]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting Cobblekey up. This takes a minute or two, once.", file=sys.stderr)
    make_environment()
    install_requirements(requirements(extras))
    if complaint := pip_install("--no-deps", "-e", ROOT):
        sys.exit(f"{complaint}\n{CANNOT_INSTALL}")
    done.touch()


def install_node_tools() -> None:
    """Install what package.json lists, unless that is done and the file has not changed."""
    needs = hashlib.sha256((ROOT / "package.json").read_bytes()).hexdigest()[:16]
    done = ROOT / "node_modules" / f".installed-{needs}"
    if done.exists():
        return
    print("Installing the JavaScript checkers.", file=sys.stderr)
    if not works(NPM, "install", "--no-audit", "--no-fund", "--loglevel=error"):
        sys.exit("npm could not install the checkers. Check the internet connection.")
    done.touch()


def install_from_apt(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    root = () if os.geteuid() == 0 else ("sudo",)
    apt = (*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    works(*apt, "update")
    return works(*apt, "install", "-y", "--no-install-recommends", package)


def install_browser() -> None:
    if any(map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))):
        return
    if works(PYTHON, "-c", BROWSER_STARTS, quiet=True):
        return
    print("Installing Chromium for the browser tests.", file=sys.stderr)
    downloaded = works(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")
    if downloaded and works(PYTHON, "-c", BROWSER_STARTS, quiet=True):
        return
    if not install_from_apt("chromium"):
        sys.exit("The tests need Chromium. Install it so that `chromium` is on the PATH.")


def install_postgres() -> None:
    if shutil.which("pg_ctl") or any(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")):
        return
    print("Installing PostgreSQL for the storage tests.", file=sys.stderr)
    if not install_from_apt("postgresql"):
        sys.exit("The tests need PostgreSQL. Install it so that `pg_ctl` is on the PATH.")


def install_node() -> None:
    if NPM is None:
        print("Installing Node, with which the tests build the site.", file=sys.stderr)
        if not install_from_apt("npm"):
            sys.exit("The tests need Node. Install it from https://nodejs.org and try again.")


def install_network_tools() -> None:
    if sys.platform == "linux" and not shutil.which("ip") and not install_from_apt("iproute2"):
        sys.exit("The tests need iproute2. Install it so that `ip` is on the PATH.")


def extra_for(arguments: list[str]) -> str:
    """What this command needs beyond the usual."""
    words = " ".join([*arguments, os.environ.get("COBBLEKEY_DATABASE", "")])
    needs = {
        "cluster": "--cluster" in words,
        "plots": arguments[:1] == ["balance"],
        "postgres": re.search(r"postgres\S*://", words),
        "reload": "--reload" in arguments,
    }
    wanted = ",".join(extra for extra, needed in needs.items() if needed)
    return f"[{wanted}]" if wanted else ""


def run_check(command: Sequence[object]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        list(map(str, command)),
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def run_checks(checks: Mapping[str, Sequence[object]]) -> list[str]:
    """Run the checks side by side, show the output of those that fail, and return their names."""
    print(f"Running {', '.join(checks)}.", flush=True)
    failed = []
    start = time.monotonic()
    with ThreadPoolExecutor(len(checks)) as pool:
        names = {pool.submit(run_check, command): name for name, command in checks.items()}
        for future in as_completed(names):
            result = future.result()
            verdict = "FAILED" if result.returncode else "passed"
            print(f"{verdict} after {time.monotonic() - start:3.0f} s: {names[future]}", flush=True)
            if result.returncode:
                print(result.stdout, flush=True)
                failed.append(names[future])
    return failed


def check(checks: Mapping[str, Sequence[object]]) -> int:
    """Run these checks and Node's. Without Node the rest still run, and the result is a failure."""
    install("[test,lint]")
    if NPM is None:
        run_checks(checks)
        sys.exit(NO_NODE)
    install_node_tools()
    if failed := run_checks({**checks, **NODE_CHECKS}):
        sys.exit(f"Failed: {', '.join(failed)}.")
    return 0


def write_browser_types() -> int:
    if NPM is None:
        sys.exit(NO_NODE)
    install("")
    install_node_tools()
    return 0 if works(*BROWSER_TYPES) else 1


def check_wheels() -> int:
    install("[wheels]")
    return run("scripts.check_wheels", folder=ROOT)


def check_other_browsers() -> int:
    install("[test]")
    install_node()
    for program, package in OTHER_BROWSERS.items():
        if not shutil.which(program) and not install_from_apt(package):
            sys.exit(f"These tests need `{program}` on the PATH. Debian has it in {package}.")
    return run("pytest", "-v", *OTHER_BROWSER_TESTS, folder=ROOT)


DEVELOPER_COMMANDS: dict[str, Callable[[], int]] = {
    "browsers": check_other_browsers,
    "check": lambda: check(QUICK_TESTS | PYTHON_CHECKS),
    "lint": lambda: check(PYTHON_CHECKS),
    "types": write_browser_types,
    "wheels": check_wheels,
}


def run(*arguments: str, folder: Path | None = None) -> int:
    if os.name != "nt":
        # Whatever stops this process must stop the server too.
        os.chdir(folder or ".")
        os.execv(PYTHON, [str(PYTHON), "-m", *arguments])
    with subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=folder) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                # Ctrl+C has reached the child too, which is now tidying up.
                continue


def main(arguments: list[str]) -> int:
    if sys.version_info < MIN_PYTHON:
        sys.exit(f"Cobblekey needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in DEVELOPER_COMMANDS:
        if arguments[1:]:
            sys.exit(f"`python run.py {arguments[0]}` takes no arguments.")
        return DEVELOPER_COMMANDS[arguments[0]]()
    if arguments[:1] == ["test"]:
        install("[test]")
        install_browser()
        install_postgres()
        install_node()
        install_network_tools()
        return run("pytest", "-n", "auto", *arguments[1:], folder=ROOT)
    install(extra_for(arguments))
    named = bool(arguments) and (not arguments[0].startswith("-") or arguments[0] == "--version")
    return run("cobblekey", *([] if named else ["serve"]), *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
