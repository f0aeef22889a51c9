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
<style>
  .scheme-container, .authorization__btn, .response-col_links { display: none !important; }
  .swagger-ui :is(.renderedMarkdown, .markdown) { overflow-x: auto; }
  .swagger-ui :is(.renderedMarkdown, .markdown) code { padding: 1px 4px; font-size: 12px; }
  .swagger-ui :is(.renderedMarkdown, .markdown) p { word-break: normal; }
  .swagger-ui .renderedMarkdown table { min-width: 40rem; margin-bottom: 1em; }
  .swagger-ui .renderedMarkdown table :is(thead, tbody) tr :is(th, td) {
    width: auto; min-width: 0; max-width: none; padding: 6px 16px 6px 0; border-bottom: 1px solid #0002;
    font-size: 14px; vertical-align: top;
  }
  .swagger-ui .responses-table { table-layout: fixed; }
  .swagger-ui .response-col_status { width: 4em; }
  .swagger-ui .renderedMarkdown li { font-size: 14px; }
  /* A call's errors all have the same body, so only the first shows it. */
  .response[data-code^="4"] ~ .response :is(.response-controls, .model-example) { display: none; }
  /* On a phone, each row of an error table becomes a paragraph. */
  @media (max-width: 45rem) {
    .swagger-ui .renderedMarkdown table:has(th:nth-child(4)) {
      min-width: 0;
      thead { display: none; }
      tr { display: block; padding: 6px 0; border-bottom: 1px solid #0002; }
      tbody tr td { display: block; padding: 2px 0; border: 0; }
      td:nth-last-child(2)::before { content: "Money moved? "; font-weight: bold; }
    }
  }
  .swagger-ui summary { color: #1f69c0; font-size: 14px; cursor: pointer; }
</style>
<div id="reference"></div>
<script src="assets/swagger-ui-bundle.js"></script>
<script>
  const ui = SwaggerUIBundle({
    url: "openapi.json", dom_id: "#reference", deepLinking: true, supportedSubmitMethods: [], validatorUrl: null,
    defaultModelRendering: "model", defaultModelExpandDepth: 2, defaultModelsExpandDepth: 0,
  });
  // Swagger UI reads the address only as the page loads, and opens every link in a description in a new tab.
  addEventListener("hashchange", () => {
    const hash = decodeURIComponent(location.hash);
    ui.layoutActions.parseDeepLinkHash(hash);
    const links = [...document.querySelectorAll(".opblock-summary a")];
    links.find((link) => decodeURIComponent(link.hash) === hash)?.closest(".opblock").scrollIntoView();
  });
  addEventListener("click", ({ target }) => target.closest('a[href^="#/"]')?.removeAttribute("target"));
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
