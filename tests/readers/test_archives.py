import gzip
import io
import json
import os
import random
import shutil
import stat
import tarfile
import zipfile
from contextlib import closing

import pytest

import npuscope
from npuscope.model.errors import CacheError, Cancelled, InputError
from npuscope.model.progress import Progress
from npuscope.readers import archives
from npuscope.store import cache
from npuscope.store.loader import find_sources, open_source
from tests.support.disks import files_limited_to
from tests.support.systems import needs_any_bytes_as_name
from tests.support.traces import complete
from tests.support.windows import write_capture

TRACE = json.dumps([complete("a", 0, 1)]).encode()
LONG = json.dumps([complete(f"op{n * 7919}", n * 1000, 10) for n in range(3000)]).encode()


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_tar(path, files, mode="w:gz", **options):
    with tarfile.open(path, mode, **options) as archive:
        for name, content in files.items():
            info = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return path


both = pytest.mark.parametrize("write", [write_zip, write_tar])


def info(path, **choice):
    with npuscope.open(path, **choice) as profile:
        return profile.info()


def unpacked():
    return sorted(one.name for one in cache.cache_folder().glob("*/files/**/*") if one.is_file())


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar"])
def test_an_archive_reads_as_its_folder_under_any_name(tmp_path, kind):
    folder = tmp_path / "ranks"
    for rank in (0, 1):
        write_capture(folder, rank)
    archive = tmp_path / "sent" / "download"
    archive.parent.mkdir()
    shutil.move(shutil.make_archive(str(tmp_path / "a"), kind, folder), archive)
    old, new = (json.dumps(str(path))[1:-1] for path in (folder, archive))
    expected = json.dumps(info(folder, rank=1)).replace(old, new)
    assert info(archive, rank=1) == info(archive / "rank1_ascend_pt") == json.loads(expected)
    assert list(archive.parent.iterdir()) == [archive]


@both
def test_it_is_unpacked_once_counted_and_cleared(tmp_path, write):
    archive = write(tmp_path / "rank7.zip", {"ASCEND_PROFILER_OUTPUT/trace_view.json": LONG})

    def unpacks():
        stages = []
        (source,) = find_sources(archive, Progress(lambda stage, _: stages.append(stage)))
        assert source.files[0].read_bytes() == LONG
        return "Unpacking" in stages

    assert (unpacks(), unpacks()) == (True, False)
    (entry,) = cache.entries()
    assert entry.source == str(archive)
    assert entry.size_bytes > len(LONG)
    next(entry.folder.rglob("trace_view.json")).unlink()
    assert unpacks()
    write(archive, {"ASCEND_PROFILER_OUTPUT/trace_view.json": TRACE})
    assert (info(archive)["slices"], info(archive)["ranks"][0]["rank"]) == (1, 7)
    assert unpacked() == ["trace_view.json"]
    cache.clear()
    assert not unpacked()


@both
def test_cancelling_leaves_nothing(tmp_path, write):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        find_sources(write(tmp_path / "a", {"a.json": LONG, "b.json": LONG}), progress)
    assert not unpacked()


@both
def test_names_never_lead_outside(tmp_path, write):
    into = tmp_path / "a" / "b" / "into"
    bad = ["../x", "d/../../x", "..\\z", "y" * 300, "ok/below", "d/" * 99 + "x"]
    kept = ["ok", str(tmp_path / "absolute").removeprefix(tmp_path.drive), "from\\windows"]
    either = [str(tmp_path / "ok")]  # with a drive, a zip's is kept inside and a tar's is left out
    archive = write(tmp_path / "archive", dict.fromkeys(kept + either + bad, b"1"))
    ((_, problem),) = archives.unpack(archive, into, Progress())
    written = {one for one in tmp_path.rglob("*") if one.is_file()} - {archive}
    assert {one.name for one in written} == {"ok", "absolute", "windows"}
    assert all(one.is_relative_to(into) for one in written)
    assert "lead outside" in problem


def test_links_and_devices_are_skipped(tmp_path):
    files = {}
    for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE, tarfile.CHRTYPE):
        member = tarfile.TarInfo(f"odd{kind.decode()}")
        member.type, member.linkname = kind, str(tmp_path)
        files[member] = b""
    link = zipfile.ZipInfo("link")
    link.external_attr = stat.S_IFLNK << 16
    tar = write_tar(tmp_path / "t", files | {"a.json": TRACE})
    assert "links and devices, which were left out (4 in all" in info(tar)["warnings"][0]
    assert "links" in info(write_zip(tmp_path / "z", {link: "..", "a.json": TRACE}))["warnings"][0]
    assert unpacked() == ["a.json", "a.json"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("folder", ["性能", "新建文件夹"])
def test_a_zip_that_does_not_say_how_its_names_are_encoded(tmp_path, folder, encoding):
    raw = folder.encode(encoding)
    packed = write_zip(tmp_path / "z", {"Q" * len(raw) + "/a.json": TRACE})
    packed.write_bytes(packed.read_bytes().replace(b"Q" * len(raw), raw))
    assert info(packed)["ranks"][0]["files"] == [str(packed / folder / "a.json")]


def test_a_zip_whose_names_are_in_the_dos_code_page(tmp_path):
    packed = write_zip(tmp_path / "z", {"MenQ/a.json": TRACE})
    packed.write_bytes(packed.read_bytes().replace(b"MenQ", "Menü".encode("cp437")))
    assert info(packed)["ranks"][0]["files"] == [str(packed / "Menü" / "a.json")]


@needs_any_bytes_as_name
def test_a_tar_keeps_the_bytes_of_its_names(tmp_path):
    files = {"性能/a.json": TRACE, "测试/a.json": LONG}
    tar = write_tar(tmp_path / "t", files, encoding="gbk", format=tarfile.GNU_FORMAT)
    assert info(tar / os.fsdecode("测试".encode("gbk")))["slices"] == 3000
    assert info(tar / os.fsdecode("性能".encode("gbk")))["slices"] == 1


@both
def test_a_full_disk_is_not_blamed_on_the_archive(tmp_path, write):
    archive = write(tmp_path / "a", {"a.json": LONG})
    with pytest.raises(CacheError, match="Free some space"), files_limited_to(10_000):
        find_sources(archive)


@both
def test_raw_data_stays_packed_but_is_recognised(tmp_path, write):
    raw = ["PROF_1/device_0/data/stars", "PROF_1/host/sqlite/a.db", "w_ascend_pt/FRAMEWORK/ops"]
    archive = write(tmp_path / "a", dict.fromkeys(raw, b"\0"))
    with pytest.raises(InputError, match=r"not been exported.*Unpack") as caught:
        find_sources(archive)
    assert str(cache.cache_folder()) not in str(caught.value)
    assert not unpacked()


@both
@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"MAX_MEMBERS": 1}, "more than 1 members"),
        ({"MAX_UNPACKED_BYTES": 1000}, "unpacks to more"),
        ({"ANY_EXPANSION_BYTES": 0, "MAX_EXPANSION": 2}, "unpacks to more"),
    ],
)
def test_limits(tmp_path, monkeypatch, write, limits, cause):
    for name, value in limits.items():
        monkeypatch.setattr(archives, name, value)
    with pytest.raises(InputError, match=cause):
        find_sources(write(tmp_path / "a", {"a.json": TRACE, "b.json": LONG}))
    assert not unpacked()


def test_an_encrypted_zip_says_so(tmp_path):
    archive = write_zip(tmp_path / "a", {"a.json": TRACE})
    data = bytearray(archive.read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    archive.write_bytes(data)
    with pytest.raises(InputError, match=r"encrypted.*Unpack it"):
        find_sources(archive)


def test_a_cut_tar_gives_what_precedes_the_cut(tmp_path):
    archive = write_tar(tmp_path / "a", {"rank0.json": TRACE, "rank1.json": LONG})
    archive.write_bytes(archive.read_bytes()[:-5000])
    whole, cut = find_sources(archive)
    assert not whole.warnings
    assert "cut short" in whole.left_out[0]
    with closing(open_source(cut)) as capture:
        assert 1000 < capture.summary.slices < 3000
        assert "cut short or damaged in rank1.json" in capture.receipt.warnings[0].text
        assert str(cache.cache_folder()) not in str(capture.receipt)


def test_a_tar_that_ends_between_members_is_not_taken_for_whole(tmp_path):
    archive = write_tar(tmp_path / "a", {"a.json": TRACE, "b.json": TRACE}, "w")
    archive.write_bytes(archive.read_bytes()[:1024])
    assert "cut short" in info(archive)["warnings"][0]


@both
def test_damage_is_never_silent(tmp_path, write):
    files = {"a.json": TRACE, "d/b.json": LONG[:3000]}
    whole = write(tmp_path / "whole", files).read_bytes()
    chance = random.Random(4)
    for number in range(200):
        data, at = bytearray(whole), chance.randrange(len(whole))
        data[at:] = b"" if number % 2 else bytes([data[at] ^ 1 << number % 7]) + data[at + 1 :]
        (tmp_path / "bad").write_bytes(data)
        into = tmp_path / str(number)
        try:
            problems = archives.unpack(tmp_path / "bad", into, Progress())
        except InputError:
            continue
        assert problems or all((into / name).read_bytes() == files[name] for name in files)


def test_workbooks_and_gzipped_traces_are_not_archives(tmp_path):
    (tmp_path / "t.gz").write_bytes(gzip.compress(TRACE))
    assert info(tmp_path / "t.gz")["slices"] == 1
    with pytest.raises(InputError, match="spreadsheet"):
        find_sources(write_zip(tmp_path / "a.xlsx", {"[Content_Types].xml": "<a/>"}))
