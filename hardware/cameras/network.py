"""A camera on the network, such as a phone running a camera app."""

import base64
import ssl
import time
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from hardware.camera import CameraError
from hardware.cameras.capture import open_video_stream
from hardware.cameras.feed import CameraOptions, Feed
from hardware.cameras.mjpeg import MAX_BYTES, JpegStream

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


class Address:
    """A camera's URL. Its name leaves out the password, as error messages are shown on every phone."""

    def __init__(self, url: str, check_certificate: bool = True) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in SCHEMES and bool(parts.hostname) and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise CameraError("A camera's address looks like http://HOST:PORT/video or rtsp://HOST.")
        login, _, host = parts.netloc.rpartition("@")
        self.url = url
        self.name = f"the camera at {host}"
        self.is_http = parts.scheme.startswith("http")
        self._bare_url = parts._replace(netloc=host).geturl()
        token = base64.b64encode(unquote(login).encode()).decode()
        self._authorization = f"Basic {token}" if login else None
        self._handlers = [HTTPSHandler(context=_tls(check_certificate))] if parts.scheme == "https" else []

    def get(self, timeout: float) -> HTTPResponse:
        request = Request(self._bare_url)
        if self._authorization:
            request.add_unredirected_header("Authorization", self._authorization)
        try:
            # The camera is in the same room, so no proxy applies.
            response: HTTPResponse = build_opener(ProxyHandler({}), *self._handlers).open(request, timeout=timeout)
        except HTTPError as error:
            error.close()
            mend = "its user name and password" if error.code in (401, 403) else "the address"
            raise CameraError(f"Error {error.code} came from {self.name}; check {mend}.") from error
        except (OSError, HTTPException, ValueError) as error:
            raise CameraError(self._explain(getattr(error, "reason", error))) from error
        return response

    def _explain(self, reason: object) -> str:
        if isinstance(reason, ssl.SSLCertVerificationError):
            return (
                f"The certificate of {self.name} is not trusted, as is usual for a camera app; "
                "use its http:// address, or set camera.check_certificate to false."
            )
        if isinstance(reason, ssl.SSLError):
            return f"No secure connection could be made to {self.name}; try its address with http://."
        return f"No answer came from {self.name}; is its app running?"

    def stalled(self) -> CameraError:
        return CameraError(f"No pictures are coming from {self.name}; check its app and the Wi-Fi.")


def _tls(check_certificate: bool) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not check_certificate:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class MjpegFeed:
    """One endless response of JPEGs. Unlike OpenCV, we decode only those that get read."""

    def __init__(self, address: Address, response: HTTPResponse) -> None:
        self.name = address.name
        self._address = address
        self._response = response
        self._stream = JpegStream(self._receive)

    def take(self) -> bytes:
        return self._stream.take()

    def close(self) -> None:
        self._response.close()

    def _receive(self) -> bytes:
        with suppress(OSError, HTTPException):
            if chunk := self._response.read1(1 << 18):
                return chunk
        raise self._address.stalled()


class StillsFeed:
    """An address that gives one picture each time it is asked."""

    def __init__(self, address: Address, options: CameraOptions) -> None:
        self.name = address.name
        self._address = address
        self._options = options
        self._due = 0.0

    def take(self) -> bytes:
        time.sleep(max(0.0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / self._options.fps
        try:
            with self._address.get(self._options.stall_seconds) as response:
                return response.read(MAX_BYTES)
        except (OSError, HTTPException) as error:
            raise self._address.stalled() from error

    def close(self) -> None:
        """Nothing stays open between pictures."""


def open_network_camera(address: Address, options: CameraOptions) -> Feed:
    if address.is_http:
        response = address.get(options.stall_seconds)
        kind = response.headers.get_content_type()
        if kind.startswith("multipart/"):
            return MjpegFeed(address, response)
        response.close()
        if kind.startswith("image/"):
            return StillsFeed(address, options)
        if kind == "text/html":
            raise CameraError(f"That is the web page of {address.name}; its stream's address often ends in /video.")
    return open_video_stream(address.url, address.name, options)
