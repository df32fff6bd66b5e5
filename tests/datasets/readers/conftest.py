import pytest

from tests.support.user_files import make_zip


@pytest.fixture
def file_writer(tmp_path):
    """A function that writes `content`, text or bytes, to a relative path and returns the path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def tree_writer(tmp_path, file_writer):
    """A function that writes {name: content} and returns the directory."""

    def write_tree(contents_by_name):
        for name, content in contents_by_name.items():
            file_writer(name, content)
        return tmp_path

    return write_tree


@pytest.fixture
def zip_writer(file_writer):
    """A function that writes {name: content} as a zip and returns its path."""
    return lambda contents_by_name: file_writer("a.zip", make_zip(contents_by_name))
