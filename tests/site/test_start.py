"""From typing the command to a server that answers, or to one line that says why not."""

import io
import re
import resource
import signal
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import segno

from darkreach_site import cli
from darkreach_site.serving import addresses
from tests.site.helpers import refusal, refused_start, store
from tests.site.probe import COMMAND
from tests.support.ports import free_port
from tests.support.server import LAN_ADDRESS


def listening_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return [tuple(one.laddr) for one in connections if one.status == "LISTEN"]


def test_the_first_start_makes_everything_and_later_ones_keep_it(new_server):
    server = new_server(fresh=True, DATABASE_URL="").start()
    key = server.data_dir / "secret_key"
    first_key = key.read_text()

    assert f"http://localhost:{server.port}/" in server.log
    assert listening_on(server) == [("127.0.0.1", server.port)]
    assert server.request("/healthz").status == 200
    assert server.request("/healthz", headers={"Host": LAN_ADDRESS}).status == 400
    assert len(first_key) >= 50
    assert key.stat().st_mode & 0o077 == server.data_dir.stat().st_mode & 0o077 == 0

    server.kill()
    server.start()
    assert key.read_text() == first_key
    assert not (server.data_dir / "backups").exists()


def test_lan_prints_the_address_for_phones_with_its_qr_code(new_server):
    server = new_server("--lan", command=COMMAND).start()
    address, code = f"http://{LAN_ADDRESS}:{server.port}", io.StringIO()
    segno.make_qr(f"{address}/").terminal(out=code, compact=True)

    assert address in server.log
    assert code.getvalue() in server.log
    assert listening_on(server) == [("0.0.0.0", server.port)]
    assert f'"lan": ["{address}"]' in server.request("/probe/settings/", headers={"Host": LAN_ADDRESS}).body.decode()


def addresses_of(machine, monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for name, ip in machine.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    return addresses.lan_addresses()


def test_the_home_network_comes_before_containers_and_vpns(monkeypatch):
    machine = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "eth1": "169.254.3.4",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
    }
    assert addresses_of(machine, monkeypatch) == ["192.168.1.20", "10.0.0.5", "192.168.122.1", "172.17.0.1"]


@pytest.mark.parametrize(
    "real", ["en0", "wlp2s0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Controller"]
)
def test_no_vpn_or_virtual_adapter_of_any_system_comes_before_a_real_one(monkeypatch, real):
    for other in (
        *("WireGuard Tunnel", "ZeroTier Virtual Port", "Hyper-V Virtual Ethernet Adapter #2", "TAP-Windows Adapter V9"),
        *("VirtualBox Host-Only Ethernet Adapter", "OpenVPN Data Channel Offload", "Famatech Radmin VPN Adapter"),
        *("LogMeIn Hamachi Virtual Ethernet Adapter", "utun4", "feth2301", "ipsec0", "ppp0", "nordlynx", "tailscale0"),
    ):
        assert addresses_of({other: "192.168.56.2", real: "10.0.0.5"}, monkeypatch)[0] == "10.0.0.5", other
    assert addresses_of({"Unheard of": "192.168.56.1", real: "10.0.0.5"}, monkeypatch)[0] == "10.0.0.5"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [([], ["serve"]), (["--lan"], ["serve", "--lan"]), (["demo", "--json"], ["demo", "--json"])],
)
def test_darkreach_without_a_command_serves(monkeypatch, typed, meant):
    ran = []
    monkeypatch.setattr(sys, "argv", ["darkreach", *typed])
    monkeypatch.setattr(cli, "run", ran.append)
    cli.main()
    assert ran == [["darkreach", *meant]]


def test_a_busy_port_gets_one_line(new_server):
    server = new_server()
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Port {server.port} is already in use" in refused_start(server)
        assert "already in use" in refusal(server.run("runserver", f"127.0.0.1:{server.port}", check=False))


def test_an_unwritable_folder_gets_one_line(new_server, tmp_path):
    (tmp_path / "file").touch()
    line = refused_start(new_server(data_dir=tmp_path / "file" / "data"))
    assert str(tmp_path / "file" / "data") in line
    assert "DARKREACH_DATA_DIR" in line


def test_a_damaged_database_gets_one_line(new_server, tmp_path):
    (tmp_path / "darkreach.sqlite3").write_text("not a database, but long enough to be looked at")
    assert "darkreach restore" in refused_start(new_server(data_dir=tmp_path, DATABASE_URL=""))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DARKREACH_PUBLIC_URL", "table.example.org"),
        ("DATABASE_URL", "postgresql://darkreach:hunter2@127.0.0.1:{port}/darkreach"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0"),
    ],
)
def test_a_setting_that_cannot_work_is_named_without_its_password(new_server, name, value):
    with socket.socket() as deaf:  # bound but not listening, so a connection is refused
        deaf.bind(("127.0.0.1", 0))
        line = refused_start(new_server(**{name: value.format(port=deaf.getsockname()[1])}))
    assert name in line
    assert "hunter2" not in line


def test_a_second_process_needs_redis(probed):
    assert "REDIS_URL" in refusal(probed.run("serve", "--port", free_port(), check=False))


def test_other_commands_know_the_port_being_served(probed):
    printed = probed.run("shell", "-v0", "-c", "from django.conf import settings; print(settings.ADDRESSES.local)")
    assert printed.stdout.strip() == f"http://localhost:{probed.port}"


def test_a_command_works_on_a_fresh_folder(new_server):
    count = "from django.contrib.sessions.models import Session; print(Session.objects.count())"
    assert new_server(fresh=True).run("shell", "-v0", "-c", count).stdout.strip() == "0"


def test_checking_writes_nothing_and_is_clean_behind_https(new_server):
    server = new_server(fresh=True, command=(sys.executable, "manage.py"), DARKREACH_PUBLIC_URL="https://a.example")
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING").stdout
    assert not server.data_dir.exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_waits_for_no_connection_and_leaves_one_complete_file(new_server, how):
    server = new_server(command=COMMAND, DATABASE_URL="").start()
    key, printed = store(server).body, server.log
    with socket.create_connection(("127.0.0.1", server.port)) as unfinished:
        unfinished.sendall(b"POST /probe/store/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        server.stop(how)
    assert (server.process.returncode, server.log) == (0, printed)
    assert key in (server.data_dir / "darkreach.sqlite3").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_a_crowd_fits_in_the_backlog_and_the_open_file_limit(new_server):
    server = new_server(command=("sh", "-c", 'ulimit -Sn 100; exec "$@"', "sh", *COMMAND)).start()
    soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    assert soft == hard

    server.process.send_signal(signal.SIGSTOP)  # so that every connection has to wait in the backlog
    size = min(300, int(Path("/proc/sys/net/core/somaxconn").read_text()))
    crowd = [socket.create_connection(("127.0.0.1", server.port), timeout=20) for _ in range(size)]
    server.process.send_signal(signal.SIGCONT)
    for visitor in crowd:
        visitor.sendall(b"GET /probe/sized/1/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert {visitor.recv(12) for visitor in crowd} == {b"HTTP/1.1 200"}
    for visitor in crowd:
        visitor.close()


def test_help_lists_darkreachs_own_commands(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["darkreach", "-h"])
    cli.main()
    assert "darkreach links" in capsys.readouterr().out


def test_the_public_address_has_a_flag_which_wins_over_the_variable(new_server):
    server = new_server(
        "--public-url", "https://Flag.example/", DARKREACH_PUBLIC_URL="https://variable.example"
    ).start()
    statuses = [
        server.request("/rules/darkreach/", headers={"Host": f"{name}.example", "X-Forwarded-Proto": "https"}).status
        for name in ("flag", "variable")
    ]
    assert statuses == [200, 400]


def test_the_data_folder_and_the_host_password_have_flags_wherever_they_stand(new_server, tmp_path):
    folder = tmp_path / "My Campaigns"
    server = new_server("--data-dir", str(folder), "--host-password=bell", DATABASE_URL="").start()
    assert (str(folder) in server.log, b"Host password" in server.request("/").body) == (True, True)
    server.run("--data-dir", folder, "demo")
    assert "Maren Thistle" in server.run("links", "--data-dir", folder).stdout
    assert "Maren Thistle" not in server.run("links", check=False).stdout


@pytest.mark.parametrize("flag", cli.SETTING_FLAGS)
def test_an_empty_flag_is_refused_and_does_not_blank_its_variable(monkeypatch, flag):
    monkeypatch.setattr(sys, "argv", ["darkreach", "links", f"{flag}="])
    with pytest.raises(SystemExit, match=f"{flag} needs a value"):
        cli.main()


def hosts_link_in(printed):
    return re.search(r"(\S+)(/host/\S+)", printed).groups()


def test_the_start_and_the_links_command_print_a_hosts_link_that_works(new_server):
    server = new_server("--lan").start()
    origin, path = hosts_link_in(server.log)
    assert (origin, path) == hosts_link_in(server.run("links").stdout)
    assert origin == f"http://{LAN_ADDRESS}:{server.port}"
    assert server.request(path, headers={"Host": LAN_ADDRESS}).status == 302


def test_sqlite_is_asked_to_flush_the_drive_itself(new_server):
    ask = "from django.db import connection; print(*connection.cursor().execute('PRAGMA fullfsync').fetchone())"
    assert new_server(DATABASE_URL="").run("shell", "-v0", "-c", ask).stdout.strip() == "1"
