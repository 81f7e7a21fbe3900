import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rigs_example_passes(tmp_path):
    example, names = (
        re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S)[1],
        {},
    )
    exec(example, names)
    names["test_a_restart_keeps_the_dealt_hand"](tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
