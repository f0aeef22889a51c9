"""Charts, for the theme to draw. They are only pictures: the exact figures are in the text beside them."""

import json
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

_GREY, _PRIMARY, _TEAL, _AMBER = "#8b93a1", "var(--color-primary-500)", "#14b8a6", "#f59e0b"
MOST_LABEL_CHARACTERS = 24


def day_label(day: date) -> str:
    return f"{day.day} {day:%b}"


class Chart(NamedTuple):
    """Turnover and GGR in one currency."""

    currency: str
    labels: Sequence[str]
    turnover: Sequence[Decimal]
    ggr: Sequence[Decimal]
    is_ranking: bool = False  # Its labels are names, which run down the side.

    def totals(self) -> dict[str, Decimal]:
        return {"Turnover": sum(self.turnover, Decimal(0)), "GGR": sum(self.ggr, Decimal(0))}

    def data(self) -> str:
        series = [("Turnover", self.turnover, _PRIMARY), ("GGR", self.ggr, _TEAL)]
        return _data(self.labels, [_bars(name, [f"{each:f}" for each in own], colour) for name, own, colour in series])

    def options(self) -> str:
        return json.dumps(_options(self.is_ranking))


class RtpChart(NamedTuple):
    """Actual and stated RTP as marks, over a bar for the rounds behind each."""

    labels: Sequence[str]
    actual: Sequence[Decimal | None]
    stated: Sequence[Decimal | None]
    rounds: Sequence[int]
    is_ranking: bool

    def data(self) -> str:
        marks = [
            {
                "type": "line",
                "label": name,
                "data": [None if rtp is None else f"{rtp:.2f}" for rtp in rtps],
                "backgroundColor": colour,
                "borderColor": colour,
                "borderWidth": 1.5,
                "pointRadius": 4 if self.is_ranking else 2,
                "pointStyle": shape,
                "showLine": not self.is_ranking,
            }
            for name, rtps, colour, shape in [
                ("Actual %", self.actual, _PRIMARY, "circle"),
                ("Stated %", self.stated, _AMBER, "rectRot"),
            ]
        ]
        axis = {"xAxisID" if self.is_ranking else "yAxisID": "rounds"}
        return _data(self.labels, [*marks, _bars("Rounds", self.rounds, f"{_GREY}40") | axis])

    def options(self) -> str:
        options = _options(self.is_ranking)
        options["scales"]["x" if self.is_ranking else "y"] |= {"beginAtZero": False, "title": _axis_title("RTP, %")}
        options["scales"]["rounds"] = {
            "position": "top" if self.is_ranking else "right",
            "title": _axis_title("Rounds"),
            "grid": {"display": False},
            "ticks": {"color": _GREY, "maxTicksLimit": 4, "precision": 0},
        }
        return json.dumps(options)


def _axis_title(text: str) -> dict[str, Any]:
    return {"display": True, "text": text, "color": _GREY, "padding": 0}


def _bars(name: str, values: Sequence[object], colour: str) -> dict[str, Any]:
    return {"label": name, "data": list(values), "backgroundColor": colour, "maxBarThickness": 24}


def _data(labels: Sequence[str], datasets: list[dict[str, Any]]) -> str:
    most = MOST_LABEL_CHARACTERS
    short = [label if len(label) <= most else f"{label[: most - 1]}…" for label in labels]
    return json.dumps({"labels": short, "datasets": datasets})


def _options(is_ranking: bool) -> dict[str, Any]:
    of_labels, of_values = "yx" if is_ranking else "xy"
    spacing = {"autoSkip": False} if is_ranking else {"maxRotation": 0, "maxTicksLimit": 6}
    value_ticks = {"color": _GREY, "maxRotation": 0, "maxTicksLimit": 5, "format": {"notation": "standard"}}
    return {
        "animation": False,
        "maintainAspectRatio": False,
        "color": _GREY,
        "indexAxis": of_labels,
        "interaction": {"mode": "index", "intersect": False, "axis": of_labels},
        "plugins": {"legend": {"align": "end", "labels": {"boxWidth": 10, "boxHeight": 10}}},
        "scales": {
            of_labels: {"grid": {"display": False}, "ticks": {"color": _GREY, **spacing}},
            of_values: {"grid": {}, "ticks": value_ticks},
        },
    }
