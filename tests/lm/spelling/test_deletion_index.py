from nlpcourse.lm import edit_distance
from nlpcourse.lm.spelling.deletion_index import DeletionIndex
from tests.support.ngram_corpora import generate_words


def test_neighbours_include_every_word_within_two_edits_that_shares_a_letter():
    dictionary, queries = sorted(set(generate_words(2, 80))), generate_words(3, 30)
    distances = {
        (query_index, word_index): edit_distance(query, word)
        for query_index, query in enumerate(queries)
        for word_index, word in enumerate(dictionary)
        if set(query) & set(word)
    }
    expected_pairs = {pair for pair, distance in distances.items() if distance <= 2}
    query_indices, word_indices, common_lengths = DeletionIndex(dictionary).find_neighbours(queries)
    actual_pairs = list(zip(query_indices, word_indices, strict=True))
    assert len(expected_pairs) > 100
    assert expected_pairs <= set(actual_pairs)
    for (query_index, word_index), common_length in zip(actual_pairs, common_lengths, strict=True):
        max_length = max(len(queries[query_index]), len(dictionary[word_index]))
        assert max_length - common_length <= distances[query_index, word_index]
