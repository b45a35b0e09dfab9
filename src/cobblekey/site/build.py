"""Builds the whole site, and puts it in a folder without harming anything else there."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from cobblekey.site.errors import CannotBuild
from cobblekey.site.offline import write_offline
from cobblekey.site.pages import write_pages
from cobblekey.site.runtime import write_runtime

FILE_LIST = ".cobblekey-site"
"""Names the files that a build wrote, which are the only ones that the next build may replace."""


def build_site(folder: Path) -> int:
    """Returns how many files it wrote. If building fails, the folder stays as it was."""
    try:
        check_folder(folder)
        with TemporaryDirectory(prefix="cobblekey-site-") as scratch:
            built = Path(scratch)
            write_pages(built)
            write_runtime(built)
            write_offline(built)
            return install(built, folder)
    except OSError as error:
        file = str(error.filename or folder)
        raise CannotBuild("site_cannot_write", file=file, reason=error.strerror) from None


def check_folder(folder: Path) -> None:
    """It must be new, empty or an earlier site. Hidden files, such as ``.git``, do not count."""
    if folder.exists() and not (folder / FILE_LIST).exists():
        for entry in sorted(folder.iterdir()):
            if not entry.name.startswith("."):
                raise CannotBuild("site_folder_in_use", folder=str(folder), file=entry.name)


def install(built: Path, folder: Path) -> int:
    """Replace the last build's files with this one's. Files that were added by hand stay."""
    old, new = _last_build(folder), _files_in(built)
    for name in sorted(new - old):
        if (folder / name).is_file():
            raise CannotBuild("site_folder_in_use", folder=str(folder), file=name)
    folder.mkdir(parents=True, exist_ok=True)
    # Both builds are listed meanwhile, so that an interrupted one can be run again.
    _write_list(folder, old | new)
    for name in old - new:
        _remove(folder, name)
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)
    _write_list(folder, new)
    return len(new)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _last_build(folder: Path) -> set[str]:
    """Only files that are really in the folder, whatever its list says."""
    if not (folder / FILE_LIST).exists():
        return set()
    listed = (folder / FILE_LIST).read_text(encoding="utf-8", errors="replace").splitlines()
    return _files_in(folder).intersection(listed)


def _write_list(folder: Path, names: set[str]) -> None:
    (folder / FILE_LIST).write_text("\n".join(sorted(names)) + "\n", encoding="utf-8")


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that it leaves empty."""
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if any((folder / parent).iterdir()):
            break
        (folder / parent).rmdir()
