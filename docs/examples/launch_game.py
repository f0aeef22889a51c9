"""An operator launches a game, and reads its player's latest transactions."""

from signed import OPERATOR, call

_, games = call(OPERATOR, "GET", "/api/v1/games")
game = next(game["code"] for game in games["results"] if game["provider"] == "spinworks")
fields = {"game": game, "player": "player-1", "currency": "EUR", "token": "your-own-token"}
_, launch = call(OPERATOR, "POST", "/api/v1/sessions", fields)
print("Send the player to", launch["launch_url"])

_, page = call(OPERATOR, "GET", "/api/v1/transactions?player=player-1&limit=10")
for transaction in page["results"]:
    print(*(transaction[name] for name in ("created_at", "operation", "amount", "currency", "state")))
