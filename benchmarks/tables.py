"""Print a benchmark's results as a Markdown table."""


def print_header(*titles: str, text_columns: tuple[int, ...] = (0,)) -> None:
    """Print the header row. Columns are right-aligned, except the indices in `text_columns`."""
    print_row(*titles)
    alignments = (":--" if index in text_columns else "--:" for index in range(len(titles)))
    print(f"|{'|'.join(alignments)}|")


def print_row(*cells: object) -> None:
    """Print `cells` as one row, and flush, since the next row may take minutes."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def format_milliseconds(seconds: float) -> str:
    """Format `seconds` in milliseconds: an integer, or two significant digits below 10 ms."""
    return f"{1000 * seconds:,.0f}" if seconds >= 0.01 else f"{1000 * seconds:.2g}"


def mark_if_missed(text: str, is_missed: bool) -> str:
    """Return `text`, in bold if `is_missed`."""
    return f"**{text}**" if is_missed else text
