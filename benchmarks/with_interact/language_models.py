"""Baselines for the language models' explorers."""

import itertools
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.with_interact.figure import show_figure
from nlpcourse import datasets, lm
from nlpcourse.explore.inputs.corpus import Text, load_1960s_paragraphs, prepare_corpus
from nlpcourse.explore.language_models.word_counts import EncodedText
from nlpcourse.explore.ngrams.sampler import TEMPERATURES, generate_text
from nlpcourse.explore.smoothing.backoff_and_interpolation import (
    CORNERS,
    PHRASE,
    generate_simplex_grid,
)
from nlpcourse.explore.smoothing.laplace_smoothing import K_VALUES, MAX_COLUMN_COUNT
from nlpcourse.text import words
from nlpcourse.ui.controls import steps


def show_zipf() -> None:
    """Plot Zipf's law and vocabulary growth, with a slider for the number of tokens."""
    ids = EncodedText(datasets.load("sotu").text).ids
    sizes = [1000, 5000, 10_000, 50_000, 100_000]
    counts_by_size = {size: -np.sort(-np.bincount(ids[:size])) for size in sizes}

    def draw(size: int, zipf_axes: Any, growth_axes: Any, hapax_axes: Any) -> None:
        counts = counts_by_size[size]
        ranks = np.geomspace(1, len(counts), 160).astype(int)
        zipf_axes.loglog(ranks, counts[ranks - 1], ranks, counts[0] / ranks)
        growth_axes.loglog(sizes, list(map(len, counts_by_size.values())), size, len(counts), "ko")
        hapax_axes.barh([0, 0], [1, np.mean(counts == 1)], color=["C0", "C1"])
        hapax_axes.set_axis_off()

    show_figure(sizes, "ab;ab;ab;cc", 3.4, draw)


def show_sampler() -> None:
    """Print sampled text and plot one distribution, with a slider for the temperature."""
    model = lm.NgramModel(4).fit(map(list, load_1960s_paragraphs()))
    counts = model.next_tokens(list(" th"))["count"][:6]

    def draw(temperature: float, axes: Any) -> None:
        print(generate_text(model, 260, itertools.count(), temperature))
        axes.bar(counts.index, lm.reheat(counts.to_numpy(), temperature))
        axes.plot(counts.to_numpy() / counts.sum(), "k_")

    show_figure(TEMPERATURES, "a", 1.9, draw)


def show_corrections(speller: lm.Speller) -> None:
    """Plot the candidates of `speller` for one typo, with a slider for the prior's weight."""

    def draw(weight: float, *all_axes: Any) -> None:
        candidates = speller.candidates("leter", weight=weight)[:6]
        for axes, column in zip(all_axes, candidates.columns, strict=True):
            axes.bar_label(axes.barh(candidates.index, candidates[column]), fmt="%.1e")

    show_figure(steps(0, 1, 0.05), "abc", 2.5, draw)


def show_add_k(train: Text | None = None, context: str = "qu") -> None:
    """Plot the add-k distribution after `context` in the corpus `train`, with a slider for k."""
    corpus = prepare_corpus(train, None)
    V = corpus.model.counts.V
    split_counts = [
        corpus.model.evidence(split).at_top_order() for split in (corpus.train, corpus.held_out)
    ]
    perplexities = np.array(
        [[lm.perplexity(lm.add_k(c, C, V, k)) for c, C in split_counts] for k in K_VALUES]
    )

    def draw(k: float, token_axes: Any, perplexity_axes: Any, mass_axes: Any) -> None:
        c, C = corpus.model.evidence_after(list(context)).at_top_order()
        probabilities, top_ids = lm.add_k(c, C, V, k), np.argsort(-c)[:MAX_COLUMN_COUNT]
        # The labels are token ids, because the font has no Chinese glyphs.
        token_axes.bar(list(map(str, top_ids)), probabilities[top_ids])
        token_axes.plot(c[top_ids] / C[top_ids], "k_")
        perplexity_axes.semilogx(K_VALUES, perplexities)
        perplexity_axes.plot([k, k], perplexities[K_VALUES.index(k)], "ko")
        mass_axes.barh([0, 0], [1, probabilities[c > 0].sum()], color=["C1", "C0"])
        mass_axes.set_axis_off()

    show_figure(K_VALUES, "ab;ab;ab;cc", 3.2, draw)


def show_interpolation(train: Text | None = None, text: str = PHRASE) -> None:
    """Plot perplexity on the corpus `train` and the probabilities of `text`, with a λ3 slider."""
    corpus = prepare_corpus(train, None)
    estimates = lm.estimates_by_order(corpus.model.evidence(corpus.held_out, skip_unknown=True))
    lambda_grid = generate_simplex_grid()
    surface = [lm.perplexity((0.997 * lambdas + 0.001) @ estimates) for lambdas in lambda_grid]
    tokens = corpus.tokenize(text)

    def draw(lambda_3: float, simplex_axes: Any, perplexity_axes: Any, token_axes: Any) -> None:
        lambdas = np.array([(1 - lambda_3) / 2, (1 - lambda_3) / 2, lambda_3])
        contours = simplex_axes.tricontourf(*(lambda_grid @ CORNERS).T, surface, levels=7)
        plt.colorbar(contours, ax=simplex_axes)
        simplex_axes.plot(*(lambdas @ CORNERS), "wo")
        simplex_axes.set_axis_off()
        perplexities = [*[max(surface)] * 3, lm.perplexity(lambdas @ estimates)]
        perplexity_axes.barh(["unigram", "bigram", "trigram", "your mix"], perplexities)
        token_estimates = lm.estimates_by_order(corpus.model.evidence([tokens])[:-1])
        for heights in (lambdas[:, None] * token_estimates).cumsum(axis=0)[::-1]:
            token_axes.bar(range(len(tokens)), heights, tick_label=tokens)

    show_figure(steps(0, 1, 0.01), "ab;cc", 4.3, draw)


def show_autocomplete(model: lm.NgramModel) -> None:
    """Plot the surprisals and next words of `model` for one phrase, with a slider for n."""
    context, vocabulary = words("we must protect the american"), np.array(model.vocabulary)

    def draw(order: int, surprisal_axes: Any, next_word_axes: Any) -> None:
        smoothed_model = model.using(lm.KneserNey(), order=order)
        evidence = smoothed_model.evidence_after(context)
        probabilities = smoothed_model.smoothing.probabilities(evidence)
        top_ids = np.argpartition(-probabilities, 8)[:8]
        surprisal_axes.bar(context, smoothed_model.surprise(context).to_numpy()[:-1])
        bars = next_word_axes.barh(vocabulary[top_ids], probabilities[top_ids])
        next_word_axes.bar_label(bars, fmt="%.3f")

    show_figure([1, 2, 3], "a;b;b", 3.1, draw)
