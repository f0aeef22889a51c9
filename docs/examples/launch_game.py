"""An operator launches a game, and reads its player's latest transactions."""

from signed import OPERATOR, call

_, games = call(OPERATOR, "GET", "/api/v1/games")
fields = {"game": games["results"][0]["code"], "player": "player-1", "currency": "EUR", "token": "your-own-token"}
_, launch = call(OPERATOR, "POST", "/api/v1/sessions", fields)
print("Send the player to", launch["launch_url"])

_, page = call(OPERATOR, "GET", "/api/v1/transactions?player=player-1&limit=10")
for transaction in page["results"]:
    print(*(transaction[name] for name in ("created_at", "operation", "amount", "currency", "state")))
