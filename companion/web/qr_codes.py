"""QR codes that lead another phone to the page."""

import io

import segno
from flask import Response, request

from companion.web.address import address, works_for_others


def qr_code(ending: str = "") -> Response:
    """`ending` follows the page's address."""
    if works_for_others(request.headers["Host"]) and not request.is_secure:
        page = f"http://{request.headers['Host']}/"
    else:
        page = address(request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]))
    drawing = io.BytesIO()
    segno.make_qr(page + ending).save(drawing, kind="svg", omitsize=True, light="white")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")
