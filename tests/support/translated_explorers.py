"""Compare an explorer in English with the same explorer in the pseudo-locale."""

from ipywidgets import Dropdown

from tests.support.view_numbers import extract_numbers


def collect_states(explorer):
    """Select each option of each menu in turn. Return the control values and the views' numbers."""
    states = []
    menus = [control for control in explorer.controls.values() if isinstance(control, Dropdown)]
    for menu in menus:
        for option_index in range(len(menu.options)):
            menu.index = option_index
            states.append(_get_state(explorer))
        explorer.reset()
    return [*states, _get_state(explorer)]


def _get_state(explorer):
    assert explorer.error is None
    return explorer.values, [extract_numbers(view) for view in explorer.views]
