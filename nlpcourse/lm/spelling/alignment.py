"""Alignments: the edits on a minimum-cost path through the edit-distance table."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import pandas as pd

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import N_, gettext
from nlpcourse.lm.encoding import visible
from nlpcourse.lm.spelling.batching import encode_pair
from nlpcourse.lm.spelling.edit_distance import EditCosts, build_unit_costs, damerau_levenshtein


class Edit(NamedTuple):
    """One step of an alignment.

    Args:
        kind: The operation. "swap" is a transposition.
        intended: The letters that it consumes from the intended word.
        typed: The letters that it produces in the typed word.
        i: The row of the cell that it reaches, which is the number of intended letters consumed.
        j: The column of that cell, which is the number of typed letters produced.
    """

    kind: Literal["match", "substitute", "delete", "insert", "swap"]
    intended: str
    typed: str
    i: int
    j: int

    def __str__(self) -> str:
        if self.kind == "delete":
            return gettext("delete {letter}", letter=visible(self.intended))
        if self.kind == "insert":
            return gettext("insert {letter}", letter=visible(self.typed))
        return f"{self.intended} → {self.typed}"


@dataclass(frozen=True, repr=False)
class Alignment:
    """A minimum-cost alignment of two words, with unit costs.

    Args:
        intended: The source word.
        typed: The target word.
        table: The edit-distance table, shape `(len(intended) + 1, len(typed) + 1)`.
        edits: The path through the table, including matches.
    """

    intended: str
    typed: str
    table: FloatArray
    edits: list[Edit]

    @property
    def distance(self) -> int:
        """The edit distance."""
        return int(self.table[-1, -1])

    def to_frame(self) -> pd.DataFrame:
        """Return the table, with the intended letters as rows and the typed letters as columns."""
        return pd.DataFrame(self.table.astype(int), ["", *self.intended], ["", *self.typed])

    def __repr__(self) -> str:
        message = (
            N_("{intended} → {typed}: distance {distance} ({edits})")
            if self.distance
            else N_("{intended} → {typed}: distance 0 (no edit)")
        )
        edits = ", ".join(str(edit) for edit in self.edits if edit.kind != "match")
        return gettext(
            message, intended=self.intended, typed=self.typed, distance=self.distance, edits=edits
        )


def align(intended: str, typed: str) -> Alignment:
    """Return the fewest edits that turn `intended` into `typed`, with the edit-distance table.

    An edit is a deletion, an insertion, a substitution or a transposition of adjacent letters.

    >>> align("table", "tabel")
    table → tabel: distance 1 (le → el)
    """
    x, y = encode_pair(intended, typed)
    costs = build_unit_costs(x, y)
    tables = damerau_levenshtein(x, y, costs)
    return Alignment(intended, typed, tables[..., 0], trace_back(intended, typed, tables, costs))


def trace_back(
    intended: str, typed: str, tables: FloatArray, costs: EditCosts, pair_index: int = 0
) -> list[Edit]:
    """Return the edits on a minimum-cost path, traced back from the last cell.

    Args:
        intended: The source word.
        typed: The target word.
        tables: The result of `damerau_levenshtein`, shape `(m + 1, n + 1, pair_count)`.
        costs: The costs from which `tables` was computed.
        pair_index: The index of these two words in the batch.
    """
    D, deletion_costs = tables[..., pair_index].tolist(), costs.deletion[..., pair_index].tolist()
    edits = []
    i, j = len(intended), len(typed)
    while i or j:
        # Deletion and insertion are tried first, so that "ll" loses its second l, not its first.
        if i and D[i][j] == D[i - 1][j] + deletion_costs[i]:
            edit = Edit("delete", intended[i - 1], "", i, j)
        elif j and D[i][j] == D[i][j - 1] + costs.insertion.item(i, j, pair_index):
            edit = Edit("insert", "", typed[j - 1], i, j)
        elif D[i][j] == D[i - 1][j - 1] + costs.substitution.item(i, j, pair_index):
            x, y = intended[i - 1], typed[j - 1]
            edit = Edit("match" if x == y else "substitute", x, y, i, j)
        else:
            edit = Edit("swap", intended[i - 2 : i], typed[j - 2 : j], i, j)
        edits.append(edit)
        i, j = i - len(edit.intended), j - len(edit.typed)
    return edits[::-1]
