"""`nlpcourse links`."""

from urllib.parse import parse_qs, urlsplit

import pytest

from nlpcourse.cli.links import build_binder_link, build_hub_link
from nlpcourse.cli.urls import parse_hub_url, parse_repository_url
from nlpcourse.course.curriculum import list_lesson_paths
from tests.support.commands import invoke_command, strip_colours


def invoke_links(*arguments):
    return invoke_command("links", *arguments)


@pytest.mark.parametrize(
    ("url", "expected_spec"),
    [
        ("https://github.com/OWNER/REPO", "gh/OWNER/REPO/HEAD"),
        (" https://github.com/OWNER/REPO.git/ ", "gh/OWNER/REPO/HEAD"),
        ("http://www.GitHub.com/OWNER/REPO?tab=readme#top", "gh/OWNER/REPO/HEAD"),
        ("github.com/OWNER/REPO/tree/v1.0/", "gh/OWNER/REPO/v1.0"),
        ("git@github.com:OWNER/REPO.git", "gh/OWNER/REPO/HEAD"),
        ("ssh://git@github.com:22/OWNER/tree", "gh/OWNER/tree/HEAD"),
        (
            "https://gitlab.com/GROUP/SUB/REPO/-/tree/dev?ref_type=heads",
            "gl/GROUP%2FSUB%2FREPO/dev",
        ),
        ("https://gitlab.com/GROUP/SUB/src/REPO", "gl/GROUP%2FSUB%2Fsrc%2FREPO/HEAD"),
        (
            "https://gitee.com/O/R/tree/%E7%A7%8B",
            "git/https%3A%2F%2Fgitee.com%2FO%2FR.git/%E7%A7%8B",
        ),
        ("https://git.example/O/R/src/branch/dev", "git/https%3A%2F%2Fgit.example%2FO%2FR/dev"),
        ("http://git.example:3000/R.git", "git/http%3A%2F%2Fgit.example%3A3000%2FR.git/HEAD"),
        ("ssh://git@git.example:2222/O/R.git", "git/https%3A%2F%2Fgit.example%2FO%2FR.git/HEAD"),
    ],
)
def test_repository_url_is_converted_to_a_binder_spec(url, expected_spec):
    assert (
        build_binder_link(parse_repository_url(url)) == f"https://mybinder.org/v2/{expected_spec}"
    )


@pytest.mark.parametrize(
    ("host", "expected_suffix"), [("github.com", "/a/b%23"), ("gitlab.com", "/a%2Fb%23")]
)
def test_slash_in_a_branch_is_percent_encoded_for_gitlab_only(host, expected_suffix):
    assert build_binder_link(parse_repository_url(f"{host}/O/R/tree/a/b", "a/b#")).endswith(
        expected_suffix
    )


@pytest.mark.parametrize("branch", [None, "term/a&b"])
def test_hub_link_opens_the_lesson_in_the_cloned_directory(branch):
    repository = parse_repository_url("git@github.com:OWNER/REPO.git", branch)
    link = urlsplit(build_hub_link(repository, "notebooks/my #1.ipynb"))
    assert link.path == "/hub/user-redirect/git-pull"
    assert parse_qs(link.query) == {
        "repo": ["https://github.com/OWNER/REPO.git"],
        "targetPath": ["REPO"],
        "urlpath": ["lab/tree/REPO/notebooks/my%20%231.ipynb"],
        **({"branch": [branch]} if branch else {}),
    }


@pytest.mark.parametrize("base_path", ["", "/jupyter"])
@pytest.mark.parametrize(
    "page_path", ["", "/", "/hub", "/hub/", "/hub/login?next=x", "/user/me/lab"]
)
def test_hub_base_url_is_parsed_from_any_page(base_path, page_path):
    assert parse_hub_url(f"hub.example{base_path}{page_path}") == f"https://hub.example{base_path}"


@pytest.mark.parametrize("hub_url", ["", "https://hub.example"])
def test_every_lesson_has_both_links(hub_url):
    result = invoke_links("https://github.com/OWNER/REPO", *(["--hub", hub_url] if hub_url else []))
    hub_link_count = result.stdout.count(f" {hub_url}/hub/user-redirect/git-pull?")
    assert hub_link_count == len(list_lesson_paths())
    for lesson_path in list_lesson_paths():
        assert f"/HEAD?urlpath=lab%2Ftree%2Fnotebooks%2F{lesson_path.name}\n" in result.stdout
    assert ("--hub" in result.stderr) == (not hub_url)


@pytest.mark.parametrize(
    "url",
    [
        "https://SECRET@github.com/O/R",
        "https://me:SECRET@git.example/O/R.git",
        "https://me:a@SECRET@git.example/O/R",
        "https://git.example/O/R?token=SECRET",
        "https://me:SECRET/x@git.example/O/R",
        "https://me:12/SECRET@git.example/O/R",
        "https://me:12/user/SECRET@git.example/O/R",
        "https://SECRET#x@git.example/O/R",
        "me:SECRET@git.example:O/R",
        "ftp://me:SECRET@git.example/O/R",
    ],
)
def test_password_is_never_printed(url):
    for result in (invoke_links(url), invoke_links("github.com/O/R", "--hub", url)):
        assert result.exit_code in (0, 2)
        assert "secret" not in result.output.lower()
        assert "me:12" not in result.output


@pytest.mark.parametrize(
    ("arguments", "expected_parameter", "expected_advice"),
    [
        ([""], "REPO_URL", "https://HOST/OWNER/REPO"),
        (["OWNER/REPO"], "REPO_URL", "https://HOST/OWNER/REPO"),
        (["/home/me/course"], "REPO_URL", "https://HOST/OWNER/REPO"),
        (["file:///home/me/course"], "REPO_URL", "https://HOST/OWNER/REPO"),
        (["https://[github.com/O/R"], "REPO_URL", "https://HOST/OWNER/REPO"),
        (["https://github.com/OWNER"], "REPO_URL", "no repository"),
        (["https://git.example/O/.."], "REPO_URL", "no repository"),
        (["https://github.com/O/R/issues/1"], "REPO_URL", "inside a repository"),
        (["https://github.com/O/R/tree/main/notebooks"], "REPO_URL", "--branch"),
        (["https://github.com/O/R", "--branch", "two words"], "--branch", "'two words'"),
        (["https://github.com/O/R", "--hub", "our hub"], "--hub", "https://HOST"),
    ],
)
def test_invalid_input_is_rejected(arguments, expected_parameter, expected_advice):
    result = invoke_links(*arguments)
    assert result.exit_code == 2
    error_line = next(
        line for line in strip_colours(result.output).splitlines() if expected_advice in line
    )
    assert expected_parameter in error_line
