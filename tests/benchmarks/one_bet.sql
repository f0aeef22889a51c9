-- One bet as plain statements, for pgbench: the same rows, locks and two commits as Croupier's, and no other work.
\set session :first_session + random(0, 999)
\set lock random(1, 9000000000000000000)

BEGIN;
SELECT pg_advisory_xact_lock(:lock), uuidv7() AS round, uuidv7() AS bet,
       md5(random()::text) AS round_name, md5(random()::text) AS bet_name \gset
SELECT operator_id, provider_id, game_id, player,
       (SELECT id FROM wallet_round WHERE provider_round_id = :round_name AND player = own.player
           AND operator_id = own.operator_id AND provider_id = own.provider_id) IS NULL AS is_new_round,
       (SELECT id FROM wallet_transaction WHERE provider_transaction_id = :bet_name
           AND provider_id = own.provider_id) IS NULL AS is_new_bet
FROM wallet_session AS own WHERE id = :session \gset
WITH round AS (
    INSERT INTO wallet_round (id, operator_id, provider_id, game_id, session_id, player, provider_round_id, currency,
                              created_at, last_position, void_count)
    VALUES (:round, :operator_id, :provider_id, :game_id, :session, :player, :round_name, 'EUR', now(), 1, 0)
)
INSERT INTO wallet_transaction (id, round_id, operator_id, provider_id, game_id, session_id, position, operation, kind,
                                amount, currency, round_closed, created_at, provider_transaction_id, state,
                                awaits_balance, attempts, scheduled_attempts, last_attempt_at, lease_until)
VALUES (:bet, :round, :operator_id, :provider_id, :game_id, :session, 1, 'bet', 'normal', 2.5, 'EUR', false, now(),
        :bet_name, 'pending', false, 1, 0, now(), now() + '6 s');
COMMIT;

BEGIN;
SELECT pg_advisory_xact_lock(:lock);
WITH bet AS (
    UPDATE wallet_transaction SET state = 'confirmed', balance = 1234.5, decided_at = now(), lease_until = NULL
    WHERE id = :bet
), attempt AS (
    INSERT INTO wallet_attempt (transaction_id, number, verdict, started_at, duration_ms, status)
    VALUES (:bet, 1, 'applied', now(), 1, 200)
)
UPDATE wallet_session SET expires_at = now() + '4 h' WHERE id = :session;
COMMIT;
