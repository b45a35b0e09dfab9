"""Generates the browser's types from the server's OpenAPI schema. Run `npm install` first."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

from cobblekey.server.app import openapi_schema

ROOT = Path(__file__).resolve().parents[1]
GENERATOR = ROOT / "node_modules/openapi-typescript/bin/cli.js"
OUTPUT = ROOT / "src/cobblekey/client/js/lib/schema.d.ts"
OPTIONS = (
    # A request may leave out a field that has a default.
    "--default-non-nullable=false",
    # Each model is exported under its Python name.
    "--root-types",
    "--root-types-no-schema-prefix",
    "--root-types-keep-casing",
    "--alphabetize",
)


def generate() -> str:
    node = shutil.which("node")
    if node is None or not GENERATOR.exists():
        sys.exit("The browser's types need Node.js. Install it, and run `npm install`.")
    result = subprocess.run(
        [node, GENERATOR, *OPTIONS],
        input=json.dumps(openapi_schema()),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    check_only = parser.parse_args().check
    types = generate()
    if not check_only:
        OUTPUT.write_text(types, encoding="utf-8", newline="\n")
    elif not OUTPUT.exists() or OUTPUT.read_text(encoding="utf-8") != types:
        sys.exit(f"{OUTPUT.relative_to(ROOT)} is stale. Run `python run.py types`.")


if __name__ == "__main__":
    main()
