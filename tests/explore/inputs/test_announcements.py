"""The display of tagged texts."""

import re

from nlpcourse import datasets, explore


def test_tagged_text_is_readable_without_inline_styles():
    view = explore.show_tags(datasets.tagged(["Talk\nby <who>Li</who> & co"]))
    markup = re.sub(r' style="[^"]*"', "", view.markup)
    assert markup == "<div>Talk<br/>by <mark>Li</mark><sub>who</sub> &amp; co</div>"
