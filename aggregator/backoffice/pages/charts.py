import json
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

_OPTIONS = {
    "animation": False,
    "maintainAspectRatio": False,
    "color": "#8b93a1",
    "interaction": {"mode": "index", "intersect": False},
    "plugins": {"legend": {"align": "end", "labels": {"boxWidth": 10, "boxHeight": 10}}},
    "scales": {
        "x": {"grid": {"display": False}, "ticks": {"color": "#8b93a1", "maxRotation": 0, "maxTicksLimit": 6}},
        "y": {"grid": {}, "ticks": {"color": "#8b93a1", "maxTicksLimit": 5, "format": {"notation": "standard"}}},
    },
}


def day_label(day: date) -> str:
    return f"{day.day} {day:%b}"


class Chart(NamedTuple):
    """Turnover and GGR in one currency, for the theme to draw. The totals are exact; the bars are only a picture."""

    currency: str
    labels: Sequence[str]
    turnover: Sequence[Decimal]
    ggr: Sequence[Decimal]

    def totals(self) -> dict[str, Decimal]:
        return {"Turnover": sum(self.turnover, Decimal(0)), "GGR": sum(self.ggr, Decimal(0))}

    def data(self) -> str:
        series = [("Turnover", self.turnover, "var(--color-primary-500)"), ("GGR", self.ggr, "#14b8a6")]
        datasets = [
            {
                "label": name,
                "data": [f"{amount:f}" for amount in amounts],
                "backgroundColor": colour,
                "maxBarThickness": 24,
            }
            for name, amounts, colour in series
        ]
        return json.dumps({"labels": list(self.labels), "datasets": datasets})

    def options(self) -> str:
        return json.dumps(_OPTIONS)
