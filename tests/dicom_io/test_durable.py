import os

import pytest

from dicom_io.durable import write_all_durably


def test_each_file_is_synced_whole_before_it_gets_its_name_and_the_folder_last(tmp_path, monkeypatch):
    synced, fsync = [], os.fsync

    def note(descriptor):
        fsync(descriptor)
        status = os.fstat(descriptor)
        synced.append((status.st_ino, status.st_size, sorted(each.name for each in tmp_path.glob("[ab]"))))

    monkeypatch.setattr(os, "fsync", note)
    write_all_durably(tmp_path, [("a", b"one"), ("b", b"three")])
    a, b, folder = (each.stat() for each in (tmp_path / "a", tmp_path / "b", tmp_path))
    assert synced == [(a.st_ino, 3, []), (b.st_ino, 5, ["a"]), (folder.st_ino, folder.st_size, ["a", "b"])]


def test_a_file_that_cannot_be_made_leaves_nothing(tmp_path):
    def files():
        yield "a", b"one"
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        write_all_durably(tmp_path, files())
    assert not list(tmp_path.iterdir())
