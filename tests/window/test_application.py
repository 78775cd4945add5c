from support import RELEASED, python

# The real command, in a process of its own: there can be only one Qt application.
AS_ON_A_MAC = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from cppn_app.main import main
from cppn_app.window import Window

def begin_and_double_click(window, *arguments, begin=Window.begin):
    def report():
        if window.workspace.book.path.stem == "Finder":
            print(window.windowHandle().requestedFormat().colorSpace().description())
            QTimer.singleShot(0, window.close_now)

    begin(window, *arguments)
    window.workspace.book_changed.connect(report)
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
    QTimer.singleShot(100_000, window.close_now)

Window.begin = begin_and_double_click
main([])
"""


def test_a_file_from_finder_opens_in_an_srgb_window(tmp_path):
    (book := tmp_path / "Finder.cppnbook").write_bytes(
        (RELEASED / "branches.cppnbook").read_bytes()
    )
    run = python(AS_ON_A_MAC, book)
    assert (run.stdout, run.returncode) == ("sRGB\n", 0), run.stderr
