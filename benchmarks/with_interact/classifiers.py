"""Baselines for the classifiers' explorers."""

from typing import Any

import numpy as np
from scipy.special import softmax

from benchmarks.with_interact.figure import show_figure
from nlpcourse import classify, datasets, lm
from nlpcourse.explore.classification.bayes_classifier import K_VALUES
from nlpcourse.explore.classification.regularisation import PENALTIES, sweep_penalties


def show_language(text: str = "la casa de mi amigo") -> None:
    """Plot each language's posterior after each character of `text`, with a slider for n."""
    sample = datasets.load("languages")
    identifier = classify.LanguageIdentifier().fit(sample.text, sample.language)
    identifiers = {order: identifier.using(order=order) for order in range(1, 6)}

    def draw(order: int, prefix_axes: Any, posterior_axes: Any, entropy_axes: Any) -> None:
        posteriors = softmax(identifiers[order].token_logs([text])[0].cumsum(axis=0), axis=1)
        top_indices = np.argsort(-posteriors[-1])[:4]
        strangeness = identifiers[order].strangeness(text)
        for heights in posteriors[:, top_indices].cumsum(axis=1).T[::-1]:
            prefix_axes.bar(range(len(text)), heights, tick_label=list(text))
        posterior_axes.barh(identifier.classes[top_indices], posteriors[-1, top_indices])
        entropies = [strangeness.usual, strangeness.limit, strangeness.bits]
        entropy_axes.barh(["usual", "limit", "this text"], entropies)

    show_figure(list(identifiers), "aa;bc", 3.7, draw)


def show_bayes(message: str = "Are you free for lunch? I have cash") -> None:
    """Plot the cumulative log odds of spam along `message`, with a slider for k."""
    train, _ = datasets.hold_out(datasets.load("messages"))
    classifier = classify.BayesClassifier().fit(train, train.label)

    def draw(k: float, axes: Any) -> None:
        probabilities = classifier.using(lm.AddK(k)).token_probabilities(message)
        contributions = np.log(probabilities.spam.to_numpy() / probabilities.ham.to_numpy())
        log_odds = contributions.cumsum()
        bars = axes.bar(probabilities.index, contributions, bottom=log_odds - contributions)
        axes.bar_label(bars, fmt="%.1f")
        axes.step(probabilities.index, log_odds, "k", where="post")

    show_figure(K_VALUES, "a", 3.7, draw)


def show_regularisation() -> None:
    """Plot the largest weights and the losses, with a slider for the penalty."""
    messages = datasets.load("messages")
    y, _ = messages.label.factorize()
    sweep = sweep_penalties(list(messages.text), y, 5, classify.Features())

    def draw(penalty: float, weight_axes: Any, loss_axes: Any) -> None:
        index = PENALTIES.index(penalty)
        weights = sweep.top_weights[index]
        weight_axes.bar_label(weight_axes.barh(weights.index, weights), fmt="%.2f")
        for losses in (sweep.training["loss"], sweep.held_out["loss"]):
            loss_axes.semilogx(PENALTIES, losses, penalty, losses[index], "ko")

    show_figure(PENALTIES, "ab", 2.7, draw)
