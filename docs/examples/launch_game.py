"""An operator launches a game, and reads its player's latest transactions. Usage: launch_game.py [PROVIDER]"""

import sys

from signed import OPERATOR, call

provider = sys.argv[1] if sys.argv[1:] else "spinworks"
_, games = call(OPERATOR, "GET", "/api/v1/games")
game = next(game["code"] for game in games["results"] if game["provider"] == provider)
fields = {"game": game, "player": "player-1", "currency": "EUR", "token": "your-own-token"}
_, launch = call(OPERATOR, "POST", "/api/v1/sessions", fields)
print("Send the player to", launch["launch_url"])

_, page = call(OPERATOR, "GET", "/api/v1/transactions?player=player-1&limit=10")
for transaction in page["results"]:
    print(*(transaction[name] for name in ("created_at", "operation", "amount", "currency", "state")))
