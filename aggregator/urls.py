from django.urls import include, path, re_path

from aggregator.backoffice.pages import errors as error_pages
from aggregator.client_api import controls, errors, free_rounds, games, invoices, players, reads, reports, tables

urlpatterns = [
    path("api/v1/games", games.GameList.as_view()),
    re_path(r"^api/v1/games/(?P<code>.+)\Z", games.GameDetail.as_view()),
    path("api/v1/transactions", reads.TransactionList.as_view()),
    path("api/v1/transactions/<uuid:id>", reads.TransactionDetail.as_view()),
    path("api/v1/rounds", reads.RoundList.as_view()),
    path("api/v1/rounds/<uuid:id>", reads.RoundDetail.as_view()),
    path("api/v1/free-rounds", free_rounds.GrantList.as_view()),
    path("api/v1/free-rounds/batch", free_rounds.Batch.as_view()),
    re_path(r"^api/v1/free-rounds/(?P<grant_id>.+)/cancel\Z", free_rounds.Cancel.as_view()),
    re_path(r"^api/v1/free-rounds/(?P<grant_id>.+)\Z", free_rounds.GrantDetail.as_view()),
    path("api/v1/players/block", controls.Block.as_view()),
    path("api/v1/players/unblock", controls.Unblock.as_view()),
    path("api/v1/players/erase", players.Erase.as_view()),
    path("api/v1/players/export", players.Export.as_view()),
    path("api/v1/sessions/end", controls.EndSessions.as_view()),
    path("api/v1/maintenance", controls.Maintenance.as_view()),
    path("api/v1/tables", tables.Tables.as_view()),
    path("api/v1/odds", tables.Odds.as_view()),
    path("api/v1/live/rounds/<str:table>/<path:round_key>", tables.LiveRound.as_view()),
    path("api/v1/reports/reconciliation", reports.OperatorReport.as_view()),
    path("api/v1/invoices", invoices.OperatorInvoiceList.as_view()),
    path("api/v1/invoices/<str:number>", invoices.OperatorInvoice.as_view()),
    path("provider/v1/invoices", invoices.ProviderInvoiceList.as_view()),
    path("provider/v1/invoices/<str:number>", invoices.ProviderInvoice.as_view()),
    path("provider/v1/reports/reconciliation", reports.ProviderReport.as_view()),
    re_path(r"^provider/v1/transactions/(?P<id>.+)\Z", reads.ProviderTransaction.as_view()),
    path("", include("aggregator.backoffice.urls")),
]

handler400 = error_pages.or_else(400, errors.bad_request)
handler403 = error_pages.forbidden
handler404 = error_pages.or_else(404, errors.not_found)
handler500 = error_pages.failed
