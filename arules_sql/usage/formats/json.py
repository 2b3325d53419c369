"""One JSON object that holds the settings and the rows."""

from pathlib import Path

from arules_sql.usage.formats.contents import Contents, as_json


def write(contents: Contents, path: Path) -> int:
    total = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f'{{"run": {contents.settings_json()},\n"rows": [')
        for objects in filter(None, as_json(contents.rows())):
            file.write((",\n" if total else "\n") + ",\n".join(objects))
            total += len(objects)
        file.write("\n]}\n")
    return total
