import json
import zipfile

import pytest

from companion.appliance.doctor import bundle
from companion.appliance.doctor.finding import Finding
from companion.settings import Settings
from hardware.pi import Pi


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("rtsp://cam.invalid:554/user=ann_password=hunter2_channel=1", "rtsp://cam.invalid:554"),
        ("http://cam.invalid/ann/hunter2/video", "http://cam.invalid"),
        ("http://ann:my hunter2@cam.invalid:81/video", "http://cam.invalid:81"),
        ("http://ann:my/hunter2@cam.invalid:81/video", "http://cam.invalid:81"),
        ('https://ann:"hunter2\\#?@[::1]:81', "https://[::1]:81"),
        ("http://ann:2468/hunter2@cam.invalid/video", "http://(hidden)"),
        ("http://cam.invalid/login/ann@hunter2", "http://(hidden)"),
        ("ann:hunter2@cam.invalid/video", "(hidden)"),
    ],
)
def test_of_a_cameras_address_only_scheme_host_and_port_are_kept(tmp_path, monkeypatch, source, kept):
    settings = Settings.model_validate({"camera": {"source": source}, "table": {"data": str(tmp_path)}})
    monkeypatch.setattr(bundle, "output_of", lambda _: f"companion run --camera {source} --json\nworth knowing\n")
    named = "ann:2468" if "2468" in source else "cam.invalid"
    finding = Finding("camera", "fail", f"No answer came from the camera at {named}.")
    bundle.write_bundle(tmp_path / "help.zip", [finding], settings, Pi(tmp_path))
    with zipfile.ZipFile(tmp_path / "help.zip") as packed:
        about, log = json.loads(packed.read("bundle.json")), packed.read("log.txt").decode()
    assert about["settings"]["camera"]["source"] == kept
    assert "worth knowing" in log
    assert [word for word in ("hunter2", "ann:", "ann@") if word in f"{about}{log}"] == []


def test_a_webhooks_path_is_left_out(tmp_path, monkeypatch):
    hook = "http://home.invalid:8123/api/webhook/hunter2"
    settings = Settings.model_validate({"web": {"webhook": hook}, "table": {"data": str(tmp_path)}})
    monkeypatch.setattr(bundle, "output_of", lambda _: f"No answer from {hook}\n")
    bundle.write_bundle(tmp_path / "help.zip", [], settings, Pi(tmp_path))
    with zipfile.ZipFile(tmp_path / "help.zip") as packed:
        assert not [name for name in packed.namelist() if b"hunter2" in packed.read(name)]
