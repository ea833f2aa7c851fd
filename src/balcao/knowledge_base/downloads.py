"""The public corpora, downloaded once or read from a mirror."""

import hashlib
import json
import tempfile
import tomllib
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, BinaryIO

from balcao.errors import DownloadError, InputError
from balcao.knowledge_base.files import MAX_FILE_BYTES, open_zip
from balcao.settings import Settings

if TYPE_CHECKING:
    import httpx

REPLY_SECONDS = 6.0
STALL_SECONDS = 20.0

_REMEDY = (
    "Check the connection and run 'balcao data refresh', set BALCAO_MIRROR to a folder or URL "
    "that holds the corpora, or use --sample."
)


@dataclass(frozen=True, slots=True)
class Corpus:
    url: str
    sha256: str | None = None


@cache
def corpora() -> dict[str, Corpus]:
    """Each corpus that has a public address, by its path within a mirror."""
    listed = tomllib.loads(Path(__file__).with_name("corpora.toml").read_text(encoding="utf-8"))
    return {name: Corpus(**fields) for name, fields in listed.items()}


def mirror_folder(settings: Settings) -> Path | None:
    """The mirror, if it is a folder. Its files are read in place."""
    if not settings.mirror or settings.mirror.lower().startswith(("http://", "https://")):
        return None
    return Path(settings.mirror.removeprefix("file://")).expanduser()


def location(settings: Settings, name: str) -> Path:
    """Where a corpus is, or will be once it is fetched."""
    return (mirror_folder(settings) or settings.home / "data") / name


def fetch(settings: Settings, name: str) -> Path:
    """The path of a corpus, which is downloaded if it is not here yet."""
    path = location(settings, name)
    return path if path.is_file() else refresh(settings, name)


def fetch_optional(settings: Settings, name: str) -> Path | None:
    """A corpus without a public address, if the mirror has it or it was put in the data folder."""
    try:
        return fetch(settings, name)
    except DownloadError:
        return None


def refresh(settings: Settings, name: str) -> Path:
    """Download a corpus. The stored copy is replaced only by a whole and sound one."""
    path = location(settings, name)
    if folder := mirror_folder(settings):
        if not path.is_file():
            raise DownloadError(
                f"The mirror {folder} has no {name}. Add it, correct or unset BALCAO_MIRROR, "
                "or use --sample."
            )
        return path
    corpus = (
        Corpus(f"{settings.mirror.rstrip('/')}/{name}") if settings.mirror else corpora().get(name)
    )
    if corpus is None:
        raise DownloadError(f"{name} has no public address. Save it as {path}.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as staging:
            partial = Path(staging) / path.name
            with partial.open("wb") as file:
                _download(corpus.url, file, name)
            _verify(partial, corpus.sha256, name)
            partial.replace(path)
    except OSError as error:
        raise DownloadError(
            f"Cannot save {path}: {error.strerror}. Set BALCAO_HOME to a writable folder."
        ) from error
    return path


def _download(url: str, file: BinaryIO, name: str) -> None:
    import httpx
    from tqdm import tqdm

    try:
        with httpx.Client(follow_redirects=True, timeout=STALL_SECONDS) as client:
            response = _respond(client, url)
            if not response.is_success:
                raise _failure(name, f"the server answered {response.status_code}")
            size = response.headers.get("content-length", "")
            total = int(size) if size.isdecimal() else None
            with tqdm(desc=f"Downloading {name}", total=total, unit="B", unit_scale=True) as bar:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    bar.update(response.num_bytes_downloaded - bar.n)
                    if max(file.tell(), total or 0) > MAX_FILE_BYTES:
                        raise _failure(name, "it is larger than the limit on a file's size")
    except TimeoutError as error:
        raise _failure(name, f"no reply within {REPLY_SECONDS:g} seconds") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise _failure(name, str(error).rstrip(".") or type(error).__name__) from error


def _respond(client: httpx.Client, url: str) -> httpx.Response:
    """A socket's timeout covers neither name look-up nor a host's many addresses; this does."""
    reply: Future[httpx.Response] = Future()

    def send() -> None:
        try:
            reply.set_result(client.send(client.build_request("GET", url), stream=True))
        except Exception as error:
            reply.set_exception(error)

    Thread(target=send, daemon=True).start()
    return reply.result(REPLY_SECONDS)


def _verify(path: Path, sha256: str | None, name: str) -> None:
    """Without a checksum, at least tell the file from a login page or a cut-off transfer."""
    data = path.read_bytes()
    if sha256:
        if hashlib.sha256(data).hexdigest() != sha256:
            raise _failure(name, "its checksum is wrong")
    elif not _is_sound(path, data):
        raise _failure(name, "the server sent something else, or only a part of it")


def _is_sound(path: Path, data: bytes) -> bool:
    try:
        if path.suffix == ".zip":
            with open_zip(path) as archive:
                return archive.testzip() is None
        if path.suffix == ".json" and path.name != "trains.json":  # which is malformed upstream
            return bool(json.loads(data))
    except InputError, ValueError:
        return False
    return data.lstrip()[:1] not in (b"", b"<")


def _failure(name: str, cause: str) -> DownloadError:
    return DownloadError(f"Cannot download {name}: {cause}. {_REMEDY}")
