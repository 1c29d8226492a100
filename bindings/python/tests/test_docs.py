"""Every Python block of the manual and every example runs."""

import re
import runpy

import pytest
from support import REPO

BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [*REPO.glob("README.md"), *sorted(REPO.glob("docs/*.md"))]

pytestmark = pytest.mark.filterwarnings("ignore::hragree.HragreeWarning")


@pytest.fixture(autouse=True)
def repo_root(tmp_path, monkeypatch):
    """A mirror of the repository's root, so that the files that an example saves go elsewhere."""
    for folder in filter(lambda path: path.is_dir(), REPO.iterdir()):
        (tmp_path / folder.name).symlink_to(folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_page(page, request, capsys):
    text, namespace = page.read_text(), {}
    if "SparkSession" in text:
        request.getfixturevalue("spark")  # the page's getOrCreate() finds this local session
    for block in BLOCK.findall(text):
        exec(compile(block, page.name, "exec"), namespace)
        output = capsys.readouterr().out
        for shown in re.findall(r"^#> ?(.*)", block, re.MULTILINE):
            assert shown in output


@pytest.mark.parametrize("path", sorted(REPO.glob("examples/python/*.py")), ids=lambda p: p.name)
def test_example(path, capsys):
    runpy.run_path(str(path), run_name="__main__")
    assert "_agreement>" in capsys.readouterr().out
