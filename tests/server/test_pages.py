import io

import httpx
import pytest
from fontTools.ttLib import TTFont

from cobblekey.server.language import best_language


@pytest.mark.parametrize(
    ("header", "language"),
    [("es-MX,en;q=0.5", "es"), ("fr, en;q=0.2, es;q=0.8", "es"), ("es;q=0", "en"), ("\0;;", "en")],
)
def test_the_browser_chooses_the_language(header, language):
    assert best_language(header, ["en", "es"]) == language


@pytest.mark.parametrize(
    ("cookie", "header", "language"),
    [("es", "en", "es"), ("en", "es", "en"), ("xx", "es", "es"), ("../es", "fr", "en")],
)
def test_the_menus_cookie_overrides_the_browser(server, cookie, header, language):
    headers = {"Cookie": f"cobblekey_language={cookie}", "Accept-Language": header}
    # The shared client would keep the cookie for later tests.
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False) as http:
        page, words, refusal = map(http.get, ["/", "/words.js", "/api/tables/AAAAAAAA"])
    assert f'<html lang="{language}">' in page.text
    assert f'"language": "{language}"' in words.text
    assert all("Cookie" in answer.headers["vary"] for answer in (page, words))
    by_header = server.http.get("/api/tables/AAAAAAAA", headers={"Accept-Language": language})
    assert refusal.json() == by_header.json()
    assert page.cookies.get("cobblekey_language") == (cookie if cookie == language else None)


def test_no_cookie_is_set_unasked(server):
    assert "set-cookie" not in server.http.get("/").headers


@pytest.mark.parametrize("path", ["/words.js", "/static/js/lib/dom.js"])
def test_a_script_is_sent_again_only_when_it_has_changed(server, path):
    first = server.http.get(path)
    assert first.headers["content-type"].startswith("text/javascript")
    again = server.http.get(path, headers={"If-None-Match": first.headers["etag"]})
    assert again.status_code == 304
    assert first.headers["cache-control"] == again.headers["cache-control"] == "no-cache"
    assert server.http.get(path, headers={"If-None-Match": '"older"'}).text == first.text


def test_the_code_font_is_a_subset_with_no_ligatures(server):
    font = TTFont(io.BytesIO(server.http.get("/fonts/jetbrains-mono.woff2").content))
    features = {record.FeatureTag for record in font["GSUB"].table.FeatureList.FeatureRecord}
    assert not features & {"calt", "liga"}
    assert {ord("ñ"), ord("Ж")} & font.getBestCmap().keys() == {ord("ñ")}


def test_an_address_stays_text_in_a_page(server):
    assert "<IMG" not in server.http.get('/t/"><img src=x>').text.upper()
