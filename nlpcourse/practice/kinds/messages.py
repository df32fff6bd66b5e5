"""Tiny training sets for the problems of chapter 4."""

from nlpcourse.practice.seeded_random import SeededRandom

MESSAGES = (
    {
        "spam": "win cash, win cash now, free cash, free prize, call now, win free prize, "
        "free free call, cash prize now",
        "ham": "call me, see you, call me now, see you soon, free now, call you soon, "
        "you win, see me",
    },
    {
        "positive": "good film, very good, not bad, great film, very very good, good story, "
        "great story, not bad story",
        "negative": "bad film, not good, very bad, bad story, not great, very dull film, "
        "dull story, not very good",
    },
    {
        "sport": "great match, team wins, home team wins, great goal, late goal, home match, "
        "goal goal goal, great team",
        "food": "great soup, hot soup, home cooking, late lunch, hot lunch, great home cooking, "
        "team lunch, hot hot soup",
    },
    {
        "weather": "rain today, heavy rain, cold wind, heavy snow today, cold rain, more rain, "
        "more cold wind, snow today",
        "traffic": "heavy traffic, road closed, slow traffic today, more traffic, slow road, "
        "road closed today, snow closed road, slow slow traffic",
    },
)
TrainingSet = dict[str, list[str]]  # each label's messages


def generate_training_set(rng: SeededRandom, sizes: list[int]) -> tuple[TrainingSet, list[str]]:
    """Return `(training, unused_messages)`. The classes get `sizes` messages, in random order."""
    pools = {
        label: rng.permutation(pool.split(", ")) for label, pool in rng.choice(MESSAGES).items()
    }
    counts = dict(zip(pools, rng.permutation(sizes), strict=True))
    unused = [message for label, pool in pools.items() for message in pool[counts[label] :]]
    return {label: pool[: counts[label]] for label, pool in pools.items()}, unused


def list_examples(training: TrainingSet) -> list[tuple[str, str]]:
    """Return the `(label, message)` pairs of `training`."""
    return [(label, message) for label, messages in training.items() for message in messages]


def split_words(*messages: str) -> list[str]:
    return " ".join(messages).split()


def list_training_words(training: TrainingSet) -> list[str]:
    return split_words(*(message for _, message in list_examples(training)))
