import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from balcao.errors import DownloadError
from balcao.knowledge_base import downloads
from balcao.knowledge_base.downloads import Corpus, fetch, fetch_optional, refresh
from balcao.settings import Settings

NAME = "bacen/faqperguntas.json"
GOOD = b'{"conteudo": [1]}'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, length = self.server.reply
        self.server.paths.append(self.path)
        self.send_response(status)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reply, server.paths = (200, GOOD, None), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mirrored(server, tmp_path):
    return Settings(home=tmp_path, mirror=f"{server.url}/corpora/")


def test_downloads_once_with_progress(server, mirrored, capsys):
    assert fetch(mirrored, NAME).read_bytes() == fetch(mirrored, NAME).read_bytes() == GOOD
    assert server.paths == [f"/corpora/{NAME}"]
    assert f"Downloading {NAME}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "reply",
    [
        (500, GOOD, None),
        (200, b"<html>Login", None),
        (200, b"", None),
        (200, b"[1]", 99),
        (200, b"[1]", 10**9),
    ],
)
def test_bad_download_leaves_the_good_file(server, mirrored, reply):
    path = fetch(mirrored, NAME)
    server.reply = reply
    with pytest.raises(DownloadError, match=f"Cannot download {NAME}"):
        refresh(mirrored, NAME)
    assert [(p, p.read_bytes()) for p in path.parent.iterdir()] == [(path, GOOD)]


def test_interrupted_download_leaves_nothing(mirrored, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tqdm.tqdm.update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch(mirrored, NAME)
    assert not list(downloads.location(mirrored, NAME).parent.iterdir())


def test_checksum_guards_the_published_address_but_not_a_mirror(server, mirrored, monkeypatch):
    published = {NAME: Corpus(server.url, hashlib.sha256(GOOD).hexdigest())}
    monkeypatch.setattr(downloads, "corpora", lambda: published)
    direct = Settings(home=mirrored.home)
    assert fetch(direct, NAME).read_bytes() == GOOD
    assert fetch_optional(direct, "unpublished.tsv") is None
    server.reply = (200, b"[2]", None)
    with pytest.raises(DownloadError, match="checksum"):
        refresh(direct, NAME)
    assert refresh(mirrored, NAME).read_bytes() == b"[2]"


@pytest.mark.parametrize("listens", [False, True])
def test_refused_or_silent_connection_names_the_remedy(tmp_path, monkeypatch, listens):
    monkeypatch.setattr(downloads, "REPLY_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        settings = Settings(home=tmp_path, mirror=f"http://127.0.0.1:{port.getsockname()[1]}")
        with pytest.raises(DownloadError, match=r"BALCAO_MIRROR.*--sample"):
            fetch(settings, NAME)


def test_folder_mirror_is_read_in_place(tmp_path):
    (tmp_path / "a.txt").write_text("as it is")
    settings = Settings(home=tmp_path / "home", mirror=str(tmp_path))
    assert fetch(settings, "a.txt") == tmp_path / "a.txt"
    with pytest.raises(DownloadError, match=f"has no {NAME}"):
        fetch(settings, NAME)
