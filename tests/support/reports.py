"""Reading a report back."""

from html.parser import HTMLParser

_TAGS = """html head meta title style body header section footer h1 h2 h3 p ul li b div table thead tbody tr th td
small figure figcaption span svg g path polygon polyline circle rect text"""
_ATTRIBUTES = """lang charset name content class scope data-label role aria-label aria-hidden
viewbox x y width height d points r
transform color fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
paint-order display opacity font-family font-size font-weight text-anchor rx cy textlength lengthadjust"""


class Page(HTMLParser):
    """Fails on a page that is badly nested, or that has any tag or attribute that could load or run something."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.classes, self.tables, self._open = [], [], [], []
        self.feed(html)
        self.close()
        assert not self._open

    def handle_starttag(self, tag, attributes):
        assert tag in _TAGS.split()
        for name, value in attributes:
            assert name in _ATTRIBUTES.split() and "url(" not in value
        self.classes.append(dict(attributes).get("class"))
        if tag != "meta":
            self._open.append(tag)
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("th", "td"):
            self.tables[-1][-1].append("")

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, text):
        self.texts.append(text.strip())
        if self._open[-1:] == ["style"]:
            assert "url(" not in text and "@import" not in text
        elif {"th", "td"} & set(self._open):
            self.tables[-1][-1][-1] += text

    def rows(self, column):
        """The table that has that column, by the first cell of each row."""
        head, *rows = next(table for table in self.tables if column in table[0])
        return {row[0]: dict(zip(head, row, strict=True)) for row in rows}
