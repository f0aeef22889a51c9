#!/bin/sh
# A bet of 3.56 EUR in the Hub88-compatible dialect. Usage: hub88_bet.sh PRIVATE_PEM PROVIDER GAME SESSION
set -eu
id=$(openssl rand -hex 16)
body='{"token":"'$4'","request_uuid":"'$id'","game_code":"'$3'",'
body=$body'"transaction_uuid":"'$id'","round":"'$id'","currency":"EUR","amount":356000}'
signature=$(printf %s "$body" | openssl dgst -sha256 -sign "$1" | openssl base64 -A)
curl -s "${CROUPIER_URL:-http://127.0.0.1:8000}/hub88/$2/supplier/generic/v2/transaction/bet" \
    -H "Content-Type: application/json" -H "X-Hub88-Signature: $signature" -d "$body"
