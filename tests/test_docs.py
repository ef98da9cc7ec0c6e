"""Runs the examples in README.md and docs/*.md.

A page's fenced blocks run in order, in one empty folder that holds shop.sqlite, league.sqlite and
space.sqlite, and sample_db/shop. The fence's label says what happens:

    console            Each `$ command` runs in bash, and must end with status 0, or with N if the
                       line ends in `# exit N`. Any lines under it must match its stdout and stderr
                       together. `...` matches anything, and runs of white space are alike.
    pycon              Runs as a doctest, with the same matching.
    python             Runs. It shares its variables with the page's other Python blocks.
    yaml title="NAME"  Is saved as the file NAME. Any label can take a title.

Other blocks, such as `sh`, do not run.
"""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from nldb.cli.app import app
from nldb.samples import SAMPLES, sample_path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
MATCHING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    for command, expected in COMMAND.findall(block):
        done = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        status = re.search(r"# exit (\d+)$", command)
        report = f"$ {command}\n{done.stdout}"
        assert done.returncode == (int(status[1]) if status else 0), report
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, done.stdout, MATCHING), report


def run_pycon(block, variables):
    test = doctest.DocTestParser().get_doctest(block, variables, "block", None, 0)
    assert not doctest.DocTestRunner(optionflags=MATCHING).run(test, clear_globs=False).failed
    variables.update(test.globs)


def has_examples(page):
    labels = {label for label, _, _ in BLOCK.findall(page.read_text("utf-8"))}
    return bool(labels & {"console", "pycon", "python"})


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    for name in SAMPLES:
        shutil.copy(sample_path(name), tmp_path)
    shutil.copytree(ROOT / "sample_db" / "shop", tmp_path / "sample_db" / "shop")
    monkeypatch.chdir(tmp_path)
    variables = {}
    for label, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(block, "utf-8")
        elif label == "console":
            run_console(block)
        elif label == "pycon":
            run_pycon(block, variables)
        elif label == "python":
            exec(compile(block, page.name, "exec"), variables)


@pytest.mark.parametrize("name", typer.main.get_command(app).commands)
def test_every_command_and_option_is_documented(name):
    command = typer.main.get_command(app).commands[name]
    manual = (ROOT / "docs" / "cli.md").read_text("utf-8")
    assert f"`nldb {name}" in manual
    assert f"nldb {name}" in command.help, "its help has no example"
    everything = "".join(page.read_text("utf-8") for page in PAGES)
    options = [text for option in command.params for text in option.opts if text.startswith("--")]
    assert [text for text in options if not re.search(rf"{text}(?![\w-])", everything)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
