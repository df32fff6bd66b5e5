"""The feedback that no answer key holds. Every constant is also exported to the site's grader."""

from nlpcourse.core.i18n import N_

TOO_LONG = N_("The answer has {length:,} characters, and the limit is {limit:,}.")
TWO_NUMBERS = N_("That is two numbers.")
NOT_FINITE = N_("That number is too large, or divides by 0.")
UNEVALUATED = N_("Work it out to one number.")
NOT_A_NUMBER = N_("That is not a number.")
INVALID_WINNER = N_("Name only the winner, which is one of {names}.")
MISSING_SCORE = N_("The score is missing.")
INVALID_ITEM = N_("Use only {names}.")
INVALID_LETTER = N_("The options are {letters}.")
INVALID_ITEM_COUNT = N_("You gave {item_count}.")

ALTERNATIVE = N_("Or:")
INCORRECT_NUMBER = N_("The answer is not {value}.")
INCORRECT_DOCUMENT = N_("That is not the document with the highest score.")
INCORRECT_CLASS = N_("That is not the class with the highest score.")
INCORRECT_ITEMS = N_("The answer is not `{answer}`.")
MISSING_ITEMS = N_("Some are missing.")
EXTRA_ITEMS = N_("At least one does not belong.")
