import html
import random
import re

from markdown_it import MarkdownIt

from tallymark.text_tables import Table, render

PIECES = [*"\\`*_[]()<>|~&#$!a1", "<b>", "&amp;", "[x](y)", "**", "__", "a_b", "@team", "https://a.example"]


def test_any_text_stays_text_in_markdown():
    chance = random.Random(3)
    texts = ["".join(chance.choices(PIECES, k=6)) for _ in range(300)]
    markdown = render("Title", [Table("Cells", ["Text"], [[text] for text in texts])], markdown=True)
    cells = re.findall(r"<td>(.*)</td>", MarkdownIt().enable(["table", "strikethrough"]).render(markdown))
    assert not any("<" in cell for cell in cells)
    assert [html.unescape(cell).replace("\u200b", "") for cell in cells] == texts
    assert "@team" not in markdown


def test_a_terminal_gets_no_markup_or_control_characters():
    text = render("Done", [Table("Cells", ["Text"], [["[red]a\x1b[2J\n::error::b"], [None]])], markdown=False)
    assert "| [red]a\ufffd[2J ::error::b |" in text
    assert "| —" in text
