"""The only files that a snippet may read: Python, pandas and what pandas loads on demand."""

import sys
import sysconfig
import zoneinfo
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("pandas", "numpy", "pyarrow", "scipy", "dateutil", "six", "pytz", "tzdata", "typing_extensions")
# pandas uses these by itself where they are installed.
_ACCELERATORS = ("bottleneck", "numexpr")
_INSTALLED = ("site-packages", "dist-packages")
# Arrow looks in the system's folder, even where a conda Python has one of its own.
_TIME_ZONES = [Path(folder) for folder in (*zoneinfo.TZPATH, "/usr/share/zoneinfo")]


class Libraries:
    def __init__(self) -> None:
        self._specs = {name: spec for name in (*PACKAGES, *_ACCELERATORS) if (spec := find_spec(name))}
        standard = Path(sysconfig.get_path("stdlib"))
        extensions = [Path(entry) for entry in sys.path if Path(entry).name == "lib-dynload"]
        self._standard = [folder for folder in dict.fromkeys([standard, *extensions]) if folder.is_dir()]

    def readable(self) -> list[Path]:
        standard = [it for folder in self._standard for it in folder.iterdir() if it.name not in _INSTALLED]
        paths = [*standard, *self._packages(), *_shared_libraries(), *_TIME_ZONES]
        return [path for path in paths if path.exists()]

    def listable(self) -> list[Path]:
        paths = [*self._standard, *self._packages(), *_TIME_ZONES]
        return [path for path in paths if path.is_dir()]

    def hide_others(self) -> None:
        """Any other package then seems not to be installed, which pandas is ready for."""
        sys.path[:] = map(str, self._standard)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)

    def _packages(self) -> Iterator[Path]:
        for spec in self._specs.values():
            for place in spec.submodule_search_locations or filter(None, [spec.origin]):
                yield Path(place)
                # Where a wheel keeps its compiled dependencies.
                yield Path(f"{place}.libs")


def _shared_libraries() -> Iterator[Path]:
    """What a compiled module may link to: the system's libraries, and those of a conda environment."""
    yield Path("/etc/ld.so.cache")
    yield from Path(sys.base_prefix, "lib").glob("*.so*")
    for mapping in Path("/proc/self/maps").read_text().splitlines():
        path = Path(mapping.split(maxsplit=5)[-1])
        if path.name.startswith(("libc.so", "libc-2", "ld-musl")):
            yield path.parent
            return
