"""The manual's examples run and show what their text says, and its links lead somewhere."""

import re
from unittest.mock import patch

import pytest

import arules_sql
from arules_sql.engines import Steps
from arules_sql.sources import limits

from support import FIVE_BASKETS, FIXTURES, ROOT, blocks, cli, long_table, mined_rules

PAGES = [ROOT / "README.md", ROOT / "sql/README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a page's Python as in a clone, and gives the names that it set."""
    (tmp_path / "fixtures").symlink_to(FIXTURES)
    monkeypatch.chdir(tmp_path)

    def run_page(page):
        names = {}
        for code in blocks(page, "python"):
            exec(code, names)
        return names

    return run_page


@pytest.mark.parametrize("page", ["README.md", "docs/views.md"])
def test_examples(run, page, capsys):
    run(page)
    assert "tomato sauce" in capsys.readouterr().out


@pytest.mark.parametrize(
    "page", ["docs/using-rules.md", "docs/segments.md", "docs/related-items.md"]
)
def test_examples_find_something(run, page, capsys):
    with run(page)["model"] as model:
        for query in blocks(page, "sql"):
            assert model.sql(query).fetchall()
    assert " 0 rows" not in capsys.readouterr().out


def test_the_tutorial_prints_what_it_shows(run, capsys):
    pytest.importorskip("plotly")
    names = run("docs/tutorial.md")
    assert capsys.readouterr().out == "".join(blocks("docs/tutorial.md", "text"))
    # The habits that fixtures/make_shop.py plants in one store.
    local = {(store, rule) for store, rule, *_ in names["local"].fetchall()}
    assert ("Station", "croissants => coffee") in local


def test_reports_and_exports(run, tmp_path):
    pytest.importorskip("plotly")
    run("docs/export.md")["model"].close()
    written = {path.name for path in tmp_path.glob("*.*")}
    assert written == {"report.html", "network.html", "apriori.html", "best.xlsx", "strong.xml"}


def test_layouts(tmp_path):
    def baskets(text, **options):
        (tmp_path / "data.csv").write_text(text)
        rows = arules_sql.load(tmp_path / "data.csv", **options)
        lists = rows.aggregate("list_sort(list(item))", "transaction_id").fetchall()
        return sorted(items for (items,) in lists)

    *same, attributes = blocks("docs/input.md", "csv")
    expected = [["bread", "jam"], ["bread", "milk"], ["milk"]]
    assert [baskets(text) for text in same] == [expected] * 4
    assert ["age=(-inf,38]", "smoker=yes"] in baskets(attributes, layout="attributes", bins=2)


def test_loading(run):
    command, line = blocks("docs/input.md", "console")[0].splitlines()
    assert cli(*command.split()[2:]).stderr.strip() == line
    assert mined_rules(run("docs/input.md")["model"])[("bread",), ("milk",)] == (4, 5, 5)


def test_the_stated_limits_of_input():
    page = (ROOT / "docs/input.md").read_text("utf-8")
    for stated in (
        f"{limits.MOST_LINE_BYTES >> 20} MiB",
        f"{limits.MOST_COLUMNS:,}",
        f"{limits.MOST_WORKBOOK_BYTES >> 20:,} MiB",
        f"{limits.MOST_SHEET_CELLS:,}",
    ):
        assert f"| {stated} |" in page


def test_the_traced_tables_are_what_the_steps_give():
    table, given, inputs_of = Steps.table, {}, {}

    def record(work, template, *onto, **inputs):
        made = table(work, template, *onto, **inputs)
        given.setdefault(template, work.engine.arrow(f"SELECT * FROM {made}"))
        inputs_of[template] = inputs
        if template == "mining/itemsets/extensions":
            counted = inputs_of["counting/pairs/pair_counts"]
            work.table("counting/plain", **inputs, **counted, extensions=made)
        return made

    with patch.object(Steps, "table", record), patch.object(Steps, "drop"):
        model = arules_sql.mine(long_table(FIVE_BASKETS), min_count=2, min_confidence=0.7)
    given["stored/views/rules"] = model.rules.to_arrow_table()

    def cell(name, value):
        # A basket's codes have no order, unlike a path.
        return str(sorted(value) if name == "codes" else value)

    page = (ROOT / "sql/README.md").read_text("utf-8")
    assert all(f"({', '.join(basket)})" in page for basket in FIVE_BASKETS)
    traced = re.findall(r"\]\(([\w/]+)\.sql\):\n\n((?:\|.*\n)+)", page)
    assert len(traced) == page.partition("## Five")[2].partition("\n## ")[0].count("\n|-") > 0
    for template, text in traced:
        columns, _, *shown = (line.strip("| ").split(" | ") for line in text.splitlines())
        rows = given[template].select(columns).to_pylist()
        found = [[cell(name, value) for name, value in row.items()] for row in rows]
        assert sorted(shown) == sorted(found), template


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
