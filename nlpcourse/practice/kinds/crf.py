"""Problems on a conditional random field with three feature functions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.extraction import CRF
from nlpcourse.extraction.crf.feature_matrices import FeatureFunction
from nlpcourse.practice.answers import ItemsAnswer, NumberAnswer
from nlpcourse.practice.blocks import Block, Table
from nlpcourse.practice.problems import Conventions, Question, define_kind
from nlpcourse.practice.seeded_random import SeededRandom, require, retry_until_suitable
from nlpcourse.working import number

LABELS = ("S", "O")
TEXTS_BY_LENGTH = {
    2: ("Tom said", "Dr Li", "Mei Lin", "ask Omar", "Ann spoke", "Today Sam"),
    3: (
        *("Mei Lin said", "Dr Li spoke", "then Tom said", "ask Dr Varga", "Today Ann said"),
        *("Tom said so", "Ann thanked Omar", "Sam spoke today"),
    ),
}
FUNCTION_NAMES = ("f₁", "f₂", "f₃")


@dataclass(frozen=True)
class BinaryFeature:
    """A feature function f(y_prev, y, x, i), and the `condition` under which it gives 1."""

    condition: str
    function: Callable[[str | None, str, Sequence[str], int], bool]


STATE_FEATURES = (
    BinaryFeature(
        N_("the label is S and the word begins with a capital"),
        lambda y_prev, y, x, i: y == "S" and x[i][0].isupper(),
    ),
    BinaryFeature(
        N_("the label is O and the word begins with a small letter"),
        lambda y_prev, y, x, i: y == "O" and x[i][0].islower(),
    ),
    BinaryFeature(
        N_("the label is S and the next word is “said”"),
        lambda y_prev, y, x, i: y == "S" and list(x[i + 1 : i + 2]) == ["said"],
    ),
    BinaryFeature(
        N_("the label is S and the word before is “Dr”"),
        lambda y_prev, y, x, i: y == "S" and i > 0 and x[i - 1] == "Dr",
    ),
    BinaryFeature(
        N_("the label is O and the word is the first"), lambda y_prev, y, x, i: y == "O" and i == 0
    ),
    BinaryFeature(
        N_("the label is S and the word is the last"),
        lambda y_prev, y, x, i: y == "S" and i == len(x) - 1,
    ),
)
TRANSITION_FEATURES = (
    BinaryFeature(
        N_("the label is S and the label before is S"),
        lambda y_prev, y, x, i: (y_prev, y) == ("S", "S"),
    ),
    BinaryFeature(
        N_("the label is O and the label before is S"),
        lambda y_prev, y, x, i: (y_prev, y) == ("S", "O"),
    ),
    BinaryFeature(
        N_("the label is S and the label before is O"),
        lambda y_prev, y, x, i: (y_prev, y) == ("O", "S"),
    ),
)


@dataclass(frozen=True)
class CrfExample:
    """A sentence, and the `weights` of two state features and then one transition feature."""

    words: list[str]
    weights: dict[BinaryFeature, float]

    @property
    def labellings(self) -> list[tuple[str, ...]]:
        return list(product(LABELS, repeat=len(self.words)))

    def count_features(self, labels: Sequence[str]) -> list[int]:
        """Return how often each feature gives 1 on `labels`."""
        transitions = list(enumerate(zip([None, *labels], labels, strict=False)))
        return [
            sum(feature.function(y_prev, y, self.words, i) for i, (y_prev, y) in transitions)
            for feature in self.weights
        ]

    def compute_score(self, labels: Sequence[str], feature_count: int = 3) -> float:
        """Return the score of `labels` under the first `feature_count` features."""
        counts = self.count_features(labels)[:feature_count]
        return sum(
            weight * count for weight, count in zip(self.weights.values(), counts, strict=False)
        )

    def build_model(self) -> CRF:
        weights: dict[FeatureFunction, float] = {}
        for name, (feature, weight) in zip(FUNCTION_NAMES, self.weights.items(), strict=True):
            function = partial(feature.function)
            vars(function)["__name__"] = name  # which `explain` displays
            weights[function] = weight
        return CRF.from_weights(LABELS, weights)

    def build_blocks(self) -> list[Block]:
        rows = [
            [name, gettext(feature.condition), weight]
            for name, (feature, weight) in zip(FUNCTION_NAMES, self.weights.items(), strict=True)
        ]
        return [
            gettext(
                "A linear-chain CRF labels each word S (speaker) or O (other). At each word, each "
                "function gives 1 or 0. There are no other weights, and the first word has no "
                "label before it."
            ),
            Table([gettext("function"), gettext("gives 1 when"), gettext("weight λ")], rows),
        ]

    def build_score_blocks(self, model: CRF) -> list[Block]:
        rows = [
            [labels, *self.count_features(labels.split()), number(score), number(exp_score)]
            for labels, score, exp_score, _ in model.labellings(self.words).itertuples()
        ]
        header = [" ".join(self.words), *FUNCTION_NAMES, gettext("score"), gettext("exp(score)")]
        return [
            gettext("Count how often each function fires. The score is the sum of weight × count."),
            Table(header, rows),
        ]


def _generate_example(rng: SeededRandom, length: int) -> CrfExample:
    words = rng.choice(TEXTS_BY_LENGTH[length]).split()
    candidates = [
        feature
        for feature in STATE_FEATURES
        if any(feature.function(None, y, words, i) for y in LABELS for i in range(length))
    ]
    weights: dict[BinaryFeature, float] = {
        feature: rng.choice([0.5, 1, 1.5, 2]) for feature in rng.sample(candidates, 2)
    }
    weights[rng.choice(TRANSITION_FEATURES)] = rng.choice([-2, -1, -0.5, 0.5, 1, 2])
    return CrfExample(words, weights)


@define_kind(
    "crf",
    "6.3",
    N_("The probability of a labelling"),
    6,
    N_("Score all four labellings. Z is the sum of exp(score), and p = exp(score) / Z."),
)
def generate_labelling_probability(rng: SeededRandom, _: Conventions) -> Question:
    example = _generate_example(rng, 2)
    labels = rng.choice(example.labellings)
    scores = list(map(example.compute_score, example.labellings))
    score, Z = example.compute_score(labels), sum(map(math.exp, scores))
    require(score and len(set(scores)) >= 3 and sum(scores) and 12 * math.exp(score) > Z)
    mistakes = {
        gettext("That is the score. Turn it into a probability with exp and Z."): score,
        gettext("That is exp(score). Now divide by Z."): math.exp(score),
        gettext("You divided by the sum of the scores. Take exp of each first."): (
            score / sum(scores)
        ),
    }
    if 0 in scores:
        diagnosis = gettext("A labelling with score 0 still adds exp(0) = 1 to Z.")
        mistakes[diagnosis] = math.exp(score) / (Z - scores.count(0))
    model = example.build_model()
    working = model.explain(example.words, list(labels))
    return Question(
        example.build_blocks(),
        gettext(
            "Find p(y | x) for the labelling `{labels}` of “{words}”.",
            labels=" ".join(labels),
            words=" ".join(example.words),
        ),
        NumberAnswer(working.result, mistakes),
        [*example.build_score_blocks(model), working],
    )


@define_kind(
    "crf-best",
    "6.3",
    N_("The best labelling"),
    5,
    N_("Z is the same for every labelling, so the highest score wins."),
)
def generate_best_labelling(rng: SeededRandom, _: Conventions) -> Question:
    # The answer is drawn first. Random weights would give O S O over a third of the time.
    best = tuple(rng.choice(LABELS) for _ in range(3))

    def generate_suitable_example() -> tuple[CrfExample, tuple[str, ...]]:
        example = _generate_example(rng, 3)
        best_score = example.compute_score(best)
        require(all(example.compute_score(y) < best_score for y in example.labellings if y != best))
        best_without_transitions = max(
            example.labellings, key=lambda y: example.compute_score(y, 2)
        )
        require(best_without_transitions != best)
        return example, best_without_transitions

    example, mistaken_labels = retry_until_suitable(generate_suitable_example)
    model = example.build_model()
    (labels,) = model.predict([example.words])
    diagnosis = gettext("You left out f₃, which looks at two neighbouring labels.")
    conclusion = gettext("The highest score has the highest probability.")
    return Question(
        example.build_blocks(),
        gettext("Find the likeliest labelling of “{words}”.", words=" ".join(example.words)),
        ItemsAnswer(labels, {diagnosis: mistaken_labels}, LABELS, sequence_of="labels"),
        [*example.build_score_blocks(model), conclusion],
    )
