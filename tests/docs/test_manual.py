"""The manual's examples run, its links lead somewhere, and its tables are filled."""

import os
import re
import sys

import pytest

from tests.support import native

PAGES = [*native.ROOT.glob("*.md"), *native.ROOT.glob("docs/*.md")]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (native.ROOT / page).read_text(), re.M | re.S)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples_run(tmp_path, page):
    native.run(sys.executable, "-c", "\n".join(blocks(page, "python")), cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md"])
def test_command_line_examples_run(tmp_path, page):
    script = [f'pqlizard() {{ "{sys.executable}" -m pqlizard "$@"; }}']
    script += [block for block in blocks(page, "sh") if not block.startswith("make ")]
    assert "21.5 C" in native.run("bash", "-euo", "pipefail", "-c", "\n".join(script), cwd=tmp_path)


def test_every_make_target_in_the_manual_exists():
    named = {
        t
        for page in PAGES
        for t in re.findall(r"(?:^|`)make ([a-z][\w-]*)", page.read_text(), re.M)
    }
    assert {"demo", "test"} <= named
    database = native.run("make", "--print-data-base", "--dry-run", "clean", cwd=native.ROOT)
    assert named <= set(re.findall(r"^([\w-]+):", database, re.M))


def test_c_examples_run(tmp_path):
    program, prepared = blocks("docs/c-api.md", "c")
    source = tmp_path / "example.c"
    source.write_text(
        program.replace("kem.h", "stream.h").replace(
            "    pqlizard_wipe(", prepared + "pqlizard_wipe("
        )
    )
    assert native.run(native.build(tmp_path / "example", source)) == "success\n"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=os.path.basename)
def test_links_resolve_and_tables_are_filled(page):
    text = page.read_text()
    assert "-->\n<!-- /table" not in text
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
