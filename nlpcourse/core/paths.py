"""The directories of the lessons, the sample data and the handouts."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has these directories inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

NOTEBOOK_DIRECTORY = _ROOT / "notebooks"
DATA_DIRECTORY = _ROOT / "data"
DOCS_DIRECTORY = _ROOT / "docs"
