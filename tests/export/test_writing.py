"""An export overwrites its own files, and no others."""


def test_only_pages_of_the_same_kind_are_overwritten(exporter, output_directory):
    page_path, index_path = output_directory / "custom.html", output_directory / "index.html"
    for source in ("# First", "# Second"):
        assert exporter(source).exit_code == 0
    assert "Second" in page_path.read_text(encoding="utf-8")
    assert exporter("# Second", kind="slides").exit_code == 1

    index_path.write_text("my home page")
    result = exporter("# Third")
    assert result.exit_code == 1
    assert str(index_path) in result.stderr
    assert index_path.read_text() == "my home page"
    assert "Second" in page_path.read_text(encoding="utf-8")


def test_linked_file_is_overwritten_only_if_unmodified(
    exporter, source_directory, output_directory
):
    copy_path = output_directory / "handout.pdf"
    for version in ("first", "second"):
        (source_directory / "handout.pdf").write_text(version)
        assert exporter("[a](handout.pdf)").exit_code == 0
        assert copy_path.read_text() == version
    copy_path.write_text("annotated")
    result = exporter("[a](handout.pdf)")
    assert result.exit_code == 1
    assert str(copy_path) in result.stderr
    assert copy_path.read_text() == "annotated"
