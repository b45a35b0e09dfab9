"""Every route has a response schema, and requests made up from the schema are held to it."""

import re
import subprocess
import sys

from cobblekey.server.app import openapi_schema
from tests.classes.client import Class

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


def test_every_route_says_what_it_answers():
    untyped = [
        f"{method} {path} {status}"
        for path, methods in openapi_schema()["paths"].items()
        for method, operation in methods.items()
        for status, response in operation["responses"].items()
        if not all(body.get("schema") for body in response.get("content", {"": {}}).values())
    ]
    assert untyped == []


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(own_server, tmp_path):
    table, lesson = own_server.table("cobble"), Class(own_server, 2)
    # With real codes and tokens, its requests get past authentication. Opening the server to the
    # network is left out, as are the two routes that would end its access to the class.
    config = f"""
[[operations]]
include-path-regex = "^/api/tables/"
parameters = {{ code = "{table.code}" }}
headers = {{ Authorization = "Bearer {table.tokens[table.look()["to_move"]]}" }}

[[operations]]
include-path-regex = "^/api/classes/"
parameters = {{ code = "{lesson.code}" }}
headers = {{ Authorization = "Bearer {lesson.key}" }}
"""
    (tmp_path / "schemathesis.toml").write_text(config, encoding="utf-8")
    flags = ["--checks", CHECKS, "--max-examples", "8", "--seed", "1"]
    flags += ["--phases", "fuzzing", "--exclude-path-regex", "/network$|/key$|/leave$"]
    flags += ["--exclude-method", "DELETE", "--suppress-health-check", "all", "--no-color"]
    line = [sys.executable, "-m", "schemathesis.cli", "run", f"{own_server.url}/openapi.json"]
    done = subprocess.run([*line, *flags], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 50
    assert "failed" not in own_server.output
