from nlpcourse import datasets


def test_hold_out_takes_every_fifth_item_of_an_iterable():
    assert datasets.hold_out(iter(range(11))) == ([0, 1, 2, 3, 5, 6, 7, 8, 10], [4, 9])


def test_hold_out_keeps_the_index_of_a_table():
    _, test = datasets.hold_out(datasets.load("messages"), every=100)
    assert list(test.index) == [99, 199, 299]
