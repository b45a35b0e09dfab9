"""Resolves Cobblekey's pinned dependencies for each platform and Python, taking wheels only.

It fails where an installation would have to compile something, and prints what each goes without.
It needs the package index and uv: `python run.py wheels`.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
    "Windows, 32-bit": "i686-pc-windows-msvc",
    "Mac, Apple silicon": "aarch64-apple-darwin",
    "Mac, Intel": "x86_64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
    "Linux on ARM": "aarch64-manylinux_2_28",
}
OPTIONAL = ("numba", "orjson", "typst")


def resolve(platform: str, python: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml"]
    command += ["--constraint", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python-platform", PLATFORMS[platform], "--python-version", python]
    command += ["--no-python-downloads", "--no-header", "--no-annotate"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def verdict(result: subprocess.CompletedProcess[str]) -> str:
    if result.returncode:
        return f"FAILED\n{result.stderr}"
    names = {line.partition("==")[0] for line in result.stdout.splitlines()}
    missing = [name for name in OPTIONAL if name not in names]
    return f"without {', '.join(missing)}" if missing else "complete"


def main() -> int:
    failed = False
    with ThreadPoolExecutor(4) as pool:
        pending = {target: pool.submit(resolve, *target) for target in product(PLATFORMS, PYTHONS)}
        for (platform, python), future in pending.items():
            result = future.result()
            print(f"{platform:20} {python}  {verdict(result)}", flush=True)
            failed |= result.returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
