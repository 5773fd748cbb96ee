import re

import pytest
import typer
from workspaces import CHECKOUT

from lumesage.cli.main import app
from lumesage.core.settings.study import Study

PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")])
LUMESAGE = typer.main.get_command(app)
RULES = {
    name
    for file in CHECKOUT.glob("workflow/rules/*.smk")
    for name in re.findall(r"(?m)^rule (\w+):", file.read_text(encoding="utf-8"))
}


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links(page):
    for target in re.findall(r"\]\(([^):]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def shell_lines(page):
    """The lines of the page's `sh` blocks, with continued lines joined and comments left out."""
    blocks = re.findall(r"(?s)```sh\n(.*?)```", page.read_text(encoding="utf-8"))
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return [line for line in (re.sub(r"(^|\s)#.*", "", line).strip() for line in lines) if line]


def code(page):
    return shell_lines(page) + re.findall(r"`([^`]+)`", prose(page))


def uses_of(program, page):
    """The words after the program's name, for each command on the page that runs it."""
    for line in code(page):
        for command in re.split(r"&&|[|;]", line):
            if command.split()[:1] == [program]:
                yield command.split()[1:]


def command_named(words):
    """The `lumesage` command or subcommand that the words start with. A KeyError if it has none."""
    command = LUMESAGE
    for word in words:
        if not hasattr(command, "commands") or not re.fullmatch(r"[a-z][a-z-]*", word):
            break
        command = command.commands[word]
    return command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_index_lists_every_page():
    index = CHECKOUT / "docs/README.md"
    listed = {target for target, _ in links(index)}
    assert set(CHECKOUT.glob("docs/**/*.md")) - listed == {index}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_options_targets_and_source_files_that_a_page_shows_exist(page):
    for words in uses_of("lumesage", page):
        options = {name for option in command_named(words).params for name in option.opts}
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= {*options, "--help"}, words
    for words in uses_of("snakemake", page):
        # Snakemake's own options take values, such as the name of a profile.
        rest = re.sub(r"--(?!dry-run|forceall)[a-z-]+( [^-]\S*)?", "", " ".join(words)).split()
        assert {word for word in rest if re.fullmatch(r"[a-z_]+", word)} <= RULES, words
    for line in code(page):
        for path in re.findall(r"(?<![\w/])(?:src|scripts|tests|workflow)/[\w./*-]*", line):
            assert any(CHECKOUT.glob(path)), path


def test_the_list_of_commands_has_every_command_and_setting():
    page = CHECKOUT / "docs/reference/commands.md"
    review = LUMESAGE.commands["review"]
    listed = {command_named(words) for words in uses_of("lumesage", page)}
    assert {*LUMESAGE.commands.values(), *review.commands.values()} <= listed
    assert set(Study.model_fields) <= set(code(page))


def test_both_readmes_have_the_same_commands_figures_and_links():
    def figures(page):
        # A translation may reorder the figures within a paragraph or a row of a table.
        parts = re.split(r"\n(?=[\n|-])", prose(page))
        found = (sorted(re.findall(r"\d+(?:[.,]\d+)*", part)) for part in parts)
        return [numbers for numbers in found if numbers]

    def targets(page):
        return [(str(target).replace(".zh.", "."), anchor) for target, anchor in links(page)]

    for read in (shell_lines, figures, targets):
        english = read(CHECKOUT / "README.md")
        assert english
        assert read(CHECKOUT / "README.zh.md") == english
