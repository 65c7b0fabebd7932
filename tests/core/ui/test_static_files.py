"""Test that pages name their files by a hash.

That lets a phone keep them for good and still see an upgrade.
"""

import re
from urllib.parse import urljoin

from django.templatetags.static import static

from core.ui.static_files import HASH, HashedStorage, build_mark


def test_every_file_of_a_page_is_hashed_and_kept_for_good(cast):
    page = cast.nobody.browser.get(cast.night(8).night.tables.first().get_absolute_url())
    wanted, seen = set(re.findall(r'"(/static/[^"]+)"', page.text)), set()
    while wanted:
        seen.add(path := wanted.pop())
        answer = cast.nobody.browser.get(path)
        assert HASH.search(path), path
        assert answer["Cache-Control"] == "public, max-age=31536000, immutable"
        if path.endswith(".js"):
            assert answer["Content-Type"] == "text/javascript; charset=utf-8"
            imported = re.findall(r'(?:from|import) "([^"]+)"', answer.text)
            wanted |= {urljoin(path, each) for each in imported} - seen
    assert static("live/stream.js") in seen  # The pad imports it at third hand.


def test_a_hash_follows_what_a_script_imports(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "first.js").write_text('import { goal } from "./second.js";')
    names = set()
    for goal in (21, 23):
        (tmp_path / "second.js").write_text(f"export const goal = {goal};")
        names.add(HashedStorage().url("first.js"))
    assert len(names) == 2


def test_a_page_from_before_an_upgrade_still_gets_its_files(client, db):
    current = client.get(static("ui/components.css")).content
    for path in ("/static/ui/components.css", "/static/ui/components.0123456789ab.css"):
        answer = client.get(path, follow=True)
        assert answer.getvalue() == current
        assert "immutable" not in answer["Cache-Control"]
    assert client.get("/static/ui/none.0123456789ab.css", follow=True).status_code == 404


def test_a_page_from_the_first_release_is_made_to_reload(client, db):
    answers = [client.get("/", headers={"Live-Refresh": each}) for each in ("1", "2")]
    assert [each.status_code for each in answers] == [409, 200]
    assert f'data-build="{build_mark()}"' in answers[1].text
