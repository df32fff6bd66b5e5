"""Run a lesson's code cells in this process, to test the claims of its prose."""

import nbformat

from nlpcourse.course.curriculum import LESSONS


def read_cell_sources(lesson_number, cell_type):
    cells = nbformat.read(LESSONS[lesson_number].path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == cell_type]


def execute_lesson(lesson_number, until_defined=None):
    """Return the lesson's namespace. Stop after the cell that defines `until_defined`, if any."""
    namespace = {}
    for source in read_cell_sources(lesson_number, "code"):
        exec(source, namespace)
        if until_defined in namespace:
            break
    return namespace
