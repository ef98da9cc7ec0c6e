import re
from pathlib import Path

import pytest

from nldb import DomainFileError, Error
from nldb.teaching.yamlfile import parse_yaml, read_yaml, write_text

TEXT = "version: 1\n\n# note\nwords:\t[NO, on, 007, ~, é]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_scalars_stay_text_however_the_file_is_saved(tmp_path, encoding, ending):
    path = tmp_path / "a.yaml"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    words = read_yaml(path).fields(["version", "words"])["words"]
    assert [item.text() for item in words.items()] == ["NO", "on", "007", "~", "é"]
    assert words.line == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: 'version' is missing"),
        (b"version: 2", "line 1: this nldb reads version 1, not '2'"),
        (b"- a", "line 1: expected lines of the form"),
        (b"version: 1\na:\n\tb: c", "line 3: indent with spaces"),
        (b"version: 1\na: b: c", "line 2: not valid YAML: check the indentation"),
        (b"version: 1\na: [b\nc: d\n", "in what begins on line 2"),
        (b"version: 1\na: 1\na: 2", "line 3: 'a' is already given on line 2"),
        (b"version: 1\na: &x [1]\nb: [*x, *x]", "line 2: nldb reads no YAML anchors or aliases"),
        (b"version: 1\na: *x", "this is the alias *x"),
        (b"version: 1\nwords: total of order #1200", "line 2: YAML drops all from ' #' on"),
        (b"version: 1\nwords: total of order # 1200", "line 2: YAML drops"),
        (b"version: 1\nwords: total of order\n  #1200", "line 2: YAML drops"),
        (b"version: 1\nwords: towns by # of shops", "line 2: YAML drops"),
        (b"version: 1\nwords: towns with the # shops", "line 2: YAML drops"),
        (b"version: 1\r\nwords: sort by order #\r\n", "line 2: YAML drops"),
        (b"version: 1\nwords:\n- posts tagged #urgent", "line 3: YAML drops"),
        (b"version: 1\nwords:\n- #urgent\n- b", "line 3: YAML drops"),
        (b"version: 1\nwords: #ff0000\nb: c", "line 2: YAML drops"),
        (b"version: 1\na: !!python/name:os.getcwd", "line 2: put quotes"),
        (b"version: 1\na: " + b"[" * 50, "line 2: this is nested too deeply"),
        (b"version: 1\n---\na: b", "line 3: a file holds one document"),
        (b"version: 1\na: caf\xe9", "line 2: this is not UTF-8"),
        (b"version: 1\na: \x00", "line 2: not valid YAML"),
        (b"version: 1\nwrods: a", "line 2: 'wrods' is not a setting here. Did you mean 'words'?"),
        pytest.param(b"#" * 1_000_001, "too large", id="large"),
    ],
)
def test_a_fault_is_one_line_that_names_its_place(tmp_path, content, message):
    path = tmp_path / "a.yaml"
    path.write_bytes(content)
    with pytest.raises(DomainFileError) as caught:
        read_yaml(path, error=DomainFileError).fields(["version", "words"])
    assert message in str(caught.value)
    assert str(path) in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_comment_is_still_a_comment(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text(
        "version: 1 #fixed\nwords: #all\n- a b # why\n- c  #1\n- 'order #12' #quoted\n- C#\n#2\n"
    )
    words = read_yaml(path).fields(["version", "words"])["words"]
    assert [item.text() for item in words.items()] == ["a b", "c", "order #12", "C#"]


@pytest.mark.parametrize(
    "lines",
    [
        "fiscal_year_starts: April #4th month",
        "time_zone: Europe/Berlin #note",
        "hide: employees.salary #private",
        "Hide:\n- employees.salary # for privacy\n- employees.birth_date # 2024 audit",
        "tables:\n  customers: shopper, patron #note",
        "columns:\n  books.author: written by # note",
        "adjectives:\n  heavy: products.weight_kg #note",
        "definitions:\n  sent: = orders where status = 'shipped' #1 of 2",
        "examples:\n- ask: how many orders\n  means: = count(orders) #note",
        "title: Sales #draft\nsections:\n- question: total sales\n  title: In all #note",
    ],
)
def test_a_comment_that_can_cut_no_question_needs_only_one_space(lines):
    text, path = f"version: 1\n{lines}\n", Path("a.yaml")
    assert parse_yaml(text, path) == parse_yaml(re.sub(" #.*", "", text), path)


@pytest.mark.parametrize(
    "lines",
    [
        "sections:\n- title: One\n  question: total of order #1200",
        "sections:\n- title: One\n  question: posts tagged #urgent",
        "title: Order #1200",
        "parameters:\n  title: Studio #b",
        "hide: [a.b]\nexamples:\n- posts tagged #urgent",
        "examples:\n- ask: which room is largest\n  gives: Studio #b",
        "definitions:\n  title: posts tagged #urgent",
        "definitions:\n  pressing: = posts where tag = 'very #urgent'",
        "values:\n  rooms.name:\n    annex: Studio #b",
        "columns:\n  orders.id: order #",
        "hide: people.Card #, people.pin",
    ],
)
def test_a_comment_that_may_cut_a_question_or_value_is_refused(lines):
    with pytest.raises(Error, match=f"line {len(lines.splitlines()) + 1}: YAML drops"):
        parse_yaml(f"version: 1\n{lines}\n", Path("a.yaml"))


def test_writing_keeps_permissions_and_links(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    write_text(real, "old", overwrite=False)
    real.chmod(0o600)
    link.symlink_to(real)
    write_text(link, "new\r\n")
    assert real.read_bytes() == b"new\r\n"
    assert real.stat().st_mode & 0o777 == 0o600
    with pytest.raises(Error, match="already exists"):
        write_text(real, "other", overwrite=False)
    assert real.read_bytes() == b"new\r\n"
    assert sorted(tmp_path.iterdir()) == [link, real]
