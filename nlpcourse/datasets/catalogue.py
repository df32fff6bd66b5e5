"""The catalogue of datasets: their names, files, download URLs and data cards."""

import tomllib
from dataclasses import dataclass
from urllib.parse import urlsplit

from nlpcourse.core.paths import DATA_DIRECTORY
from nlpcourse.core.validation import check_choice

# The first is the one that jsDelivr recommends for mainland China.
_JSDELIVR_HOSTS = ("fastly.jsdelivr.net", "cdn.jsdelivr.net")


@dataclass(frozen=True)
class RemoteFile:
    """One downloadable file of a dataset.

    Args:
        name: The file's name in the cache or a mirror.
        url: Its URL on raw.githubusercontent.com, at a pinned commit.
        bytes: Its size.
        sha256: Its checksum, in hexadecimal.
    """

    name: str
    url: str
    bytes: int
    sha256: str

    def list_public_urls(self) -> list[str]:
        """Return the GitHub URL, then jsDelivr's, for networks that cannot reach GitHub."""
        owner, repository, commit, path = urlsplit(self.url).path.lstrip("/").split("/", 3)
        cdn_path = f"gh/{owner}/{repository}@{commit}/{path}"
        return [self.url, *(f"https://{host}/{cdn_path}" for host in _JSDELIVR_HOSTS)]


@dataclass(frozen=True)
class Dataset:
    """An entry of the catalogue.

    Args:
        name: The name that `load` takes.
        description: A one-line summary, in English.
        files: The files to download. A dataset that installs with the course has none.
    """

    name: str
    description: str
    files: tuple[RemoteFile, ...]


@dataclass(frozen=True, repr=False)
class DataCard:
    """A dataset's contents, authors and licence, as `markdown` that a notebook displays."""

    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        # A real heading would enter the notebook's table of contents.
        heading, _, body = self.markdown.partition("\n")
        return f"**{heading.lstrip('# ')}**\n{body}"


def _read_catalogue() -> dict[str, Dataset]:
    entries = tomllib.loads((DATA_DIRECTORY / "catalogue.toml").read_text(encoding="utf-8"))
    catalogue = {}
    for name, entry in entries.items():
        files = tuple(RemoteFile(**fields) for fields in entry.get("files", []))
        catalogue[name] = Dataset(name, entry["description"], files)
    return catalogue


CATALOGUE = _read_catalogue()


def look_up(name: str) -> Dataset:
    """Return the catalogue's entry for the dataset `name`."""
    check_choice("name", name, CATALOGUE)
    return CATALOGUE[name]


def card(name: str) -> DataCard:
    """Return the data card of the dataset `name`: its contents, authors and licence."""
    path = DATA_DIRECTORY / "cards" / f"{look_up(name).name}.md"
    return DataCard(path.read_text(encoding="utf-8"))
