"""Helpers that build file contents for the readers' tests, and read them back."""

import csv
import io
import zipfile

import openpyxl

from nlpcourse import datasets

# Three pages in two classes, and two files that the readers must skip.
LABELLED_PAGES = {
    "Spam/1.txt": "Win",
    "ham/图书馆的猫.md": "See [you](../Spam/1.txt)",
    "ham/a.html": "<p>Hi",
    "ham/a_files/advert.html": "<p>Buy",
    "ham/._a.html": "\0",
}


def make_csv(rows, **writer_options):
    stream = io.StringIO()
    csv.writer(stream, **writer_options).writerows(rows)
    return stream.getvalue()


def make_workbook(**rows_by_sheet):
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(stream)
    return stream.getvalue()


def make_zip(contents_by_name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents_by_name.items():
            archive.writestr(name, content)
    return stream.getvalue()


def read_labelled_rows(path, **options):
    """Return the result of `read_labelled` as a list of [text, label]."""
    return datasets.read_labelled(path, **options).to_numpy().tolist()
