"""Readers of users' files.

user_files.py, conll.py and inline_tags.py have the public functions. sources.py lists the files
at a path. A table passes through rows.py, table_layout.py, headers.py and tables.py; a page
through html_pages.py, markdown_pages.py or document_formats.py, and then links.py or
page_labels.py.
"""
