"""Zip files, read in memory: no member ever reaches the disk."""

import io
import zipfile
import zlib
from contextlib import suppress

from inktrace.documents.essay import ReadError, broken, encrypted
from inktrace.documents.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MEGABYTE, check_file_size

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DIRECTORY_ENTRY = b"PK\x01\x02"
# Counted before the directory is parsed, which for a million entries takes seconds. Folders count
# too, and so do the parts of any Word file that was stored without compression.
_MAX_ENTRIES = 50 * MAX_ARCHIVE_FILES
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)


def too_many_files() -> ReadError:
    return ReadError("too_large", f"This archive holds over {MAX_ARCHIVE_FILES:,} files. Split it in parts.")


def too_many_bytes() -> ReadError:
    return ReadError(
        "too_large", f"This archive unpacks to over {MAX_ARCHIVE_BYTES // MEGABYTE} MB. Split it in parts."
    )


def open_archive(data: bytes, kind: str) -> zipfile.ZipFile:
    if data.count(_DIRECTORY_ENTRY) > _MAX_ENTRIES:
        raise too_many_files()
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise broken(kind) from None


def member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise encrypted()
    check_file_size(member.file_size)
    # zipfile bounds the output of these two only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ReadError("unsupported", "This file is packed in an unusual way. Unzip it and check it again.")
    try:
        with archive.open(member) as file:
            # Never more than it declares, so a member cannot lie its way past the limits.
            return file.read(member.file_size)
    except _DAMAGE:
        raise broken("file") from None
