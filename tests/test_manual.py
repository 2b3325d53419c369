"""The README's and the tutorial's code runs, and shows what their text says."""

import re

import pytest

from support import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "fixtures").symlink_to(FIXTURES)
    monkeypatch.chdir(tmp_path)

    def run_page(page):
        names = {}
        for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
            exec(code, names)
        return names

    return run_page


@pytest.mark.parametrize("page", ["README.md", "docs/views.md"])
def test_examples(run, page, capsys):
    run(page)
    assert "tomato sauce" in capsys.readouterr().out


def test_tutorial(run, capsys):
    pytest.importorskip("plotly")
    names = run("docs/tutorial.md")
    shown = capsys.readouterr().out
    assert "gin => tonic water" in shown
    assert not re.search(r"=> milk .*ROBUST", shown)
    local = {(store, rule) for store, rule, *_ in names["local"].fetchall()}
    assert ("Station", "croissants => coffee") in local
    assert any(store == "Lakeside" and "charcoal" in rule for store, rule in local)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
