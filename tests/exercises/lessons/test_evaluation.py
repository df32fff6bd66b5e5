"""The exercises of lesson 5.3."""

from fractions import Fraction

from nlpcourse.exercises import EXERCISES


def test_each_cutoff_case_has_a_unique_maximum_f1():
    for ranking, relevant in EXERCISES["5.3.4"].cases:
        f1_scores = [
            Fraction(2 * len(set(ranking[:k]) & relevant), k + len(relevant))
            for k in range(1, len(ranking) + 1)
        ]
        assert f1_scores.count(max(f1_scores)) == 1
