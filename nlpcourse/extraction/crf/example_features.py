"""The three feature functions of the worked example in lesson 6.3. S is speaker, and O is other.

Each takes the previous label `y_prev`, the label `y`, the tokens `x` and the index `i`. Its name
is displayed in tables of weights and on sliders.
"""


def first_name(y_prev: str, y: str, x: list[str], i: int) -> bool:
    """Return whether a known first name is labelled S."""
    return y == "S" and x[i] in {"Mei", "Tom", "Anna"}


def before_said(y_prev: str, y: str, x: list[str], i: int) -> bool:
    """Return whether the token before "said" is labelled S."""
    return y == "S" and x[i + 1 : i + 2] == ["said"]


def name_ends(y_prev: str, y: str, x: list[str], i: int) -> bool:
    """Return whether the label changes from S to O at a lower-case token."""
    return y_prev == "S" and y == "O" and x[i].islower()
