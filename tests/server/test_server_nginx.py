"""The hosting page's nginx configuration, for real: on loopback, with TLS."""

import json
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest
from server_harness import PATIENCE, Site, documented, hear, refusal, until
from websockets.sync.client import connect

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl"),
]


@contextmanager
def nginx(folder, port, prefix, upstream):
    """Gives a TLS context that trusts its certificate."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -addext"
    names = "subjectAltName=DNS:example.org,IP:127.0.0.1"
    subprocess.run(
        [*make.split(), names, "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    (block,) = documented("nginx")
    for written, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/example.org": str(folder),
        ":8642/": f":{upstream}/",
        "/games/": prefix,
    }.items():
        assert written in block
        block = block.replace(written, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/log; events {{}}"
        f"http {{ access_log off; {scratch} {block} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            until(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield ssl.create_default_context(cafile=certificate)
        finally:
            process.terminate()


@pytest.mark.parametrize("prefix", ["/games/", "/"])
def test_a_game_through_the_documented_proxy(new_site, tmp_path, prefix):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    origin = f"https://example.org:{port}"
    site = new_site(public_url=origin + prefix)
    with (
        nginx(tmp_path, port, prefix, site.port) as trust,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}{prefix}",
            headers={"host": f"example.org:{port}", "origin": origin},
            verify=trust,
            trust_env=False,
            timeout=PATIENCE,
        ) as http,
    ):
        assert http.get("").text == site.http.get("").text
        assert http.get("api/games").json()["invite_base"] == origin + prefix
        assert http.get(f"https://127.0.0.1:{port}{prefix[:-1]}").status_code in (200, 301)
        foreign = http.post("api/tables", headers={"origin": "https://evil.example"})
        assert refusal(foreign) == (403, "origin")
        table = Site.table(SimpleNamespace(http=http), "cafe", ["open", "novice", "novice"])
        url = f"wss://127.0.0.1:{port}{prefix}api/tables/{table.id}/socket"
        with connect(url, ssl=trust, origin=origin, proxy=None, max_queue=None) as listener:
            listener.send(json.dumps({"token": table.tokens[0]}))
            result = table.play_to_the_end()
            assert hear(listener, lambda seen: seen["result"])["result"] == result
        assert replace(table, site=site).look()["result"] == result
        site.stop()
        assert table.ask("GET").status_code == 502
        assert table.id not in (tmp_path / "log").read_text()
