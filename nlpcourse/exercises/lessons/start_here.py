"""The exercises of lesson 0.1, Start here."""

from collections import Counter
from itertools import pairwise

from nlpcourse.core.i18n import N_
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import NgramModel
from nlpcourse.text import words


def count_words(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word in words(text):
        counts[word] = counts.get(word, 0) + 1
    return counts


def find_successors(tokens: list[str], token: str) -> list[str]:
    return [tokens[i + 1] for i in range(len(tokens) - 1) if tokens[i] == token]


EXERCISES: dict[str, Exercise] = {
    "0.1.1": ByHand(
        lambda: NgramModel(order=2).fit([list("mississippi")]).explain("s", ["i"]),
        N_("The four i's are followed by s, s, p and the end of the text."),
        mistakes={
            2 / 3: N_("You missed the last i. The end of the text, </s>, follows it."),
            4 / 11: N_(
                "That is the share of s among all the letters. Look only at what follows i."
            ),
        },
        hints=[
            N_("Find every i, and write down what comes straight after it."),
            N_("There are four i's. After how many of them is the next thing an s?"),
        ],
        rounding="final",
    ),
    "0.1.2": InCode(
        count_words,
        cases=[("cat",), ("cat cat",), ("a cat",), ("Cat, cat!",), ("我爱猫，猫爱鱼",), ("",)],
        explanation=N_("Counting is where every model in this course begins."),
        mistakes={
            lambda text: Counter(text.split()): N_(
                "split() keeps capitals and commas. Use words()."
            ),
            lambda text: dict.fromkeys(words(text), 1): N_(
                "A repeated word must add to its count."
            ),
        },
        hints=[
            N_("Start with an empty dict, and loop over `words(text)`."),
            N_("`counts.get(word, 0)` is the count so far, even for a new word."),
        ],
    ),
    "0.1.3": InCode(
        find_successors,
        cases=[(["a", "b"], "a"), (["a", "b"], "b"), (list("banana"), "a"), (list("aab"), "a")],
        explanation=N_(
            "Pick one item of this list at random, and you have the writer's next character."
        ),
        mistakes={
            lambda tokens, token: [
                tokens[i + 1] for i in range(len(tokens)) if tokens[i] == token
            ]: N_("Nothing follows the last token, so stop one place earlier."),
            lambda tokens, token: find_successors([*tokens, "</s>"], token): N_(
                "Leave </s> out here."
            ),
            lambda tokens, token: [left for left, right in pairwise(tokens) if right == token]: N_(
                "These are the tokens that come before it."
            ),
        },
        hints=[
            N_("Look at each pair of neighbours: `tokens[i]` and `tokens[i + 1]`."),
            N_("Let i run over `range(len(tokens) - 1)`."),
        ],
    ),
    "0.1.4": Concept(
        "b",
        responses={
            "a": N_("It has no dictionary. It holds only counts of what followed what."),
            "b": N_(
                "Seven characters cover most of a word, and few things ever followed them, so the "
                "model copies pieces of the speeches. It forgets how the sentence began."
            ),
            "c": N_(
                "Read a whole sentence that it wrote. A model that knew the meaning would not lose "
                "its way after three words."
            ),
        },
        hints=[N_("After “governm”, how many different characters can the speeches have had?")],
    ),
}
