"""Output that is closed, missing or in a legacy code page."""

import errno
import io
import os
import sys

import pytest

from npuscope.cli import terminal
from npuscope.cli.main import main
from tests.support.sheets import kernel_row, write_sheet


@pytest.fixture
def sheet(tmp_path):
    rows = [kernel_row("算子 µ", 10 * n, 5) for n in range(500)]
    return str(write_sheet(tmp_path / "kernel_details.csv", rows))


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"], ["--by", "type"]])
def test_a_reader_that_has_left_is_no_error(sheet, form, capsys, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w", encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["kernels", sheet, *form]) == 0
    assert "error" not in capsys.readouterr().err


def test_another_invalid_argument_is_not_taken_for_a_closed_pipe(capfd):
    assert not terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp936", "算子 u"), ("cp1252", r"\u7b97\u5b50 µ"), ("utf-8", "算子 µ")]
)
def test_text_is_readable_in_every_code_page(sheet, encoding, name, monkeypatch):
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["kernels", sheet]) == 0
    assert name in out.buffer.getvalue().decode(encoding)


def test_redirected_csv_is_utf_8_with_single_line_ends(sheet, monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), "cp936", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", out)
    assert main(["kernels", sheet, "--csv"]) == 0
    text = out.buffer.getvalue().decode("utf-8")
    assert (text.count("算子"), text.count("\r\n"), text.count("\r")) == (1000, 501, 501)


def test_a_command_runs_without_an_output(sheet, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["kernels", sheet, "--csv"]) == 0
    sys.stdout.close()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has programs without a console")
def test_without_a_console_an_error_is_shown_in_a_box(tmp_path, monkeypatch):
    import ctypes

    shown = []
    monkeypatch.setattr(ctypes.windll.user32, "MessageBoxW", lambda *given: shown.append(given[1]))
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["info", str(tmp_path / "gone")]) == 1
    sys.stderr.flush()
    sys.stderr.flush()
    (text,) = shown
    assert "gone does not exist" in text
