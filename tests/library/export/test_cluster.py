import socket
import subprocess
import sys
import time

import pytest

import cppn
from cppn.export import Job, Print, cluster, export_film, export_picture, job
from cppn.motion import Loop


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def scheduler(tmp_path):
    """A real scheduler and two real workers, all on loopback."""
    distributed = pytest.importorskip("distributed")

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )

    address = free_address()
    processes = [start("scheduler", "--host", "127.0.0.1", "--port", address.rsplit(":")[-1])]
    processes += [
        start("worker", address, "--host", "127.0.0.1", "--no-nanny", "--nthreads", "1")
        for _ in "ab"
    ]
    try:
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_bytes_even_when_workers_die(
    tmp_path, picture, scheduler, monkeypatch
):
    address, (_, first, second) = scheduler
    size = Print(1500, 6000, samples=2)
    with_parts = cppn.with_part(picture, picture, "ring", seed=1)
    export_picture(with_parts, tmp_path / "local.png", size)
    export_film(Loop(picture), tmp_path / "local.webp", 64, 64, frames=6)

    with cluster(address) as remote:
        assert remote.workers == 2
        export_film(Loop(picture), tmp_path / "remote.webp", 64, 64, frames=6, job=remote)
    with cluster(address, Job(progress=lambda done: done > 0.3 and first.kill())) as remote:
        export_picture(with_parts, tmp_path / "remote.png", size, job=remote)
    assert first.wait(5) != 0
    for suffix in ("png", "webp"):
        assert (tmp_path / f"remote.{suffix}").read_bytes() == (
            tmp_path / f"local.{suffix}"
        ).read_bytes()

    monkeypatch.setattr(job, "_PATIENCE_SECONDS", 1.5)
    with pytest.raises(cppn.CppnError, match="lost all its workers"), cluster(address) as remote:
        second.kill()
        time.sleep(0.2)
        export_picture(picture, tmp_path / "never.png", size, job=remote)
    assert not list(tmp_path.glob("*never*")) + list(tmp_path.glob(".cppn*"))


def test_no_scheduler(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(job, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(cppn.CppnError, match="no scheduler answers"), cluster(free_address()):
        pass


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setattr("cppn.errors.find_spec", lambda name: None)
    with pytest.raises(cppn.CppnError, match=r'pip install "\.\[cluster\]"'), cluster("unused"):
        pass
