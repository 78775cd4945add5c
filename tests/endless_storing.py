"""What a process does until it is killed. Apart from the tests, so that it is quick to import."""

from cppn.sketchbook import Sketchbook


def store_for_ever(path, step, reports):
    """As fast as it can, so that most kills land inside a write."""
    book = Sketchbook(path)
    while True:
        reports.send(book.add(step).id)
