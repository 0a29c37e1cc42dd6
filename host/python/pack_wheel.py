"""Lays out the package with the libraries that it needs, and packs it as a wheel. CMake runs this."""

import argparse
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Every Linux that can run Python has these.
SYSTEM_LIBRARIES = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z))\.so")

METADATA = """\
Metadata-Version: 2.1
Name: volley
Version: {version}
Summary: Air and missile battles for games
Classifier: Typing :: Typed
Requires-Python: >=3.11
Requires-Dist: numpy>=1.24
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: volley
Root-Is-Purelib: false
Tag: cp{python}-cp{python}-{platform}
"""


def needed_by(library: Path) -> list[Path]:
    listing = subprocess.run(["ldd", library], check=True, capture_output=True, text=True).stdout
    paths = map(Path, re.findall(r"=> (/.*) \(0x", listing))
    return [path for path in paths if not SYSTEM_LIBRARIES.match(path.name)]


def lay_out(arguments: argparse.Namespace) -> None:
    package = arguments.tree / "volley"
    info = arguments.tree / f"volley-{arguments.version}.dist-info"
    shutil.rmtree(arguments.tree, ignore_errors=True)
    (package / "lib").mkdir(parents=True)
    (info / "notices").mkdir(parents=True)

    for source in [arguments.module, *arguments.sources]:
        shutil.copy(source, package)
    for library in [arguments.library, *needed_by(arguments.library)]:
        shutil.copy(library, package / "lib")
    for notice in arguments.notice:
        name, _, path = notice.partition("=")
        shutil.copy(path, info / "notices" / name)

    (info / "METADATA").write_text(METADATA.format(version=arguments.version))
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    release = sysconfig.get_config_var("py_version_nodot")
    (info / "WHEEL").write_text(WHEEL.format(python=release, platform=platform))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", required=True)
    parser.add_argument("--module", type=Path, required=True, help="the compiled volley._core")
    parser.add_argument("--library", type=Path, required=True, help="libvolley, under its soname")
    parser.add_argument("--notice", action="append", default=[], metavar="NAME=FILE")
    parser.add_argument("--tree", type=Path, required=True, help="is replaced by the wheel's contents")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the wheel")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    lay_out(arguments)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for older in arguments.out.glob("volley-*.whl"):
        older.unlink()
    pack = [sys.executable, "-m", "wheel", "pack", "--dest-dir", arguments.out, arguments.tree]
    subprocess.run(pack, check=True)


if __name__ == "__main__":
    main()
