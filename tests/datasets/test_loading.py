"""The contents of the samples and the benchmarks, and their data cards."""

import pytest

from nlpcourse import datasets
from nlpcourse.extraction import spans_of
from nlpcourse.text import words


def count_items(collection):
    return len(collection.documents), len(collection.judgements), len(collection.links)


@pytest.mark.parametrize("name", datasets.CATALOGUE)
def test_every_dataset_has_a_card(name):
    card = repr(datasets.card(name))
    assert all(field in card for field in (f"# {name}", "Made by", "Licence", "Loads as"))


def test_web_sample_is_self_consistent():
    web = datasets.load("web")
    assert count_items(web) == (60, 20, 202)
    assert web.queries.keys() == web.judgements.keys()
    referenced_pages = {page for pages in (*web.links, *web.judgements.values()) for page in pages}
    assert referenced_pages <= set(web.pages)
    assert not web.documents.str.contains("](", regex=False).any()
    assert "model-written and model-labelled" in repr(datasets.card("web"))


def test_sotu_has_a_row_per_paragraph():
    sotu = datasets.load("sotu")
    assert (len(sotu), sotu.speech.nunique()) == (26_033, 249)
    assert sotu.text["1790-Washington-1:2"] == datasets.speech("1790-Washington-1")[1]


def test_classification_samples_have_the_documented_classes():
    languages, messages = datasets.load("languages"), datasets.load("messages")
    assert languages.language.value_counts().tolist() == [25] * 15
    assert not set(datasets.load("other-languages").language) & set(languages.language)
    assert messages.label.value_counts().to_dict() == {"ham": 200, "spam": 100}
    assert messages.hour.between(0, 23).all()
    reviews = datasets.load("reviews")
    assert reviews.value_counts(["language", "label"]).tolist() == [200] * 4
    assert messages.text.is_unique and reviews.text.is_unique


def test_each_misspelling_occurs_once_in_its_sentence():
    misspellings = datasets.load("misspellings")
    assert all(words(row.sentence).count(row.typed) == 1 for row in misspellings.itertuples())


def test_chinese_prose_has_every_character():
    assert datasets.load("prose-zh").text.str.len().sum() == 6803


@pytest.mark.parametrize(
    ("name", "train_count", "test_count", "span_count"),
    [
        ("announcements", 100, 50, 577),
        pytest.param("seminars", 148, 36, 382 + 337 + 286 + 183, marks=pytest.mark.full_size),
        pytest.param("wikigold", 1356, 340, 3558, marks=pytest.mark.full_size),
    ],
)
def test_a_tagged_dataset_has_every_text_and_span(name, train_count, test_count, span_count):
    table = datasets.load(name)
    assert tuple(map(len, datasets.parts(table))) == (train_count, test_count)
    assert table.tags.map(spans_of).map(len).sum() == span_count
    assert not table.text.str.contains("</").any()


@pytest.mark.full_size
def test_cranfield_has_sequential_query_ids_and_reversed_grades():
    cranfield = datasets.load("cranfield")
    assert (len(cranfield.documents), list(cranfield.queries)) == (1400, list(range(1, 226)))
    assert cranfield.documents[cranfield.documents == ""].index.tolist() == [471, 995]
    all_grades = {grade for grades in cranfield.judgements.values() for grade in grades.values()}
    assert all_grades == {1, 2, 3, 4}
    assert cranfield.judgements[1][184] == 3  # graded 2 in the file, where 1 is best


@pytest.mark.full_size
def test_cacm_links_point_from_later_papers_to_earlier_ones():
    cacm = datasets.load("cacm")
    assert count_items(cacm) == (3204, 52, 2720)
    assert sum(map(len, cacm.judgements.values())) == 796
    assert cacm.queries.keys() == cacm.judgements.keys()
    # 1604 is from 1967 and 1410 from 1966. 3184 is from 1963, in spite of its id.
    assert (1604, 1410) in cacm.links
    assert sum(target == 3184 for _, target in cacm.links) > 30
    assert not set(cacm.links) & {(target, source) for source, target in cacm.links}


@pytest.mark.full_size
def test_wikispeedia_has_decoded_titles_and_keeps_self_links():
    wikispeedia = datasets.load("wikispeedia")
    assert (len(wikispeedia.pages), len(wikispeedia.links)) == (4604, 119_882)
    assert sum(source == target for source, target in wikispeedia.links) == 110
    assert not any("%C3" in page for page in wikispeedia.pages)


@pytest.mark.full_size
@pytest.mark.parametrize(
    ("name", "book_count", "token_count"), [("books-en", 4, 465e3), ("books-zh", 2, 792e3)]
)
def test_books_are_complete_and_have_no_publisher_notices(name, book_count, token_count):
    table = datasets.load(name)
    assert table.book.nunique() == book_count
    assert sum(len(words(text)) for text in table.text) == pytest.approx(token_count, rel=0.04)
    assert not table.text.str.contains("\r|\ufeff|Gutenberg|Produced by").any()


@pytest.mark.full_size
@pytest.mark.parametrize(
    ("name", "row_count"),
    [
        ("tang300", 366),
        ("udhr2", 388),
        ("toefl-spell", 6121),
        ("uner-zh", 4997),
        ("sms-spam", 5171),
        ("sentence-polarity", 10_662),
    ],
)
def test_a_benchmark_table_has_every_row_and_no_missing_values(name, row_count):
    table = datasets.load(name)
    assert len(table) == row_count
    assert table.notna().all(axis=None)
