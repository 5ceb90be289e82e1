"""What every page that changes things shares: its HTML, its tabs, and the way in. It needs no box."""

import html
import re
from collections.abc import Sequence
from string import Template
from typing import NamedTuple

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Guarded, OwnSiteOnly, cookie_key
from crokiclock.web.handlers import MEDIA_TYPES, PAGES, Handler


class Tab(NamedTuple):
    """A page. Its script is under /static/, as is a style sheet of its own, if it has one."""

    title: str
    path: str
    script: str
    style: str = "kit/forms.css"


def routes(tabs: Sequence[Tab], date_route: str = "") -> list[URLSpec]:
    """The server must have the setting `keys`. Each open page tells `date_route`, if any, the time."""
    return [
        *(url(re.escape(tab.path), FramedPage, {"tab": tab, "tabs": tabs}) for tab in tabs),
        url("/api/pair", Pair),
        url("/api/paired", Paired, {"date_route": date_route}),
    ]


class FramedPage(Handler):
    """An empty page, which its script fills."""

    tab: Tab
    tabs: Sequence[Tab]

    def get(self) -> None:
        self.set_header("Content-Type", MEDIA_TYPES[".html"])
        self.set_header("X-Frame-Options", "DENY")  # or another site could trick a tap out of the user
        page = Template((PAGES / "kit/frame.html").read_text()).substitute(
            title=html.escape(self.tab.title),
            script=self.tab.script,
            style=self.tab.style,
            tabs="".join(map(self._link_to, self.tabs)),
            how_to_pair=html.escape(self.settings["keys"].how_to_pair),
            code_keyboard=self.settings["keys"].code_keyboard,
        )
        self.write(page)

    def _link_to(self, tab: Tab) -> str:
        current = ' aria-current="page"' if tab == self.tab else ""
        return f'<a href="{tab.path}"{current}>{html.escape(tab.title)}</a>'


class Pair(OwnSiteOnly):
    """Gives a cookie for the right code."""

    @with_fields
    async def post(self, *, code: str = "") -> None:
        self.remember_key(await self.settings["keys"].key_for(code.strip(), self.request.remote_ip))


class Paired(Guarded):
    """Each page asks this first. It renews the cookie, so that a phone in use stays paired."""

    date_route: str

    def get(self) -> None:
        if "Authorization" not in self.request.headers:
            self.remember_key(cookie_key(self.request))
        self.write({"date_route": self.date_route})
