"""A card of QR codes to print and keep in the game's box. It is one HTML file that needs nothing else."""

import socket
from dataclasses import dataclass

import segno
from jinja2 import Environment, PackageLoader
from segno.helpers import make_wifi_data

from companion.languages.translating import translated
from companion.referee.plain import Json
from companion.referee.words import ENGLISH, Language, tr

_WORDS = {
    "title": tr("Tabletop Companion's card"),
    "key": tr("Whoever scans this card may change games and see the camera."),
    "home": tr("On a Wi-Fi that the table knows"),
    "away": tr("Anywhere else"),
    "wait": tr(
        "Switch the table on and wait two minutes. "
        "If the phone says that this Wi-Fi has no internet, choose to stay on it."
    ),
    "keep": tr("Print this from your browser's menu, and keep it in the game's box."),
    "code": tr("QR code"),
}


@dataclass(frozen=True)
class _Code:
    heading: str
    content: str
    lines: tuple[str, ...]
    """The same in words, for a phone that cannot scan."""

    @property
    def picture(self) -> str:
        return str(segno.make_qr(self.content, error="m").svg_data_uri(omitsize=True, light="white", border=4))


def render_card(key: str, port: int, hotspot: Json | None, language: Language = ENGLISH) -> str:
    """`hotspot` has the `name`, `password` and `address` of the table's own Wi-Fi."""

    def page(heading: str, host: str) -> _Code:
        link = f"http://{host}:{port}/?key={key}"
        return _Code(heading, link, (link,))

    # By name, since a printed number would be wrong as soon as the router hands out another.
    home = page(tr("Open the table"), f"{socket.gethostname().partition('.')[0]}.local")
    away = []
    if hotspot:
        name, password = hotspot["name"], hotspot["password"]
        wifi = make_wifi_data(name, password, "WPA")
        away = [
            _Code(
                tr("1. Join the table's Wi-Fi"),
                wifi,
                (tr("Network: {name}", name=name), tr("Password: {password}", password=password)),
            ),
            page(tr("2. Open the table"), hotspot["address"]),
        ]
    templates = Environment(loader=PackageLoader("companion.web"), autoescape=True)
    card = templates.get_template("card.html")
    return card.render(home=home, away=away, words=translated(_WORDS, language), tell=language.tell, lang=language.code)
