"""`zoocafe serve` as an operator runs it, a bot as its author does, and `kill -9`."""

import asyncio
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from server_harness import FIRST_COMPILE_SECONDS, REPOSITORY, until

from zoocafe import cli
from zoocafe.cli.commands import serve
from zoocafe.server import addresses, launch, process
from zoocafe.server.http import connections


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `zoocafe` up to the point where it would start to serve."""
    monkeypatch.setattr(launch.Server, "run", lambda server: server._opened.close())
    monkeypatch.setattr(process, "tune_process", lambda limits: None)

    def run(*arguments):
        code = cli.run(["--lang", "en", *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return run


def test_with_no_command_it_serves_and_opens_the_browser(command, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    command("--port", 0, "--data", tmp_path, "--no-browser")
    code, said = command("--port", 0, "--data", tmp_path)
    (url,) = until(lambda: opened)
    assert code == 0
    assert url.startswith("http://127.0.0.1:")
    assert url in said


def test_a_second_server_a_busy_port_and_bad_flags_are_refused_clearly(command, site, tmp_path):
    (file := tmp_path / "file").touch()
    for arguments, why in [
        (["--data", site.folder], "another zoocafe server is already using"),
        (["--port", site.port], f"port {site.port} is in use"),
        (["--data", file], "can’t keep games in"),
        (["--host", "a" * 70], "can’t listen on"),
        (["--public-url", "example.org"], "--public-url takes an address"),
        (["--limit", "tables=many"], "a whole number from 1"),
    ]:
        code, said = command("serve", "--no-browser", "--port", 0, "--data", tmp_path, *arguments)
        assert (code, why in said) == (2, True), said
    site.table().play(0)


def test_the_wifi_address_comes_first_among_a_laptops_many(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en5": "169.254.1.1", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.lan_urls("0.0.0.0", 80) == ["http://10.0.0.7:80/", "http://172.17.0.1:80/"]
    assert addresses.lan_urls("127.0.0.1", 80) == []
    assert addresses.own_url("0.0.0.0", 80) == "http://127.0.0.1:80/"


def test_an_address_for_friends_is_printed_with_its_qr_code(command, monkeypatch, tmp_path):
    monkeypatch.setattr(addresses, "lan_urls", lambda *_: ["http://10.0.0.7:8642/"])
    _, said = command("serve", "--no-browser", "--port", 0, "--data", tmp_path)
    assert "Friends can open http://10.0.0.7:8642/" in said
    assert sum("█" in line for line in said.splitlines()) > 10


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@pytest.mark.parametrize("proxies", [None, "10.0.0.1, 127.0.0.0/8"])
def test_players_behind_a_proxy_are_told_apart_on_an_ipv6_socket(new_site, monkeypatch, proxies):
    def listen_as_on_any_address(_, port):
        return socket.create_server(
            ("::ffff:127.0.0.1", port), family=socket.AF_INET6, dualstack_ipv6=True
        )

    monkeypatch.setattr(addresses, "listen", listen_as_on_any_address)
    monkeypatch.setattr(addresses, "own_url", lambda _, port: f"http://127.0.0.1:{port}/")
    if proxies:
        monkeypatch.setenv("FORWARDED_ALLOW_IPS", proxies)
    site = new_site(requests_per_minute=1)
    players = ({"x-forwarded-for": f"192.0.2.{number}"} for number in (1, 2, 1))
    statuses = [site.http.get("api/games", headers=player).status_code for player in players]
    assert statuses == [200, 200, 429]


def test_on_the_loop_for_windows_nothing_is_delayed_and_a_crowd_stops_nothing(
    new_site, monkeypatch
):
    monkeypatch.setattr(connections, "USE_SELECT", True)
    monkeypatch.setattr(connections, "_MOST_SELECTED", 2)
    site = new_site()
    (connection,) = site.server._uvicorn.server_state.connections
    assert isinstance(connection.loop, asyncio.SelectorEventLoop)
    line = connection.transport.get_extra_info("socket")
    assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    with site.raw_socket(), site.raw_socket() as third:
        assert third.recv(1) == b""
        assert site.table().play(0)


def test_the_example_bot_plays_a_game_from_an_invitation(site):
    table = site.table("cafe", ["novice", "open", "search"], joining=0)
    script = [sys.executable, "-I", REPOSITORY / "examples" / "http_bot.py"]
    invitation = f"{site.url}?openExternalBrowser=1#/table/{table.id}"
    said = subprocess.check_output([*script, invitation], text=True)
    assert said == f"Seat 1 has finished. Scores: {table.look()['result']['scores']}\n"


@pytest.mark.slow
def test_kill_9_under_load_loses_and_doubles_no_acknowledged_move(site):
    """`site` has filled the engine's cache, so each start is quick."""
    script = [sys.executable, REPOSITORY / "benchmarks" / "faults.py", "--kills=2", "--tables=6"]
    said = subprocess.check_output(script, text=True, timeout=FIRST_COMPILE_SECONDS)
    assert "2 kills under load" in said
    assert "games finished" in said


@pytest.mark.slow
def test_the_load_benchmark_runs():
    pytest.importorskip("psutil")
    script = [sys.executable, REPOSITORY / "benchmarks" / "load.py", "--tables=10", "--seconds=4"]
    ran = subprocess.run([*script, "--bot=novice"], capture_output=True, text=True, check=False)
    assert "10 tables and 20 of novice: 20 moves" in ran.stdout, ran.stderr
