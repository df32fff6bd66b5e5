"""A malformed Boolean query raises an error with its kind and its character offset."""

import pytest

from nlpcourse.retrieval import Index, QueryError, parse
from nlpcourse.retrieval.boolean.errors import QueryErrorKind
from nlpcourse.retrieval.boolean.parser import MAX_QUERY_DEPTH, MAX_QUERY_LENGTH

INDEX = Index(["cat dog"])


@pytest.mark.parametrize(
    ("marked_query", "expected_kind"),
    [
        ("cat AND▶", QueryErrorKind.MISSING_OPERAND),
        ("(cat OR ▶)", QueryErrorKind.MISSING_OPERAND),
        ("▶OR cat", QueryErrorKind.UNEXPECTED_OPERATOR),
        ("cat AND ▶or dog", QueryErrorKind.UNEXPECTED_OPERATOR),
        ("a ▶(b (c) d", QueryErrorKind.UNCLOSED_BRACKET),
        ("猫▶）", QueryErrorKind.UNOPENED_BRACKET),
        ('"a" ▶“b', QueryErrorKind.UNCLOSED_QUOTE),
        ("a NEAR b ▶NEAR c", QueryErrorKind.CHAINED_NEAR),
        ("a ▶NEAR (b AND c)", QueryErrorKind.INVALID_NEAR_OPERAND),
        ("a ▶NEAR/0 b", QueryErrorKind.INVALID_NEAR_DISTANCE),
        ("a ▶NEAR/x b", QueryErrorKind.UNSUPPORTED_NEAR),
        ("a NEAR ▶/3 b", QueryErrorKind.UNSUPPORTED_NEAR),
        ("cat ▶——dog", QueryErrorKind.UNSUPPORTED_NOT),
        ("猫▶+狗", QueryErrorKind.UNSUPPORTED_AND),
        ("猫 NEAR、▶3 狗", QueryErrorKind.AMBIGUOUS_NEAR_DISTANCE),
        ('"cat dog"▶~2', QueryErrorKind.UNSUPPORTED_NEAR),
        ("cat ▶-dog", QueryErrorKind.UNSUPPORTED_NOT),
        ("cat▶|dog", QueryErrorKind.UNSUPPORTED_OR),
        ("cat ▶& dog", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("cat▶&library", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("cat▶＆library", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("cat▶&猫", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("cat ▶&dog", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("CAT▶&DOG", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("a▶&b", QueryErrorKind.UNSUPPORTED_AMPERSAND),
        ("cat▶+dog", QueryErrorKind.UNSUPPORTED_AND),
        ("cat▶∩dog", QueryErrorKind.UNSUPPORTED_AND),
        ("猫▶｜狗", QueryErrorKind.UNSUPPORTED_OR),
        ("cat▶/猫", QueryErrorKind.UNSUPPORTED_OR),
        ("猫 ▶！狗", QueryErrorKind.UNSUPPORTED_NOT),
        ("猫▶！狗", QueryErrorKind.UNSUPPORTED_NOT),
        ("cat▶!dog", QueryErrorKind.UNSUPPORTED_NOT),
        ("猫▶－狗", QueryErrorKind.UNSUPPORTED_NOT),
        ("cat▶－dog", QueryErrorKind.UNSUPPORTED_NOT),
        ("猫▶或饺子", QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR),
        ("猫▶且狗", QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR),
        ("猫 ▶与饺子", QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR),
        ("▶非猫", QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR),
        ("猫 ▶与非 狗", QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR),
        ("librar▶*", QueryErrorKind.UNSUPPORTED_WILDCARD),
        ("▶'last ferry'", QueryErrorKind.UNSUPPORTED_QUOTE),
        ("▶[cat OR dog]", QueryErrorKind.UNSUPPORTED_BRACKET),
    ],
)
def test_malformed_query_reports_kind_and_offset(marked_query, expected_kind):
    with pytest.raises(QueryError) as error:
        INDEX.boolean(marked_query.replace("▶", ""))
    assert error.value.kind is expected_kind
    assert error.value.place == marked_query.index("▶")
    assert str(error.value).endswith(marked_query)


@pytest.mark.parametrize(
    ("query", "expected_advice"),
    [
        ("cat AND or dog", '"or"'),
        ("cat & dog", "AND"),
        ("cat+dog", "AND"),
        ("cat|dog", "OR"),
        ("cat -dog", "NOT"),
        ("cat /3 dog", "NEAR/3"),
        ("cat NEAR 7", "NEAR/7"),
    ],
)
def test_error_message_gives_the_correct_syntax(query, expected_advice):
    with pytest.raises(QueryError, match=expected_advice):
        parse(query)


@pytest.mark.parametrize(
    ("query", "expected_kind"),
    [
        ("NOT " * 1000 + "a", QueryErrorKind.TOO_DEEP),
        ("(a " * 1000 + ")" * 1000, QueryErrorKind.TOO_DEEP),
        ("a " * 10**6, QueryErrorKind.TOO_LONG),
    ],
    ids=["negations", "brackets", "length"],
)
def test_oversized_query_is_rejected(query, expected_kind):
    with pytest.raises(QueryError) as error:
        parse(query)
    assert error.value.kind is expected_kind


@pytest.mark.parametrize(
    ("build_query", "limit"),
    [
        (lambda length: "a" * length, MAX_QUERY_LENGTH),
        (lambda depth: "NOT " * depth + "a", MAX_QUERY_DEPTH),
        (lambda depth: "(a OR " * depth + "b" + ")" * depth, MAX_QUERY_DEPTH),
    ],
)
def test_size_limit_is_inclusive_and_reported(build_query, limit):
    parse(build_query(limit))
    with pytest.raises(QueryError, match=f"{limit:,}"):
        parse(build_query(limit + 1))
