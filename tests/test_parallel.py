import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from commands import MAZEKIT, posix, wait_for

from mazekit import MazeError, pack, read
from mazekit._util.parallel import Workers, cores


@pytest.mark.slow
@posix
def test_ctrl_c_leaves_only_whole_files(tmp_path):
    words = [
        *MAZEKIT,
        *"generate 9 9 --count 100000 --seed 1 --workers 2 -o".split(),
        tmp_path,
    ]
    with subprocess.Popen(words, stderr=subprocess.PIPE, start_new_session=True) as job:
        wait_for((tmp_path / "maze-000120.txt").exists)
        os.killpg(job.pid, signal.SIGINT)
        assert (job.stderr.read(), job.wait()) == (b"", 130)
    assert len({path.stat().st_size for path in tmp_path.iterdir()}) == 1


@pytest.mark.slow
@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_workers_that_are_sending_large_results(tmp_path, name):
    words = [*MAZEKIT, *"generate 16 16 --count 9000000 --seed 1 --workers 3 -o".split(), tmp_path / "a.npz"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, start_new_session=True) as job:
        wait_for(lambda: any(tmp_path.iterdir()))
        time.sleep(1)
        os.killpg(job.pid, number := getattr(signal, name))
        assert (job.communicate(timeout=30)[1], job.returncode) == (b"", 128 + number)
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
@posix
def test_a_cluster_that_loses_a_worker_gives_the_same_files(run, tmp_path):
    from distributed import Client

    def dask(words):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([sys.executable, "-m", "dask", *words.split(), "--no-dashboard"], **quiet)

    where = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --scheduler-file cluster.json"
    cluster = [dask(f"scheduler --port 0 {where}")]
    try:
        cluster += [dask(f"worker --nthreads 1 --no-nanny {where}") for _ in range(2)]
        with Client(scheduler_file="cluster.json") as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        words = "generate 6 6 --count 1500 --seed 1 -o".split()
        with subprocess.Popen([*MAZEKIT, *words, "far", "--cluster", address]) as job:
            wait_for((tmp_path / "far/maze-0100.txt").exists)
            cluster[1].kill()
            assert not (tmp_path / "far/maze-1500.txt").exists()
        run(*words, "near")
        near, far = (sorted(Path(name).iterdir()) for name in ("near", "far"))
        assert job.returncode == 0 and [*map(Path.read_bytes, near)] == [*map(Path.read_bytes, far)]
        for command in "solve", "stats":
            words = [command, "--json", *near[:5], "missing"]
            assert run(*words, "--cluster", address).stdout == run(*words).stdout

        words = "generate 6 6 --count 900000 --seed 1 -o lost --cluster".split()
        with subprocess.Popen([*MAZEKIT, *words, address], stderr=subprocess.PIPE, text=True) as job:
            wait_for((tmp_path / "lost/maze-000100.txt").exists)
            cluster[0].kill()
            try:
                complaint = job.communicate(timeout=120)[1]
            finally:
                job.kill()
        assert job.returncode == 2 and "the cluster failed" in complaint and "Traceback" not in complaint
    finally:
        for process in cluster:
            process.kill()
            process.wait()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs Linux")
def test_only_the_allowed_cores_count():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_worker_that_dies_is_a_message():
    with pytest.raises(MazeError, match="a worker died"), Workers(2).map(os._exit, [1, 1]) as results:
        list(results)


@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "make.py").write_text("import mazekit; mazekit.pack(3, 3, 120, 1).save('pack', workers=2)")
    subprocess.run([sys.executable, "make.py"], cwd=tmp_path, check=True)
    assert [read(path) for path in sorted(tmp_path.glob("pack/*"))] == list(pack(3, 3, 120, 1))
