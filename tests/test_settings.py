import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.referee.plain import BadInput
from companion.settings import EXAMPLE, Settings, load_settings


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.toml"

    def load(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return load_settings(path)

    return load


def test_the_example_shows_every_setting_at_its_default():
    assert tomllib.loads(EXAMPLE.read_text()) == Settings().model_dump(mode="json")


def test_the_manual_has_every_setting(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "settings.md").read_text()
    for name, section in Settings().model_dump().items():
        part = manual.partition(f"## `[{name}]`")[2].partition("\n## ")[0]
        assert [key for key in section if f"`{key}`" not in part] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_people_save_them(load, encoding):
    settings = load('# für uns\r\n\r\n [LEDs] \r\n Max-Milliamps = 900 \r\n[Table]\r\ngame = " Carcassonne"', encoding)
    assert (settings.leds.max_milliamps, settings.table.game) == (900, "carcassonne")


def test_a_relative_data_folder_lies_beside_the_file(tmp_path):
    (tmp_path / "settings.toml").write_text('[table]\ndata = "games"')
    assert load_settings(tmp_path / "settings.toml").data_folder == tmp_path / "games"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[led]\ncount = 3", r'no section "led" \(is it leds\?\); there are camera, leds'),
        ("[leds]\ncuont = 3", r'\[leds\] has no setting "cuont" \(is it count\?\); there are driver, count'),
        ("port = 80", r'"port" belongs under the heading \[web\]'),
        ("leds = 3", r"write \[leds\]"),
        ("[web]\nport = 70000", "port cannot be 70000: it must be a whole number, at least 0 and at most 65535"),
        ("[leds]\ncount = true", "count cannot be true: it must be a whole number"),
        ('[leds]\nbrightness = "0,5"', "it must be a number, above 0 and at most 1"),
        ('[leds]\norder = "RBX"', 'it must be "GRB", "RGB"'),
        ("[web]\nnames = 3", "names cannot be 3: it must be a list"),
        ('[web]\nnames = ["a\\tb"]', "characters that are not allowed"),
        ('[leds]\ndriver = "neon"', 'driver cannot be "neon".*wled'),
        ('[table]\ngame = "chess"', "fish or carcassonne"),
        ("[web]\nport = 1\nPort = 2", '"port" is there twice'),
        ("\n[camera]\nsource = picam", "line 3.*plain quotes"),
        ("a = " + "[" * 900 + "]" * 900, "too deeply"),
        ("a." * 5000 + "a = 1", "line is too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_key_or_value_names_itself_and_what_is_allowed(load, text, says):
    with pytest.raises(BadInput, match=f"settings.toml: .*{says}"):
        load(text)


KEYS = [f"{name}.{key}" for name, section in Settings().model_dump().items() for key in (*section, "other")]
VALUES = ["-1", "0", "3", "1e9", "nan", "true", '"auto"', '""', '"\\u0000"', "[]", "[1]", "{}", "{a = 1}", "2026-12-24"]


@given(st.dictionaries(st.sampled_from([*KEYS, "web", "x.y.z"]), st.sampled_from(VALUES) | st.text(), max_size=2))
def test_any_settings_are_taken_or_refused_in_one_line(load, pairs):
    try:
        assert load("\n".join(f"{key} = {value}" for key, value in pairs.items())).data_folder.name
    except BadInput as fault:
        assert "\n" not in str(fault)
