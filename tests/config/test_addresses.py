import ifaddr
import pytest

from config.server.addresses import lan_addresses
from core.ui.links import shareable


def test_the_wifi_comes_before_other_interfaces(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
        "wlan0-v6": ("fe80::1", 0, 3),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("site_url", "host", "link"),
    [
        ("", "localhost:8000", "http://192.168.1.20:8000/t/"),
        ("", "laptop.local:8000", "http://laptop.local:8000/t/"),
        ("https://bunco.example", "localhost:8000", "https://bunco.example/t/"),
    ],
)
def test_a_code_on_the_laptops_screen_works_on_a_phone(rf, settings, site_url, host, link):
    settings.SITE_URL, settings.SERVED_AT = site_url, "http://192.168.1.20:8000"
    assert shareable(rf.get("/", headers={"Host": host}), "/t/") == link
