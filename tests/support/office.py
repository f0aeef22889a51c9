"""Staff in the back office, following its links and filling in its forms over a real socket."""

from functools import cached_property
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup
from django.core.management import call_command

from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job
from tests.support.studio import BANKER_WINS
from tests.support.waiting import eventually
from tests.support.wallet import refuse
from tests.support.world import provision

PASSWORD = "a password of some length"


class Office:
    def __init__(self, world, studio):
        self.world, self.studio, self._clerks = world, studio, []

    def hire(self, role="support", operator=None, name=None):
        """Returns the username."""
        name = name or f"{operator or 'platform'}-{role}"
        provision({"staff": [{"username": name, "password": PASSWORD, "role": role, "operator": operator}]})
        return name

    def visitor(self, url=None):
        self._clerks.append(Clerk(url or self.world.web.url))
        return self._clerks[-1]

    def clerk(self, role="support", operator=None, name=None, url=None):
        """It posts the login form without fetching it, and does not go on to the home page."""
        clerk = self.visitor(url)
        clerk.name, token = self.hire(role, operator, name), "t" * 32
        form = {"username": clerk.name, "password": PASSWORD, "csrfmiddlewaretoken": token}
        answer = clerk.http.post(f"{clerk.url}/admin/login/", form, cookies={"csrftoken": token}, allow_redirects=False)
        assert answer.status_code == 302, answer.text
        return clerk

    def disputed_round(self, dealer, key="r1", players=(("ann", "lucky", "player"), ("bob", "royal", "banker"))):
        """Each stakes 10, and Player wins. Then a correction gives Banker the better cards, and still names Player."""
        dealer.open(key)
        for name, operator, zone in players:
            assert self.studio.player(name, operator=operator).bet(key=key, **{zone: "10"}).status == 200
        dealer.close(key)
        dealer.result(key=key)
        self.studio.pay()
        dealer.correct(BANKER_WINS | {"winner": "P"}, key)

    def refused_win(self, player="ann", operator="lucky", code="PLAYER_DISABLED", id="w1"):
        """A stake of 10, and a win of 25. Returns the win's row."""
        seat = self.world.seat(player, operator=operator)
        seat.bet(f"bet-{id}", round_id=f"round-{id}")
        self.world.wallets[operator].script("win", refuse(code))
        seat.win(id, bet=f"bet-{id}", round_id=f"round-{id}")
        return self.world.recorded(id)

    def run_jobs(self):
        unfinished = Job.objects.filter(state__in=["waiting", "running"])
        eventually(lambda: self.world.web.sweep("jobs") or not unfinished.exists(), 60)

    def run_jobs_here(self):
        """In this process, so on the test's clock."""
        while command := queue._claim():
            call_command(*command)

    def close(self):
        for clerk in self._clerks:
            clerk.http.close()


class Clerk:
    def __init__(self, url):
        self.url, self.http = url, requests.Session()
        self.http.trust_env = False

    def log_in(self, name, password=PASSWORD, code=""):
        self.name = name
        page = self.get("login/").submit("Log in", username=name, password=password)
        return page.submit("Log in", code=code) if code and page.main.select("[name=code]") else page

    def get(self, path="", **query):
        """A path is taken from /admin/."""
        return Page(self, self.http.get(urljoin(f"{self.url}/admin/", path), params=query, timeout=20))

    def post(self, path, fields, files=None):
        fields = {"csrfmiddlewaretoken": self.http.cookies.get("csrftoken"), **fields}
        return Page(self, self.http.post(urljoin(f"{self.url}/admin/", path), fields, files=files, timeout=20))

    def find(self, text, link=None):
        return self.get("search/", q=text).click(link or text)


class Page:
    def __init__(self, clerk, response):
        self.clerk, self.response, self.status, self.url = clerk, response, response.status_code, response.url
        self.path = self.url.removeprefix(clerk.url)
        self.markup = response.text if response.headers.get("Content-Type", "").startswith("text/html") else ""

    @cached_property
    def html(self):
        return BeautifulSoup(self.markup, "lxml")

    @cached_property
    def main(self):
        return self.html.select_one("#main") or self.html

    @cached_property
    def text(self):
        return _words(self.main)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.path}: {self.text[:1500]}>"

    def reload(self):
        return self.clerk.get(self.url)

    def rows(self, selector="#result_list tbody tr"):
        return [_words(row) for row in self.main.select(selector)]

    def offers(self, label):
        return any(_words(control).endswith(label) for control in self.main.select("a, button"))

    def click(self, label):
        links = [link for link in self.main.select("a[href]") if _words(link).endswith(label)]
        assert links, (label, self)
        return self.clerk.get(urljoin(self.url, links[0]["href"]))

    def submit(self, label, files=None, **changes):
        """Presses that button. The rest of its form goes as the page filled it in."""
        buttons = [button for button in self.html.select("form button") if _words(button) == label]
        assert buttons, (label, self)
        form, fields = buttons[0].find_parent("form"), {}
        for control in (*form.select("input[name], select[name], textarea[name]"), buttons[0]):
            is_unticked = control.get("type") == "checkbox" and not control.has_attr("checked")
            if control.has_attr("name") and not (is_unticked or control.has_attr("disabled")):
                fields.setdefault(control["name"], []).append(_value(control))
        return self.clerk.post(urljoin(self.url, form.get("action", "")), fields | changes, files)

    def confirm(self, label, button=None):
        """Follows a link that asks first, and agrees."""
        return self.click(label).submit(button or label)

    def errors(self):
        """By the name of the field that each is shown at."""
        wrong = self.main.select("[aria-invalid]")
        return {field["name"]: _words(self.main.find(id=f"{field['id']}_error")) for field in wrong}

    def act_on_all(self, action):
        ticked = [box["value"] for box in self.main.select("input[name=_selected_action]")]
        return self.clerk.post(self.url, {"action": action, "index": 0, "_selected_action": ticked})


def _words(element):
    return " ".join(element.get_text(" ").split())


def _value(control):
    if control.name == "select":
        option = control.select_one("option[selected]") or control.select_one("option")
        return option["value"] if option else ""
    if control.name == "textarea":
        return control.get_text().removeprefix("\n")
    return control.get("value", "on" if control.get("type") == "checkbox" else "")
