"""The HTML views."""

import pytest
import turbohtml

from nlpcourse.ui import prose
from tests.support.pseudo_locale import PREFIX, SUFFIX

TRUNCATION_MESSAGE = "{used_count:,} / {total_count:,}"


@pytest.mark.parametrize("used_count", [3, 4])
def test_no_truncation_notice_if_all_input_is_used(used_count):
    assert prose.report_truncation(used_count, 3, TRUNCATION_MESSAGE) == []


def test_truncation_message_is_translated_and_formatted(pseudo_locale):
    [view] = prose.report_truncation(1000, 2500, TRUNCATION_MESSAGE)
    assert view.plain.endswith(f"{PREFIX}1,000 / 2,500{SUFFIX}")


def test_table_escapes_cells_and_highlights_one_column():
    view = prose.table("Title", ["word", "count"], [["<s>", 2]], highlighted_column=1)
    table = turbohtml.parse_fragment(view.markup)
    assert [cell.text for cell in table.select("th")] == ["word", "count"]
    assert [cell.text for cell in table.select("td")] == ["<s>", "2"]
    assert [cell.text for cell in table.select("[style*=bold]")] == ["count", "2"]
