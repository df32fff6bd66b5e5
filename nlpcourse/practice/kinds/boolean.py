"""Problems on Boolean queries."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.practice.answers import ItemsAnswer
from nlpcourse.practice.blocks import Table
from nlpcourse.practice.kinds.documents import generate_collection
from nlpcourse.practice.problems import Conventions, Question, define_kind
from nlpcourse.practice.seeded_random import SeededRandom, require
from nlpcourse.retrieval import parse

AND_FIRST = N_("Apply AND before OR.")
BRACKETS_FIRST = N_("Work out the brackets first.")
NOT_SCOPE = N_("NOT applies only to the word after it.")
# Each query template, and the template that each mistake turns it into.
QUERIES = {
    "{} OR {} AND {}": {AND_FIRST: "({} OR {}) AND {}"},
    "{} OR {} AND NOT {}": {
        AND_FIRST: "({} OR {}) AND NOT {}",
        N_("You lost the NOT."): "{} OR {} AND {}",
    },
    "{} AND NOT {} OR {}": {AND_FIRST: "{} AND (NOT {} OR {})", NOT_SCOPE: "{} AND NOT ({} OR {})"},
    "({} OR {}) AND NOT {}": {BRACKETS_FIRST: "{} OR {} AND NOT {}"},
    "{} AND ({} OR NOT {})": {BRACKETS_FIRST: "{} AND {} OR NOT {}"},
    "NOT ({} AND {}) AND {}": {N_("NOT applies to the whole bracket."): "NOT {} AND NOT {} AND {}"},
    "NOT {} AND {} OR {}": {NOT_SCOPE: "NOT ({} AND {}) OR {}"},
}


@define_kind(
    "boolean",
    "5.1",
    N_("A Boolean query"),
    4,
    N_(
        "Write each word's hit list. "
        "The precedence (优先级) is: apply NOT first, then AND, then OR."
    ),
)
def generate_boolean_query(rng: SeededRandom, _: Conventions) -> Question:
    collection, words = generate_collection(rng, 6, [3, rng.randint(3, 4), rng.randint(2, 4)], 0)
    template, index = rng.choice(list(QUERIES)), collection.build_index()
    query = template.format(*words)
    matches = index.boolean(query)
    require(0 < len(matches) < 5)
    mistakes = {
        gettext(diagnosis): index.boolean(mistaken_template.format(*words))
        for diagnosis, mistaken_template in QUERIES[template].items()
    }
    answer = ItemsAnswer(matches, mistakes, list(collection.documents))
    require(answer.is_unambiguous())
    rows = [
        [f"`{subquery}`", answer.format_value(index.boolean(repr(subquery)))]
        for subquery in parse(query).walk()
    ]
    return Question(
        [
            *collection.build_blocks(),
            gettext("The precedence (优先级) is: apply NOT first, then AND, then OR."),
        ],
        gettext("Which documents match the query `{query}`?", query=query),
        answer,
        [Table([gettext("part of the query"), gettext("true of the documents")], rows)],
    )
