"""Garbage is always collected in the end, on the GUI thread, and not while someone waits."""

import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QObject

from cppn.errors import Cancelled
from cppn_app.system import memory
from cppn_app.workers.background import Background
from driver import wait_until


@pytest.fixture
def collector(qapp):
    parent = QObject()
    made = memory.Collector(parent)
    made.start()
    yield made
    gc.unfreeze()
    gc.enable()


def cycle():
    made = QObject()
    made.itself = made
    return made


def old_garbage(collector):
    made = cycle()
    collector.tick()
    return weakref.ref(made)


def work_for_a_tick(collector):
    end = time.process_time() + 2 * memory._BUSY_SECONDS
    while time.process_time() < end:
        pass
    collector.tick()


def test_a_busy_worker_never_destroys_a_qt_object(collector):
    threads = []
    weakref.finalize(cycle(), lambda: threads.append(threading.current_thread()))
    with ThreadPoolExecutor(1) as worker:
        worker.submit(lambda: [[] for _ in range(50_000)]).result()
    wait_until(lambda: threads)
    assert threads == [threading.main_thread()]


def test_old_garbage_waits_for_a_pause(collector):
    garbage = old_garbage(collector)
    for _ in range(memory._TICKS_TO_A_PAUSE + 1):
        work_for_a_tick(collector)
    assert garbage()
    wait_until(lambda: collector.tick() or not garbage(), seconds=10)


def test_with_no_pause_it_goes_once_memory_has_grown(collector, monkeypatch):
    monkeypatch.setattr(memory, "_MOST_NEW_BLOCKS", 20_000)
    garbage, grown = old_garbage(collector), []
    work_for_a_tick(collector)
    assert garbage()
    grown += ([] for _ in range(40_000))
    work_for_a_tick(collector)
    assert not garbage()


def test_a_cancelled_job_lets_go_of_its_work_with_no_search(collector):
    held, parent = [], QObject()

    def work():
        pixels = set()
        held.append(weakref.ref(pixels))
        raise Cancelled

    background = Background(parent, "test")
    background.run(work)
    background.work_while(lambda: background.pending)
    background.close()
    assert held and held[0]() is None
