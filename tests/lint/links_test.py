"""Holds each link in the Markdown, and each mention of a page elsewhere, to what it names."""

import os
import re
import unittest
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
# A release's folder never changes, so it may name pages that have since moved.
SKIPPED = re.compile(r"\..*|build[^/]*|.*/node_modules|tests/fuzz/corpus|tests/released/\d[^/]*")


def files() -> Iterator[Path]:
    for folder, subfolders, names in os.walk(ROOT):
        subfolders[:] = [name for name in subfolders
                         if not SKIPPED.fullmatch(Path(folder, name).relative_to(ROOT).as_posix())]
        yield from (Path(folder, name) for name in names if Path(folder, name).is_file())


def prose(markdown: str) -> str:
    return re.sub(r"(?ms)^ *```.*?^ *```", "", markdown)


def anchors(markdown: str) -> set[str]:
    """As GitHub makes them from the headings: a repeated one gets -1, -2 and so on."""
    found: set[str] = set()
    for heading in re.findall(r"(?m)^#+ (.*)", prose(markdown)):
        anchor = first = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{first}-{repeats}"
        found.add(anchor)
    return found


def links(markdown: str) -> list[str]:
    """Those within the project."""
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(markdown)))


def leads_somewhere(link: str, page: Path) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target.read_text("utf-8")))


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        found = [(link, path) for path in files() if path.suffix == ".md"
                 for link in links(path.read_text("utf-8"))]
        self.assertTrue(found)
        self.assertEqual([f"{path.relative_to(ROOT)}: {link}" for link, path in found
                          if not leads_somewhere(link, path)], [])

    def test_every_page_that_a_file_mentions_exists(self) -> None:
        found = [(link.decode(), path) for path in files()
                 for link in re.findall(rb"(?<![\w/])docs/\w+\.(?:md|yaml)(?:#[\w-]+)?",
                                        path.read_bytes())]
        self.assertTrue(found)
        self.assertEqual([f"{path.relative_to(ROOT)}: {link}" for link, path in found
                          if not leads_somewhere(link, ROOT / "README.md")], [])

    def test_the_readme_leads_to_every_page(self) -> None:
        pages = {f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")}
        self.assertEqual(pages - set(links((ROOT / "README.md").read_text("utf-8"))), set())

    def test_broken_links_are_noticed(self) -> None:
        self.assertEqual(anchors("# C\n## C++\n## C# and Unity\n```sh\n# no\n```\n"),
                         {"c", "c-1", "c-and-unity"})
        self.assertEqual(links("[`a`](a.md#b) `[c](d)` [e](https://example.com)"), ["a.md#b"])
        for link in ("nowhere.md", "#nowhere", "CONTRIBUTING.md#nowhere"):
            self.assertFalse(leads_somewhere(link, ROOT / "README.md"), link)


if __name__ == "__main__":
    unittest.main()
