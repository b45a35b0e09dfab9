"""Requests made up from the OpenAPI schema, right and wrong, get no server error."""

import re
import subprocess
import sys

from tests.classes.school import Class


def test_schemathesis_finds_no_server_error(own_server, tmp_path):
    table, lesson = own_server.table("cobble"), Class(own_server, 2)
    # With real codes and tokens, its requests get past the door. Opening the server to the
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
    flags = ["--checks", "not_a_server_error", "--max-examples", "8", "--seed", "1"]
    flags += ["--phases", "fuzzing", "--exclude-path-regex", "/network$|/key$|/leave$"]
    flags += ["--exclude-method", "DELETE", "--suppress-health-check", "all", "--no-color"]
    line = [sys.executable, "-m", "schemathesis.cli", "run", f"{own_server.url}/openapi.json"]
    done = subprocess.run([*line, *flags], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 50
    assert "failed" not in own_server.output
