import json
import os
import venv
import zipfile
from pathlib import Path

import numpy
from support import BUILD, RAID, output_of, raid

import volley

WHEEL = next((BUILD / "dist").glob("volley-*.whl"))

PROBE = """
import json, sys, volley
battle = volley.Battle(volley.Scenario.load(sys.argv[1]))
battle.run()
libraries = {line.split(maxsplit=5)[-1].strip() for line in open("/proc/self/maps")}
print(json.dumps([battle.state_hash, len(volley.study(sys.argv[1], runs=1)), sorted(libraries)]))
"""


def test_it_carries_types_and_notices() -> None:
    names = zipfile.ZipFile(WHEEL).namelist()
    assert WHEEL.name.startswith(f"volley-{volley.__version__}-cp3")
    assert {"volley/py.typed", "volley/_core.pyi"} <= set(names)
    notices = {Path(name).name for name in names if ".dist-info/notices/" in name}
    assert {"fmt", "highway", "libpng", "pybind11", "random123", "tomlplusplus"} <= notices


def test_it_installs_offline_in_a_clean_environment(tmp_path: Path) -> None:
    venv.create(tmp_path, symlinks=True)
    (site,) = tmp_path.glob("lib/python*/site-packages")
    for part in Path(numpy.__file__).parents[1].glob("numpy*"):
        (site / part.name).symlink_to(part)
    python = tmp_path / "bin/python"
    clean = {"PATH": os.defpath, "PIP_CONFIG_FILE": os.devnull, "PYTHONDONTWRITEBYTECODE": "1"}
    output_of(python, "-m", "ensurepip", env=clean)
    output_of(python, "-m", "pip", "install", "--no-index", "--no-cache-dir", WHEEL, env=clean)

    state_hash, rows, libraries = json.loads(output_of(python, "-I", "-c", PROBE, RAID, env=clean))
    assert (state_hash, rows) == (volley.Battle(raid()).run().state_hash, 1)
    carried = {str(path) for path in (site / "volley/lib").resolve().iterdir()}
    assert any("libvolley" in path for path in carried) and carried <= set(libraries)
    assert not [path for path in libraries if "libhdf5" in path or "libmpi" in path]
