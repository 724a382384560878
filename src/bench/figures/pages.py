"""Puts tables into a page, each between the lines `<!-- table NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path

PLACE = re.compile(r"^<!-- table (\S+) -->\n(.*?)^<!-- end -->$", re.MULTILINE | re.DOTALL)


def places(page: Path) -> list[str]:
    return [place[1] for place in PLACE.finditer(page.read_text(encoding="utf-8"))]


def fill(page: Path, tables: dict[str, str]) -> list[str]:
    """Returns the names of the page's tables that stay as they were, since none was given."""
    text = page.read_text(encoding="utf-8")
    filled = PLACE.sub(
        lambda place: (
            f"<!-- table {place[1]} -->\n\n{tables[place[1]]}\n<!-- end -->" if place[1] in tables else place[0]
        ),
        text,
    )
    page.write_text(filled, encoding="utf-8", newline="\n")
    return [name for name in places(page) if name not in tables]
