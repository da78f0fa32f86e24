"""The command that shows the game to the table."""

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.requests import Share
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.draft import Draft

SHARING = Group("Showing the table")


@SHARING.command(
    "share",
    {
        "share": "Starts the table's page, on this computer only, or shows its address again.",
        "share lan": "Lets other devices on the network see it, and shows its address as a QR code.",
        "share off": "Stops it.",
        "share new": "Gives it a new address. The old one stops working.",
        "share port 9000": "Puts it on that port.",
    },
    words=("lan", "off", "new", "port"),
)
def _share(reader: Reader, draft: Draft) -> Share:
    if reader.take("off", "stop"):
        return Share(stops=True)
    lan, renews_secret, port = False, False, None
    while reader.more():
        if reader.take("lan", "--lan"):
            lan = True
        elif reader.take("new"):
            renews_secret = True
        elif port is None and reader.take("port", "--port"):
            port = port_in(reader.advance().text)
        elif not reader.take("on"):
            raise reader.expected("`lan`, `off`, `new` or `port`")
    return Share(lan=lan, port=port, renews_secret=renews_secret)


def port_in(text: str) -> int:
    """Return the text as a network port number, or refuse it if it is not one."""
    if not (text.isdecimal() and len(text) <= len(str(limits.PORT)) and int(text) <= limits.PORT):
        raise Refusal(f"A port is a number up to {limits.PORT}, such as 9000. 0 picks a free one.")
    return int(text)
