import csv

import duckdb
import pytest

import arules_sql
from arules_sql import Error

from support import FIXTURES, cli, mined_itemsets, rows

SALES = "shop,till,code,name\nN,1,=1+1,sum\nN,1,q,cue\nS,1,=1+1,sum\n,2,r,are\nS,2,,\n"
OPTIONS = {"transaction": ["shop", "till"], "item": "code", "label": "name"}


def outcome(source=None, **options):
    with arules_sql.mine(source, min_count=1, **options) as model:
        return (
            mined_itemsets(model),
            rows(model, "SELECT item, label FROM items ORDER BY item"),
            rows(model, "SELECT transactions, rows_skipped FROM run"),
        )


def test_mining_what_was_loaded_gives_the_same(saved, tmp_path):
    path, database = saved(SALES), tmp_path / "shop.duckdb"
    expected = (
        {("=1+1",): 2, ("q",): 1, ("=1+1", "q"): 1},
        [("=1+1", "sum"), ("q", "cue")],
        [(3, 1)],
    )
    loaded = arules_sql.load(path, **OPTIONS)
    assert outcome(loaded) == outcome(loaded) == expected
    for name in ("long.parquet", "long.csv"):
        arules_sql.load(path, output=tmp_path / name, database=database, **OPTIONS)
        assert outcome(tmp_path / name) == expected
    assert outcome(table="loaded.transactions", database=database) == expected
    with (tmp_path / "long.csv").open() as file:
        assert {row["item"] for row in csv.DictReader(file)} == {"'=1+1", "q", "r", ""}


def test_nothing_of_the_users_is_replaced(saved, tmp_path):
    path, other = saved(SALES), saved("mine", "other/notes.csv")
    for source in (path, tmp_path / "d*.csv", tmp_path):
        with pytest.raises(Error, match="is an input"):
            arules_sql.load(source, output=path, overwrite=True, **OPTIONS)
    with pytest.raises(Error, match="exists"):
        arules_sql.load(path, output=other, **OPTIONS)
    with pytest.raises(Error, match="no column"):
        arules_sql.load(path, output=other, overwrite=True, item="absent")
    assert (path.read_text(), other.read_text()) == (SALES, "mine")
    connection = duckdb.connect()
    connection.execute("CREATE SCHEMA loaded; CREATE TABLE loaded.transactions AS SELECT 1 AS own")
    with pytest.raises(Error, match="left alone"):
        arules_sql.load(path, database=connection, **OPTIONS)


@pytest.mark.parametrize(
    "options",
    [
        {"query": "FROM 'q.csv'"},
        {"query": '-- the shop\'s lines\nFROM "q.csv"'},
        {"query": "FROM q.csv"},
        {"query": "FROM read_csv([$$./q*.csv$$], nullstr = '')"},
        {"query": "FROM 'it''s a link.csv'"},
        {"source": "other.csv", "where": "item IN (SELECT item FROM 'q.csv')"},
        {"source": ["other.csv", "it's a link.csv"]},
        {"source": "links"},
        {"table": "q.csv"},
    ],
)
def test_an_input_is_kept_however_it_is_named(options, tmp_path, monkeypatch):
    folder, text = tmp_path / "[2026]", "tid,item,price\n1,tea,3\n"
    (folder / "links").mkdir(parents=True)
    monkeypatch.chdir(folder)
    for name in ("q.csv", "other.csv"):
        (folder / name).write_text(text)
    for name in ("it's a link.csv", "links/q.csv"):
        (folder / name).symlink_to(folder / "q.csv")
    with pytest.raises(Error, match="is an input"):
        arules_sql.load(output="q.csv", overwrite=True, **options)
    assert (folder / "q.csv").read_text() == text


def test_overwrite_replaces_what_the_run_does_not_read(saved):
    path = saved("old")
    query = "SELECT 1 AS tid, unnest(string_split('tea/jam', '/')) AS item"
    arules_sql.load(query=query, output=path, overwrite=True)
    assert path.read_text() == "transaction_id,item\n1,tea\n1,jam\n"


def test_looking_at_a_table_writes_nothing():
    connection = duckdb.connect()
    connection.execute("CREATE TABLE sales AS SELECT 1 AS tid, 'a' AS item")
    assert arules_sql.load(table="sales", database=connection).fetchall() == [(1, "a")]
    assert connection.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("sales",)]


def test_the_command_reads_standard_input():
    done = cli("load", "-", "--format", "csv", input="tid;item\n1;tea\n;jam\n")
    assert done.stdout == "transaction_id,item\n1,tea\n,jam\n"
    assert done.stderr == (
        "Read standard input (long layout; transaction tid; item item): "
        "1 transaction, 1 item, 1 row skipped for lack of a transaction id.\n"
    )


def test_the_command_takes_bins_and_header():
    path = FIXTURES / "layouts/attributes.csv"
    done = cli("load", path, "--bins", "age=40,60", "--ignore", "region", "--header")
    assert "age=(40,60]" in done.stdout
    assert "region" not in done.stdout


@pytest.mark.parametrize("opening", ["SELECT 1", "SET preserve_insertion_order = false", "BEGIN"])
def test_rows_without_ids_are_numbered_in_order_by_many_threads(opening, tmp_path):
    path = tmp_path / "baskets.parquet"
    lists = duckdb.sql("SELECT [range + 1] AS items FROM range(600000)")
    lists.to_parquet(str(path), row_group_size=20_000)
    connection = duckdb.connect(config={"threads": 4})
    connection.execute(opening)
    loaded = arules_sql.load(path, database=connection)
    assert loaded.filter("transaction_id = item").count("*").fetchall() == [(600_000,)]
