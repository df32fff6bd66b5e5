"""The step-by-step evaluation of a Boolean query for one document."""

from collections.abc import Hashable

from nlpcourse.core.i18n import gettext
from nlpcourse.retrieval.boolean.matching import evaluate_query
from nlpcourse.retrieval.boolean.parser import parse
from nlpcourse.retrieval.boolean.query import Query
from nlpcourse.retrieval.inverted_index import InvertedIndex
from nlpcourse.working import Step, Working


def explain_query(index: InvertedIndex, query: str, document_id: Hashable) -> Working:
    """Return the value of each subquery of `query` for the document `document_id` of `index`."""
    tree, document_index = parse(query), index.number_of(document_id)
    values = {
        node: int(is_match[document_index])
        for node in tree.walk()
        if (is_match := evaluate_query(index, node)) is not None
    }
    steps = [
        Step(repr(node), "", _format_operands(node, values), value, key="subquery")
        for node, value in values.items()
    ]
    if not steps:
        reason = gettext("no word is left to look for")
        steps = [Step(repr(tree), "", "", 0, why=reason, key="subquery")]
    title = gettext(
        "Document {document}, query “{query}” (1 is true, 0 is false)",
        document=document_id,
        query=query,
    )
    return Working(title, steps)


def _format_operands(node: Query, values: dict[Query, int]) -> str:
    """Return `node` with its operands replaced by their `values`; "" for a leaf or a NEAR."""
    operand_values = [str(values[operand]) for operand in node.parts if operand in values]
    if node.operator == "NOT":
        return f"NOT {operand_values[0]}"
    return f" {node.operator} ".join(operand_values) if node.operator in ("AND", "OR") else ""
