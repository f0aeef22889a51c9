"""The reference at /docs/. All that the page needs is served from here, so it works with no internet."""

from functools import cache

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aggregator.reference.document import openapi

# It cannot sign a call, so it offers to make none.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Croupier API reference</title>
<link rel="icon" href="/static/backoffice/icon.svg">
<link rel="stylesheet" href="assets/swagger-ui.css">
<style>.scheme-container, .authorization__btn { display: none !important; }</style>
<div id="reference"></div>
<script src="assets/swagger-ui-bundle.js"></script>
<script>
  SwaggerUIBundle({
    url: "openapi.json", dom_id: "#reference", deepLinking: true, supportedSubmitMethods: [], validatorUrl: null,
    defaultModelRendering: "model", defaultModelExpandDepth: 2, defaultModelsExpandDepth: 0,
  });
</script>
</html>
"""


@cache
def _encoded() -> bytes:
    return msgspec.json.encode(openapi())


def document(request: Request) -> Response:
    """Not async, so that the first request makes it in a thread."""
    return Response(_encoded(), media_type="application/json")


routes = [
    Route("/", RedirectResponse("/docs/")),
    Route("/docs", RedirectResponse("/docs/")),
    Route("/docs/", HTMLResponse(_PAGE)),
    Route("/docs/openapi.json", document),
    Mount(
        "/docs/assets",
        StaticFiles(packages=[("drf_spectacular_sidecar", "static/drf_spectacular_sidecar/swagger-ui-dist")]),
    ),
]
