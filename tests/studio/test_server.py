"""The real command on loopback: whom it answers, what it refuses, and that it goes on."""

import json
import signal

import psutil
import pytest
from browsing import PATIENCE, Running, studio
from commands import wait_for

from mazekit.studio.server import MAX_REQUEST
from mazekit.viewers import wire

SMALL = {"rows": 3, "cols": 3, "seed": "1", "layout": "square"}


def upload(data, name="maze.txt"):
    return {"files": [{"name": name, "data": data}], "options": {}}


def test_it_listens_on_loopback_alone():
    sockets = psutil.Process(studio().process.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [
        ("127.0.0.1", studio().port)
    ]


def test_the_page_needs_the_token():
    status, body, headers = studio().request(f"/?token={studio().token}")
    assert status == 200 and b"<title>mazekit studio</title>" in body
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    for path in "/", "/?token=", "/?token=wrong", "/?token=%C3%A9", "/wrong/pulse", "/studio/web/main.js":
        status, body, _ = studio().request(path)
        assert status == 403 and studio().token.encode() not in body
    assert studio().request("/wrong/jobs/menu", wire.pack({}))[0] == 403


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:PORT", 200),
        ("Host", "example.test:PORT", 403),
        ("Host", "127.0.0.1.example.test:PORT", 403),
        ("Host", "127.0.0.1", 403),
        ("Origin", "http://127.0.0.1:PORT", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "http://example.test", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_are_checked(header, value, status):
    headers = {header: value.replace("PORT", str(studio().port))}
    assert studio().request(f"/{studio().token}/pulse", **headers)[0] == status


@pytest.mark.parametrize(
    "path", ["studio/server.py", "studio/web/../server.py", "studio/web/%2e%2e/server.py"]
)
def test_it_serves_only_the_files_of_its_page(path):
    assert studio().request(f"/{studio().token}/studio/web/main.js")[0] == 200
    assert studio().request(f"/{studio().token}/{path}")[0] == 404


def test_an_upload_cannot_make_it_read_a_path(tmp_path):
    image = b"P2 3 2 255 254 254 0 0 254 254"
    (tmp_path / "map.pgm").write_bytes(image)
    yaml = f"image: {tmp_path / 'map.pgm'}\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n"
    message = upload(f"{yaml}occupied_thresh: 0.65\nfree_thresh: 0.196\n".encode(), "map.yaml")
    assert "map.pgm" in studio().ask("open", **message)["cause"]
    message["files"].append({"name": "map.pgm", "data": image})
    assert studio().ask("open", **message)["board"]["words"] == "2 x 3 cells"


def test_a_request_that_is_too_large_is_refused_unread():
    connection = studio().connect()
    connection.putrequest("POST", f"/{studio().token}/jobs/open")
    connection.putheader("Content-Length", MAX_REQUEST + 1)
    connection.endheaders()
    response = connection.getresponse()
    assert response.status == 413 and "50,000,000 bytes" in json.load(response)["cause"]


@pytest.mark.parametrize(
    "body", [b"", b"\xff" * 40, wire.pack([1]), wire.pack({"document": b"junk"}), wire.pack({"other": 1})]
)
def test_nonsense_gets_a_refusal(body):
    status, answer, _ = studio().request(f"/{studio().token}/jobs/show", body)
    assert status == 400 and "could not make sense" in json.loads(answer)["cause"]


@pytest.mark.slow
def test_a_stalled_upload_and_a_slow_job_hold_up_nobody_and_leaving_stops_the_job():
    with Running() as own:
        own.ask("make", recipe=SMALL)
        (worker,) = psutil.Process(own.process.pid).children()
        worker.suspend()  # so that its next job is slow on any machine
        stalled, slow = own.connect(), own.connect()
        stalled.request("POST", f"/{own.token}/jobs/open", b"half", {"Content-Length": "100"})
        slow.request("POST", f"/{own.token}/jobs/make", wire.pack({"recipe": SMALL}))
        assert own.request(f"/{own.token}/pulse")[0] == 200
        assert own.ask("make", recipe=SMALL)["board"]["words"] == "3 x 3 rooms"
        stalled.close()
        slow.close()
        wait_for(lambda: not worker.is_running())
        assert own.ask("make", recipe=SMALL)["board"]["words"] == "3 x 3 rooms"


@pytest.mark.slow
def test_it_outlives_a_worker_and_imports_nothing_from_its_folder(tmp_path):
    (tmp_path / "pickle.py").write_text("open('ran', 'w')")
    with Running(cwd=tmp_path) as own:
        assert own.ask("make", recipe=SMALL)["result"].endswith("moves")
        (worker,) = psutil.Process(own.process.pid).children()
        worker.kill()
        wait_for(lambda: not psutil.pid_exists(worker.pid))  # the server has reaped it
        assert own.request(f"/{own.token}/pulse")[0] == 200  # and has had a turn to note that
        assert own.ask("make", recipe=SMALL)["result"].endswith("moves")
        workers = psutil.Process(own.process.pid).children()
        own.process.send_signal(signal.SIGINT)
        assert own.process.communicate(timeout=PATIENCE)[1] == "" and own.process.returncode == 130
        assert not any(worker.is_running() for worker in workers)
    assert [path.name for path in tmp_path.iterdir()] == ["pickle.py"]


def test_a_port_in_use_and_a_missing_file_are_refused(run):
    result = run("studio", "--no-browser", "--port", studio().port)
    assert result.exit_code == 2 and "already in use; choose another" in result.stderr
    result = run("studio", "--no-browser", "--port", 0, "missing.txt")
    assert result.exit_code == 2 and "missing.txt: No such file" in result.stderr
