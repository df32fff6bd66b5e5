from nlpcourse.text import Stream, Vocabulary


def test_add_assigns_ids_and_lookup_does_not_extend_the_vocabulary():
    vocabulary, stream = Vocabulary(), Stream([["b", "a"], [], ["b"]])
    assert vocabulary.add(stream).tolist() == [0, 1, 0]
    assert stream.lengths == [2, 0, 1]
    assert vocabulary.ids(["a", "z"]).tolist() == [1, -1]
    assert list(vocabulary) == ["b", "a"]
