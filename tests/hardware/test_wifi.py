import pytest

from companion.appliance.doctor.system import check_wifi
from hardware.pi import Pi
from hardware.wifi import Network, Wifi, WifiError
from tests.hardware.network_manager import NetworkManager


@pytest.fixture
def manager():
    manager = NetworkManager()
    manager.know("Home: 2nd floor", "the password")
    return manager


def test_a_network_goes_by_its_own_name_and_not_its_profiles(manager):
    manager.routers["Home: 2nd floor"] = ("the password", "WPA2")
    assert Wifi(manager).link().network == "Home: 2nd floor"


def test_a_router_with_wpa2_and_wpa3_that_cannot_be_joined_gets_its_remedy(manager):
    with pytest.raises(WifiError, match="WPA2 only"):
        Wifi(manager).join("wlan0", "Inn", "the password", Network("Inn", 70, "WPA2 WPA3"))


def test_the_doctor_explains_a_saved_network_that_is_not_joined_or_has_been_emptied(manager, tmp_path):
    for name, text in {"proc/device-tree/model": "Raspberry Pi 4 Model B", "etc/netplan/90-NM-1.yaml": "a"}.items():
        (file := tmp_path / name).parent.mkdir(parents=True)
        file.write_text(text)
    (finding,) = check_wifi(Pi(tmp_path), Wifi(manager))
    assert "brcmfmac.feature_disable" in finding.mend
    manager.routers["Home: 2nd floor"] = ("the password", "WPA2")
    assert list(check_wifi(Pi(tmp_path), Wifi(manager))) == []
    file.write_text("")
    assert [finding.result for finding in check_wifi(Pi(tmp_path), Wifi(manager))] == ["fail"]
