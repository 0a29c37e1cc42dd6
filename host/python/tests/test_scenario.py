import pickle
from pathlib import Path

import numpy as np
import pytest
from support import FIELD, RAID, field, raid

from volley import Battle, InputError, Scenario


def test_it_tells_what_the_file_says() -> None:
    scenario = raid()
    assert (scenario.name, scenario.seed, scenario.duration) == ("Raid for the examples", 1, 40)
    assert scenario.ticks == 40 * scenario.tick_rate
    assert scenario.teams == ["blue", "red"]
    assert "direct_cruise" in scenario.weapons and "sam_battery" in scenario.types
    assert Scenario.parse(RAID.read_text()).rules_hash == scenario.rules_hash


def test_a_dict_of_overrides_means_the_same_as_their_text() -> None:
    name = 'a "raid", \\ \u00e9\U0001f680\n\x7f'
    values = {"name": name, "raid.wave.count": np.int64(7), "unit.depot.position": np.array([700, 210.5])}
    texts = [r'name="a \"raid\", \\ \u00e9\U0001f680\n\u007f"']
    texts += ["raid.wave.count=7", "unit.depot.position=700,210.5"]
    scenario = Scenario.load(RAID, values)
    assert scenario.name == name
    assert scenario.rules_hash == Scenario.load(RAID, texts).rules_hash != raid().rules_hash


def test_faults_name_their_place(tmp_path: Path) -> None:
    path = tmp_path / "bad.toml"
    path.write_text("seed = 1\nduraton = 3\n")
    with pytest.raises(InputError, match=r"bad\.toml:2.*duraton"):
        Scenario.load(path)
    with pytest.raises(InputError, match="missing.toml"):
        Scenario.load(tmp_path / "missing.toml")
    with pytest.raises(InputError, match="not_utf8"):
        Scenario.load(tmp_path / "not_utf8_\udcff.toml")
    with pytest.raises(InputError, match="null"):
        Scenario.load(f"{RAID}\0.bak")
    with pytest.raises(TypeError, match="overrides"):
        Scenario.parse(FIELD, "seed=2")
    with pytest.raises(TypeError, match="None"):
        Scenario.parse(FIELD, {"seed": None})


def test_terrain_comes_from_an_array_with_rows_from_the_south() -> None:
    heights = np.array([[10, 40], [20, 50], [30, 60]]).T
    scenario = field().with_terrain(heights)
    battle = Battle(scenario)
    assert battle.height_at(0, 0) == 10
    assert battle.height_at(scenario.width, 0) == pytest.approx(30)
    assert battle.height_at(0, scenario.depth) == pytest.approx(40)
    assert np.array_equal(scenario.terrain(), heights)
    assert field().terrain().size == 0


@pytest.mark.parametrize("heights", [[1, 2, 3], [[1, np.nan], [3, 4]], [[1]]])
def test_bad_terrain_is_refused(heights: list[float]) -> None:
    with pytest.raises(InputError):
        field().with_terrain(heights)


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_it_survives_pickling(protocol: int) -> None:
    for scenario in (field(), field().with_terrain([[1, 2], [3, 4]])):
        assert pickle.loads(pickle.dumps(scenario, protocol)).rules_hash == scenario.rules_hash
