--
-- PostgreSQL database dump
--

\restrict 0FchhzUagf0XLUuxlTVEKAbFDp2d6YtihnXfnn9TmxJYnxH78lszyMFj9PEfoJY

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: add_player(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.add_player() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO wallet_player (operator_id, name) VALUES (NEW.operator_id, NEW.player) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;


--
-- Name: archive_hash(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.archive_hash(key text) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$ SELECT ('x' || encode(substr(sha256(convert_to(key, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint $$;


--
-- Name: archive_remove_feed(integer, bigint[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.archive_remove_feed(part integer, ids bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    removed numeric;
BEGIN
    WITH message AS (
        DELETE FROM ingest_message AS own WHERE id = ANY (ids) RETURNING hashtextextended(own::text, 0) AS checksum
    ), event AS (
        DELETE FROM ingest_event AS own WHERE message_id = ANY (ids)
        RETURNING stream_id, seq, type, round_key, position, card, rev, archive_hash(content) AS hash,
                  hashtextextended(own::text, 0) AS checksum
    ), hashes AS (
        INSERT INTO ingest_archivedevents (stream_id, page, part_id, offsets, hashes)
        SELECT stream_id, seq / 128, part, array_agg(seq % 128), array_agg(hash) FROM event GROUP BY 1, 2
    ), rounds AS (
        INSERT INTO ingest_archivedround (stream_id, round_key, part_id, is_past_betting, revs, cards)
        SELECT stream_id, round_key, part, bool_or(type <> 'round.open'), array_remove(array_agg(DISTINCT rev), NULL),
               CASE WHEN count(rev) > 0 OR count(card) = 0 THEN '[]'
               ELSE jsonb_agg(DISTINCT jsonb_build_array(position, card)) FILTER (WHERE card IS NOT NULL) END
        FROM event WHERE round_key IS NOT NULL GROUP BY 1, 2
    )
    SELECT sum(checksum) INTO removed FROM (SELECT checksum FROM message UNION ALL SELECT checksum FROM event) AS whole;
    IF NOT EXISTS (
        SELECT FROM archive_feedpart AS own WHERE id = part AND checksum = removed AND (
            SELECT count(*) FROM archive_file WHERE id IN (messages_file_id, events_file_id) AND state = 'current'
        ) = 2
    ) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'no recorded file has just these messages';
    END IF;
END $$;


--
-- Name: archive_remove_rounds(uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.archive_remove_rounds(ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    refused uuid;
BEGIN
    WITH copy AS (
        DELETE FROM archive_copy WHERE round_id = ANY (ids) AND (
            SELECT count(*) FROM archive_file WHERE part_id = archive_copy.part_id AND state = 'current'
        ) >= 5
        RETURNING round_id, checksum
    ), round AS (
        DELETE FROM wallet_round AS own WHERE id = ANY (ids) RETURNING id, own::text AS text
    ), txn AS (
        DELETE FROM wallet_transaction AS own WHERE round_id = ANY (ids) RETURNING id, round_id, state, own::text AS text
    ), attempt AS (
        DELETE FROM wallet_attempt AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), details AS (
        DELETE FROM wallet_details AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), bet AS (
        DELETE FROM settlement_bet AS own WHERE transaction_id = ANY (ARRAY(SELECT id FROM txn))
        RETURNING transaction_id, own::text AS text
    ), of_transaction AS (
        SELECT id, (array_agg(round_id) FILTER (WHERE round_id IS NOT NULL))[1] AS round_id,
               sum(hashtextextended(text, 0)) AS checksum, bool_or(state IN ('pending', 'attention')) AS is_unfinished
        FROM (
            SELECT * FROM txn UNION ALL
            SELECT transaction_id, NULL, NULL, text FROM (TABLE attempt UNION ALL TABLE details UNION ALL TABLE bet) AS beside
        ) AS removed GROUP BY id
    )
    SELECT round_id INTO refused FROM (
        SELECT round_id, checksum, NULL::numeric AS recorded, is_unfinished FROM of_transaction
        UNION ALL SELECT id, hashtextextended(text, 0), NULL, false FROM round
        UNION ALL SELECT round_id, 0, checksum, false FROM copy
    ) AS whole
    GROUP BY round_id HAVING sum(checksum) IS DISTINCT FROM max(recorded) OR bool_or(is_unfinished) LIMIT 1;
    IF refused IS NOT NULL THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = format('round %s is unfinished, or no recorded file has it as it is now', refused);
    END IF;
END $$;


--
-- Name: archived_parts(text[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.archived_parts(keys text[]) RETURNS TABLE(key text, part_id integer)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN QUERY
    SELECT wanted.key, page.part_ids[place]
    FROM (SELECT asked, archive_hash(asked) FROM unnest(keys) AS asked OFFSET 0) AS wanted (key, hash), LATERAL (
        SELECT * FROM wallet_indexpage WHERE first_hash <= wanted.hash ORDER BY first_hash DESC LIMIT 1
    ) AS page, unnest(array_positions(page.hashes, wanted.hash)) AS place
    WHERE NOT EXISTS (
        SELECT FROM wallet_indexcollision AS known
        WHERE known.key = wanted.key COLLATE "C" AND known.part_id = page.part_ids[place] OFFSET 0
    );
END $$;


--
-- Name: billing_check_cut(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_check_cut() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM billing_refuse('a closed month never changes') FROM reconciliation_closedmonth WHERE month >= NEW.month;
    PERFORM billing_refuse('a month begins where the last one ended') FROM reconciliation_operatormonth
    WHERE operator_id = NEW.operator_id AND month = NEW.month - interval '1 month'
      AND midnights[cardinality(midnights)] <> NEW.midnights[1];
    RETURN NEW;
END $$;


--
-- Name: billing_check_days_open(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_check_days_open() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM billing_refuse('a closed month never changes') FROM changed
    WHERE day < (SELECT max(month) + interval '1 month' FROM reconciliation_closedmonth);
    RETURN NULL;
END $$;


--
-- Name: billing_check_invoice(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_check_invoice() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    latest billing_standing;
BEGIN
    PERFORM billing_refuse('an invoice has the next number')
    WHERE NEW.number <> (SELECT coalesce(max(number), 0) + 1 FROM billing_invoice);
    SELECT * INTO latest FROM billing_standing
    WHERE operator_id = NEW.operator_id OR provider_id = NEW.provider_id ORDER BY month DESC LIMIT 1;
    PERFORM billing_refuse('a party has one standing invoice for a month, and they are issued in month order')
    WHERE NEW.cancels_id IS NULL AND NEW.month <= latest.month;
    PERFORM billing_refuse('a credit note cancels the latest standing invoice, exactly')
    WHERE NEW.cancels_id IS NOT NULL AND (NEW.cancels_id, NEW.month, NEW.currency, -NEW.total)
          IS DISTINCT FROM (latest.number, latest.month, latest.currency, latest.total);
    RETURN NEW;
END $$;


--
-- Name: billing_check_month_order(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_check_month_order() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM billing_refuse('months close in order')
    WHERE extract(day FROM NEW.month) <> 1
       OR NEW.month <> (SELECT max(month) + interval '1 month' FROM reconciliation_closedmonth);
    RETURN NEW;
END $$;


--
-- Name: billing_check_rates_unused(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_check_rates_unused() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    LOCK TABLE billing_invoice IN SHARE MODE;  -- An invoice that is being issued may be using it.
    PERFORM billing_refuse('a rate that a standing invoice used is never replaced')
    FROM changed JOIN billing_invoicerate USING (currency, day) JOIN billing_standing ON number = invoice_id;
    RETURN NULL;
END $$;


--
-- Name: billing_refuse(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.billing_refuse(cause text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = cause;
END $$;


--
-- Name: config_change_id(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_change_id() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    own bigint := nullif(current_setting('croupier.config_change', true), '');
BEGIN
    IF own IS NULL THEN
        INSERT INTO wallet_configchange (committed_at) VALUES (clock_timestamp()) RETURNING id INTO own;
        PERFORM set_config('croupier.config_change', own::text, true);
    END IF;
    RETURN own;
END $$;


--
-- Name: config_number_game(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_number_game() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.provider_game_code := coalesce(nullif(NEW.provider_game_code, ''), NEW.code);
    NEW.disabled_as := CASE WHEN NOT NEW.enabled THEN NEW.disabled_as END;
    NEW.change_id := OLD.change_id;
    IF TG_OP = 'INSERT' OR NEW IS DISTINCT FROM OLD THEN
        NEW.change_id := config_change_id();
    END IF;
    RETURN NEW;
END $$;


--
-- Name: config_number_operator(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_number_operator() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.change_id := config_change_id();
    IF TG_OP = 'UPDATE' AND market_terms(OLD) <> market_terms(NEW) THEN
        INSERT INTO wallet_pastmarket (operator_id, ended_by_id, terms) VALUES (OLD.id, NEW.change_id, market_terms(OLD));
    END IF;
    RETURN NEW;
END $$;


--
-- Name: config_number_provider(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_number_provider() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.change_id := config_change_id();
    NEW.market_change_id := CASE
        WHEN (NEW.enabled, NEW.blocked_countries, NEW.jurisdictions)
            = (OLD.enabled, OLD.blocked_countries, OLD.jurisdictions) THEN OLD.market_change_id
        ELSE NEW.change_id
    END;
    RETURN NEW;
END $$;


--
-- Name: config_take_turns(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_take_turns() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(5, 0);
    RETURN NULL;
END $$;


--
-- Name: config_time_commit(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.config_time_commit() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE wallet_configchange SET committed_at = clock_timestamp() WHERE id = NEW.id;
    RETURN NULL;
END $$;


--
-- Name: erase_from_records(bigint, json, json, json); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.erase_from_records(erasure_id bigint, entries json, proposals json, notes json) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM wallet_erasure WHERE id = erasure_id AND finished_at IS NULL) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'records are reworded only for an unfinished erasure';
    END IF;
    UPDATE backoffice_proposal AS own SET
        (title, reason, outcome, preview, arguments) = (new.title, new.reason, new.outcome, new.preview, new.arguments)
    FROM json_populate_recordset(NULL::backoffice_proposal, proposals) AS new WHERE own.id = new.id;
    UPDATE backoffice_auditentry SET text = value FROM json_each_text(entries) WHERE id = key::bigint;
    UPDATE settlement_note SET text = value FROM json_each_text(notes) WHERE id = key::bigint;
END $$;


--
-- Name: erase_player(text, text, timestamp with time zone); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.erase_player(player_id text, name_hash text, moment timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    pseudonym text := 'erased-' || player_id;
    known wallet_player;
    transaction_ids uuid[];
    is_unfinished bool;
BEGIN
    SELECT * INTO STRICT known FROM wallet_player WHERE id = player_id AND name <> pseudonym FOR UPDATE;
    UPDATE wallet_player SET name = pseudonym WHERE id = player_id;

    WITH round AS (
        UPDATE wallet_round SET player = pseudonym WHERE operator_id = known.operator_id AND player = known.name
        RETURNING id
    )
    SELECT array_agg(txn.id), bool_or(state IN ('pending', 'attention')) INTO transaction_ids, is_unfinished
    FROM round, LATERAL (SELECT id, state FROM wallet_transaction WHERE round_id = round.id OFFSET 0) AS txn;
    IF is_unfinished THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'a player with unfinished money is not erased';
    END IF;
    DELETE FROM wallet_details WHERE transaction_id = ANY (transaction_ids);
    UPDATE wallet_attempt SET detail = NULL WHERE transaction_id = ANY (transaction_ids) AND detail IS NOT NULL;

    UPDATE wallet_session SET
        player = pseudonym, operator_token = NULL, ip = NULL,
        token = 'erased-' || encode(sha256(convert_to(token, 'UTF8')), 'hex')
    WHERE operator_id = known.operator_id AND player = known.name COLLATE "default";

    UPDATE wallet_grant SET player = pseudonym, reason = CASE WHEN reason IS NOT NULL THEN '[erased]' END
    WHERE operator_id = known.operator_id AND player = known.name;

    UPDATE wallet_block SET reason = NULL, player = CASE
        WHEN lifted_at IS NULL AND (until IS NULL OR until > moment) THEN name_hash ELSE pseudonym
    END
    WHERE operator_id = known.operator_id AND player = known.name COLLATE "default";
END $$;


--
-- Name: is_old_writer(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.is_old_writer(application_name text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN ((application_name !~~ 'croupier/%'::text) AND (application_name <> ALL (ARRAY[''::text, 'psql'::text, 'pg_restore'::text, 'pgbench'::text])));


--
-- Name: ledger_check_outcome_kept(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_check_outcome_kept() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    may_change text[] := CASE
        WHEN OLD.state = 'attention' AND NEW.state = 'resolved' THEN ARRAY['state', 'resolution', 'resolved_at']
        WHEN OLD.state = 'skipped' AND OLD.awaits_balance THEN ARRAY['balance', 'awaits_balance', 'lease_until']
        ELSE ARRAY[]::text[]
    END;
BEGIN
    IF to_jsonb(OLD) - may_change <> to_jsonb(NEW) - may_change THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'wallet_transaction: an outcome never changes';
    END IF;
    RETURN NEW;
END $$;


--
-- Name: ledger_check_play(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_check_play() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
    bets uuid[] := NEW.play_bet_ids;
    -- The bet before it, or for a win the last.
    earlier uuid := bets[coalesce(array_position(bets, NEW.id) - 1, cardinality(bets))];
BEGIN
    IF NEW.attempts > 0 AND (SELECT state FROM wallet_transaction WHERE id = earlier) <> 'confirmed' THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = 'wallet_transaction: nothing in a play is sent before its earlier bets are confirmed';
    END IF;
    IF NEW.operation = 'bet' AND NEW.state IN ('refused', 'cancelled') THEN
        PERFORM FROM wallet_transaction AS bet WHERE id = ANY (bets) AND play_bet_ids = bets AND (
            state = 'pending' OR state = 'confirmed' AND NOT EXISTS (
                SELECT FROM wallet_transaction WHERE root_id = bet.id AND operation = 'rollback' AND state <> 'skipped'
            )
        );
        IF FOUND THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'wallet_transaction: when a bet of a play fails, the others are refused or rolled back';
        END IF;
    END IF;
    RETURN NULL;
END $$;


--
-- Name: ledger_check_rolled_back(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_check_rolled_back() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM wallet_transaction WHERE root_id = NEW.id AND operation = 'rollback' AND state <> 'skipped';
    IF NOT FOUND THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'wallet_transaction: a cancelled bet needs its rollback';
    END IF;
    RETURN NULL;
END $$;


--
-- Name: ledger_check_same_money(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_check_same_money() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM wallet_transaction
    WHERE id = coalesce(NEW.reissue_of_id, NEW.target_id) AND round_id = NEW.round_id AND amount = NEW.amount;
    IF NOT FOUND THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = 'wallet_transaction: a rollback or reissue has the round and amount of its original';
    END IF;
    RETURN NULL;
END $$;


--
-- Name: ledger_check_target(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_check_target() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    IF (SELECT round_id FROM wallet_transaction WHERE id = NEW.target_id) IS DISTINCT FROM NEW.round_id THEN
        RAISE foreign_key_violation USING MESSAGE = 'wallet_transaction: a target is a transaction of the same round';
    END IF;
    RETURN NULL;
END $$;


--
-- Name: ledger_refuse(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_refuse() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ': ' || TG_ARGV[0];
END $$;


--
-- Name: ledger_refuse_outside(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.ledger_refuse_outside() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    callers text;
BEGIN
    GET DIAGNOSTICS callers = PG_CONTEXT;
    IF callers !~ ('(' || TG_ARGV[0] || ')[(]') THEN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ': ' || TG_ARGV[1];
    END IF;
    RETURN NEW;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: wallet_operator; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_operator (
    id integer NOT NULL,
    code text NOT NULL,
    name text NOT NULL,
    enabled boolean NOT NULL,
    dialect text NOT NULL,
    secrets text NOT NULL,
    allowed_ips jsonb NOT NULL,
    wallet_url text NOT NULL,
    private_key text NOT NULL,
    currencies jsonb NOT NULL,
    time_zone text NOT NULL,
    providers jsonb,
    bet_deadline_ms integer NOT NULL,
    deadline_ms integer NOT NULL,
    max_bets_in_flight integer NOT NULL,
    max_owed_in_flight integer NOT NULL,
    blocked_countries text[] DEFAULT '{}'::text[] NOT NULL,
    units jsonb DEFAULT '{}'::jsonb NOT NULL,
    change_id bigint DEFAULT 0 NOT NULL,
    jurisdiction text,
    blocked_games text[] DEFAULT '{}'::text[] NOT NULL,
    brands jsonb DEFAULT '[]'::jsonb NOT NULL,
    hold_wins_over jsonb DEFAULT '{}'::jsonb NOT NULL,
    maintenance_until timestamp with time zone,
    max_bet jsonb DEFAULT '{}'::jsonb NOT NULL,
    settings text,
    CONSTRAINT wallet_operator_bet_deadline_ms_check CHECK ((bet_deadline_ms >= 0)),
    CONSTRAINT wallet_operator_deadline_ms_check CHECK ((deadline_ms >= 0)),
    CONSTRAINT wallet_operator_max_bets_in_flight_check CHECK ((max_bets_in_flight >= 0)),
    CONSTRAINT wallet_operator_max_owed_in_flight_check CHECK ((max_owed_in_flight >= 0))
);


--
-- Name: market_terms(public.wallet_operator); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.market_terms(operator public.wallet_operator) RETURNS jsonb
    LANGUAGE sql STABLE
    AS $$
    SELECT jsonb_object_agg(key, value) FROM jsonb_each(to_jsonb(operator)) WHERE key IN (
        'enabled', 'currencies', 'providers', 'jurisdiction', 'blocked_countries', 'blocked_games', 'brands'
    )
$$;


--
-- Name: refuse_after_upgrade(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_after_upgrade() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM wallet_unfinishedupgrade) THEN
        RAISE object_not_in_prerequisite_state
        USING MESSAGE = 'this database has been upgraded, and takes no writes from an older version of Croupier',
              HINT = 'Another program may write once its application_name begins with croupier/2.';
    END IF;
    RETURN NULL;
END $$;


--
-- Name: archive_archiverun; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_archiverun (
    id integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    unfinished_runs integer NOT NULL,
    failure text NOT NULL,
    through date,
    succeeded_at timestamp with time zone
);


--
-- Name: archive_copy; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_copy (
    round_id uuid NOT NULL,
    part_id integer NOT NULL,
    checksum numeric
);


--
-- Name: archive_feedpart; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_feedpart (
    id integer NOT NULL,
    source_id integer NOT NULL,
    month date NOT NULL,
    messages_file_id bigint NOT NULL,
    events_file_id bigint NOT NULL,
    messages integer NOT NULL,
    events integer NOT NULL,
    checksum numeric NOT NULL
);


--
-- Name: archive_feedpart_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.archive_feedpart ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.archive_feedpart_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: archive_file; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_file (
    id bigint NOT NULL,
    path text NOT NULL,
    "table" text NOT NULL,
    sha256 text NOT NULL,
    size_bytes bigint NOT NULL,
    state text NOT NULL,
    part_id integer
);


--
-- Name: archive_file_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.archive_file ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.archive_file_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: archive_part; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_part (
    id integer NOT NULL,
    operator_id integer NOT NULL,
    month date NOT NULL,
    version integer NOT NULL,
    first_id uuid NOT NULL,
    last_id uuid NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    rounds integer NOT NULL,
    transactions integer NOT NULL
);


--
-- Name: archive_part_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.archive_part ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.archive_part_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: auth_group; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);


--
-- Name: auth_group_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: auth_group_permissions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);


--
-- Name: auth_group_permissions_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: auth_permission; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);


--
-- Name: auth_permission_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: axes_accessattempt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.axes_accessattempt (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    get_data text NOT NULL,
    post_data text NOT NULL,
    failures_since_start integer NOT NULL,
    CONSTRAINT axes_accessattempt_failures_since_start_check CHECK ((failures_since_start >= 0))
);


--
-- Name: axes_accessattempt_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.axes_accessattempt ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessattempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: axes_accessattemptexpiration; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.axes_accessattemptexpiration (
    access_attempt_id integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: axes_accessfailurelog; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.axes_accessfailurelog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    locked_out boolean NOT NULL
);


--
-- Name: axes_accessfailurelog_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.axes_accessfailurelog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessfailurelog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: axes_accesslog; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.axes_accesslog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    logout_time timestamp with time zone,
    session_hash character varying(64) NOT NULL
);


--
-- Name: axes_accesslog_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.axes_accesslog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accesslog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: backoffice_auditentry; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_auditentry (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    action text NOT NULL,
    text text NOT NULL,
    operator_id integer,
    round_id uuid,
    staff_id bigint,
    table_round_id uuid,
    proposal_id uuid
);


--
-- Name: backoffice_auditentry_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.backoffice_auditentry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_auditentry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: backoffice_chunk; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_chunk (
    id bigint NOT NULL,
    name text NOT NULL,
    content bytea NOT NULL,
    job_id uuid NOT NULL
);


--
-- Name: backoffice_chunk_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.backoffice_chunk ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_chunk_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: backoffice_dispute; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_dispute (
    round_id uuid NOT NULL,
    raised_at timestamp with time zone NOT NULL
);


--
-- Name: backoffice_handover; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_handover (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    account_id bigint NOT NULL,
    by_id bigint NOT NULL
);


--
-- Name: backoffice_handover_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.backoffice_handover ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_handover_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: backoffice_hourofplay; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_hourofplay (
    hour timestamp with time zone NOT NULL,
    operator_code text NOT NULL,
    currency text NOT NULL,
    turnover numeric NOT NULL,
    ggr numeric NOT NULL
);


--
-- Name: backoffice_job; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_job (
    id uuid NOT NULL,
    kind text NOT NULL,
    title text NOT NULL,
    options jsonb NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    state text NOT NULL,
    runs integer NOT NULL,
    lease_until timestamp with time zone,
    progress text NOT NULL,
    percent integer,
    outcome jsonb,
    asked_by_id bigint NOT NULL,
    operator_id integer
);


--
-- Name: backoffice_nextkey; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_nextkey (
    party text NOT NULL,
    private_key text NOT NULL
);


--
-- Name: backoffice_proposal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_proposal (
    id uuid NOT NULL,
    action text NOT NULL,
    arguments jsonb NOT NULL,
    title text NOT NULL,
    preview jsonb NOT NULL,
    reason text NOT NULL,
    proposed_at timestamp with time zone NOT NULL,
    state text NOT NULL,
    ended_at timestamp with time zone,
    outcome text NOT NULL,
    ended_by_id bigint,
    operator_id integer,
    proposed_by_id bigint NOT NULL,
    round_id uuid,
    table_round_id uuid
);


--
-- Name: backoffice_staff; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_staff (
    id bigint NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    username character varying(150) NOT NULL,
    role text NOT NULL,
    is_active boolean NOT NULL,
    totp_secret text NOT NULL,
    totp_spent_step bigint NOT NULL,
    operator_id integer
);


--
-- Name: backoffice_staff_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.backoffice_staff ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_staff_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: backoffice_submission; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_submission (
    digest text NOT NULL,
    received_at timestamp with time zone NOT NULL,
    answered_at timestamp with time zone,
    location text NOT NULL,
    answer text NOT NULL,
    is_erased boolean NOT NULL
);


--
-- Name: backoffice_tally; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backoffice_tally (
    id bigint NOT NULL,
    through timestamp with time zone NOT NULL
);


--
-- Name: backoffice_tally_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.backoffice_tally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_tally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: billing_adjustment; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_adjustment (
    id bigint NOT NULL,
    month date NOT NULL,
    amount numeric NOT NULL,
    currency text NOT NULL,
    reason text NOT NULL,
    operator_id integer,
    provider_id integer,
    CONSTRAINT adjustment_of_one_party CHECK ((((operator_id IS NULL) OR (provider_id IS NULL)) AND (1 = (
CASE
    WHEN (operator_id IS NULL) THEN 1
    ELSE 0
END +
CASE
    WHEN (provider_id IS NULL) THEN 1
    ELSE 0
END))))
);


--
-- Name: billing_adjustment_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.billing_adjustment ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.billing_adjustment_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: billing_company; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_company (
    id integer NOT NULL,
    stored_business jsonb NOT NULL
);


--
-- Name: billing_contract; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_contract (
    id bigint NOT NULL,
    code text NOT NULL,
    first_month date NOT NULL,
    last_month date,
    stored_terms jsonb NOT NULL,
    stored_business jsonb NOT NULL,
    operator_id integer,
    provider_id integer,
    CONSTRAINT contract_of_one_party CHECK ((((operator_id IS NULL) OR (provider_id IS NULL)) AND (1 = (
CASE
    WHEN (operator_id IS NULL) THEN 1
    ELSE 0
END +
CASE
    WHEN (provider_id IS NULL) THEN 1
    ELSE 0
END))))
);


--
-- Name: billing_contract_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.billing_contract ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.billing_contract_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: billing_dailytotal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_dailytotal (
    day date NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    brand text NOT NULL COLLATE pg_catalog."C",
    category text,
    rounds bigint NOT NULL,
    stakes numeric NOT NULL,
    wins numeric NOT NULL,
    jackpot_wins numeric NOT NULL,
    promo_wins numeric NOT NULL,
    free_round_wins numeric NOT NULL,
    jackpot_contributions numeric NOT NULL,
    game_id integer NOT NULL,
    operator_id integer NOT NULL,
    provider_id integer NOT NULL
);


--
-- Name: billing_invoice; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_invoice (
    number integer NOT NULL,
    currency text NOT NULL,
    total numeric NOT NULL,
    issued_at timestamp with time zone NOT NULL,
    stored_document jsonb NOT NULL,
    pdf bytea NOT NULL,
    cancels_id integer,
    month date NOT NULL,
    operator_id integer,
    provider_id integer,
    CONSTRAINT invoice_of_one_party CHECK ((((operator_id IS NULL) OR (provider_id IS NULL)) AND (1 = (
CASE
    WHEN (operator_id IS NULL) THEN 1
    ELSE 0
END +
CASE
    WHEN (provider_id IS NULL) THEN 1
    ELSE 0
END))))
);


--
-- Name: billing_invoicerate; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_invoicerate (
    currency text NOT NULL,
    day date NOT NULL,
    invoice_id integer NOT NULL
);


--
-- Name: billing_payment; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_payment (
    invoice_id integer NOT NULL,
    paid_on date NOT NULL
);


--
-- Name: billing_rate; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_rate (
    id bigint NOT NULL,
    currency text NOT NULL,
    day date NOT NULL,
    rate numeric NOT NULL,
    source text NOT NULL,
    added_at timestamp with time zone NOT NULL,
    CONSTRAINT rate_is_usable CHECK (((rate > (0)::numeric) AND (rate < ('1000000000000000'::bigint)::numeric) AND (NOT (currency = 'EUR'::text))))
);


--
-- Name: billing_rate_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.billing_rate ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.billing_rate_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: billing_ratefetch; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_ratefetch (
    id integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    unfinished_runs integer NOT NULL,
    failure text NOT NULL
);


--
-- Name: billing_standing; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.billing_standing AS
 SELECT number,
    operator_id,
    provider_id,
    month,
    currency,
    total
   FROM public.billing_invoice invoice
  WHERE ((cancels_id IS NULL) AND (NOT (EXISTS ( SELECT
           FROM public.billing_invoice
          WHERE (billing_invoice.cancels_id = invoice.number)))));


--
-- Name: billing_totalswatermark; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.billing_totalswatermark (
    operator_id integer NOT NULL,
    through timestamp with time zone NOT NULL,
    time_zone text NOT NULL
);


--
-- Name: catalogue_gamesync; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.catalogue_gamesync (
    provider_id integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    unfinished_runs integer NOT NULL,
    failure text NOT NULL
);


--
-- Name: django_admin_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id bigint NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);


--
-- Name: django_admin_log_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: django_content_type; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);


--
-- Name: django_content_type_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: django_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);


--
-- Name: django_migrations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: django_session; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);


--
-- Name: ingest_archivedevents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_archivedevents (
    stream_id bigint NOT NULL,
    part_id integer NOT NULL,
    page bigint NOT NULL,
    offsets smallint[] NOT NULL,
    hashes bigint[] NOT NULL
);


--
-- Name: ingest_archivedround; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_archivedround (
    stream_id bigint NOT NULL,
    part_id integer NOT NULL,
    round_key text NOT NULL COLLATE pg_catalog."C",
    is_past_betting boolean NOT NULL,
    revs bigint[] NOT NULL,
    cards jsonb NOT NULL
);


--
-- Name: ingest_connection; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_connection (
    id uuid NOT NULL,
    address text NOT NULL,
    agent text,
    capabilities text NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    source_id integer NOT NULL
);


--
-- Name: ingest_event; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_event (
    seq bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    type text NOT NULL,
    content text NOT NULL,
    round_key text COLLATE pg_catalog."C",
    "position" text,
    card text,
    rev bigint,
    problem text,
    message_id bigint NOT NULL,
    stream_id bigint NOT NULL
);


--
-- Name: ingest_message; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_message (
    id bigint NOT NULL,
    connection_id uuid,
    received_at timestamp with time zone NOT NULL,
    body bytea NOT NULL,
    verdicts jsonb NOT NULL,
    source_id integer NOT NULL
);


--
-- Name: ingest_message_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.ingest_message ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ingest_message_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: ingest_source; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_source (
    id integer NOT NULL,
    code text NOT NULL,
    name text NOT NULL,
    enabled boolean NOT NULL,
    dialect text NOT NULL,
    secrets text NOT NULL,
    allowed_ips jsonb NOT NULL,
    trust text NOT NULL,
    transports jsonb NOT NULL,
    tables jsonb NOT NULL,
    pulse_id bigint NOT NULL
);


--
-- Name: ingest_source_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.ingest_source ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ingest_source_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: ingest_stream; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ingest_stream (
    feed_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint NOT NULL,
    unknown_events bigint NOT NULL,
    unbound_from_id integer,
    unbound_at_seq bigint NOT NULL,
    owner_id uuid,
    source_id integer NOT NULL
);


--
-- Name: reconciliation_closedmonth; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reconciliation_closedmonth (
    month date NOT NULL,
    began_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone NOT NULL
);


--
-- Name: reconciliation_operatormonth; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reconciliation_operatormonth (
    time_zone text NOT NULL,
    midnights timestamp with time zone[] NOT NULL,
    digest text NOT NULL,
    unfinished jsonb NOT NULL,
    month date NOT NULL,
    operator_id integer NOT NULL
);


--
-- Name: settlement_bet; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_bet (
    transaction_id uuid NOT NULL,
    player_round_id uuid NOT NULL,
    placed_at timestamp with time zone NOT NULL,
    wagers jsonb NOT NULL,
    places smallint NOT NULL,
    returns jsonb,
    win_id uuid,
    is_refunded boolean NOT NULL,
    pay_table_id bigint NOT NULL,
    round_id uuid NOT NULL
);


--
-- Name: settlement_feed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_feed (
    id bigint NOT NULL,
    priority integer NOT NULL,
    reported text NOT NULL,
    is_cut_off boolean NOT NULL,
    caught_up_to bigint,
    pulse_id bigint NOT NULL,
    table_id integer
);


--
-- Name: settlement_feed_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.settlement_feed ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.settlement_feed_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: settlement_note; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_note (
    id bigint NOT NULL,
    code text NOT NULL,
    text text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    round_id uuid NOT NULL
);


--
-- Name: settlement_note_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.settlement_note ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.settlement_note_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: settlement_payout; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_payout (
    id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    done_through uuid,
    round_id uuid NOT NULL
);


--
-- Name: settlement_payout_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.settlement_payout ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.settlement_payout_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: settlement_paytable; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_paytable (
    id bigint NOT NULL,
    figures jsonb NOT NULL
);


--
-- Name: settlement_paytable_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.settlement_paytable ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.settlement_paytable_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: settlement_pulse; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_pulse (
    id bigint NOT NULL,
    alive_until timestamp with time zone,
    clock_offset_ms bigint
);


--
-- Name: settlement_pulse_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.settlement_pulse ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.settlement_pulse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: settlement_revision; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_revision (
    rev bigint NOT NULL,
    result jsonb NOT NULL,
    complete boolean NOT NULL,
    problem text,
    reason text,
    received_at timestamp with time zone NOT NULL,
    round_id uuid NOT NULL
);


--
-- Name: settlement_table; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_table (
    entry_id integer NOT NULL,
    game text NOT NULL,
    limits jsonb NOT NULL,
    void_after_seconds integer NOT NULL,
    video_url text,
    pay_table_id bigint NOT NULL,
    CONSTRAINT settlement_table_void_after_seconds_check CHECK ((void_after_seconds >= 0))
);


--
-- Name: settlement_tableround; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settlement_tableround (
    id uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    closes_at timestamp with time zone,
    version integer NOT NULL,
    is_current boolean NOT NULL,
    state text NOT NULL,
    flagged boolean NOT NULL,
    disputed boolean NOT NULL,
    cards jsonb NOT NULL,
    rev bigint,
    result jsonb,
    complete boolean NOT NULL,
    refund_bets_after timestamp with time zone,
    void_at timestamp with time zone,
    first_settled_at timestamp with time zone,
    feed_id bigint NOT NULL,
    table_id integer NOT NULL,
    archived_bets integer DEFAULT 0 NOT NULL,
    last_archived_bet_at timestamp with time zone,
    CONSTRAINT table_round_ends CHECK ((((state = ANY (ARRAY['settled'::text, 'voided'::text])) AND (void_at IS NULL)) OR ((state = ANY (ARRAY['betting'::text, 'closed'::text, 'held'::text, 'abnormal'::text])) AND (void_at IS NOT NULL)))),
    CONSTRAINT table_round_result CHECK ((NOT ((result = 'null'::jsonb) AND (state = 'settled'::text))))
);


--
-- Name: stream_slot; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stream_slot (
    id bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    key_id bigint NOT NULL
);


--
-- Name: stream_slot_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.stream_slot ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.stream_slot_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: stream_streamkey; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stream_streamkey (
    id bigint NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    channels jsonb NOT NULL,
    slots integer NOT NULL,
    enabled boolean NOT NULL,
    operator_id integer NOT NULL,
    CONSTRAINT stream_streamkey_slots_check CHECK ((slots >= 0))
);


--
-- Name: stream_streamkey_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.stream_streamkey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.stream_streamkey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: stream_watermark; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.stream_watermark (
    id smallint NOT NULL,
    epoch text NOT NULL,
    seq bigint NOT NULL
);


--
-- Name: wallet_alert; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_alert (
    id bigint NOT NULL,
    kind text NOT NULL,
    party text NOT NULL,
    text text NOT NULL,
    transaction_id uuid,
    round_key text,
    raised_at timestamp with time zone NOT NULL,
    cleared_at timestamp with time zone,
    post_attempts integer NOT NULL,
    next_post_at timestamp with time zone,
    clearing_post_at timestamp with time zone,
    CONSTRAINT wallet_alert_post_attempts_check CHECK ((post_attempts >= 0))
);


--
-- Name: wallet_alert_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_alert ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_alert_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_attempt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_attempt (
    number integer NOT NULL,
    verdict text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    duration_ms integer,
    status smallint,
    detail text,
    transaction_id uuid NOT NULL
);


--
-- Name: wallet_block; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_block (
    id bigint NOT NULL,
    player text NOT NULL,
    reason text,
    until timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    lifted_at timestamp with time zone,
    operator_id integer NOT NULL
);


--
-- Name: wallet_block_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_block ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_block_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_change; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.wallet_change (
    id bigint NOT NULL,
    topic text NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.wallet_change ALTER COLUMN body SET STORAGE EXTERNAL;


--
-- Name: wallet_change_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_change ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_configchange; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_configchange (
    id bigint NOT NULL,
    committed_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_configchange_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_configchange ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_configchange_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_details; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_details (
    transaction_id uuid NOT NULL,
    text text NOT NULL
);


--
-- Name: wallet_erasure; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_erasure (
    id bigint NOT NULL,
    operator_id integer NOT NULL,
    player_id text,
    began_at timestamp with time zone NOT NULL,
    name_hash text,
    identifiers text NOT NULL,
    next_attempt_at timestamp with time zone,
    obstacle text NOT NULL,
    finished_at timestamp with time zone
);


--
-- Name: wallet_erasure_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_erasure ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_erasure_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_game; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_game (
    id integer NOT NULL,
    code text NOT NULL,
    name text NOT NULL,
    enabled boolean NOT NULL,
    provider_id integer NOT NULL,
    provider_game_code text DEFAULT ''::text NOT NULL,
    disabled_as text,
    change_id bigint DEFAULT 0 NOT NULL,
    studio text,
    category text DEFAULT 'other'::text NOT NULL,
    rtp numeric,
    volatility text,
    max_multiplier numeric,
    thumbnail_url text,
    released_on date,
    free_rounds boolean DEFAULT false NOT NULL,
    demo boolean DEFAULT true NOT NULL,
    tags text[] DEFAULT '{}'::text[] NOT NULL,
    languages text[] DEFAULT '{}'::text[] NOT NULL,
    platforms text[] DEFAULT '{}'::text[] NOT NULL,
    currencies text[] DEFAULT '{}'::text[] NOT NULL,
    blocked_countries text[] DEFAULT '{}'::text[] NOT NULL,
    jurisdictions text[] DEFAULT '{}'::text[] NOT NULL
);


--
-- Name: wallet_game_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_game ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_game_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_gameending; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_gameending (
    id bigint NOT NULL,
    session_id bigint NOT NULL,
    attempts integer NOT NULL,
    next_attempt_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_gameending_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_gameending ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_gameending_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_grant; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_grant (
    id uuid NOT NULL,
    grant_id text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    games text[] NOT NULL,
    currency text NOT NULL,
    count integer NOT NULL,
    stake numeric NOT NULL,
    starts_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL,
    campaign text,
    brand text,
    country text,
    created_at timestamp with time zone NOT NULL,
    provider_game_codes text[] NOT NULL,
    provider_unit text,
    used integer NOT NULL,
    stage text NOT NULL,
    reason text,
    owed_call text,
    attempts integer NOT NULL,
    next_attempt_at timestamp with time zone,
    opaque_player_id text NOT NULL,
    operator_id integer NOT NULL,
    provider_id integer NOT NULL,
    expects_total boolean DEFAULT false NOT NULL,
    paid_by text,
    stated_total numeric,
    stated_at timestamp with time zone,
    won_in_archive numeric,
    CONSTRAINT grant_within_count CHECK (((used >= 0) AND (used <= count)))
);


--
-- Name: wallet_heartbeat; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_heartbeat (
    sweep text NOT NULL,
    beat_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_indexcollision; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_indexcollision (
    key text NOT NULL COLLATE pg_catalog."C",
    part_id integer NOT NULL
);


--
-- Name: wallet_indexpage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_indexpage (
    first_hash bigint NOT NULL,
    hashes bigint[] NOT NULL,
    part_ids integer[] NOT NULL
)
WITH (fillfactor='70', autovacuum_vacuum_scale_factor='0.02');


--
-- Name: wallet_namekey; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_namekey (
    id smallint NOT NULL,
    secret text NOT NULL
);


--
-- Name: wallet_nonce; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_nonce (
    party text NOT NULL,
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_operator_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_operator ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_operator_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_pastmarket; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_pastmarket (
    id bigint NOT NULL,
    operator_id integer NOT NULL,
    ended_by_id bigint NOT NULL,
    terms jsonb NOT NULL
);


--
-- Name: wallet_pastmarket_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_pastmarket ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_pastmarket_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_player; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_player (
    id text DEFAULT replace((gen_random_uuid())::text, '-'::text, ''::text) NOT NULL,
    operator_id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: wallet_provider; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_provider (
    id integer NOT NULL,
    code text NOT NULL,
    name text NOT NULL,
    enabled boolean NOT NULL,
    dialect text NOT NULL,
    secrets text NOT NULL,
    allowed_ips jsonb NOT NULL,
    public_key text NOT NULL,
    private_key text NOT NULL,
    launch_url text NOT NULL,
    game_url text NOT NULL,
    auto_close_after_seconds integer,
    blocked_countries text[] DEFAULT '{}'::text[] NOT NULL,
    units jsonb DEFAULT '{}'::jsonb NOT NULL,
    change_id bigint DEFAULT 0 NOT NULL,
    api_url text DEFAULT ''::text NOT NULL,
    opaque_players boolean DEFAULT false NOT NULL,
    jurisdictions text[] DEFAULT '{}'::text[] NOT NULL,
    market_change_id bigint DEFAULT 0 NOT NULL,
    replay_url text DEFAULT ''::text NOT NULL,
    api_lists_games boolean DEFAULT true NOT NULL,
    api_takes_grants boolean DEFAULT true NOT NULL,
    settings text,
    CONSTRAINT wallet_provider_auto_close_after_seconds_check CHECK ((auto_close_after_seconds >= 0))
);


--
-- Name: wallet_provider_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_provider ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_provider_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_recentcalls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_recentcalls (
    operator_id integer NOT NULL,
    outcomes text NOT NULL,
    last_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_refusedsignatures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_refusedsignatures (
    role text NOT NULL,
    party_id integer NOT NULL,
    count bigint NOT NULL,
    cause text NOT NULL,
    last_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_round; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_round (
    id uuid NOT NULL,
    player text NOT NULL COLLATE pg_catalog."C",
    provider_round_id text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_position integer NOT NULL,
    void_count integer NOT NULL,
    closed_at timestamp with time zone,
    closed_by_id uuid,
    auto_close_at timestamp with time zone,
    game_id integer NOT NULL,
    operator_id integer NOT NULL,
    provider_id integer NOT NULL,
    session_id bigint NOT NULL,
    brand text,
    staked numeric,
    won numeric
);


--
-- Name: wallet_savedbatch; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_savedbatch (
    process_id uuid NOT NULL,
    number bigint NOT NULL,
    saved_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_session; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_session (
    id bigint NOT NULL,
    token text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL,
    currency text NOT NULL,
    operator_token text,
    language text,
    country text,
    platform text,
    ip text,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    game_id integer NOT NULL,
    operator_id integer NOT NULL,
    provider_id integer NOT NULL,
    brand text,
    provider_unit text,
    wallet_unit text,
    max_bet numeric,
    ended_at timestamp with time zone
);


--
-- Name: wallet_session_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.wallet_session ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallet_session_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wallet_signingkeyuse; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_signingkeyuse (
    role text NOT NULL,
    party_id integer NOT NULL,
    fingerprint text NOT NULL,
    last_at timestamp with time zone NOT NULL
);


--
-- Name: wallet_total; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_total (
    key text NOT NULL,
    value bigint NOT NULL
);


--
-- Name: wallet_transaction; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_transaction (
    id uuid NOT NULL,
    "position" integer NOT NULL,
    operation text NOT NULL,
    kind text NOT NULL,
    amount numeric NOT NULL,
    currency text NOT NULL,
    round_closed boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    provider_transaction_id text COLLATE pg_catalog."C",
    provider_reference text,
    caller_operator_id integer,
    terms text,
    state text NOT NULL,
    code text,
    message text,
    balance numeric,
    awaits_balance boolean NOT NULL,
    decided_at timestamp with time zone,
    resolution text,
    resolved_at timestamp with time zone,
    attempts integer NOT NULL,
    scheduled_attempts integer NOT NULL,
    last_attempt_at timestamp with time zone,
    lease_until timestamp with time zone,
    next_attempt_at timestamp with time zone,
    game_id integer NOT NULL,
    operator_id integer NOT NULL,
    provider_id integer NOT NULL,
    reissue_of_id uuid,
    root_id uuid,
    round_id uuid NOT NULL,
    session_id bigint NOT NULL,
    target_id uuid,
    resolves_as text,
    brand text,
    amount_as_sent text,
    grant_id text COLLATE pg_catalog."C",
    campaign text,
    jackpot_contribution numeric,
    flags text[],
    play_bet_ids uuid[],
    bet_key text COLLATE pg_catalog."C",
    is_paired boolean,
    CONSTRAINT transaction_amount CHECK (((amount >= (0)::numeric) AND (scale(amount) <= 8) AND (amount > ('-1000000000000000'::bigint)::numeric) AND (amount < ('1000000000000000'::bigint)::numeric))),
    CONSTRAINT transaction_balance CHECK (((scale(balance) <= 30) AND (balance > '-1000000000000000000000000000000'::numeric) AND (balance < '1000000000000000000000000000000'::numeric))),
    CONSTRAINT transaction_bet_sent_once CHECK ((NOT ((attempts > 1) AND (operation = 'bet'::text)))),
    CONSTRAINT transaction_resolution CHECK ((((resolution IS NOT NULL) AND (state = 'resolved'::text)) OR ((NOT (state = 'resolved'::text)) AND (resolution IS NULL)))),
    CONSTRAINT transaction_state CHECK ((((operation = 'bet'::text) AND (state = ANY (ARRAY['pending'::text, 'confirmed'::text, 'refused'::text, 'cancelled'::text]))) OR ((operation = 'win'::text) AND (state = 'refused'::text)) OR ((operation = ANY (ARRAY['rollback'::text, 'round-close'::text])) AND (state = 'skipped'::text)) OR ((operation = 'tombstone'::text) AND (state = 'refused'::text)) OR ((operation = ANY (ARRAY['win'::text, 'rollback'::text, 'round-close'::text])) AND (state = ANY (ARRAY['pending'::text, 'confirmed'::text, 'attention'::text, 'resolved'::text]))) OR ((amount = (0)::numeric) AND (operation = 'zero-bet'::text) AND (state = ANY (ARRAY['pending'::text, 'confirmed'::text, 'refused'::text])))))
);


--
-- Name: wallet_unarchivedwin; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.wallet_unarchivedwin AS
 SELECT id,
    root_id,
    reissue_of_id,
    operator_id,
    grant_id,
    state,
    attempts,
    code,
    amount
   FROM public.wallet_transaction
  WHERE (operation = 'win'::text);


--
-- Name: wallet_unfinishedupgrade; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_unfinishedupgrade (
    from_format smallint NOT NULL,
    CONSTRAINT wallet_unfinishedupgrade_from_format_check CHECK ((from_format >= 0))
);


--
-- Name: wallet_unit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.wallet_unit (
    code text NOT NULL,
    currency text NOT NULL,
    exponent smallint NOT NULL
);


--
-- Data for Name: archive_archiverun; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_archiverun (id, due_at, unfinished_runs, failure, through, succeeded_at) FROM stdin;
\.


--
-- Data for Name: archive_copy; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_copy (round_id, part_id, checksum) FROM stdin;
\.


--
-- Data for Name: archive_feedpart; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_feedpart (id, source_id, month, messages_file_id, events_file_id, messages, events, checksum) FROM stdin;
1	1	2026-10-01	11	12	2	2	4417432205142826220
\.


--
-- Data for Name: archive_file; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_file (id, path, "table", sha256, size_bytes, state, part_id) FROM stdin;
1	rounds/2026-10/394a228499e849438f2f051a40253f8f.parquet	rounds	d7fc66aaa8ce4450a12c04965de9ab2a3681341b2fc2730a033b6dbdd48253c8	4463	current	1
2	transactions/2026-10/394a228499e849438f2f051a40253f8f.parquet	transactions	c8c7ee49481c694b696f627793d64b4d37b461c8601df6d73a60b685c2e8f4e5	9595	current	1
3	attempts/2026-10/394a228499e849438f2f051a40253f8f.parquet	attempts	2c521083750a25ba3c185755db793ea0b60b2ac7b188df96530977231e102c74	1439	current	1
4	live_bets/2026-10/394a228499e849438f2f051a40253f8f.parquet	live_bets	105735974418a4e509b26ffc2d19fdd54368760bfb1df93207f0e5e0d46ef7f9	1779	current	1
6	rounds/2026-10/e6b178b3765245eca180908938c81b54.parquet	rounds	1618e6047307d42c56ac913ba8cb5425ec8b3bc7eeaa2e6888b83dc994223cfd	3476	current	2
7	transactions/2026-10/e6b178b3765245eca180908938c81b54.parquet	transactions	59f9a287c13ad00299dd84038b4d6fde9e6fc0cbd368194f596a2b8398215c5c	6287	current	2
8	attempts/2026-10/e6b178b3765245eca180908938c81b54.parquet	attempts	b35a739184ea7318332b1fd34c0bef51845ad5990019e06c010c9c056fab5ede	991	current	2
9	live_bets/2026-10/e6b178b3765245eca180908938c81b54.parquet	live_bets	3505eeae9664bb6fa9012559f404d4323160855e516323d22a4f20d2bc703b8c	322	current	2
10	texts/2026-10/e6b178b3765245eca180908938c81b54.parquet	texts	733d1cf31dbf781ecf2b8e14d03a502955c285a05d49d99d71f43b1cbae23ffd	231	current	2
11	feed_messages/2026-10/c26d67b4ad124b7f8ed75905d1ecf73c.parquet	feed_messages	d55d29c59729b6e115ad58e7a8fc17623db9dfb4f902aefe764ff4726ed4250a	2489	current	\N
12	feed_events/2026-10/c26d67b4ad124b7f8ed75905d1ecf73c.parquet	feed_events	5b7b9877d08d7971f9fede28788f407d66ca755f332755e4772865c42a470178	2983	current	\N
13	texts/2026-10/15f48fccb727498083616493606d3c7f.parquet	texts	059936345a760f8da593186108e63b1107e035d9f90dfbf6c38b2b8f68b26c57	1239	current	1
\.


--
-- Data for Name: archive_part; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_part (id, operator_id, month, version, first_id, last_id, first_at, last_at, rounds, transactions) FROM stdin;
2	2	2026-10-01	1	01a125af-2e00-7000-8000-0da38ccdc862	01a125b8-55c1-0000-0000-000000000000	2026-10-10 12:00:00+00	2026-10-10 12:00:00+00	1	1
1	1	2026-10-01	2	01a125af-2e00-7000-8000-069bd81f79e9	01a125b8-55c1-0000-0000-000000000000	2026-10-10 12:00:00+00	2026-10-10 12:00:00+00	5	10
\.


--
-- Data for Name: auth_group; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.auth_group (id, name) FROM stdin;
\.


--
-- Data for Name: auth_group_permissions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.auth_group_permissions (id, group_id, permission_id) FROM stdin;
\.


--
-- Data for Name: auth_permission; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.auth_permission (id, name, content_type_id, codename) FROM stdin;
1	Can add part	6	add_part
2	Can change part	6	change_part
3	Can delete part	6	delete_part
4	Can view part	6	view_part
5	Can add file	7	add_file
6	Can change file	7	change_file
7	Can delete file	7	delete_file
8	Can view file	7	view_file
9	Can add copy	8	add_copy
10	Can change copy	8	change_copy
11	Can delete copy	8	delete_copy
12	Can view copy	8	view_copy
13	Can add feed part	9	add_feedpart
14	Can change feed part	9	change_feedpart
15	Can delete feed part	9	delete_feedpart
16	Can view feed part	9	view_feedpart
17	Can add archive run	10	add_archiverun
18	Can change archive run	10	change_archiverun
19	Can delete archive run	10	delete_archiverun
20	Can view archive run	10	view_archiverun
21	Can add dispute	11	add_dispute
22	Can change dispute	11	change_dispute
23	Can delete dispute	11	delete_dispute
24	Can view dispute	11	view_dispute
25	Can add pending operation	2	add_pendingoperation
26	Can change pending operation	2	change_pendingoperation
27	Can delete pending operation	2	delete_pendingoperation
28	Can view pending operation	2	view_pendingoperation
29	Can add refused operation	3	add_refusedoperation
30	Can change refused operation	3	change_refusedoperation
31	Can delete refused operation	3	delete_refusedoperation
32	Can view refused operation	3	view_refusedoperation
33	Can add account	12	add_staff
34	Can change account	12	change_staff
35	Can delete account	12	delete_staff
36	Can view account	12	view_staff
37	Can add report or statement	13	add_job
38	Can change report or statement	13	change_job
39	Can delete report or statement	13	delete_job
40	Can view report or statement	13	view_job
41	Can add chunk	14	add_chunk
42	Can change chunk	14	change_chunk
43	Can delete chunk	14	delete_chunk
44	Can view chunk	14	view_chunk
45	Can add proposal	15	add_proposal
46	Can change proposal	15	change_proposal
47	Can delete proposal	15	delete_proposal
48	Can view proposal	15	view_proposal
49	Can add audit entry	16	add_auditentry
50	Can change audit entry	16	change_auditentry
51	Can delete audit entry	16	delete_auditentry
52	Can view audit entry	16	view_auditentry
53	Can add next key	17	add_nextkey
54	Can change next key	17	change_nextkey
55	Can delete next key	17	delete_nextkey
56	Can view next key	17	view_nextkey
57	Can add submission	18	add_submission
58	Can change submission	18	change_submission
59	Can delete submission	18	delete_submission
60	Can view submission	18	view_submission
61	Can add handover	19	add_handover
62	Can change handover	19	change_handover
63	Can delete handover	19	delete_handover
64	Can view handover	19	view_handover
65	Can add campaign	5	add_campaign
66	Can change campaign	5	change_campaign
67	Can delete campaign	5	delete_campaign
68	Can view campaign	5	view_campaign
69	Can add company	20	add_company
70	Can change company	20	change_company
71	Can delete company	20	delete_company
72	Can view company	20	view_company
73	Can add invoice	21	add_invoice
74	Can change invoice	21	change_invoice
75	Can delete invoice	21	delete_invoice
76	Can view invoice	21	view_invoice
77	Can add rate fetch	22	add_ratefetch
78	Can change rate fetch	22	change_ratefetch
79	Can delete rate fetch	22	delete_ratefetch
80	Can view rate fetch	22	view_ratefetch
81	Can add totals watermark	23	add_totalswatermark
82	Can change totals watermark	23	change_totalswatermark
83	Can delete totals watermark	23	delete_totalswatermark
84	Can view totals watermark	23	view_totalswatermark
85	Can add daily total	24	add_dailytotal
86	Can change daily total	24	change_dailytotal
87	Can delete daily total	24	delete_dailytotal
88	Can view daily total	24	view_dailytotal
89	Can add payment	25	add_payment
90	Can change payment	25	change_payment
91	Can delete payment	25	delete_payment
92	Can view payment	25	view_payment
93	Can add invoice rate	26	add_invoicerate
94	Can change invoice rate	26	change_invoicerate
95	Can delete invoice rate	26	delete_invoicerate
96	Can view invoice rate	26	view_invoicerate
97	Can add rate	27	add_rate
98	Can change rate	27	change_rate
99	Can delete rate	27	delete_rate
100	Can view rate	27	view_rate
101	Can add adjustment	28	add_adjustment
102	Can change adjustment	28	change_adjustment
103	Can delete adjustment	28	delete_adjustment
104	Can view adjustment	28	view_adjustment
105	Can add contract	29	add_contract
106	Can change contract	29	change_contract
107	Can delete contract	29	delete_contract
108	Can view contract	29	view_contract
109	Can add game sync	30	add_gamesync
110	Can change game sync	30	change_gamesync
111	Can delete game sync	30	delete_gamesync
112	Can view game sync	30	view_gamesync
113	Can add closed month	31	add_closedmonth
114	Can change closed month	31	change_closedmonth
115	Can delete closed month	31	delete_closedmonth
116	Can view closed month	31	view_closedmonth
117	Can add operator month	32	add_operatormonth
118	Can change operator month	32	change_operatormonth
119	Can delete operator month	32	delete_operatormonth
120	Can view operator month	32	view_operatormonth
121	Can add watermark	33	add_watermark
122	Can change watermark	33	change_watermark
123	Can delete watermark	33	delete_watermark
124	Can view watermark	33	view_watermark
125	Can add stream key	34	add_streamkey
126	Can change stream key	34	change_streamkey
127	Can delete stream key	34	delete_streamkey
128	Can view stream key	34	view_streamkey
129	Can add slot	35	add_slot
130	Can change slot	35	change_slot
131	Can delete slot	35	delete_slot
132	Can view slot	35	view_slot
133	Can add source	36	add_source
134	Can change source	36	change_source
135	Can delete source	36	delete_source
136	Can view source	36	view_source
137	Can add message	37	add_message
138	Can change message	37	change_message
139	Can delete message	37	delete_message
140	Can view message	37	view_message
141	Can add connection	38	add_connection
142	Can change connection	38	change_connection
143	Can delete connection	38	delete_connection
144	Can view connection	38	view_connection
145	Can add stream	39	add_stream
146	Can change stream	39	change_stream
147	Can delete stream	39	delete_stream
148	Can view stream	39	view_stream
149	Can add event	40	add_event
150	Can change event	40	change_event
151	Can delete event	40	delete_event
152	Can view event	40	view_event
153	Can add archived events	41	add_archivedevents
154	Can change archived events	41	change_archivedevents
155	Can delete archived events	41	delete_archivedevents
156	Can view archived events	41	view_archivedevents
157	Can add archived round	42	add_archivedround
158	Can change archived round	42	change_archivedround
159	Can delete archived round	42	delete_archivedround
160	Can view archived round	42	view_archivedround
161	Can add pay table	43	add_paytable
162	Can change pay table	43	change_paytable
163	Can delete pay table	43	delete_paytable
164	Can view pay table	43	view_paytable
165	Can add pulse	44	add_pulse
166	Can change pulse	44	change_pulse
167	Can delete pulse	44	delete_pulse
168	Can view pulse	44	view_pulse
169	Can add table	45	add_table
170	Can change table	45	change_table
171	Can delete table	45	delete_table
172	Can view table	45	view_table
173	Can add feed	46	add_feed
174	Can change feed	46	change_feed
175	Can delete feed	46	delete_feed
176	Can view feed	46	view_feed
177	Can add table round	47	add_tableround
178	Can change table round	47	change_tableround
179	Can delete table round	47	delete_tableround
180	Can view table round	47	view_tableround
181	Can add revision	48	add_revision
182	Can change revision	48	change_revision
183	Can delete revision	48	delete_revision
184	Can view revision	48	view_revision
185	Can add payout	49	add_payout
186	Can change payout	49	change_payout
187	Can delete payout	49	delete_payout
188	Can view payout	49	view_payout
189	Can add note	50	add_note
190	Can change note	50	change_note
191	Can delete note	50	delete_note
192	Can view note	50	view_note
193	Can add bet	51	add_bet
194	Can change bet	51	change_bet
195	Can delete bet	51	delete_bet
196	Can view bet	51	view_bet
197	Can add change	52	add_change
198	Can change change	52	change_change
199	Can delete change	52	delete_change
200	Can view change	52	view_change
201	Can add heartbeat	53	add_heartbeat
202	Can change heartbeat	53	change_heartbeat
203	Can delete heartbeat	53	delete_heartbeat
204	Can view heartbeat	53	view_heartbeat
205	Can add nonce	54	add_nonce
206	Can change nonce	54	change_nonce
207	Can delete nonce	54	delete_nonce
208	Can view nonce	54	view_nonce
209	Can add operator	55	add_operator
210	Can change operator	55	change_operator
211	Can delete operator	55	delete_operator
212	Can view operator	55	view_operator
213	Can add provider	56	add_provider
214	Can change provider	56	change_provider
215	Can delete provider	56	delete_provider
216	Can view provider	56	view_provider
217	Can add recent calls	57	add_recentcalls
218	Can change recent calls	57	change_recentcalls
219	Can delete recent calls	57	delete_recentcalls
220	Can view recent calls	57	view_recentcalls
221	Can add total	58	add_total
222	Can change total	58	change_total
223	Can delete total	58	delete_total
224	Can view total	58	view_total
225	Can add alert	59	add_alert
226	Can change alert	59	change_alert
227	Can delete alert	59	delete_alert
228	Can view alert	59	view_alert
229	Can add game	60	add_game
230	Can change game	60	change_game
231	Can delete game	60	delete_game
232	Can view game	60	view_game
233	Can add session	61	add_session
234	Can change session	61	change_session
235	Can delete session	61	delete_session
236	Can view session	61	view_session
237	Can add round	62	add_round
238	Can change round	62	change_round
239	Can delete round	62	delete_round
240	Can view round	62	view_round
241	Can add transaction	1	add_transaction
242	Can change transaction	1	change_transaction
243	Can delete transaction	1	delete_transaction
244	Can view transaction	1	view_transaction
245	Can add attempt	63	add_attempt
246	Can change attempt	63	change_attempt
247	Can delete attempt	63	delete_attempt
248	Can view attempt	63	view_attempt
249	Can add unfinished upgrade	64	add_unfinishedupgrade
250	Can change unfinished upgrade	64	change_unfinishedupgrade
251	Can delete unfinished upgrade	64	delete_unfinishedupgrade
252	Can view unfinished upgrade	64	view_unfinishedupgrade
253	Can add refused signatures	65	add_refusedsignatures
254	Can change refused signatures	65	change_refusedsignatures
255	Can delete refused signatures	65	delete_refusedsignatures
256	Can view refused signatures	65	view_refusedsignatures
257	Can add saved batch	66	add_savedbatch
258	Can change saved batch	66	change_savedbatch
259	Can delete saved batch	66	delete_savedbatch
260	Can view saved batch	66	view_savedbatch
261	Can add signing key use	67	add_signingkeyuse
262	Can change signing key use	67	change_signingkeyuse
263	Can delete signing key use	67	delete_signingkeyuse
264	Can view signing key use	67	view_signingkeyuse
265	Can add player	68	add_player
266	Can change player	68	change_player
267	Can delete player	68	delete_player
268	Can view player	68	view_player
269	Can add config change	69	add_configchange
270	Can change config change	69	change_configchange
271	Can delete config change	69	delete_configchange
272	Can view config change	69	view_configchange
273	Can add past market	70	add_pastmarket
274	Can change past market	70	change_pastmarket
275	Can delete past market	70	delete_pastmarket
276	Can view past market	70	view_pastmarket
277	Can add unit	71	add_unit
278	Can change unit	71	change_unit
279	Can delete unit	71	delete_unit
280	Can view unit	71	view_unit
281	Can add details	72	add_details
282	Can change details	72	change_details
283	Can delete details	72	delete_details
284	Can view details	72	view_details
285	Can add block	73	add_block
286	Can change block	73	change_block
287	Can delete block	73	delete_block
288	Can view block	73	view_block
289	Can add grant	4	add_grant
290	Can change grant	4	change_grant
291	Can delete grant	4	delete_grant
292	Can view grant	4	view_grant
293	Can add game ending	74	add_gameending
294	Can change game ending	74	change_gameending
295	Can delete game ending	74	delete_gameending
296	Can view game ending	74	view_gameending
297	Can add index page	75	add_indexpage
298	Can change index page	75	change_indexpage
299	Can delete index page	75	delete_indexpage
300	Can view index page	75	view_indexpage
301	Can add index collision	76	add_indexcollision
302	Can change index collision	76	change_indexcollision
303	Can delete index collision	76	delete_indexcollision
304	Can view index collision	76	view_indexcollision
305	Can add name key	77	add_namekey
306	Can change name key	77	change_namekey
307	Can delete name key	77	delete_namekey
308	Can view name key	77	view_namekey
309	Can add erasure	78	add_erasure
310	Can change erasure	78	change_erasure
311	Can delete erasure	78	delete_erasure
312	Can view erasure	78	view_erasure
313	Can add log entry	79	add_logentry
314	Can change log entry	79	change_logentry
315	Can delete log entry	79	delete_logentry
316	Can view log entry	79	view_logentry
317	Can add access attempt	80	add_accessattempt
318	Can change access attempt	80	change_accessattempt
319	Can delete access attempt	80	delete_accessattempt
320	Can view access attempt	80	view_accessattempt
321	Can add access log	81	add_accesslog
322	Can change access log	81	change_accesslog
323	Can delete access log	81	delete_accesslog
324	Can view access log	81	view_accesslog
325	Can add access failure	82	add_accessfailurelog
326	Can change access failure	82	change_accessfailurelog
327	Can delete access failure	82	delete_accessfailurelog
328	Can view access failure	82	view_accessfailurelog
329	Can add access attempt expiration	83	add_accessattemptexpiration
330	Can change access attempt expiration	83	change_accessattemptexpiration
331	Can delete access attempt expiration	83	delete_accessattemptexpiration
332	Can view access attempt expiration	83	view_accessattemptexpiration
333	Can add permission	84	add_permission
334	Can change permission	84	change_permission
335	Can delete permission	84	delete_permission
336	Can view permission	84	view_permission
337	Can add group	85	add_group
338	Can change group	85	change_group
339	Can delete group	85	delete_group
340	Can view group	85	view_group
341	Can add content type	86	add_contenttype
342	Can change content type	86	change_contenttype
343	Can delete content type	86	delete_contenttype
344	Can view content type	86	view_contenttype
345	Can add session	87	add_session
346	Can change session	87	change_session
347	Can delete session	87	delete_session
348	Can view session	87	view_session
\.


--
-- Data for Name: axes_accessattempt; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.axes_accessattempt (id, user_agent, ip_address, username, http_accept, path_info, attempt_time, get_data, post_data, failures_since_start) FROM stdin;
\.


--
-- Data for Name: axes_accessattemptexpiration; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.axes_accessattemptexpiration (access_attempt_id, expires_at) FROM stdin;
\.


--
-- Data for Name: axes_accessfailurelog; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.axes_accessfailurelog (id, user_agent, ip_address, username, http_accept, path_info, attempt_time, locked_out) FROM stdin;
\.


--
-- Data for Name: axes_accesslog; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.axes_accesslog (id, user_agent, ip_address, username, http_accept, path_info, attempt_time, logout_time, session_hash) FROM stdin;
\.


--
-- Data for Name: backoffice_auditentry; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_auditentry (id, at, action, text, operator_id, round_id, staff_id, table_round_id, proposal_id) FROM stdin;
1	2026-10-10 12:00:00+00	granted	1 free rounds to ann, as g1, by the API of lucky	1	\N	\N	\N	\N
2	2026-11-01 12:01:00+00	began archiving	through 2026-10	\N	\N	\N	\N	\N
3	2026-11-01 12:01:00+00	finished archiving	Archived 6 rounds and 2 feed messages, through 2026-10.	\N	\N	\N	\N	\N
4	2026-11-01 12:01:00+00	erased a player	Now erased-01aa4e90ed4749c6b1e968519ea426da, by the API of lucky	1	\N	\N	\N	\N
5	2026-12-29 12:00:00+00	logged in	from 127.0.0.1	\N	\N	1	\N	\N
6	2026-12-29 12:00:00+00	logged in	from 127.0.0.1	\N	\N	2	\N	\N
7	2026-12-29 12:00:00+00	proposed	Resettle round disputed of bac-1. The video	\N	\N	1	01a2c1ab-ee00-7000-8000-38e9366e2715	179b6c95-c7d9-4b67-8f36-e1e1b811b80a
8	2026-12-29 12:00:00+00	asked for	Report on all parties, 2026-12-01 to 2026-12-29	\N	\N	2	\N	\N
9	2026-12-29 12:00:00+00	blocked	Player dee, by the API of royal	2	\N	\N	\N	\N
\.


--
-- Data for Name: backoffice_chunk; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_chunk (id, name, content, job_id) FROM stdin;
1	report-2026-12-01-2026-12-29.xlsx	\\x504b030414000000080000003f004b286ccf4801000017050000130000005b436f6e74656e745f54797065735d2e786d6ccd94cb4e02311486f73e45d3ad99163031c630b0f0b25416f800b53dc334f4969e82f0f676669044835c02266ea6999efffcdf7f9aa6c3f1ca1ab28488dabb92f6598f1270d22bed66257d9b3e17779460124e09e31d94740d48c7a3abe1741d00496e7658d23aa570cf39ca1aac40e603b85ca97cb422e5df38e341c8b998011ff47ab75c7a97c0a522351e74347c844a2c4c224fabbcdd0589609092874ed8b04a2a42305a8a94eb7ce9d40f4ab121b0dcd96ab0d601afb380f29d84a6f23b60d3f79a4f266a056422627a1136abb8f272127d409ef56cbfcb8e98beaab484ecb1b0b985411348812a42b68498346c33ef654b1fe174f8d71935dd47125786635a1bc0b347c5104128ac019235ac333d404ef93e41f7ed9fcd6f6d0e003f7c9cbf7b3fbff4b0cdcaacd0ee087e2b46de2ee74ffd3dc8d6ffc41c837f92e3e6af73f0f65d1b7d02504b030414000000080000003f00f29f49dae90000004b0200000b0000005f72656c732f2e72656c73ad92c14ec3300c40ef7c45e4fb9a6e4808a1a5bb20a4dd26343ec0246e1bb58da3c483eeef8990400c8d69078e71ece767cbebcd3c8dea8d52f61c0c2cab1a1405cbce87cec0cbfe69710f2a0b068723073270a40c9be666fd4c234aa9c9bd8f591548c8067a91f8a075b63d4d982b8e14ca4fcb694229cfd4e98876c08ef4aaaeef74fac980e684a9b6ce40daba25a8fd31d2356c6e5b6fe991ed61a220675afcca28644c1d898179d4ef9c8657e6a12a50d0e75d56d7bbfc3da79e48d0a1a0b69c681153a94ee2cb5abf751cdb5d09e7cf8c4b42b7ffb91c9a85822377590963fc32d22737d07c00504b030414000000080000003f002e814613e5000000460300001a000000786c2f5f72656c732f776f726b626f6f6b2e786d6c2e72656c73bd92cf6ac3300c87ef7b0aa3fba224ddc618757a19855e47f700c651fed0c43696ba2d6f3fd3b26e851276283d999f8c3e7d202d575fe3a03e2872ef9d8622cb4191b3beee5dabe17dbbbe7f06c5625c6d06ef48c3440cabea6ef9468391d4c35d1f582588630d9d48784164dbd16838f3815cfa697c1c8da4185b0cc6ee4c4b58e6f913c6bf0ca8ce986a536b889bba00b59d02fd87ed9ba6b7f4eaed7e24271746e0a78f3bee8824414d6c49349c4a8c87a7c81215f0b24c796399724e66716399c59cccc3356524f5d2afc8211e8bb3db79bca603cb34a4533f491cf3cf783c3bffea1b504b030414000000080000003f008e1c85fa6b0600008421000018000000786c2f776f726b7368656574732f7368656574312e786d6c9d5adb72e23a107c3f5fe1e23d600b8c2145d83ae116ee6493ec3e1b5b04578ce59245b2d9af3ff225066149c349aa76b9b4ba67248fa4964defc79f4368bc639a0424baab5975b366e0c8237e10bdded55e9ec7379d9a913037f2dd9044f8aef68993da8ffe3fbd0f42df923dc6cce002517257db3316df361a89b7c70737a99318471cd9117a7019ff485f1b494cb1eb67a443d840a6d96e1cdc20aae50ab7f41a0db2db051e1e12ef78c011cb45280e5dc6d34ff6419cd4fabd2cc286f67bb1fb8a9f307b8937d4d805ec996cf817bc93b546bfd7285bf901974abb6f50bcbbabfd6bdd3e22276d92b5f815e08fe4ecbd91ecc9c78406fe228830ef361f2fe66e9f70883d86fd54dc4887664bc85bda7ceaa74dca78e76ae3ac5b3c351fefdc63c87e928f071cbcee1917b1538a47c224fbdf380451a67c70fff0577e453e029fedd37675c732bb4dc7ae19de3161e4f0bb00b290b940166ce832b7dfa3e4c3a029ca65d337ff724dde078bbff0a84114f23e3d31cae1801359ff27f648e40561908d2f1f9f9850d66b30ae9d366878fc1fd72c859ba5703317460ae10da601f145a58c78df54309089da3716ba312d8311e3eb13ea6ab26995d9b4f4d93cf30a30fef2f29625d452905e9e079ad87619dbd6c79e464645290f6c2b183b4a0ec6d97098e6ad691ac7880561f975d3ccbfd664d82e336ceb331c0721e3eb832cc5b6821255c65208ed94a11d7de8098e3075f9bc920577804a695a8665dea2e6add5ad0eb1904fa7cca7a3cfe757be4ecab2e92828034a8e7180a961d6515d773dba65125d7d12c3e015274c964357c1689bdbaed7b690897ddbb32cdbd97aa689b6eeceb1ddb6b3b5dacd5dd7dc59aebb6d23df32dbb8e99bde76e761df478eeffa9aac2df3b49698fabc477f3c1c67ebb42cf7942da5b574d1d1293acaa3abd68ffb4fbe4252caf7b64f9d20a7a70b7013d551b9a696abf22958b1bca9aeb93450d14f3df59e6fa81ee19359c21dc05cd9d00e01daef2052861cc15c59c8f115bda4240cb7aef726e34fae4859c77f00f8dc14b010fb0639b224f065cbfe1450984c7e4a58338035e3f9c684f1ed5b3a6c7380bee12b3f51911700794c31e683768c7c95c2f27a85adbcd456d0c470230f87e9c82b04d6570e20b7258c06dba3643911e7f3c90358b90950ae0ff24db860a532ef7dabd77817e6630eda1968d64dfe6799e9a6fb2e4cbf73890b70244a8c6e3a223e06f009803f00f8b4c0dbda2ecc009539802f007c09e02b005fab71b11a4eaeccb2b5d5307a914deffb82955f4ae7b21a72d0c940dbae570be19cddbe2c04fbac0b2d27bb12e9c5b8ac87f3205625c644c051057f1070b3824f0b3caf874ebd5bfc5dd6835e650ee00b005f02f84a1c856a83b55a402c889313b51cbd7f783a1e0e2ed57a87ce75dea1a35de1d671ea780995969f9ecab78777be9bc9a80380aa712c4380aa732c23982bb70f7a9aceb14c60aedc31c0bdd4398ee91529ebf833800f3b9639a020772c0b80053896255c926ac7b202c8b063595fafa0301c1b6862408ee5f1ca01bcdab19cce815657bb478547ef4d7ec4d0f33c97fa7b724c64453400b87297342c585297342a40bd4b1a0b12955d4d9090b81c3d3e05f01980cf0b5cef921680ca12c05700be06f00d803faa71a102d1e9488fccef5520c40bdea5c507d0e4a66c58b0f2ca695e145f01164e01d5edcbbad3b127021b49ec94285fb553a240059f09b8c448157827c36f3a95f41780c012c05700be06f00d803faa71b1e64efe0859dfac393d2f8983287b66212d3c3d57557896aef0acb38e37658577ce469785679d4d55642b4e030f4210899b07f01980cf0b3c5ff79c7a4b7a1a58002a4b005f01f81ac037022e390d3caa05c4223cdd4d44485b10947cbaa1b408f53ce5c2a7a7a9ea0f6976dd02540eca58c79e08ec2af901c0a7003e03f079817754d92f00812580af007c0de01b007f54e362c99dee4fa196fe007aef86a917d579c7f4d879c50914d9df3d0bde03547e788dd2a7c56f38495f2e9f1516c57ebd068e644f7e8680c24be4e374a651eeda55598cfe8746250b71d04f0fd250fb3bb7180b96cab60d445c7597115019a971b137a73b22c8f9ce2db282a59a18030147d506434060240ad8d5a9d5387be09dfe0260e9d2577e7c3442bce31d31eb9c4ff32991bd6724cedef17ad812c627ccd7a73d767d4cd34f7c087684b0af0f8df29705c7d888dd18d3a7e02f4e9fe0e5bf32f89a71dcfa101ae088654fcfef6a7cfefa89c7db670fe7cb1f50f4ff03504b030414000000080000003f00de0c0b0b4e040000c012000018000000786c2f776f726b7368656574732f7368656574322e786d6c9d985d53ea3a1486efcfafe8e45e0afd5074803d8aa202ca877af6756c03642c494f9a82ee5f7fd2146a8be982d9cc28296f9e9564f5ed82a4f3eb731d591b2212ca5917b51a4d641116f090b26517bdbd0ecedac84a2466218e38235df44512f4abf74f67cbc547b222445a2a004bba6825657c65db49b0226b9c34784c9852165cacb15497626927b12038d4d03ab29d66f3dc5e63ca501ee14a9c12832f163420b73c48d784c93c882011966afac98ac609ea75f40853d1ebc478495e887c8ba7c25a50f9caa7ea03b54864f73a76d12ba42a54b67c4b9045175db7aee67ed64377f897926d526a5bd9badf39ffc82e1ec32e6aa26c1c46accf9738a2328b6e7d7d37258fc76421fb248abae8c641160e24dd9029ce72f9cea5e4eb395daea44eb2549f2d04ff43981e9f4424c8d665c5bab70ab5eb9ac7d8c5548324ffe999dfb44c583e4836892a78ed14a06ad682f99045c2b26597dbfbdc0cf43d52790ec902a7919cf3ed03c95095059dcd804789fe6fad29d3a959e34ffdbea5a15ca996d3b868352fdd0b1f59419aa8a17fef841d9e83ce0e74bfc18b93406f077adf60f324d0df4fb57de29076be569d975b2c71af23f8d6127ab159425ca7e114609125e5a320eb749dddd0dc3b5d44594419799142a954c5943d1590746ca946c9aeed6047ddc0d42426024b2e0c641f26a7826f68484ce42d4cf653215429f93290773079a3aa4ac053260de8e0289a18a87b98fa4d59ed800f4751d3808fc757287814bde3e0c3840f8fcf17c24730ae6aa28c4868f15426eade1a028ce100f7f77303f404434335d9984bf50c1933f67cd4876b5ec74e6076200851f94a595817607a728077b3c166479e05cc025575492d3f3f2d77016752d0f7547fdd55c3d8aac81495c629aa89a3e366d79b9e77eeb6fd8ebd29d78d5c776bc68dd2e0c3f400f7612cc0225cf1343159eb16466f5efba68291439e5e46abba8441aef95a6b369aead5527fd54ef7e50007da4325c0dd59bb2a3fc2f2109647b03ccee57370f24f708c67589ec0f2149667b03caf952b7e740b3fba47fce8fe9d1f8f60ea578fc98a3075f766aa72776ec949ee811573ed22b7a9d3f00f5d08b00f65d6711a872678acc4fe210f2bf80f7954969b3fe4712eb7b57cd6fe31f127187f86e5092c4f617906cbf35ab9e240af70a077c481dedf3910c6929832bd6532d910466b6ce80136f44a29710d362cb3ce810dbdd203edf8ba226545e9c08c1e784f86b03c82e5b157aa89170def327f1d38128ef10ccb13589ec2f2ac2cb70c96acc52b96f40b4bfa472ce9830611fc0b47264bc2585d5184a91a37fac0f7b30f67eb1e601f7cf0463cc2f2109647b03cf64b35d130ef27187f86e5092c4f617906cbf35a3937a05dda9be254f2018d241107e71fd9e9c913164bf58bd98ac842b941ed979125f2fdaa6e4b1eeb961a2e3f2dd85fad08567bc6ec4af968c1b9dc5fd8c5a94c1a5b3156dbd217fa8774d125ca4f68f6dbe126b2b8a084497db2d34511666112a8fe7a835d1c3ef5fe07504b030414000000080000003f007549282e690400000313000018000000786c2f776f726b7368656574732f7368656574332e786d6ca5985f53ab3818c6eff75330dc57fe97d6697ba66a5d3dea6cc7ea39b3574e1a82cd08099b8456cfa7df1028ea991058f7868692df93e4cdf39284d9b7d73cb3f688714cc9dcf64e5cdb4204d20493e7b9fdf870399ad81617802420a304cded37c4ed6f8b3f6607ca5ef80e21614901c2e7f64e88e2d47138dca11cf0135a20229fa494e540c85bf6ecf08221902828cf1cdf75c74e0e30b16b8553364483a62986e882c2324744d4220c6540c8eef31d2eb8bd98a916d66c312bc033da20f158ac999562f140d7f20f3948db59cc9cb65682a554357c8ba1746e2fbdd3bba8aaa12afcc0e8c03f94ad6adc5b4a5faa9beb646ebb76d50e41d6eba6c8b0a8d4adb7f7a2a0c52d4ac539cab2b97de6db168002efd11a54b1dc5221687e8f9f77420559c8ff52467f21a2da471982d5b8ac42d596524dd55aa3d1948df07f54cfcf3c1d56375275e233b8f45b50163bc1bac93660d5b03f968fb1b9547324e39ca0149499b8a7872b54a1320a2a9a90665c5dad1c13159a1cbcaadf034ec44e962627b1e74e8338b22d5872d9f4cfe64183d7a0df80410b06c3c0b001c316f4c34160d480d17b57e341e0b801c7efa03b088c1b307eefaa3f089c34e0e41d1cd6e2f4381dde7f1da4779c106fe88c38b515946d2e80008b19a3078b292f547e09fc13bf055b13c9348355a565e5f73ab5e6362619266823987c8aa5a658dc6092cc1c215ba9ee1dd8506766ea8101c2416d7eace3cfcdfc3d2d49a2272fcce43a036f8869b895995be6b249a1e12ecddc79c9987cbfbf69c83f7b489a200d7565a63698401d766dc6fe2a1053ef740dfa7d084a7531bde9990b46f738d1cec6ed30d2127d46ba1b28c4b48e7264a6b4e9e2b729e12bcda043130821974a7d2ccfcca8eb011f7a603b42c87547b12b2f93eae202b89d8c03100791afcb96afaa6e43184fa77ee86e7599d4334ca21be0aa86a6b2da7ee1473367ff3157cc8aabc77b5d9a98a1f5edf2efd5fdd3c5f5667976bbbad0654c2de0b9aa4fe138984427bf75ecdadcc6016bf3c20c65257cd1a5fd8d19e305266aafa7cb8a9e16e59e6324376f23b9b549535d32987995032393caa77c08da7c088cb209e6452950f2a4f475f635f39df69d24611a208400023afb9a553bec5b43b1b28adc3db8ee6f0e368b7638d80c712444867481b90a7a9dfbddacdd69c21e4cee5a75fe31535b00479e739c6e8373c2d639e1ff748e99ef724e90046318b89369e26bb71066d52dd5bd2d57618f73cca21dce314306e784fdce316b33fa06329d73cc5897737a423ad43951eb9cc82898035282eca9de19e8d66133de699c690ce134f6276e1ce8ecf835557f1b8314a6e1749c6ad761b36ac78b2c32adc366c50e2f9a218630e7a5de8c51ff026c16ef5880cd50e7bbcf8c1917e02fc7e0ae87544baf9eaf13c0f9707e03a5a0973813d5bef5d32794ea03cc1d60cf9870ab5ac7e7b63c8eda16abcf74aa2c68a14ab23ff50787e3dd0e01b911aeee6427534ac5f1c6693fec94855500b9dddfe05f489d61d5479ee391d1b52dcab0dcfaaa83c4dcce00493894f5d521b4fd7eb5f817504b030414000000080000003f0015af3e15cf010000120400000f000000786c2f776f726b626f6f6b2e786d6cad53516f9b30107edfaff0acbc2e801bd01205aa6d69b54aeb56b559fb18b9f808568d8d6c33c8bf9f4d420bdd1eaa694ff61d77df7ddf77667dde5502fd026db892298ee621462073c5b8dca7f8e7f6f2c3478c8ca59251a124a4f800069f67efd6add24f8f4a3d21d72f4d8a4b6beb551098bc848a9ab9aa41ba2f85d215b52ed4fbc0d41a28332580ad4440c230092aca253e22acf45b305451f01c362a6f2a90f608a24150ebd89b92d70667eb820bb83f0a42b4aebfd3cad1ee0446821a7bc1b80596e2850b550b93846eeacf0d173e88c31807d9b3c81b8d1814b41176eba80de8ce2eb22024f195beea9e436b5e9a7c88ba072e996a534c16ced9c3104531466d7f7fe0cc962e9184cbe7dc57e0fbd2a6789924a1070f46e8bd7fc389642feeaea92aaa0f6e513e79e504444ecd8abb8bbe62918718976fe8c18c6ac9a896bcaebde872a87b77471d67a38eb39ee0c0cab9c42530eff9343ac1ed3a21abf9ee920b0b7a432d7da406fc2a722aee46e44bce18788371e6d9be9f7d9a45abd9ed2c5e0723d07f9e4026135e349ee65cbf79ce8de6d2eeb6dc0af75bfc21e3c4dd2146ff018f4c99fe053598daef9a73f772fdd1f3218b385a625434427c71b91ff29ba23d4fbfc1e1d566bf01504b030414000000080000003f008b5960c6d1020000e20c00000d000000786c2f7374796c65732e786d6ccd576d6f9b3010febe5f61b95f974292e6a55da0ab2a459ab455d39a4993a67d30b1014b7e41c6e9487f7d6d4c8054d0a55dd38d0ff1f97cf73c77e672972c2e0bcec01d5139952280c3531f0222d612539104f0fb6a399843906b2430625290006e490e2fc3778b5c6f19b94d09d1c020883c80a9d6d985e7e5eb9470949fca8c0873124bc591365b957879a608c2b975e2cc1bf9fed4e3880a182ec4862fb9cec15a6e840ee0ac5601b77cc226b6e919040eee5a621b8a79069c0f30865ea7fd64dffe638fd974dfece4fdc989df633aeb303df5abe7c3cf6f04ff1aec2b7b80e6dd408f207a9ccf3b9cdb9edd6e33bfeffa409a5e707e91e7d6d1abde45b888a5685ec9143a45b8c8efc11d62067068cdd7924905b479e706b2d408c489b3b8468c468a5a658c38655ba71e59455926951da742aa92db31b8cfc8ebe6524914c065f5bc26e1bf4eece85cd337e41a1f8bab5c6c7552c6eaea1c43a7081719d29a28b1341b50c9ab6d66e885695f0ea6b4fb8375a2d076389a1cee904b46b18d22b96e57e97039be9a94551a550754605210f38534edcca2b7106bae723139465261d39a77590ee14e152e1889b571573449edaa656639a4d6921b01539448819825d8795482815d13c66e6dfffe11ef611771ab5f94dd42d4a209a8121d8cdb58fc369ac36ec39ebd081714714dd0e73d6cbc473dde006519db2ea54bb0da199f6677c5682238d9dd00da6d412a15bd378eb604d7464114b46352d3755bf35ba16c450a5d55b757c48fe2ad86d6c1f9baa86e363c226a5936eb67c66aeb029645269e8a6af25f46357d85a81e574c35b41deae8ef72dd55d2931ce36371ccdf208ff91be4717efc3c66cfeb328755520bf3ec50ccbe08fd17dcf301589317607955cb6ecd85bda9506b811dde01bcb117c45a80d186324d45c7443098b868864179aa5164fe38ecb1180c4c62b4617a551f06b091bf104c37fcbcb6fa4aefa4aeac1af9b31d85ee378ed7fc3b091f00504b030414000000080000003f0018fa4654b0050000521b000013000000786c2f7468656d652f7468656d65312e786d6ced594d8fdb4418bef32b46beb78e133bcdae9aad36d9a485edb6abddb4a8c7893db1a7197bac99c96e7343ed110909511017246e1c1050a995b8945fb3500445ea5fe0f54792f166b2cdb68b00b539249ef1f37e7ff81de7eab5073143474448ca93b6e55cae5988243e0f6812b6ad3b83fea59685a4c24980194f48db9a12695ddbfae02ade5411890902f2446ee2b61529956edab6f4611bcbcb3c2509dc1b711163054b11da81c0c7c0366676bd566bda31a68985121c03d7dba311f5091a642cadad19f31e83af44c96cc367e2d0cf25ea143936183bd98f9cca2e13e808b3b60572027e3c200f948518960a6eb4ad5afeb1ecadabf69c88a915b41a5d3fff9474254130aee774221cce099dbebb716567cebf5ef05fc6f57abd6ecf99f3cb01d8f7c1526709ebf65b4e67c653031597cbbcbb35afe656f11affc6127ea3d3e9781b157c63817797f0ad5ad3ddae57f0ee02ef2debdfd9ee769b15bcb7c03797f0fd2b1b4db78acf4111a3c978099dc5731e993964c4d90d23bc05f0d62c0116285bcbae823e51ab722dc6f7b9e803200f2e5634416a9a9211f601d7c5f150509c09c09b046b778a2d5f2e6d65b290f4054d55dbfa28c550110bc8abe73fbc7afe14bd7afee4e4e1b393873f9f3c7a74f2f02703e10d9c843ae1cbef3effeb9b4fd09f4fbf7df9f84b335eeaf8df7efcf4d75fbe3003950e7cf1d593df9f3d79f1f5677f7cffd800df1678a8c307342612dd22c7e880c7609b4100198af3510c224c2b143802a401d8535105786b8a9909d72155e7dd15d0004cc0eb93fb155d0f233151d400dc8de20a708f73d6e1c268ce6e264b3767928466e162a2e30e303e32c9ee9e0a6d6f9242265313cb6e442a6aee3388360e494214caeef1312106b27b9456fcba477dc1251f29748fa20ea646970ce85099896ed018e232352908a1aef866ef2eea706662bf438eaa482808cc4c2c09abb8f13a9e281c1b35c631d39137b18a4c4a1e4e855f71b85410e990308e7a0191d244735b4c2beaee62e844c6b0efb1695c450a45c726e44dccb98edce1e36e84e3d4a8334d221dfba11c438a62b4cf9551095ead906c0d71c0c9ca70dfa5449dafacefd030322748766722caae5de9bf314dce6ac68c42377edf8c67f06d7834994ae2740b5e85fb1f36de1d3c49f609e4fafbbefbbeefbe8b7d77552dafdb6d170dd6d6e7e29c5fbc72481e51c60ed594919b326fcd12940efab0992f72a2f94c9e4670598aabe04281f36b24b8fa98aae830c22988717209a12c598712a55cc249c05ac93b3f4e52303edff36667404063b5c78362bba19f0de76cf2552875418d8cc1bac21a57de4e985300d794e6786669de99d26ccd9b500d0867077fa7592f4443c6604682ccef058359582e3c4432c2012963e4180d711a6bbaadf57aaf69d2361a6f276d9d20e9e2dc15e2bc0b88526d294af67239b2a4ba42c7a09557f72ce4e3b46d8d609282cb38057e326b40988549dbf25569ca6b8bf9b4c1e6b4746a2b0dae884885543b584605557e6bf6ea2459e85ff7dccc0f176380a11bada745a3e5fc8b5ad8a7434b4623e2ab153b8b65798f4f14118751708c866c220e30e8ed16d9155009cf8cfa6c21a042dd32f1aa955f56c1e957346575609646b8ec492d2df6053cbf9eeb90af34f5ec15babfa1298d0b34c57b774dc93217c6d646901fa8600c10186539dab6b85011872e9446d4ef0b181c7259a01782b2c854422c7bdf9ce94a8e167dabe05134b930520734448242a7539120645f9576be869953d79faf3346659f99ab2bd3e277488e081b64d5dbccecb75034eb26a52372dce9a0d9a6ea1a86fdfff0e4e3ae987cce1e0f1682dcf3cc22aed6f4b547c1c6dba970ce476ddd6c71dd5bfb519bc2e103655fd0b8a9f0d962be1df003883e9a4f940812f152ab2cbff9e610746e69c665acfed9316a1182d68a785fe4f0a939bbb1c2d9678b7b73677b065f7b67bbda5e2e515b3bc8e4aba53f9ef8f03ec8de8183d2842959bc4d7a0047cdeeec2f03e0632f48b7fe06504b030414000000080000003f00e8b7dd74240100005002000011000000646f6350726f70732f636f72652e786d6c9d92cd6ac3301084ef7d0aa3bb2dcb86d00adb81b6e4d440a12e2dbd096993885a3f486a1dbf7d15277112f0a9c7d5cc7e3bbba85aee5597fc82f3d2e81a912c4709686e84d4db1abdb7abf41e253e302d586734d468008f96cd5dc52de5c6c1ab33165c90e09308d29e725ba35d089662ecf90e14f35974e8286e8c532cc4d26db165fc9b6d011779bec00a02132c307c00a67622a21352f009697f5c370204c7d081021d3c2619c1176f00a7fc6cc3a85c39950c838559eb599cdc7b2f2763dff7595f8ed6989fe0cff5cbdbb86a2af5e1541c5053094eb903168c6b2a7c5dc4c375cc87753cf14682781ca23ef3765ae4d807228901e831ee59f9289f9edb156a8abc58a4a4484bd2929c1625250f5f879137fd17a03a0df937f10c38e6befd04cd1f504b030414000000080000003f006b52c147ab010000fe03000010000000646f6350726f70732f6170702e786d6c9d53cb6edb3010bcf72b54de632a6e5a1406c5a0b05be4d087513bc931d8522b8b884412e45ab0faf5a52458915ba741abd3707734dcc7505c1fea2a69d0076d4dc62e67294bd0289b6bb3cbd8edf6d3c57b9604029343650d66acc5c0aee52bb1f6d6a1278d21890a2664ac24720bce832ab186308b69133385f535503cfa1db745a115aeacdad76888cfd3f41dc703a1c931bf70a3201b14170dfdaf686e55575fb8dbb62eea49f1c1b94a2ba0d8a4fca295b7c116947c3c28ac049f264514daa0da7b4dad4c059f1ec5464185cb282c0ba8020afe14103708ddccd6a07d90a2a145838aac4f82fe19a776c5921f10b02b27630d780d86d8401b0e3dae5c202fefad7f0c252205c1c7600fa7dc29d657f24d4f88e0afc441eb2bd49827dfc1ecf05fae989fbf828fbd467c3a85ada60ac3b7620d9ece0ce5ed74287d0d6c52e5665fd7e0db6981235a411bce26ba8dba6e91e7d3dd7fafd75e1b7a186a7b41e459ee49d3bfb5b9b4b50313edc247f4599bc770ebb676058447f39c06c5a6048f79f4db68ae31206ee2887cd5f19765b7b6fcc8f933d159fd6e78cef2723e4be3d73bfc1813fce9e5ca5f504b0102140314000000080000003f004b286ccf48010000170500001300000000000000000000008081000000005b436f6e74656e745f54797065735d2e786d6c504b0102140314000000080000003f00f29f49dae90000004b0200000b00000000000000000000008081790100005f72656c732f2e72656c73504b0102140314000000080000003f002e814613e5000000460300001a000000000000000000000080818b020000786c2f5f72656c732f776f726b626f6f6b2e786d6c2e72656c73504b0102140314000000080000003f008e1c85fa6b060000842100001800000000000000000000008081a8030000786c2f776f726b7368656574732f7368656574312e786d6c504b0102140314000000080000003f00de0c0b0b4e040000c01200001800000000000000000000008081490a0000786c2f776f726b7368656574732f7368656574322e786d6c504b0102140314000000080000003f007549282e69040000031300001800000000000000000000008081cd0e0000786c2f776f726b7368656574732f7368656574332e786d6c504b0102140314000000080000003f0015af3e15cf010000120400000f000000000000000000000080816c130000786c2f776f726b626f6f6b2e786d6c504b0102140314000000080000003f008b5960c6d1020000e20c00000d0000000000000000000000808168150000786c2f7374796c65732e786d6c504b0102140314000000080000003f0018fa4654b0050000521b0000130000000000000000000000808164180000786c2f7468656d652f7468656d65312e786d6c504b0102140314000000080000003f00e8b7dd7424010000500200001100000000000000000000008081451e0000646f6350726f70732f636f72652e786d6c504b0102140314000000080000003f006b52c147ab010000fe0300001000000000000000000000008081981f0000646f6350726f70732f6170702e786d6c504b0506000000000b000b00ca020000712100000000	a6622577-6a07-40cf-8cc4-81f3396ed913
2	days-2026-12-01-2026-12-29.csv	\\x646174652c6f70657261746f722c70726f76696465722c63757272656e63792c6265745f636f756e742c626574732c77696e5f636f756e742c77696e732c6265745f726f6c6c6261636b732c77696e5f726f6c6c6261636b732c736574746c65645f6f7574736964652c6767722c6a61636b706f745f77696e732c70726f6d6f5f77696e732c667265655f726f756e645f77696e732c667265655f726f756e645f626574732c63616e63656c6c65645f626574732c6a61636b706f745f636f6e747269627574696f6e730d0a323032362d31322d32392c6c75636b792c63617264686f7573652c4254432c312c302e30303030313030302c302c302e30303030303030302c302e30303030303030302c302e30303030303030302c302e30303030303030302c302e30303030313030302c302e30303030303030302c302e30303030303030302c302e30303030303030302c302e30303030303030302c302e30303030303030302c302e30303030303030300d0a323032362d31322d32392c6c75636b792c6c6976652c4555522c332c31322e35302c332c32322e30302c312e30302c322e30302c302e30302c2d382e35302c302e30302c302e30302c302e30302c302e30302c302e30302c302e30300d0a323032362d31322d32392c6c75636b792c7370696e776f726b732c4555522c332c33322e35302c322c32352e30303030303030312c302e30302c302e30302c302e30302c372e34393939393939392c302e30302c302e30302c302e30302c302e30302c31302e30302c302e30300d0a323032362d31322d32392c726f79616c2c6c6976652c4555522c312c31302e30302c312c302e30302c302e30302c302e30302c302e30302c31302e30302c302e30302c302e30302c302e30302c302e30302c302e30302c302e30300d0a	a6622577-6a07-40cf-8cc4-81f3396ed913
3	report-2026-12-01-2026-12-29.json	\\x7b2266726f6d223a22323032362d31322d3031222c22746f223a22323032362d31322d3239222c22747a223a22555443222c227374617274223a22323032362d31322d30315430303a30303a30305a222c22656e64223a22323032362d31322d33305430303a30303a30305a222c2266696c74657273223a7b7d2c2267656e6572617465645f6174223a22323032362d31322d33315431303a32333a31392e3133303633355a222c2276657273696f6e223a22302e322e30222c2266696e616c223a747275652c226e6f5f6163746976697479223a66616c73652c22646967657374223a2236306239633631323065643563313135376263303032626166373561363762313633663930663161616236326431303665336430636266636564643237646164222c0a22746f74616c73223a5b0a7b2264617465223a22323032362d31322d3239222c226f70657261746f72223a226c75636b79222c2270726f7669646572223a2263617264686f757365222c2263757272656e6379223a22425443222c226265745f636f756e74223a312c2262657473223a22302e3030303031303030222c2277696e5f636f756e74223a302c2277696e73223a22302e3030303030303030222c226265745f726f6c6c6261636b73223a22302e3030303030303030222c2277696e5f726f6c6c6261636b73223a22302e3030303030303030222c22736574746c65645f6f757473696465223a22302e3030303030303030222c22676772223a22302e3030303031303030222c226a61636b706f745f77696e73223a22302e3030303030303030222c2270726f6d6f5f77696e73223a22302e3030303030303030222c22667265655f726f756e645f77696e73223a22302e3030303030303030222c22667265655f726f756e645f62657473223a22302e3030303030303030222c2263616e63656c6c65645f62657473223a22302e3030303030303030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030303030303030227d2c0a7b2264617465223a22323032362d31322d3239222c226f70657261746f72223a226c75636b79222c2270726f7669646572223a226c697665222c2263757272656e6379223a22455552222c226265745f636f756e74223a332c2262657473223a2231322e3530222c2277696e5f636f756e74223a332c2277696e73223a2232322e3030222c226265745f726f6c6c6261636b73223a22312e3030222c2277696e5f726f6c6c6261636b73223a22322e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a222d382e3530222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a22302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d2c0a7b2264617465223a22323032362d31322d3239222c226f70657261746f72223a226c75636b79222c2270726f7669646572223a227370696e776f726b73222c2263757272656e6379223a22455552222c226265745f636f756e74223a332c2262657473223a2233322e3530222c2277696e5f636f756e74223a322c2277696e73223a2232352e3030303030303031222c226265745f726f6c6c6261636b73223a22302e3030222c2277696e5f726f6c6c6261636b73223a22302e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a22372e3439393939393939222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a2231302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d2c0a7b2264617465223a22323032362d31322d3239222c226f70657261746f72223a22726f79616c222c2270726f7669646572223a226c697665222c2263757272656e6379223a22455552222c226265745f636f756e74223a312c2262657473223a2231302e3030222c2277696e5f636f756e74223a312c2277696e73223a22302e3030222c226265745f726f6c6c6261636b73223a22302e3030222c2277696e5f726f6c6c6261636b73223a22302e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a2231302e3030222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a22302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d5d2c0a2273756d6d617279223a5b0a7b226f70657261746f72223a226c75636b79222c2270726f7669646572223a2263617264686f757365222c2263757272656e6379223a22425443222c226265745f636f756e74223a312c2262657473223a22302e3030303031303030222c2277696e5f636f756e74223a302c2277696e73223a22302e3030303030303030222c226265745f726f6c6c6261636b73223a22302e3030303030303030222c2277696e5f726f6c6c6261636b73223a22302e3030303030303030222c22736574746c65645f6f757473696465223a22302e3030303030303030222c22676772223a22302e3030303031303030222c226a61636b706f745f77696e73223a22302e3030303030303030222c2270726f6d6f5f77696e73223a22302e3030303030303030222c22667265655f726f756e645f77696e73223a22302e3030303030303030222c22667265655f726f756e645f62657473223a22302e3030303030303030222c2263616e63656c6c65645f62657473223a22302e3030303030303030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030303030303030227d2c0a7b226f70657261746f72223a226c75636b79222c2270726f7669646572223a226c697665222c2263757272656e6379223a22455552222c226265745f636f756e74223a332c2262657473223a2231322e3530222c2277696e5f636f756e74223a332c2277696e73223a2232322e3030222c226265745f726f6c6c6261636b73223a22312e3030222c2277696e5f726f6c6c6261636b73223a22322e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a222d382e3530222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a22302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d2c0a7b226f70657261746f72223a226c75636b79222c2270726f7669646572223a227370696e776f726b73222c2263757272656e6379223a22455552222c226265745f636f756e74223a332c2262657473223a2233322e3530222c2277696e5f636f756e74223a322c2277696e73223a2232352e3030303030303031222c226265745f726f6c6c6261636b73223a22302e3030222c2277696e5f726f6c6c6261636b73223a22302e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a22372e3439393939393939222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a2231302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d2c0a7b226f70657261746f72223a22726f79616c222c2270726f7669646572223a226c697665222c2263757272656e6379223a22455552222c226265745f636f756e74223a312c2262657473223a2231302e3030222c2277696e5f636f756e74223a312c2277696e73223a22302e3030222c226265745f726f6c6c6261636b73223a22302e3030222c2277696e5f726f6c6c6261636b73223a22302e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a2231302e3030222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a22302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d5d2c0a2262795f63757272656e6379223a5b0a7b2263757272656e6379223a22425443222c226265745f636f756e74223a312c2262657473223a22302e3030303031303030222c2277696e5f636f756e74223a302c2277696e73223a22302e3030303030303030222c226265745f726f6c6c6261636b73223a22302e3030303030303030222c2277696e5f726f6c6c6261636b73223a22302e3030303030303030222c22736574746c65645f6f757473696465223a22302e3030303030303030222c22676772223a22302e3030303031303030222c226a61636b706f745f77696e73223a22302e3030303030303030222c2270726f6d6f5f77696e73223a22302e3030303030303030222c22667265655f726f756e645f77696e73223a22302e3030303030303030222c22667265655f726f756e645f62657473223a22302e3030303030303030222c2263616e63656c6c65645f62657473223a22302e3030303030303030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030303030303030227d2c0a7b2263757272656e6379223a22455552222c226265745f636f756e74223a372c2262657473223a2235352e3030222c2277696e5f636f756e74223a362c2277696e73223a2234372e3030303030303031222c226265745f726f6c6c6261636b73223a22312e3030222c2277696e5f726f6c6c6261636b73223a22322e3030222c22736574746c65645f6f757473696465223a22302e3030222c22676772223a22382e3939393939393939222c226a61636b706f745f77696e73223a22302e3030222c2270726f6d6f5f77696e73223a22302e3030222c22667265655f726f756e645f77696e73223a22302e3030222c22667265655f726f756e645f62657473223a22302e3030222c2263616e63656c6c65645f62657473223a2231302e3030222c226a61636b706f745f636f6e747269627574696f6e73223a22302e3030227d5d2c0a2262616c616e636573223a5b0a7b2263757272656e6379223a22425443222c226f70656e5f7374616b65735f7374617274223a22302e3030303030303030222c226f70656e5f7374616b65735f656e64223a22302e3030303031303030222c22756e64656c6976657265645f7374617274223a22302e3030303030303030222c22756e64656c6976657265645f656e64223a22302e3030303030303030227d2c0a7b2263757272656e6379223a22455552222c226f70656e5f7374616b65735f7374617274223a22302e3030222c226f70656e5f7374616b65735f656e64223a2232302e3030222c22756e64656c6976657265645f7374617274223a22302e3030222c22756e64656c6976657265645f656e64223a2232352e3030227d5d2c0a22657863657074696f6e73223a5b0a7b226b696e64223a22617474656e74696f6e222c227472616e73616374696f6e5f6964223a2230316132633161622d656530302d373030302d383030302d306163623836336137333532222c22726f756e645f6964223a2230316132633161622d656530302d373030302d383030302d306162346337393932343062222c22706c61796572223a22616e6e222c22616d6f756e74223a223235222c2263757272656e6379223a22455552222c22636f6465223a22504c415945525f44495341424c4544222c2273696e6365223a22323032362d31322d32395431323a30303a30305a222c226f7065726174696f6e223a2277696e222c226f70657261746f72223a226c75636b79222c2270726f7669646572223a227370696e776f726b73222c2270726f76696465725f7472616e73616374696f6e5f6964223a226c6566742d666f722d7374616666222c2270726f76696465725f726f756e645f6964223a22726f756e642d6c6566742d666f722d7374616666227d2c0a7b226b696e64223a2264697370757465645f726f756e64222c227472616e73616374696f6e5f6964223a6e756c6c2c22726f756e645f6964223a2230316132633161622d656530302d373030302d383030302d303864346633656565616561222c22706c61796572223a22616e6e222c22616d6f756e74223a2231302e3030222c2263757272656e6379223a22455552222c22636f6465223a22736574746c6564222c2273696e6365223a22323032362d31322d32395431323a30303a30305a222c226f7065726174696f6e223a6e756c6c2c226f70657261746f72223a226c75636b79222c2270726f7669646572223a226c697665222c2270726f76696465725f7472616e73616374696f6e5f6964223a6e756c6c2c2270726f76696465725f726f756e645f6964223a226261632d312f6469737075746564227d2c0a7b226b696e64223a2264697370757465645f726f756e64222c227472616e73616374696f6e5f6964223a6e756c6c2c22726f756e645f6964223a2230316132633161622d656530302d373030302d383030302d336433366333303839643264222c22706c61796572223a22626f62222c22616d6f756e74223a2231302e3030222c2263757272656e6379223a22455552222c22636f6465223a22736574746c6564222c2273696e6365223a22323032362d31322d32395431323a30303a30305a222c226f7065726174696f6e223a6e756c6c2c226f70657261746f72223a22726f79616c222c2270726f7669646572223a226c697665222c2270726f76696465725f7472616e73616374696f6e5f6964223a6e756c6c2c2270726f76696465725f726f756e645f6964223a226261632d312f6469737075746564227d2c0a7b226b696e64223a226d616e75616c5f616374696f6e222c227472616e73616374696f6e5f6964223a2230316132633161622d656530302d373030302d383030302d333937636339373238303733222c22726f756e645f6964223a2230316132633161622d656530302d373030302d383030302d326237616663663439366662222c22706c61796572223a22616e6e222c22616d6f756e74223a223235222c2263757272656e6379223a22455552222c22636f6465223a227265697373756564222c2273696e6365223a22323032362d31322d32395431323a30303a30305a222c226f7065726174696f6e223a2277696e222c226f70657261746f72223a226c75636b79222c2270726f7669646572223a227370696e776f726b73222c2270726f76696465725f7472616e73616374696f6e5f6964223a227265697373756564222c2270726f76696465725f726f756e645f6964223a22726f756e642d7265697373756564227d5d7d0a	a6622577-6a07-40cf-8cc4-81f3396ed913
\.


--
-- Data for Name: backoffice_dispute; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_dispute (round_id, raised_at) FROM stdin;
\.


--
-- Data for Name: backoffice_handover; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_handover (id, at, account_id, by_id) FROM stdin;
\.


--
-- Data for Name: backoffice_hourofplay; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_hourofplay (hour, operator_code, currency, turnover, ggr) FROM stdin;
\.


--
-- Data for Name: backoffice_job; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_job (id, kind, title, options, asked_at, state, runs, lease_until, progress, percent, outcome, asked_by_id, operator_id) FROM stdin;
a6622577-6a07-40cf-8cc4-81f3396ed913	report	Report on all parties, 2026-12-01 to 2026-12-29	{"tz": "UTC", "last": "2026-12-29", "first": "2026-12-01", "detail": false, "by_game": false, "own_cut": true, "currency": null, "group_by": null, "operator": null, "provider": null}	2026-12-29 12:00:00+00	done	1	2026-12-31 10:23:48.723735+00		83	{"days": ["2026-12-01", "2026-12-02", "2026-12-03", "2026-12-04", "2026-12-05", "2026-12-06", "2026-12-07", "2026-12-08", "2026-12-09", "2026-12-10", "2026-12-11", "2026-12-12", "2026-12-13", "2026-12-14", "2026-12-15", "2026-12-16", "2026-12-17", "2026-12-18", "2026-12-19", "2026-12-20", "2026-12-21", "2026-12-22", "2026-12-23", "2026-12-24", "2026-12-25", "2026-12-26", "2026-12-27", "2026-12-28", "2026-12-29"], "files": ["report-2026-12-01-2026-12-29.xlsx", "days-2026-12-01-2026-12-29.csv", "report-2026-12-01-2026-12-29.json"], "series": {"BTC": {"ggr": ["0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0.00001000"], "bets": ["0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0.00001000"]}, "EUR": {"ggr": ["0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "8.99999999"], "bets": ["0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "0", "55.00"]}}, "heading": [["Period", "2026-12-01 to 2026-12-29"], ["Time zone", "UTC"], ["In UTC", "from 2026-12-01 00:00 until 2026-12-30 00:00"], ["Filters", "none"], ["Generated", "2026-12-31 10:23:19 UTC"], ["Version", "Croupier 0.2.0"], ["Digest", "60b9c6120ed5c1157bc002baf75a67b163f90f1aab62d106e3d0cbfcedd27dad"]], "summary": [{"ggr": "0.00001000", "bets": "0.00001000", "wins": "0E-8", "currency": "BTC", "operator": "lucky", "provider": "cardhouse", "bet_count": 1, "win_count": 0, "promo_wins": "0E-8", "jackpot_wins": "0E-8", "bet_rollbacks": "0E-8", "win_rollbacks": "0E-8", "cancelled_bets": "0E-8", "free_round_bets": "0E-8", "free_round_wins": "0E-8", "settled_outside": "0E-8", "jackpot_contributions": "0E-8"}, {"ggr": "-8.50", "bets": "12.50", "wins": "22.00", "currency": "EUR", "operator": "lucky", "provider": "live", "bet_count": 3, "win_count": 3, "promo_wins": "0.00", "jackpot_wins": "0.00", "bet_rollbacks": "1.00", "win_rollbacks": "2.00", "cancelled_bets": "0.00", "free_round_bets": "0.00", "free_round_wins": "0.00", "settled_outside": "0.00", "jackpot_contributions": "0.00"}, {"ggr": "7.49999999", "bets": "32.50", "wins": "25.00000001", "currency": "EUR", "operator": "lucky", "provider": "spinworks", "bet_count": 3, "win_count": 2, "promo_wins": "0.00", "jackpot_wins": "0.00", "bet_rollbacks": "0.00", "win_rollbacks": "0.00", "cancelled_bets": "10.00", "free_round_bets": "0.00", "free_round_wins": "0.00", "settled_outside": "0.00", "jackpot_contributions": "0.00"}, {"ggr": "10.00", "bets": "10.00", "wins": "0.00", "currency": "EUR", "operator": "royal", "provider": "live", "bet_count": 1, "win_count": 1, "promo_wins": "0.00", "jackpot_wins": "0.00", "bet_rollbacks": "0.00", "win_rollbacks": "0.00", "cancelled_bets": "0.00", "free_round_bets": "0.00", "free_round_wins": "0.00", "settled_outside": "0.00", "jackpot_contributions": "0.00"}], "balances": [{"currency": "BTC", "open_stakes_end": "0.00001000", "undelivered_end": "0E-8", "open_stakes_start": "0E-8", "undelivered_start": "0E-8"}, {"currency": "EUR", "open_stakes_end": "20.00", "undelivered_end": "25.00", "open_stakes_start": "0.00", "undelivered_start": "0.00"}], "exceptions": [{"code": "PLAYER_DISABLED", "kind": "attention", "since": "2026-12-29T12:00:00Z", "amount": "25", "player": "ann", "currency": "EUR", "operator": "lucky", "provider": "spinworks", "round_id": "01a2c1ab-ee00-7000-8000-0ab4c799240b", "operation": "win", "transaction_id": "01a2c1ab-ee00-7000-8000-0acb863a7352", "provider_round_id": "round-left-for-staff", "provider_transaction_id": "left-for-staff"}, {"code": "settled", "kind": "disputed_round", "since": "2026-12-29T12:00:00Z", "amount": "10.00", "player": "ann", "currency": "EUR", "operator": "lucky", "provider": "live", "round_id": "01a2c1ab-ee00-7000-8000-08d4f3eeeaea", "operation": null, "transaction_id": null, "provider_round_id": "bac-1/disputed", "provider_transaction_id": null}, {"code": "settled", "kind": "disputed_round", "since": "2026-12-29T12:00:00Z", "amount": "10.00", "player": "bob", "currency": "EUR", "operator": "royal", "provider": "live", "round_id": "01a2c1ab-ee00-7000-8000-3d36c3089d2d", "operation": null, "transaction_id": null, "provider_round_id": "bac-1/disputed", "provider_transaction_id": null}, {"code": "reissued", "kind": "manual_action", "since": "2026-12-29T12:00:00Z", "amount": "25", "player": "ann", "currency": "EUR", "operator": "lucky", "provider": "spinworks", "round_id": "01a2c1ab-ee00-7000-8000-2b7afcf496fb", "operation": "win", "transaction_id": "01a2c1ab-ee00-7000-8000-397cc9728073", "provider_round_id": "round-reissued", "provider_transaction_id": "reissued"}], "by_currency": [{"ggr": "0.00001000", "bets": "0.00001000", "wins": "0E-8", "currency": "BTC", "bet_count": 1, "win_count": 0, "promo_wins": "0E-8", "jackpot_wins": "0E-8", "bet_rollbacks": "0E-8", "win_rollbacks": "0E-8", "cancelled_bets": "0E-8", "free_round_bets": "0E-8", "free_round_wins": "0E-8", "settled_outside": "0E-8", "jackpot_contributions": "0E-8"}, {"ggr": "8.99999999", "bets": "55.00", "wins": "47.00000001", "currency": "EUR", "bet_count": 7, "win_count": 6, "promo_wins": "0.00", "jackpot_wins": "0.00", "bet_rollbacks": "1.00", "win_rollbacks": "2.00", "cancelled_bets": "10.00", "free_round_bets": "0.00", "free_round_wins": "0.00", "settled_outside": "0.00", "jackpot_contributions": "0.00"}], "more_exceptions": 0}	2	\N
\.


--
-- Data for Name: backoffice_nextkey; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_nextkey (party, private_key) FROM stdin;
\.


--
-- Data for Name: backoffice_proposal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_proposal (id, action, arguments, title, preview, reason, proposed_at, state, ended_at, outcome, ended_by_id, operator_id, proposed_by_id, round_id, table_round_id) FROM stdin;
179b6c95-c7d9-4b67-8f36-e1e1b811b80a	settle	{"result": {"cards": {"B1": "9S", "B2": "KD", "P1": "2H", "P2": "3C"}, "banker": 9, "player": 5, "winner": "B", "bankerPair": false, "playerPair": false}, "complete": true}	Resettle round disputed of bac-1	{"ids": [], "lines": [{"due": "0.00", "paid": "20.00", "change": "-20.00", "detail": "was due 20.00", "player": "ann", "currency": "EUR", "operator": "lucky", "round_id": "01a2c1ab-ee00-7000-8000-08d4f3eeeaea"}, {"due": "19.50", "paid": "0", "change": "19.50", "detail": "was due nothing", "player": "bob", "currency": "EUR", "operator": "royal", "round_id": "01a2c1ab-ee00-7000-8000-3d36c3089d2d"}], "version": 4, "invoices": [], "warnings": []}	The video	2026-12-29 12:00:00+00	waiting	\N		\N	\N	1	\N	01a2c1ab-ee00-7000-8000-38e9366e2715
\.


--
-- Data for Name: backoffice_staff; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_staff (id, password, last_login, username, role, is_active, totp_secret, totp_spent_step, operator_id) FROM stdin;
1	pbkdf2_sha256$1000000$nSceIIITL3836ArH7dbVo4$rWEHJe0moP5PwAGHbODUkW5lMyc6Z5qdmUksVFVKUKg=	2026-12-29 12:00:00+00	platform-support	support	t	gAAAAABrM6DAa8uCZkTkqhZyYCqhvkTcsNCTck9xJQ1y_G_Qt3yBSWfr9XNFXVimXory4maHJLbNmjmaf5h-ihakV0z37O7Ysg==	0	\N
2	pbkdf2_sha256$1000000$b71Nk0lEbLAq0Q5NUeVcim$ERcisV7dldFPH3GIkfXWAzI0/oz5EzxXs3Yp/G0icFg=	2026-12-29 12:00:00+00	platform-finance	finance	t	gAAAAABrM6DA6v36nGwF1SiyiH8jYDDQf1zNOGDT3Gxqkbt3y-tK6lBQYacmcbLLM2zp6PAl2WNN2ihVELQ21zoo8eO5dlGO-w==	0	\N
\.


--
-- Data for Name: backoffice_submission; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_submission (digest, received_at, answered_at, location, answer, is_erased) FROM stdin;
6e49a2ed773b9946cf835f5f9c03d558419d4d9f69ea2ad8816c27d05469cfff	2026-12-29 12:00:00+00	2026-12-29 12:00:00+00	/admin/propose/?action=settle&table_round=01a2c1ab-ee00-7000-8000-38e9366e2715&cards=P1%3A2H%2CB1%3A9S%2CP2%3A3C%2CB2%3AKD	gAAAAABrM6DAIG_XTXRWCvzQLhb9LJyVndjU8OESWM05nUlLytqXEV5zBLbCOqn791t0vYm1vSGWS39Gpm7ob5hm5jc2ACXy8dFfg6ux_9wWkWvKrHRlFpidwkVCLr2cW6nJ-4eNn9r8B19dPtqQSimX-jpG8JGwnjoW7j2vgQqABN2iL74Mdj-VNdX4jju7dZI-rAwwcteOOUkEbzfNTM3T2g_bX5YupTlRC8XHQiqaV9mYMtWvwY8HpJMXlI628fmlHA2NoIwo94GWiuIdmOQVNqADt6W6NvLvHarfwbTnvSgslv9PWW6nvqJ7UWzvfk_PCEh6HRsaM0DkbCmVJJMr2V1CiyVv2F6HSjaL3ZPKDgiwK6zSAYRA1OKtjVYMlJnjeA5TbUNg0rpiB2uIvj-FblqkvmAIRg==	f
4d0b4a2e886552d266a19810b11626fbecd4e3a85ef96fc78fef3e9878ea4fd0	2026-12-29 12:00:00+00	2026-12-29 12:00:00+00	/admin/proposals/179b6c95-c7d9-4b67-8f36-e1e1b811b80a/	gAAAAABrM6DAm-z4H1B18nQKMzfapu4g1tAFAd0PLp-fO7qnlPk2z-pEgrWKpCF-CJQwy9EB_4b2NQWjYAJPFZTD7rU0d_nzstMTSx7sTGtldDxQB7oLsg8LmnXS1cMy9BYX6OsiqANUe8WrKzcT9oOY91LoGGuOfBbNI5IuYOshh9vgkBMtwjAvLqGWW12fI5SSYbmcVv_8_8V9mC2iipwBdQeb8LKv1SDyTarFHZR5pb-lUBBE0DgnFiETwQ-sk5nZZ2ENpZpo0NoF2HNc7t3O3yrE_b0APR6Hqckjbi0B44C8IpSL7Vg=	f
40dd939d8bb6d7f66be26b8161fdeb2bf769d48c2c3302d7ffb4b9ae72746de0	2026-12-29 12:00:00+00	2026-12-29 12:00:00+00	/admin/jobs/a6622577-6a07-40cf-8cc4-81f3396ed913/	gAAAAABrM6DArUpkwQVjMMPwvoZORpo0ktbzsAmHEua_wTkAvAD2y1ao4YGh6AfOn3PJwh0kNo3A447ed0gCBM8ZjtxvzFzM5JDQ-hxlsSGZgGrgH4tLpOAwiC66B-AQsM1P6L15owYPYD5ub7KjLjV8ntSC3mEF8SjpAGWel-wyHsDZNTpJKsOI5D0uXmhVurUilJah7kV5v0y_0WglehfgVlU5qYtS8Ku3i7vZMt7PT1j38ckUlSne4tNWjSzsADDFqJd61HtNoxZHz5nuUn2iXeFU8O_xXy0nbr9csaqY5O-KTNq1crM=	f
\.


--
-- Data for Name: backoffice_tally; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backoffice_tally (id, through) FROM stdin;
\.


--
-- Data for Name: billing_adjustment; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_adjustment (id, month, amount, currency, reason, operator_id, provider_id) FROM stdin;
\.


--
-- Data for Name: billing_company; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_company (id, stored_business) FROM stdin;
1	{"name": "Example Aggregation Ltd", "tax_id": "", "address": "1 Example Street\\nValletta", "payment_details": ""}
\.


--
-- Data for Name: billing_contract; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_contract (id, code, first_month, last_month, stored_terms, stored_business, operator_id, provider_id) FROM stdin;
1	lucky-2026-10	2026-10-01	\N	{"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "10"}], "category": null}], "minimum": null, "currency": "USD", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}	{"name": "", "tax_id": "", "address": "2 Example Road", "payment_details": ""}	1	\N
2	spinworks-2026-10	2026-10-01	\N	{"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "4"}], "category": null}], "minimum": null, "currency": "EUR", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}	{"name": "", "tax_id": "", "address": "2 Example Road", "payment_details": ""}	\N	1
\.


--
-- Data for Name: billing_dailytotal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_dailytotal (day, currency, brand, category, rounds, stakes, wins, jackpot_wins, promo_wins, free_round_wins, jackpot_contributions, game_id, operator_id, provider_id) FROM stdin;
2026-10-10	EUR		other	1	1	0	0	0	0	0	1	1	1
2026-10-10	EUR	red	other	2	32	9	0	0	3	0.20	1	1	1
2026-10-10	EUR		other	1	0.05	0.00	0	0	0	0	1	2	1
2026-10-10	EUR		live	1	1.00	2.00	0	0	0	0	4	1	3
\.


--
-- Data for Name: billing_invoice; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_invoice (number, currency, total, issued_at, stored_document, pdf, cancels_id, month, operator_id, provider_id) FROM stdin;
1	USD	3.23	2026-11-01 12:01:00+00	{"tax": "0.00", "kind": "invoice", "lines": [{"base": "-1.25", "kind": "share", "share": 0, "amount": "0.00", "carried": "0.00", "operator": null, "provider": "live", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "29.75", "kind": "share", "share": 0, "amount": "2.98", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "0.25", "kind": "jackpot_contributions", "share": null, "amount": "0.25", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Jackpot contributions", "carried_forward": "0.00"}], "month": "2026-10", "notes": [], "party": {"name": "lucky", "tax_id": "", "address": "2 Example Road", "payment_details": ""}, "rates": [{"day": "2026-10-10", "rate": "1.25", "currency": "USD", "rate_day": "2026-10-10"}], "state": "issued", "terms": {"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "10"}], "category": null}], "minimum": null, "currency": "USD", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}, "total": "3.23", "due_on": "2026-12-01", "number": 1, "reason": null, "cancels": null, "company": {"name": "Example Aggregation Ltd", "tax_id": "", "address": "1 Example Street\\nValletta", "payment_details": ""}, "paid_on": null, "periods": [{"tz": "UTC", "end": "2026-11-01T00:00:00Z", "start": "2026-10-01T00:00:00Z", "digest": "2260fde9ad52ab94cac98569cb4bc7ee75fc00e93687e321d94c6377ef2eaacb", "operator": "lucky"}], "contract": "lucky-2026-10", "currency": "USD", "operator": "lucky", "provider": null, "subtotal": "3.23", "issued_on": "2026-11-01", "cancelled_by": null}	\\x255044462d312e370a25808080800a0a312030206f626a0a3c3c2f547970652f50616765732f436f756e7420312f4b6964735b313232203020525d3e3e0a656e646f626a0a322030206f626a0a3c3c2f506172656e742035203020522f4e6578742033203020522f5469746c65285061796d656e74292f4465737420313132203020523e3e0a656e646f626a0a332030206f626a0a3c3c2f506172656e742035203020522f4e6578742034203020522f507265762032203020522f5469746c6528486f772069742077617320776f726b6564206f7574292f4465737420313133203020523e3e0a656e646f626a0a342030206f626a0a3c3c2f506172656e742035203020522f507265762033203020522f5469746c652845786368616e6765207261746573292f4465737420313134203020523e3e0a656e646f626a0a352030206f626a0a3c3c2f547970652f4f75746c696e65732f46697273742032203020522f4c6173742034203020522f436f756e7420333e3e0a656e646f626a0a362030206f626a0a3c3c2f547970652f4f7574707574496e74656e742f446573744f757470757450726f66696c6520313330203020522f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228437573746f6d292f4f7574707574436f6e646974696f6e2873524742292f52656769737472794e616d6528292f496e666f28735247422076342e32293e3e0a656e646f626a0a372030206f626a0a5b36203020525d0a656e646f626a0a382030206f626a0a3c3c2f547970652f53747275637454726565526f6f742f526f6c654d61703c3c2f4461746574696d652f5370616e2f5465726d732f506172742f5469746c652f502f5374726f6e672f5370616e2f456d2f5370616e3e3e2f4b5b313039203020525d2f506172656e74547265653c3c2f4e756d735b302039203020525d3e3e2f4944547265653c3c2f4e616d65735b28553178307930293433203020522855317831793029343420302052285531783279302934352030205228553178337930293436203020525d3e3e2f506172656e74547265654e6578744b657920313e3e0a656e646f626a0a392030206f626a0a5b3130203020522031312030205220313220302052203132203020522031322030205220313420302052203135203020522031352030205220313820302052203230203020522032322030205220323420302052203236203020522032382030205220333020302052203332203020522033342030205220333620302052203338203020522034302030205220343320302052203434203020522034352030205220343620302052203439203020522035302030205220353120302052203532203020522035342030205220353520302052203536203020522035372030205220353920302052203630203020522036312030205220363220302052203636203020522036372030205220373020302052203731203020522037332030205220373520302052203737203020522037392030205220383120302052203833203020522038352030205220383820302052203839203020522038392030205220383920302052203930203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393520302052203936203020522039372030205220393920302052203939203020525d0a656e646f626a0a31302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313039203020522f4b5b305d2f506720313232203020523e3e0a656e646f626a0a31312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203133203020522f4b5b315d2f506720313232203020523e3e0a656e646f626a0a31322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203133203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b32203320345d2f506720313232203020523e3e0a656e646f626a0a31332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313120302052203132203020525d3e3e0a656e646f626a0a31342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203136203020522f4b5b355d2f506720313232203020523e3e0a656e646f626a0a31352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203136203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b3620375d2f506720313232203020523e3e0a656e646f626a0a31362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313420302052203135203020525d3e3e0a656e646f626a0a31372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b313320302052203136203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203139203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b385d2f506720313232203020523e3e0a656e646f626a0a31392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3138203020525d3e3e0a656e646f626a0a32302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203231203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b395d2f506720313232203020523e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3230203020525d3e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203233203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31305d2f506720313232203020523e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3232203020525d3e3e0a656e646f626a0a32342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203235203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31315d2f506720313232203020523e3e0a656e646f626a0a32352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3234203020525d3e3e0a656e646f626a0a32362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203237203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31325d2f506720313232203020523e3e0a656e646f626a0a32372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3236203020525d3e3e0a656e646f626a0a32382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203239203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31335d2f506720313232203020523e3e0a656e646f626a0a32392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3238203020525d3e3e0a656e646f626a0a33302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203331203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31345d2f506720313232203020523e3e0a656e646f626a0a33312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3330203020525d3e3e0a656e646f626a0a33322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203333203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31355d2f506720313232203020523e3e0a656e646f626a0a33332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3332203020525d3e3e0a656e646f626a0a33342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203335203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31365d2f506720313232203020523e3e0a656e646f626a0a33352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3334203020525d3e3e0a656e646f626a0a33362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203337203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31375d2f506720313232203020523e3e0a656e646f626a0a33372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3336203020525d3e3e0a656e646f626a0a33382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203339203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31385d2f506720313232203020523e3e0a656e646f626a0a33392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3338203020525d3e3e0a656e646f626a0a34302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203431203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31395d2f506720313232203020523e3e0a656e646f626a0a34312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3430203020525d3e3e0a656e646f626a0a34322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b31392030205220323120302052203233203020522032352030205220323720302052203239203020522033312030205220333320302052203335203020522033372030205220333920302052203431203020525d3e3e0a656e646f626a0a34332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178307930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32305d2f506720313232203020523e3e0a656e646f626a0a34342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178317930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32315d2f506720313232203020523e3e0a656e646f626a0a34352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178327930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32325d2f506720313232203020523e3e0a656e646f626a0a34362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178337930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32335d2f506720313232203020523e3e0a656e646f626a0a34372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203438203020522f4b5b3433203020522034342030205220343520302052203436203020525d3e3e0a656e646f626a0a34382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54486561642f50203635203020522f4b5b3437203020525d3e3e0a656e646f626a0a34392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32345d2f506720313232203020523e3e0a656e646f626a0a35302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32355d2f506720313232203020523e3e0a656e646f626a0a35312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32365d2f506720313232203020523e3e0a656e646f626a0a35322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32375d2f506720313232203020523e3e0a656e646f626a0a35332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3439203020522035302030205220353120302052203532203020525d3e3e0a656e646f626a0a35342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32385d2f506720313232203020523e3e0a656e646f626a0a35352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32395d2f506720313232203020523e3e0a656e646f626a0a35362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33305d2f506720313232203020523e3e0a656e646f626a0a35372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33315d2f506720313232203020523e3e0a656e646f626a0a35382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3534203020522035352030205220353620302052203537203020525d3e3e0a656e646f626a0a35392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33325d2f506720313232203020523e3e0a656e646f626a0a36302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33335d2f506720313232203020523e3e0a656e646f626a0a36312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33345d2f506720313232203020523e3e0a656e646f626a0a36322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33355d2f506720313232203020523e3e0a656e646f626a0a36332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3539203020522036302030205220363120302052203632203020525d3e3e0a656e646f626a0a36342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54426f64792f50203635203020522f4b5b35332030205220353820302052203633203020525d3e3e0a656e646f626a0a36352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313039203020522f415b3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e373834333133373420302e373834333133373420302e37383433313337345d3e3e5d2f4b5b343820302052203634203020525d3e3e0a656e646f626a0a36362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33365d2f506720313232203020523e3e0a656e646f626a0a36372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33375d2f506720313232203020523e3e0a656e646f626a0a36382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203639203020522f4b5b363620302052203637203020525d3e3e0a656e646f626a0a36392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313039203020522f4b5b3638203020525d3e3e0a656e646f626a0a37302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f54285061796d656e74292f4b5b33385d2f506720313232203020523e3e0a656e646f626a0a37312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203732203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b33395d2f506720313232203020523e3e0a656e646f626a0a37322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3731203020525d3e3e0a656e646f626a0a37332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203734203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34305d2f506720313232203020523e3e0a656e646f626a0a37342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3733203020525d3e3e0a656e646f626a0a37352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203736203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34315d2f506720313232203020523e3e0a656e646f626a0a37362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3735203020525d3e3e0a656e646f626a0a37372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203738203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34325d2f506720313232203020523e3e0a656e646f626a0a37382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3737203020525d3e3e0a656e646f626a0a37392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203830203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34335d2f506720313232203020523e3e0a656e646f626a0a38302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3739203020525d3e3e0a656e646f626a0a38312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203832203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34345d2f506720313232203020523e3e0a656e646f626a0a38322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3831203020525d3e3e0a656e646f626a0a38332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203834203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34355d2f506720313232203020523e3e0a656e646f626a0a38342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3833203020525d3e3e0a656e646f626a0a38352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203836203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34365d2f506720313232203020523e3e0a656e646f626a0a38362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3835203020525d3e3e0a656e646f626a0a38372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b373220302052203734203020522037362030205220373820302052203830203020522038322030205220383420302052203836203020525d3e3e0a656e646f626a0a38382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f5428486f772069742077617320776f726b6564206f7574292f4b5b34375d2f506720313232203020523e3e0a656e646f626a0a38392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313039203020522f4b5b34382034392035305d2f506720313232203020523e3e0a656e646f626a0a39302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203931203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35315d2f506720313232203020523e3e0a656e646f626a0a39312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203934203020522f4b5b3930203020525d3e3e0a656e646f626a0a39322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203933203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35322035332035342035352035362035372035382035392036302036312036322036332036342036352036362036375d2f506720313232203020523e3e0a656e646f626a0a39332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203934203020522f4b5b3932203020525d3e3e0a656e646f626a0a39342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b393120302052203933203020525d3e3e0a656e646f626a0a39352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f542845786368616e6765207261746573292f4b5b36385d2f506720313232203020523e3e0a656e646f626a0a39362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313039203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b36395d2f506720313232203020523e3e0a656e646f626a0a39372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5374726f6e672f50203938203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37305d2f506720313232203020523e3e0a656e646f626a0a39382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313038203020522f4b5b3937203020525d3e3e0a656e646f626a0a39392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313030203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37312037325d2f506720313232203020523e3e0a656e646f626a0a3130302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b3939203020525d3e3e0a656e646f626a0a3130312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313037203020522f4b5b31303020302052203130312030205220313032203020522031303320302052203130342030205220313035203020525d3e3e0a656e646f626a0a3130372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313038203020522f4b5b313036203020525d3e3e0a656e646f626a0a3130382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b39382030205220313037203020525d3e3e0a656e646f626a0a3130392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f446f63756d656e742f502038203020522f4b5b313020302052203137203020522034322030205220363520302052203639203020522037302030205220383720302052203838203020522038392030205220393420302052203935203020522039362030205220313038203020525d3e3e0a656e646f626a0a3131302030206f626a0a5b2f494343426173656420313330203020525d0a656e646f626a0a3131312030206f626a0a5b2f494343426173656420313331203020525d0a656e646f626a0a3131322030206f626a0a5b313232203020522f58595a2035312e3032333632203439322e373836313620305d0a656e646f626a0a3131332030206f626a0a5b313232203020522f58595a2035312e3032333632203431332e313136313520305d0a656e646f626a0a3131342030206f626a0a5b313232203020522f58595a2035312e3032333632203333352e343736313420305d0a656e646f626a0a3131352030206f626a0a3c3c2f50726f635365745b2f5044462f546578742f496d616765432f496d616765425d2f436f6c6f7253706163653c3c2f633020313130203020522f633120313131203020523e3e2f466f6e743c3c2f663020313136203020522f663120313139203020523e3e3e3e0a656e646f626a0a3131362030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f49584d4c41512b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313137203020525d2f546f556e69636f646520313234203020523e3e0a656e646f626a0a3131372030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f49584d4c41512b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313138203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203538392031203120333839203220322036353020332033203537312034203420363235203520352032393920362036203531362037203720353937203820382032363020392039203537322031302031302035363020313120313120353738203132203132203539392031332031332039373520313420313420363332203135203135203239382031362031362036393220313720313720363332203138203138203434372031392031392034333420323020323020353539203231203231203633322032322032322036353020323320323320363230203234203234203537312032352032352036323120323620323620373332203237203237203530312e393939393720323820323820363635203239203239203537372033302033302032383520333120333120373536203332203332203535312033332033332035373220333420333420323831203335203335203537322033362033362037363520333720333720383536203338203338203635305d3e3e0a656e646f626a0a3131382030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f49584d4c41512b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b30202d32343020393034203736315d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313233203020522f466f6e7446696c653220313235203020523e3e0a656e646f626a0a3131392030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f544a4849584d2b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313230203020525d2f546f556e69636f646520313237203020523e3e0a656e646f626a0a3132302030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f544a4849584d2b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313231203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203630302031203120353439203220322036313820332033203631352034203520323538203620362035363420372037203431332038203820353732203920392032363020313020313020353536203131203131203532392031322031322035363120313320313320393335203134203134203336312031352031352036303020313620313620363332203137203137203437392031382031382036303520313920313920353732203230203230203632322032312032312036313520323220323220393037203233203234203631382032352032362035373220323720323720333232203238203238203630352032392033302032363820333120333120373331203332203332203535362033332033332033333920333420333420373330203335203335203438302033362033362035333420333720333720353130203338203338203530382e3030303033203339203339203732382034302034302038333120343120343120323638203432203432203537322034332034332037383620343420343620353732203437203437203237332034382034382036313520343920343920353732203530203530203531392035312035312036333920353220353220363135203533203533203532342035342035342033343420353520353520323235203536203536203235382035372035372034373020353820353820373831203539203539203537325d3e3e0a656e646f626a0a3132312030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f544a4849584d2b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b2d3738202d32343020383534203736355d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313236203020522f466f6e7446696c653220313238203020523e3e0a656e646f626a0a3132322030206f626a0a3c3c2f547970652f506167652f5265736f757263657320313135203020522f4d65646961426f785b302030203539352e32373536203834312e383839385d2f537472756374506172656e747320302f506172656e742031203020522f436f6e74656e747320313239203020523e3e0a656e646f626a0a3132332030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbffffffff7f000ef504fb0a656e6473747265616d0a656e646f626a0a3132342030206f626a0a3c3c2f4c656e677468203531382f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d934d6fe2301086eff915b38748f4c0e69b5084904a2012877ea854bbe7100f6c2462478973e0dfafe27768abd51e003d9ef1cc3cc6f67fbc1de74fca9c789efc0ce99d0733f635cf8be7aaf37c7f67eab1656d5f9815ab7b745851d79b7a604bc56177d08df57cffa0ebeba8f89ef3bf942d5f1afd9530f5a0621cac693ddfff68ec955734c302b999e8a058dbc6de287cf07cff17f74363f48a22cff7f75a15a69d861bbc407a50f0d69bfac896ce8d56bd74a2d3d4d78b62524d6d85dc77dd569ddb7cbc0d96db833e1b4a90a5c64e3289888277be3483ed6f3473833d90e23322afbde2bed1179add87fd163c8e5d77e569480add2a6be57e8349fea56a990211fe5c154b8abe963e6e1d4b81e0f7b351778830626d140f5d55735fe90b7beb300cc30dadcbb22c3753c77fe2c912db4ee7fa4fd5bbf46843eb304c1f378e62478b3d2871942f402962252803c9be052801e5a00cb4741487a0474749047a4277c9dca2df1254a08a64ee403bd01e9952b344ac70144d07108629f645f05be420f8e53148fc5210fc52a9227e12835f8e3923f1db82e097e32422f865982c123fa9227e38a5087ea9cc02bf4c32e117cb2cf0cbd03d865f862a31fc1221f8c5f8ff62f825e8108b1f4e37865f8e7389e5ff5bba4b23b763ba3ed32bf9bcaff5d8f7acad7b24ee724e37b1d1fcf9da3ad34dbbdcc73dd3fb8b9fe8b5fc0b87042ec30a656e6473747265616d0a656e646f626a0a3132352030206f626a0a3c3c2f4c656e67746820333334302f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c95570b6c5bd779feceb924afad07a92b929792f52279c5f74be415ef9545bd28c97ad87a3a96e4576ccb162dc9d6c39668cb9e9f45bba14b96054ddc284ee23859b23419826068d26e58ba64dd862260dd24eb8215abd7c06b90cec352b4f062c3dd2c6a3897941f49066c5710f85fe99cfff97dffff1304c03a9c07074cce9c3c38f9fce1ab00fe0828bc3d951a9ff09ebb2a0345df00a04c4da5c68bde2c7c0a28fa0180daa9d9f489b126fe3a50740dc07333f307c695ab1b7f04149f0630343b7ee208028803c55700d8e7c66753b34f5f380c147f06e8ce1e995f4ceb2eeb8681d219004740b103209fd30c38f0802c3804974370ec20cf669f26f1ec8f69664591e90408ec0049d10c0a018723ae0a9eb8c3ca0b3692cabe3d3646368d8d8d7ac9fbded1516f36e605087a01da4183b00224265a0549a8774b4e0313649bdc42c9d7764e3d1508754697d35643a9dc4a837b0e659f232d89c4c363aba0cede0a9799e9014013d409132073b2b99ab2cbaa59e63efcf0f983baf5eb0847d715e8a69eff903ab3ef14da9dc5c50e7b21e958f9181491d55b3449831034ef2d462a39c3345eaf28724c14f5165194638a12af7733c768d2b5697f4be3be2e6fdb8987fa8f7766bf698b7a3d51d156e76d8c93d2ce433d6e77cfa1ce5d6793c9b3bbe27d5e6f5f5cd9ec1905452780ebf477e0988f664112d49868b51824a73b5eaffceb729f231a7538ebeaa873e563eafc594dc067b7fb02352cb6c8ea2d729d065105e89d6e77de331baf3964b0e61c54ad0603510797da7b4e0fd68d3842d5cdd51ea5b2527105fa9cf6fe82c4997da9b3098bb0502cd4f6aa4a9764339f328bc847efa141d8c08cc544d16a75dcd528e5edd99c065eae77bb49ac6f2e917d91f674c8db82de1dedc3677a92c786430dfaf7c5100d6e9c1fea6de9b6588e5acc4d67f6ec3bd7767863832356cd624800e412cda018704842bda2a80603cf7b54995c5a2694e81dc6adbdbf3a4d2e0931c56aa8296adff517ecd64e80dc5c4393e0b03aacb255b23ac8cd6c8a3c9bbd73e306d1d1cce94ba7ff12047a803653273b6be6649b2a7366c9c34beffcf96b870ebff6ddbf7a6d71f1356223856fbc91bd99fdf7b7df068577f5162dd1f2ea5d439f4762d5d76256d5b80645dea328662dcd724c89c749f3e4cc7495ce166d0bd7f5054f9fda15f4ba06dcc1c07c577783c75e97a4c1f1bdd90b9babdc82abaf717454cf09514f9930296ec8be4ffd6ec9d1501fcae39efb260dc2f365dce780768f02acd6b2a2d0cc9e7d4ff9fd8d75cba5b595be8879392dea4b222deee6619bbe62748d17adeab6c1ec6f488bafbedc3fd4c818d2555e6bf67b7d3e56ebded512da4383285b8bd8922bb1476265cfdbe39d06036fbd077b726aef5c7c6fb3b7d1633450ddf2292b6ff2250adc610b3147bcce9028d3e0e38fee3edf66ad114a23e5ffc09576db6ac513f6b668497dafdbdd1b1f1eccc58b6bf436eb66b224c8d79697e96de611e3ed5bf427e0510a383c122f99653309538f91f2bc4c4dea1df54ffffb072bd90f7442895e6732eae5efbdfa2afdc98a4cfeced4d46ab13535989fcda1b8844668100ec40033cb982a0bb9e83c712d9438aba9a4fda584e13957d1161a67cc5eddd857ae2f3edf74f2e1d68960686f4b6b92a37adb96863d47171e77446cf178b57f43b118a3c140eda6959ff74f2ba6d2f316b1513615794db5c12748c98525f76675eb50a9a4b844b5a736173179f36e67cbb1d548ef35b6259354602aacb6da22deb2e545912fa96ba2418e7b8cea8cf67a6ff63fa8737755b88261c5b67a8b3c419f4219e0ba8f9682145755993142b088a4be3c6c2bebf647fb43dd5b037b2f5eac9d2de0e70b4cf6c12ec2b7c616d347b2bfabd1bac908404d34c3f8220bb2e0b08e5c240e9a5979ebec5a3788d0dbb041026c5a6f625dd026bbddf1b89c2388aa259381d422ded9b998dee3d91830ea39fdd3e96a83d19f286e89d525a3aa5af0f8a38f3d6eadb595262bde5859c74071b2bbb76470dbb61706991f5dabb7681b75c20690fb8827c882c634252ed0b6b479bd106f951ac7a24ffb4261d9c29a6357656d897f7b1799c8fe6d63c237d4c87a3fc1004067e86d9801b3c5c0b3e6afca3ceb000cd69fe8395a60158b2ebefacfbf7afd52dbb7bf4d5eae69ae31565616bff2ebec8f7f21ff19bdcd66c86a893643aa0021374214858d10cdb33c8a1455bd3ca95fcf531d67e253cf5d139bb727cbddc58535428dbfb2a0883ab3ef996aec266b4c240d2baf378f04f5dc12d595fb36d4b0ecb2dc77d00c8a20e6f967a4926495049b645d635bfc916f54260ff5272f5e6d97fdcd8e04cd2c4e474637795668e6cc4fad516f5dfd9aa657680605b0b09965304892c00ac5b3eec14485beb2fb3be99f7f76f4f2c80ba19ded836d7387c8d1532f6fa599c1678ef74f44b3d1e32c6fe1d55be40a0dc20fb81ea44bbddbedd1c6e0bd59c39a82ad9a922bd189fec6edbee04157d86751a2d176c7d2fef8ae70c03d54e3745be375d176e78bf5fd7e9370c65ab64134956d305b024da12d83a2655210ad66a3586636079ac169514cd20c4a5101d7dd8ec45baba9d6991c8259734492aa68de2589343df9070ed521b579db8e6dcddefc4d7b2cd13638de19b7a9753433b62b94f4f27abeb6b321f9709466b2bfacf3f83cdf59fc1b3550e12f67f19a011aa619b6c53824418a3bac1299bdf8435af143bae5dc3976a266f51cae218d024035525e6aa1aa7c6d7da55d385c505aa2ffc3696978d8e51ddbe6d4b8b47a8b5ea619a6359fbdfbf12bd3cbc9af4ffcf185e59eee584bd5f29dcd4b9bbeb544ae64b76cef71f6a8e4adb5fcafd28f10b9abe12ed27215e0be62dcb31aacb61cdbe6ea4e56c9b38a2b6475b578cb1be3cec4ece686941a8d0ef82abdd6eaa690daefff51eb1eb9c06c7c4c74599c6285db612e7244bba26dbbea36941db788a576b15cb28b1b1afa40e05ebd452df423847388e2ade2da80b80f139214cf3bc7bc61c3518e8964d5b72938baa3f9dc44e260289c0a0c27abb774286afba6f288ea6c08095dfea303735fa3fe684fb8902bd8d6dd7260a3c57cde56d62057fbace9f240a53b2094154e557bd99a0965f53ff14b3cc326b9aac12fb7262972ad148b49b57257c4e58a043d6c74c20dd00afa11e32cdb375be8dad0d6e6660e4ebcd5412bb2c56f2aedd511af6f20b0b566d3aeb6ae941ad9d1ba9ba8d3df6bd8d22c05fc6e69bc225c258fa989fdfb1a47f9dcf6415fca6f1f92e0609d5b7008327d6939fbe9f232a95826f5d92b3493bd4eca40185eb801ead49814e63c9291e37989936dda2acaa966d651acb9bec449e4539da9b484d371a6d2125df085672fb4f2850554470ceb79daf1729bae70bd8e1614f3c9272efdc9bb42477fd2644af67796fe3575de28ef4a9a8d91988f2786ec7f195bdacc42b2a7fcc6cac77777e9dbd870b7076a2958db2d721bc5353d5d575a977024b64797fda1a02c2e2fd3bdc10e4b9553f08f75e756ebdce6703bb75753ee67557f3ff7c15e53d34d70dc7536b17f71fe1fff8d7d7e72e0ddcf569ecc9e2af8ad2e00c0909be75a3f862e94bd0a1496ad3cb972a1e0b7b97bf73d1eda8f1de4f761a78fa09726007a1411124027d521424710213a80362141ebb093b6434fc7e0e53e402f3d815ee2472f7d0ba0271021efa2977c17361ac1087ba78fa08bce6040d3398b11fa2f1821b710a61731429330932ad4d0cf31423d08d326b8493914f64957b093db8e02e60f000b8218c21c5ec43bf835b1133b4990617288bc4a3ea1761aa443f4227d877e4a3fe77cdc10b7c0bdc4bdc77da60be82674c7748fea5ed7ddd02bfa3efdefe9bfa5ffa9fe8e96470f64b6fde4b2f3c0c3de8d78031c886e3d80ef037999a014dfcfcb1446bc97973928f8a7bcac839314e5653d3690705e36c04e7af2328f4e329597d7c14f5ecfcbebe1256b7a0ad142b279b9084db4292f1713273d91978d50b867d081791cc1492c601a9398421a76c450871862b0631ba690821d0398471af3b063080b98c721a470403b9bc431a43185792c60117678351d691cc1221a1141049398d64e1cc37e847100f398450473798d07318f39a4b1880866308e34a631871026b1801452388c100ee4fd9bc10ca67100befbfc7908e398c322b62285491cd3742c208630ea10451c0974631083e846e2eeadb53ba12fdcfab256fb174e8c22a5c539ad796dbfcfceff5df7b4a6771c76a4b180714c208559edcc61d8b58cd8d18d79cc6312335af6fbd0870e84d1af59657a4ee288f69f5eed26cbf01c26b5f7391cf8ca939d48697e4f6a7e6f430ae398bd5bab5ca596b49f3026efb37eaf629348217d5fe522ffcbedd92fd8bea76111691cc384963d86ac5c26baf208605967d1a7b1a46583799d3b91ab7a4acb6b0a13b0e318e6b4bc2d6859cc61f421f4a20f760c6a56e71ed0dcf7808620ec5faa641461ed3787f9afb27baf72c731aea1711cfbf3155aca633c57d72e2431acc96934c2fe254630c631ad6bd87fd04e58e3528e8bffff5bf9ef61c0ea73ecdbd3573c1e00410c6307b6a20f5d607dc5022f76a11343780883a8c5668c600c1174633b06b01b323c18850b2a4c6880021102ac086027b6fc0fda4ea0ec0a656e6473747265616d0a656e646f626a0a3132362030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbff1f0c3e000023d507ea0a656e6473747265616d0a656e646f626a0a3132372030206f626a0a3c3c2f4c656e677468203630342f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d94498fe2301046eff915358748f48121b6b3340821b145e2d08b9ad6cc19e28289044e94e5c0bf1fc55f41b74673685acfae72d5b363873fdef7e3a5ad8e3c363f23fae0b6ea9b82c7eb97431d84e1a62afa2bbbee95d9b2bdcfb633aa9baa68b9a3f56eb373651784e1ce1597def23de67f212b3e97ee2b60a841ebbeedaa6b10869f6577e1198d3040be27da59765dd9dd287a0ac2f017376d59b919a9200cb7ceaeabebd05c1b4ca4064dde9baad87347a7d2d9462ad171a81b284db62c3a21ff5b5c0fb54fdedfda8eaf3b77aac820caf6b54412114d3ef85cb65d73a3916fec892c9f30f3d6586e4a77a6d1bdd96f93fbbeae2f3c3449911f6567fdffc920ff7ab8324d44f8312a96a4be863e6f35cb0293df2f95bd83428b4565b9ad0f05370777e6601e4551b4a0799ee7f962a8f8cf7c3245daf154fc39343e5c2d681e45895978d29eb20464401128f694ae4109680a4a419297214f839e3d19059a7ad2b2e6d2532c792be43d83d65853f236a00d688bc81894c321f5a4860d88a218460a7e9910fcd21c043f833e15fc1221f1430505bf18d515fcd22d087e29ba56f033f053f033d219fcb4ac02bf4422e1679620f869ecb5123fec92865f82ce34fc629c83865f2c73f04be1aee5fc5620f8659207bf0c7d6af8c519087e5aaacbf9c15d8b9fccc9f9491efc8c54103f99839fc19e69f8c57037f04b710e067e060e46fcd0a7815f8c2fc4881f2a18f8c5d84123dfa7e4c14f4ba49c9f54875f2624df27be17033f13fbab257768b864c35bf2b8d545df34ec3aff94f82b3cdcd7d2f1e34daaab7ac8f27ffe31bbbf8b03bde57f0109ac67eb0a656e6473747265616d0a656e646f626a0a3132382030206f626a0a3c3c2f4c656e67746820343832382f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c95590b7063d579feceb97af86d5debe9972ce9ea65af24dbba92ae1fb2e497e4b72df96d79fd5adb6b7bbd6b7b77bdec8bc00221a440c8c0928640c8008564a609a54326a46926096d484b044998664393129e0d0d4dd20c2553679bc1d79d7b25ef1a42a6ad3cb28fe573feff3fffff7dffe31a04402e2e818166e5f8f9a305778f58007c1ed0ceae2e2f2cb96f7e8507b4ef0308adae2e2f147c35ffcb802e00c0be7a62fbdcc75e2b5801749300de3dbeb9b870dfdfdfd306e8bb015c38b1706e0b73e4e380fe3900968d8513cb271eb87f1dd0ff0250dcb4b5797a5bf97bd50450b604e0c1ad53cb5babaabb6f07ca01400d8a5980fc374d83811ae0592bebb0b2d659f290f800098a2fd0f46e88a74b20e0f776c80ebd825ac0a153a9389bd3e90a1a0cbc3f140a069c4e978f09064221de6f30aa9d4ecea652e9750683d14cc94ee4f4a0bb276cb4af3706bbede69e365fcc676c5ae9683ee2ae704cd47ac36673675374c2fb9dd6a9ba9ce2fc714d594580e3eaaa8daccbdf5ad398f4184a063486b2da2a7b9dd3600cf68260686f87eaa9094680b09c8b2ba2923941966775198358aaef2e54b0a156ae75c233d5d4128e5552d3ee3b5d1576b67abc93cc895f6a6df54e448811a018dbd3d03a6a83096e80f80dfafdeb7106835ecfb1bc918f50a34da5524b57ca5e988c2e9e17163baa5bbd1a15554c76172834de6879a8dd4c2a3a9aeaa3555dd476e75dd31f8b1a383d1bd0fe9cc9e9313a0dbdd5c351b6fd705d68267c78030463009ea457c1003cc7f24f4e4ed2ab92458300be46df04836240cb72ac205bc5d99cc140e8c949afaeaa4a67309ba52b51d3f7cb2b2b2a2a2a2acba593c2de0e25d40623aae4bb18f47aab6cb3a0cf5c4a0a92d1a6525b034e27b1c71683e2bd742ac10fd5542784fe336dcdebf1688f9ab0158dd4163ed1139c9ed3960c94b0918b539337757627bb7d9dae8cdde41e6a835ed691097811d5b3595f91a162ae30bfb0aaa8aac1533ad99da760eb22d4c63049465156db5e2dbe454d47ccf59500c1144016691a8580956303a190a052a9d52e81278be384124d99aedff7773de477956e4eab31b091e63f974e2d00e45d9a463e60b5b2567df68bbc2b9e249f165f209cf82a09d2f4d0eb837b202801c81e3549bbb50c6f147846cbb9d4dc956f2cddf9678bdff8eed27df72f9212a24aa7c53f88bf7df96550f8f676c81bd48aca7d441c0059202408c1808470b52b14d2ca38e7fda16090588eccb6b20a637dd45b37e0b9e9b6e9a6604dbfb59c9b1f5c1a100e75a6a8757c56bcdc5fe92ab1758512130ac6d21128d5b46bcbc5b7140dbcb7a66fb04ebadb18c08c531b5cfb9a595959669121d6be9f25b2f1a1107d743a35116c18ec9830d5394391f2c9ae42255b1fb64446b4caf2196a9b5915ff824c455b53e3e24fc9544d6385773c2afe8a9a7a2a1c251e9fcf2369d5eced90117a1926c071002c2c1714045ecfeb3956672039ba9ac2a280a9a6cbd33fc0051e7aa836a25674a8732bbbdb48430d77ea62a798aeaf95a401a093348d2280301cc36bcdd418a182964eeea5f6661fcdd7142a95856cde235276a169315419aa3799fc2133795e3addb2b743a7e81519c112ac741f0270e6e26aa7935c6e3cdc6a134e0cd78ebadd63cd27eeebf14e5c1a118ebaedd624bdddd5b7de31796b5c5330585c94fae256f2134782065d7fb1299bcb9ea636d45ccb65d95496c96434183890c8f6f3d8d381f9f686649565bab6236c680c067add9ba9fa3187d9d6eb0a3596b5f07cb7f3fe40dc5ea24968ca0fd975168b4ee76ef074f66ad978918e331baa2a755a776396a32e6a030b0b407412ae6495924e83f27a8a91945317d736d3184cb53bc25b033d9b5171dd1a0f85e2565b4c18ee25851d2bdd0e47f74ac7d4c5b6b68b53d119bf7f26da9aaa3f0e823a80e6d02ba89438121422741fb4b2fbe424a756ebad3447747f33d4eb8c370486aa6b2b3a86bc1df341dfb0f019b2d6f3add068b2aeb9c56e6936390dbeb1e6862373a1cb0a50897f748ea6518cd26c9691a46939866339d6c8b1594f12e7d4e9869a36fb736b4fde937af6e8fa44c2d14fd3de546763bfb7507c96b8c49fd1f4a0f8fb58476d43d97ef62aa15761841d50cad94eb2d5c83b9dc1209f21a14be25a86123a03d12e9d3bbf5413f169544439d955a8d0f8a21563b1f6a9aeaeaebcbbeebcf3537abba1902f7e7937a7dbe830f4cccc6a96d64fcecd1fcbe410a686a6a51a62653873267b69792d2f112d141238867cfed70acad091db7fae78e3e353544114bfa5a774911ea73844d3bb5fa73dbb21f2752ed6a2dffd7486b7b4f45a4efc006f33497162fec8445364aa53a26749b035cbcb89b6d6a5d97d3666f94f4be95594015a9d4a9da1f9757919814f3254c5065a6d6d139e89a648b8b3727292966add9a0abbb67a3c9611eb9d888abfced493fabd1d9a4f7f02cd75c4652ac147204e45f3cb1aa75b136b7cedea58e25840bca9b22d146a339ba5ef95e4e8c427e7fc934f9cde7e7c62e2f1ed23b7b6b5de76e4c82d6d6db7ecc7af905e01073fa00d44188945fa4c75b8761399703e6a9431926914cc54606b7a4f26f5bca6c46b8c1d0e9a1855b1afed506426d0b01ce7273b1cef450763b1dab84beb6a24f59173eb23b50a659f4ae54bac4ad8e41762bdc79b9c83671f4d8e75265c618bb5356401811b6f9332c24bf55508f27af77b6f0f0e228b5f29f60530642b7e11e5ae6357aeefe6bb2f55b66f2486535f9beeee4c7926697a63c9936c7588bfa2e901f1df2a5b03b14e4956f7de7b788e3a912f214990019b29d5ec8175b7bdb4cce1282bb5efff0c39cc6687dd62212f39cd66a7dd22595bbd77339ec536f200a188aab90815f867732bac9ab63cad4639bbc60d27edce89314e42496a6f875ea26968af65b083dd0f4f2f852fcedd7e576a66b62de99c7abff76cecdeb3e445b17e62be7624447e2849c803a895a6a5aecfcab15cd0aae74847ea756a7c8d5e1c1a927648b5af66bfca0605d615b4ead5ac91d488e2e828a1a3a3012d6dd60502baddef69f7bdfa304d230f3a09652a152779d360504bc0921d4b1f9efae20dfff8f3e35f189f8b9e1f3fb370efbde4f8b9c786693af1d00d73179a775ffab4a457d8db21dfa136297329afe3f4605b992d07c4d3b5196d3fd95ddd6f2a37b55684e2365b27efe9a8286fcb6bba30b77863135bd093abf1a53a5a53be92c2c1a2e27d7e15d2ab92e7b2fc12045e2d750452abf715862854a6d2dc2faffcec9d637fdb323141d635016d8eb92aef6b6f8b3ff843f07bf42a08c89e8688d42459a8958b1b1f0a095a9e9189b5df150b0299ddce638b140a5559d189b95f6af99e80c95e985fc556792df915d424fea8dc5f6b284d5693badd2ff8fbaa954c9c2a8c872abb321594bc4f4d52ffc767eaa764a896675e7861f6544e4911a350146bd5a7665fa426f13943a89e65fd213d09efbe93ad9ff7d02bb0028467afb77d1fe1c420473efbfba61bfa361f189a7ce24c78dd6773cef163175a851be66bdbcb1f26e7c5c7b425534f9cdc7a7cdaa01b644df15ba6c66eebc9535f01945256618ae81519f9e570419a620ef4a9463943674a818370e44ffdedbbbdfd3d035d7df17e27c7395d4e27794cdc1e207737f60c7ce0637ae5ccb16367cf1e3b7626924c248693c9443220770fbfd9ff3c9a48249389e1440224c34a9c97b02b7c140ff7f9272122bab743199a96fd752d411d1c6ee4b2a9b5eaadea5088687b8e37b79e1d1516acf695dae090677ca6a2dbe0292747c5b759b6893ce39fe9e85d6fd469470ca5d65820de97a7ac20c9c48f981c10e483306a5a2af51dc4c7b8b82246bddf1ef11146d01e0c34479e5215e4e6500555e7e6abe7972e4ff7e614e5530593939baf9c9b3fac2e2ea00a9a5f9cd397facc0aa9d5573b2cf9f91667b55efc3135896f553607b50576b75b437ce23f1903f55a966f3113f3ee3b1253fd7b3b726f20e769a22b62aedd374285eb8d6e88f79ba96b3f54a160c047690e5bd37b2aa90bb2257586f874c844a544ed6999e11b8fc6f8c976c77b91a18e785ddca5753691cfb59c5f1fa9552afb546adfd05a93d169e0e7637dc79b5c83373c3a3c1a1b72852d96b6901c030f40f3691a2a8027d6a0554f3e491ce2cde475f1357a21d1b97b018c5cc5f2e4bed087f081bec34cf72736c96621d34b31fbf072ba5c45549b6de3e42e885446e70547c4e1e93ed4b4d635b02e5477bab8466bc3fc54ef40cf80a3c3a7f184ab3e237471613b2758e3f48aabbfe1506bbd561f8cd78727ea7c632df5dd81121ddfee11fadcbb6f066231810bd6b02aada7817c35e877f8394db19db7fb83207b4fefb5e3199a060ba80f604acad52a95c2642fd2d875a5de8a946ff4db6a55bf42a5f37be93fecb6c5a60e6526d31d5a47afc220f54372b69259bc8f504e2db52c129daf91e949862a8d89e8d27961a93d9a30aa4ba2939f6d6caf689beceeeaa2515b336bf3dd75e7e11b233e4b27bd2abe71682aa6585c3bb6b47c14045e990757e0cb646fb5fec35c903b042e789d15f208c4fb0de43fec1ddef1d1a6f3730df31eef6addfc586d2a1a8b370f55c7c3ce48b0dce33cd9bd75827275714fae226fb22bb210620dc386d2be76af50d6676b71071a8bcb4bc266cfd2c1e92e579e8ab3b3dd3753f26467135fa3e9a1dd21c93bd2947113fd01d4d284677559d51ce109f151571155ab796a1d17df1e9b26c62431886f3145850a657ebe22f9d6abafd21fecf2549953e32dd055db0a7e2af72d1a5a426db049394c9a6879410ed081ab4b731fa7ba9ebe32a48850a91775126d70ccac2c88078e0d372d389d479b624394282a4684d533674e7ba3d69e787593b3c41aa7367775d7eeebfd2b01964dea0cc9b8bec09b5bedbeefb64b9fedad3bdcbeb8a6f7c6ebf43da99aac177e47d3504a4f6578d6aa5f4891069adefd4442f29154ca6ea3bbd2bc46a4c6850b0a1f4cf17a3d4ffaef989c9dad1e142c41ad515363f01cba835c113de44ab5b92a36eece57c79479cd510e046de4793c223f038296e1984774828ea6459150d0bdefef69e467111a5400c6eb0ec940587b20b91a4a9d45c516ada566d2d2ce980d998714efaa955d0a15574fd7771ff0773b99cf5596cbcf2b40e409f7296a92e26cb50633acb792a7c473c422fe27d9127f41b826f26067bbb821455baa6a2fd19ffcaf5393dcc2be54337231397ae3b0bbfbf2d6fa7d7dbb2ffad712c915ffd6f9e49a9f1c1db9e34820b8f0c9918dc70f4f3fb199ba351ebf3575c7e762b7804add3b75d31f224fea0c1d9c9e0b5a838467795740ca8c2a959ab152f7ea98f8972431bdfa2d420951e498f25f2678ecb1c7fac89b22f766d92127a7d17a8ac51fc9455c0229f3cf77b5143f3d571cfe2f30cc3bd2c7af5efaf12fa59fffbaf89ddfec5e162fe6bdab380440954175e69cc22bbe02e49b762fefde9ff76ee6dc8157984e62963ac0d36318a22b1823547e0fd20004f230c66818534401500f16288b125a0f1ff3258c913568e82440cfa185bc0e9ece40a061d4d10d2cd01508cc5d58a0c73026bfc3a8a76108a41d6e3a830552806e52806afa0a52d4833c320237fd172c9037205003c6880842de07e84fd1c244512feda761449912e4d330fc340c8f2493b07b4f4b36d330bc548d057a3320e9a60558209328c69b682374effbe465b89842b4d0b01419e890c22df836d2f8252923519222297292dc499ea70cada13df402fd06fd0d53c6c4991b99c799e799f7144ec586e282e211c5f714af28de57162a1dca1ee539e583ca1794ffaeaa54adab6e513da3fa83ba433da67e4afdc31c654e4fce4ccead392fe6bc924b7335b92db9a3b977e43e958d6398b030e1245499feecda4b21ff5e84bf0203a2c805f00c905d4b4f9f9ec9ae298af07c76cd208497b36b056ca420bb56a28cf8b26b152ca43bbb56a393ac66d739a8215fc9ae73e126fb72f2112162765d80300d67d785c446cf65d74508310fa2039bd8c2799cc21a56b08a6d58e0471dfcf0c38251ac6219160c6213dbd88405099cc2268e61198bf2de369cc13656b18953380d0bdcb28c6d6ce1349a508b5aac604dde710647e0c322367102b5d8c84a3c8a4d6c601ba7518be358c036d6b0012f56700acb58c63abc58ccda771cc7b18645541fb067040bd8c0690c63192b3823cb38053f7ca8433d826846178630842e345f3bb57fc6fba1537f2cd5f2a11de35896efb9265b6d39a0e7ff2e7b4d96bb000bb6710a0b58c2324ec87bd661913d62411736b189151c97bddf8f7e74c0870159ab24e73cb6e4bff4c827250f6f6045fe7d038b1fb9b313cbb2dd2bb2dda358c6024e5c8b55265267e52f1f560e68bf1eb1152c63fb40e46affc4e9131fd27d5dc2696ce30c9664ef49c8ca78229e4580e475e9f6db382b7b43b23ab32313f565d9afcb58820567b021fbed94ecc50c4647d0837e5830246bddf880e4fe0f48f0c0f24791ac874f7e6730ff517aaf47ee062cc8685cc0916c84ce66319e896b1c6d48caeb6d34c1f2478cd8cc5ab88ffd0feaf1c95cca70f1ff7f2adb0d017b9f973afa8f7885a5ff2e61122318423fba31061d18b8318d4e2430814638318e61e8114417ea90441fb42885063c2a518c0608f0c0853806711853a8410ea46c984205ca500e2f6230a01a76f4a2163dc8c30066e0979e89fc0dd9bbfdaf159fc2ff00f8b958be0a656e6473747265616d0a656e646f626a0a3132392030206f626a0a3c3c2f4c656e67746820323337372f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789ccd5bdb6e1c37127dd757b4232beb49224eb18ab7de180162250bec225eec427a4bf2206b3d89014bcada132cf2f78bbe904db2d935178e8cbc4ccf4ccf741f569dbab27a7dfddbedc3cb97ebd7577fffae816fbe79f5ddd5d97f1bd94003cda56cb4148064b0b1d608658c6ceeeed777d0dc7d6c404894da38430d0844ab34b4ae014116b56a819a8f770f67af6e1a686e3eac37d02034379be9cadde1e6fec7173f01c04f00723ce278a4f1a8c6a31e8f663cdafef8a67fddae7ebef9c7d9f73767ff3efbfef5d53a5e9164564446b4ce48dd2f490e4b2a83974d7b0cf69d6b58c68d0c6e94a29546aa08772e6b2997f13e0c779703ba4dfffa61fc6e44266d41ca80301e6576c4158297854dce0d5707a44c022a9198bfbe4a7f8d7a593ec4c8079c4067242dca8755e748a95da29a29d744ff0b94f002051b89c87fe7856d9697a99697695a2d5a6df0b855829c106db295a42b9a48311c37cb68f50c2d49299c94a04e676d9e85deda3c0b3d4cc4444d7bd89ae160571a5b3025ccb48ee3f704cbc02c07ac8ee5dec82a791e4c161373670cd7318c36ad30f6141449a91064ed29c2c9bc9de193a48546a56411e011320792d9e7112751ec0e4932618d89d4465b416a8cd41552a4cc0f78d7ee9d78902ea36d293971ce813ea534936ffde7d8db4fbff1475dfc7e5b7438db2350bd391926a0c42ea9d75533059dd16b66d04755065fc9289249488cd202642de19ea5ee1cf3a4ca4b5b27d20e16ce40278e8373ec4fc6c1056d33c8b9f04f288c33d2d449fdb3a2940f91aee6a45b00f974261eceee2f60c3081841904e237f55c2b2148da2dcb08f9fe7fe3483db72422f003fa89c4992f31ecdf3eee52295ee0983199713801380f5c12ccf1a43302b24e68382fa855f30a8d94c610efba0d0ebd1f5b2fd2c05f1ed87edbbcdedddf6e5cbf5cd1fbfbd5dff70fbc7e3efdb65116ae704a2e7c3dea57b7f9dfba63582ac6d7503cdfbe9833442b9e67d03feddd9af679bc3f049658502a95d254092561889aa07183e9c00a0325d68a0b61a20098011def0f614e05a2740dad656825346200de0c6b72700a741b88e7a2a03279babeb0684758a2459d55c5ffdb301a19aff35aa79ed01b5240c3a321da6b3eba36f6ca5b06a4ad53fdd8db516e8fb649ff2bee4848deac14f77634441502fe9a4fb55286f8c7767d6249abdfbd8c8bc22677d6ba96ba5a2f759af6a4c38a7ce16325dbb42b9a3d1bbb95ae059e8f28138842d7f5e67f5c962f38d59c83cdd579d45f58ea47a212a6e16846570ddd042bb0fc83bc04a38636ae08b20dfd1f0d999cfda8881a718ba1a88fdc1d1c958afbccf77176aa8390ad680f94ba4b5acbb866971ba2d14de2f18c8f32c5c591468fad85b27bf240b5dc506f10503689e5e6b94825a530d47c640a61a9ec1e2186e294a7cfec1e5955c7079bd87f932732b365402dd3f19c42dc7c02ac84f46419a071c65c1a77fb562eec5fbd5a4f9cb1dfc23b9ccbf93601960f48804030319eaa14da2fe9f837a441cf5aa20afb302fd798adf431d83ee362ae497ebfe78e9597d9a75e8661761a5300f47ca6a218dec0854a9b8d483ed74a5a497a9fcf448f62da6500932b63375e9848571530d865c76472d3564b82ec970258240a716f35b2a443c05c29a3e9f01dd9bb83976cb89f4cab4a26ddbd66659c468fd9b746b6a6c1dbf495ac73ee764545b8892d20a74ba7609cf4267b237a1670c06a675d4715e871dc7a3461624ece69f4f63d32cd2ee9f3d52cbacc1809050dd846c56366c0424bb15a3fbdaece87529607a5d258cfb432b1871b2cb92b7c2945f48bce101be7cbb387a2be688eeb162864b94b2c2d6ef65860018ede48cfbdb0c2ee4b455007692ee30838719d650a48552a7253883447192294039403247eea1f7a7faefd552473a2997772406fd35f30600b341ab34a31b2421e529f6e393756783103b3af07cb5ab0ca7d002fec3f7236d5478a72d96802f723a9cbbb0cba2a66e98278c999c3a563dcfbb5c17b1e30b4c8adce145a143139d98128a2c2d0d4d329ddc21eba970d15031119d9c1452f3db896e510af1c0cb542e4232029570712587f77645c1b944b129f967a867d231302fda24a465134b9b58456935eb2f934d62647be4dba8644aeba8689d66f1a7d354ccf4137778b513249152204d348a91ac784dd6c1f18b4de1e46ddcc21c011457bb7355eecf5612c602e7c81549d25f66f0cc4137abe917cfb26012dd25f7e4fb70bfa0cd1905c3951837c124cd6441b42deff797ddc43e669dc7f37414b1409c8b9c02c1e19414bf34ed32f3bad9ac0ced6f8e65e578148108a1e19cc08c8c663a15b0f9ff7e39fdb6cd2f33730211e1feca7222c1707ed4a67e41cc05c5152eb26cc265394d265b52679ad079c544667b3ef7cbe11263c576a9d810351f2e99633a8034bbb0e583ee139f7673afc089c9ae523833713213c9cc9c2419108e8e75133903d26470c54062aa46525a28bb6735c462cb6737b398941134e5d6a8a185a4839b4bd2a5ca530942a58a6b3b6849b450c5339d505dee079bae3757872765e0f8f92b0649a1f234ad20e794ac154d92e97ce1a5c460296c113a2b5a752a2c107617be6650cc4b3704233454eb268ab0e7bbd432afc91049a0c66a5188481b0357391cf3aa0795145a9b6a1ce741235ff7ef1810f39c0a752b5c374f75020c9779b6c83c913177db686daf964a24c3d65bb0e07306c3dc4f638b5d6259efcbf2e1ed9deec360f1511024a3b0128d8c29da93f692c13177a884add00aea85320821edd532ed1433f7a8d4f536dd09a00cae74f060bb685278e8c96861da6aaa7a9dc8c05b4e318587981c9d86ad49db2e4c1371e63bf7aa0a409072d56c1d83dde4dc197f66b856927402ad91f8349b43a1199cd7109f27254656c7658f5b4e036af9639461028c593c572003092d8db4c7f2d2e7e359d5caf408b2c4b3dc0dc80b856c048b2f1b69b14a8a4f645565b906638be362ef6b5efae40f80160bfabd3b804b0d92e4e60b055e0665dfc2705ee4cf54592e90677c58d5cdaf636b666c9d064cc7516681cd7df7bfeecdfb7ec214d111cdbfe83f4723cdc9f396b0fee1f6e197176f1f560c1ca785659bd0b087f1ecb1bf6e0bc3a40042b65aea228a632ac574426aeabfecf1108a2d147ba884025ac07700ac787c6bcf018f6fb7dbdbbb5fdffee7c7f5abc7edf6f1fee7f5f5ef6fb61dc1fef6f8b87dfb6120dbbf6e7f79f770bb7df7f8c0f50f856b49ebbdf6bd961751bd81944cbba2d0d04d879c085c3a855b7ab637790a316a121737bafe0f4f0a6c780a656e6473747265616d0a656e646f626a0a3133302030206f626a0a3c3c2f4c656e677468203331342f4e20332f52616e67655b30203120302031203020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c7d90bf4b027118c63fd75596580d3934141c254d05514b5381864e11f823d4a6f3fc51a076ddf7429acba1a96888466b09a2d9c61cfa0382a0210aa2add5a086928baf0e5a50cff27e78785ede970794e7bc5110dd1a148ab6150ef9b57822a9b95e50f1d2cf2063ba21cce548300a20f492306c2bcf0fbddfa3c87937bdae17d33bafd7abc905a5ba3b518e053f562ef85fee744618c017e0334ccb064503c64bb6297909f01aeb7a1a94383065c5134950f6a49f6bf189e4548b2f255bd17000941aa0e53a38d5c185fcb6bc2b25bff7648ab108d0078c220813c2ff47a6b79909106006645fbf7b10d9b9d9d69667117a9e1ce76d125c87d038729ccf53c7699c81fa08b5adf6fe6605e6eba01eb4bdd4315cedc3c843dbf35560a80cd51b53b7f4a6a5025dd90da89fc34002866fc1bdf60de3e25fb10a656e6473747265616d0a656e646f626a0a3133312030206f626a0a3c3c2f4c656e677468203235382f4e20312f52616e67655b3020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c758fb14ac35018464f8cb555aa0e76ac10449c14441f40a4605d5cda0a46a7eb4d6b8a4988b991529f427c031deaea26d8a58e6e82e0a48bb8ba28b848b972eb54c5b3fccb39f07f60f9810cd5a803619426e5cababbe3ee3ad9176c0a8c33c5ac902adeaa6ed400946829992601437c3e6299fbb0e48bc8ebdeece7ba9dabe9bb93e6f541e7ed76d8fd43c6ab2b09f48079192729f00accb5d238052b0714a42f3cb08ac0e261ad52026b1370c2e0d8b406f341be1e6d5701d31451944968ffe38c0d9c122596c16cfebd453556577eaafc1a649eb5fe5880ec29f4cfb4fe3ad7ba7f01f613f48e629188816b03238d26bc5fc2a40b33f730b1f70dd81e49ec0a656e6473747265616d0a656e646f626a0a3133322030206f626a0a3c3c2f5469746c6528496e766f6963652031292f43726561746f7228547970737420302e31352e31292f4d6f644461746528443a32303236313130313030303030305a292f4372656174696f6e4461746528443a32303236313130313030303030305a293e3e0a656e646f626a0a3133332030206f626a0a3c3c2f4c656e67746820343036352f547970652f4d657461646174612f537562747970652f584d4c3e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a73744576743d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f73547970652f5265736f757263654576656e7423222020786d6c6e733a786d704d4d3d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f222020786d6c6e733a786d705450673d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f742f70672f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f222020786d6c6e733a70646661457874656e73696f6e3d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f657874656e73696f6e2f222020786d6c6e733a70646661536368656d613d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f736368656d6123222020786d6c6e733a7064666150726f70657274793d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f70726f70657274792322203e3c64633a7469746c653e3c7264663a416c743e3c7264663a6c6920786d6c3a6c616e673d22782d64656661756c74223e496e766f69636520313c2f7264663a6c693e3c2f7264663a416c743e3c2f64633a7469746c653e3c786d703a43726561746f72546f6f6c3e547970737420302e31352e313c2f786d703a43726561746f72546f6f6c3e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e656e3c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c786d703a4d6f64696679446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a4d6f64696679446174653e3c786d703a437265617465446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a437265617465446174653e3c786d704d4d3a486973746f72793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e73617665643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a696e7374616e636549443e6768347658467334793149693751462b3572584e72673d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e636f6e7665727465643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a736f6674776172654167656e743e547970737420302e31352e313c2f73744576743a736f6674776172654167656e743e3c73744576743a696e7374616e636549443e6768347658467334793149693751462b3572584e72673d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c2f7264663a5365713e3c2f786d704d4d3a486973746f72793e3c70646661457874656e73696f6e3a736368656d61733e3c7264663a4261673e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e584d50204d65646961204d616e6167656d656e7420736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e786d704d4d3c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e55554944206261736564206964656e74696669657220666f7220737065636966696320696e6361726e6174696f6e206f66206120646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e496e7374616e636549443c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e41646f62652050444620736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e7064663c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4b6579776f726473206173736f63696174656420776974682074686520646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e4b6579776f7264733c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e56657273696f6e206f6620746865205044462073706563696669636174696f6e20746f2077686963682074686520646f63756d656e7420636f6e666f726d733c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50444656657273696f6e3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4e616d65206f6620746865206170706c69636174696f6e20746861742063726561746564207468652050444620646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50726f64756365723c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e576865746865722074686520646f63756d656e7420686173206265656e20747261707065643c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e547261707065643c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c2f7264663a4261673e3c2f70646661457874656e73696f6e3a736368656d61733e3c7064666169643a706172743e323c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e423c2f7064666169643a636f6e666f726d616e63653e3c786d705450673a4e50616765733e313c2f786d705450673a4e50616765733e3c64633a666f726d61743e6170706c69636174696f6e2f7064663c2f64633a666f726d61743e3c786d704d4d3a496e7374616e636549443e6768347658467334793149693751462b3572584e72673d3d3c2f786d704d4d3a496e7374616e636549443e3c786d704d4d3a446f63756d656e7449443e6768347658467334793149693751462b3572584e72673d3d3c2f786d704d4d3a446f63756d656e7449443e3c786d704d4d3a52656e646974696f6e436c6173733e70726f6f663c2f786d704d4d3a52656e646974696f6e436c6173733e3c7064663a50444656657273696f6e3e312e373c2f7064663a50444656657273696f6e3e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a3133342030206f626a0a3c3c2f547970652f436174616c6f672f50616765732031203020522f4d6574616461746120313333203020522f4f7574707574496e74656e74732037203020522f4c616e6728656e292f53747275637454726565526f6f742038203020522f4d61726b496e666f3c3c2f4d61726b656420747275652f53757370656374732066616c73653e3e2f566965776572507265666572656e6365733c3c2f446972656374696f6e2f4c32523e3e2f4f75746c696e65732035203020523e3e0a656e646f626a0a787265660a30203133350a3030303030303030303020363535333520660d0a30303030303030303136203030303030206e0d0a30303030303030303639203030303030206e0d0a30303030303030313431203030303030206e0d0a30303030303030323338203030303030206e0d0a30303030303030333137203030303030206e0d0a30303030303030333832203030303030206e0d0a30303030303030353435203030303030206e0d0a30303030303030353638203030303030206e0d0a30303030303030383038203030303030206e0d0a30303030303031333336203030303030206e0d0a30303030303031343033203030303030206e0d0a30303030303031343639203030303030206e0d0a30303030303031353735203030303030206e0d0a30303030303031363434203030303030206e0d0a30303030303031373130203030303030206e0d0a30303030303031383134203030303030206e0d0a30303030303031383833203030303030206e0d0a30303030303031393533203030303030206e0d0a30303030303032303535203030303030206e0d0a30303030303032313137203030303030206e0d0a30303030303032323139203030303030206e0d0a30303030303032323831203030303030206e0d0a30303030303032333834203030303030206e0d0a30303030303032343436203030303030206e0d0a30303030303032353439203030303030206e0d0a30303030303032363131203030303030206e0d0a30303030303032373134203030303030206e0d0a30303030303032373736203030303030206e0d0a30303030303032383739203030303030206e0d0a30303030303032393431203030303030206e0d0a30303030303033303434203030303030206e0d0a30303030303033313036203030303030206e0d0a30303030303033323039203030303030206e0d0a30303030303033323731203030303030206e0d0a30303030303033333734203030303030206e0d0a30303030303033343336203030303030206e0d0a30303030303033353339203030303030206e0d0a30303030303033363031203030303030206e0d0a30303030303033373034203030303030206e0d0a30303030303033373636203030303030206e0d0a30303030303033383639203030303030206e0d0a30303030303033393331203030303030206e0d0a30303030303034303731203030303030206e0d0a30303030303034333137203030303030206e0d0a30303030303034353633203030303030206e0d0a30303030303034383039203030303030206e0d0a30303030303035303535203030303030206e0d0a30303030303035313337203030303030206e0d0a30303030303035323031203030303030206e0d0a30303030303035333831203030303030206e0d0a30303030303035353631203030303030206e0d0a30303030303035373431203030303030206e0d0a30303030303035393231203030303030206e0d0a30303030303036303033203030303030206e0d0a30303030303036313833203030303030206e0d0a30303030303036333633203030303030206e0d0a30303030303036353433203030303030206e0d0a30303030303036373233203030303030206e0d0a30303030303036383035203030303030206e0d0a30303030303036393835203030303030206e0d0a30303030303037313635203030303030206e0d0a30303030303037333435203030303030206e0d0a30303030303037353235203030303030206e0d0a30303030303037363037203030303030206e0d0a30303030303037363835203030303030206e0d0a30303030303037383230203030303030206e0d0a30303030303038303335203030303030206e0d0a30303030303038323530203030303030206e0d0a30303030303038333138203030303030206e0d0a30303030303038333833203030303030206e0d0a30303030303038343633203030303030206e0d0a30303030303038353636203030303030206e0d0a30303030303038363238203030303030206e0d0a30303030303038373331203030303030206e0d0a30303030303038373933203030303030206e0d0a30303030303038383936203030303030206e0d0a30303030303038393538203030303030206e0d0a30303030303039303631203030303030206e0d0a30303030303039313233203030303030206e0d0a30303030303039323236203030303030206e0d0a30303030303039323838203030303030206e0d0a30303030303039333931203030303030206e0d0a30303030303039343533203030303030206e0d0a30303030303039353536203030303030206e0d0a30303030303039363138203030303030206e0d0a30303030303039373231203030303030206e0d0a30303030303039373833203030303030206e0d0a30303030303039383935203030303030206e0d0a30303030303039393839203030303030206e0d0a30303030303130303633203030303030206e0d0a30303030303130313636203030303030206e0d0a30303030303130323238203030303030206e0d0a30303030303130333736203030303030206e0d0a30303030303130343338203030303030206e0d0a30303030303130353038203030303030206e0d0a30303030303130353935203030303030206e0d0a30303030303130363939203030303030206e0d0a30303030303130383034203030303030206e0d0a30303030303130383637203030303030206e0d0a30303030303130393734203030303030206e0d0a30303030303131303338203030303030206e0d0a30303030303131303936203030303030206e0d0a30303030303131313534203030303030206e0d0a30303030303131323132203030303030206e0d0a30303030303131323730203030303030206e0d0a30303030303131333238203030303030206e0d0a30303030303131343333203030303030206e0d0a30303030303131343938203030303030206e0d0a30303030303131353730203030303030206e0d0a30303030303131373232203030303030206e0d0a30303030303131373539203030303030206e0d0a30303030303131373936203030303030206e0d0a30303030303131383438203030303030206e0d0a30303030303131393030203030303030206e0d0a30303030303131393532203030303030206e0d0a30303030303132303735203030303030206e0d0a30303030303132323137203030303030206e0d0a30303030303132373937203030303030206e0d0a30303030303133303037203030303030206e0d0a30303030303133313439203030303030206e0d0a30303030303133383831203030303030206e0d0a30303030303134303933203030303030206e0d0a30303030303134323231203030303030206e0d0a30303030303134333033203030303030206e0d0a30303030303134393039203030303030206e0d0a30303030303138333230203030303030206e0d0a30303030303138343032203030303030206e0d0a30303030303139303934203030303030206e0d0a30303030303233393933203030303030206e0d0a30303030303236343431203030303030206e0d0a30303030303236383438203030303030206e0d0a30303030303237313931203030303030206e0d0a30303030303237333131203030303030206e0d0a30303030303331343534203030303030206e0d0a747261696c65720a3c3c2f53697a65203133352f526f6f7420313334203020522f496e666f20313332203020522f49445b286768347658467334793149693751462b3572584e72673d3d29286768347658467334793149693751462b3572584e72673d3d295d3e3e0a7374617274787265660a33313635390a2525454f46	\N	2026-10-01	1	\N
2	USD	-3.23	2026-11-01 12:01:00+00	{"tax": "0.00", "kind": "credit_note", "lines": [{"base": "1.25", "kind": "share", "share": 0, "amount": "0.00", "carried": "0.00", "operator": null, "provider": "live", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "-29.75", "kind": "share", "share": 0, "amount": "-2.98", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "-0.25", "kind": "jackpot_contributions", "share": null, "amount": "-0.25", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Jackpot contributions", "carried_forward": "0.00"}], "month": "2026-10", "notes": [], "party": {"name": "lucky", "tax_id": "", "address": "2 Example Road", "payment_details": ""}, "rates": [{"day": "2026-10-10", "rate": "1.25", "currency": "USD", "rate_day": "2026-10-10"}], "state": "issued", "terms": {"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "10"}], "category": null}], "minimum": null, "currency": "USD", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}, "total": "-3.23", "due_on": null, "number": 2, "reason": "The address was wrong", "cancels": 1, "company": {"name": "Example Aggregation Ltd", "tax_id": "", "address": "1 Example Street\\nValletta", "payment_details": ""}, "paid_on": null, "periods": [{"tz": "UTC", "end": "2026-11-01T00:00:00Z", "start": "2026-10-01T00:00:00Z", "digest": "2260fde9ad52ab94cac98569cb4bc7ee75fc00e93687e321d94c6377ef2eaacb", "operator": "lucky"}], "contract": "lucky-2026-10", "currency": "USD", "operator": "lucky", "provider": null, "subtotal": "-3.23", "issued_on": "2026-11-01", "cancelled_by": null}	\\x255044462d312e370a25808080800a0a312030206f626a0a3c3c2f547970652f50616765732f436f756e7420312f4b6964735b313237203020525d3e3e0a656e646f626a0a322030206f626a0a3c3c2f506172656e742035203020522f4e6578742033203020522f5469746c65285061796d656e74292f4465737420313137203020523e3e0a656e646f626a0a332030206f626a0a3c3c2f506172656e742035203020522f4e6578742034203020522f507265762032203020522f5469746c6528486f772069742077617320776f726b6564206f7574292f4465737420313138203020523e3e0a656e646f626a0a342030206f626a0a3c3c2f506172656e742035203020522f507265762033203020522f5469746c652845786368616e6765207261746573292f4465737420313139203020523e3e0a656e646f626a0a352030206f626a0a3c3c2f547970652f4f75746c696e65732f46697273742032203020522f4c6173742034203020522f436f756e7420333e3e0a656e646f626a0a362030206f626a0a3c3c2f547970652f4f7574707574496e74656e742f446573744f757470757450726f66696c6520313335203020522f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228437573746f6d292f4f7574707574436f6e646974696f6e2873524742292f52656769737472794e616d6528292f496e666f28735247422076342e32293e3e0a656e646f626a0a372030206f626a0a5b36203020525d0a656e646f626a0a382030206f626a0a3c3c2f547970652f53747275637454726565526f6f742f526f6c654d61703c3c2f4461746574696d652f5370616e2f5465726d732f506172742f5469746c652f502f5374726f6e672f5370616e2f456d2f5370616e3e3e2f4b5b313134203020525d2f506172656e74547265653c3c2f4e756d735b302039203020525d3e3e2f4944547265653c3c2f4e616d65735b28553178307930293438203020522855317831793029343920302052285531783279302935302030205228553178337930293531203020525d3e3e2f506172656e74547265654e6578744b657920313e3e0a656e646f626a0a392030206f626a0a5b31302030205220313120302052203132203020522031332030205220313320302052203133203020522031352030205220313620302052203136203020522031392030205220323120302052203233203020522032352030205220323720302052203239203020522033312030205220333320302052203335203020522033372030205220333920302052203431203020522034332030205220343520302052203438203020522034392030205220353020302052203531203020522035342030205220353520302052203536203020522035372030205220353920302052203630203020522036312030205220363220302052203634203020522036352030205220363620302052203637203020522037312030205220373220302052203735203020522037362030205220373820302052203830203020522038322030205220383420302052203836203020522038382030205220393020302052203933203020522039342030205220393420302052203934203020522039352030205220393720302052203937203020522039372030205220393720302052203937203020522039372030205220393720302052203937203020522039372030205220393720302052203937203020522039372030205220393720302052203937203020522039372030205220393720302052203130302030205220313031203020522031303220302052203130342030205220313034203020525d0a656e646f626a0a31302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313134203020522f4b5b305d2f506720313237203020523e3e0a656e646f626a0a31312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313134203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b315d2f506720313237203020523e3e0a656e646f626a0a31322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203134203020522f4b5b325d2f506720313237203020523e3e0a656e646f626a0a31332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203134203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b33203420355d2f506720313237203020523e3e0a656e646f626a0a31342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203138203020522f4b5b313220302052203133203020525d3e3e0a656e646f626a0a31352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203137203020522f4b5b365d2f506720313237203020523e3e0a656e646f626a0a31362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203137203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b3720385d2f506720313237203020523e3e0a656e646f626a0a31372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203138203020522f4b5b313520302052203136203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313134203020522f4b5b313420302052203137203020525d3e3e0a656e646f626a0a31392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203230203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b395d2f506720313237203020523e3e0a656e646f626a0a32302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3139203020525d3e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203232203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31305d2f506720313237203020523e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3231203020525d3e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203234203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31315d2f506720313237203020523e3e0a656e646f626a0a32342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3233203020525d3e3e0a656e646f626a0a32352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203236203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31325d2f506720313237203020523e3e0a656e646f626a0a32362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3235203020525d3e3e0a656e646f626a0a32372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203238203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31335d2f506720313237203020523e3e0a656e646f626a0a32382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3237203020525d3e3e0a656e646f626a0a32392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203330203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31345d2f506720313237203020523e3e0a656e646f626a0a33302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3239203020525d3e3e0a656e646f626a0a33312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203332203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31355d2f506720313237203020523e3e0a656e646f626a0a33322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3331203020525d3e3e0a656e646f626a0a33332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203334203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31365d2f506720313237203020523e3e0a656e646f626a0a33342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3333203020525d3e3e0a656e646f626a0a33352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203336203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31375d2f506720313237203020523e3e0a656e646f626a0a33362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3335203020525d3e3e0a656e646f626a0a33372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203338203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31385d2f506720313237203020523e3e0a656e646f626a0a33382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3337203020525d3e3e0a656e646f626a0a33392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203430203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31395d2f506720313237203020523e3e0a656e646f626a0a34302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3339203020525d3e3e0a656e646f626a0a34312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203432203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b32305d2f506720313237203020523e3e0a656e646f626a0a34322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3431203020525d3e3e0a656e646f626a0a34332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203434203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b32315d2f506720313237203020523e3e0a656e646f626a0a34342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3433203020525d3e3e0a656e646f626a0a34352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203436203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b32325d2f506720313237203020523e3e0a656e646f626a0a34362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203437203020522f4b5b3435203020525d3e3e0a656e646f626a0a34372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313134203020522f4b5b323020302052203232203020522032342030205220323620302052203238203020522033302030205220333220302052203334203020522033362030205220333820302052203430203020522034322030205220343420302052203436203020525d3e3e0a656e646f626a0a34382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203532203020522f494428553178307930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32335d2f506720313237203020523e3e0a656e646f626a0a34392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203532203020522f494428553178317930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32345d2f506720313237203020523e3e0a656e646f626a0a35302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203532203020522f494428553178327930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32355d2f506720313237203020523e3e0a656e646f626a0a35312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203532203020522f494428553178337930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32365d2f506720313237203020523e3e0a656e646f626a0a35322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203533203020522f4b5b3438203020522034392030205220353020302052203531203020525d3e3e0a656e646f626a0a35332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54486561642f50203730203020522f4b5b3532203020525d3e3e0a656e646f626a0a35342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32375d2f506720313237203020523e3e0a656e646f626a0a35352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32385d2f506720313237203020523e3e0a656e646f626a0a35362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32395d2f506720313237203020523e3e0a656e646f626a0a35372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33305d2f506720313237203020523e3e0a656e646f626a0a35382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203639203020522f4b5b3534203020522035352030205220353620302052203537203020525d3e3e0a656e646f626a0a35392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33315d2f506720313237203020523e3e0a656e646f626a0a36302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33325d2f506720313237203020523e3e0a656e646f626a0a36312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33335d2f506720313237203020523e3e0a656e646f626a0a36322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33345d2f506720313237203020523e3e0a656e646f626a0a36332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203639203020522f4b5b3539203020522036302030205220363120302052203632203020525d3e3e0a656e646f626a0a36342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33355d2f506720313237203020523e3e0a656e646f626a0a36352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33365d2f506720313237203020523e3e0a656e646f626a0a36362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33375d2f506720313237203020523e3e0a656e646f626a0a36372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33385d2f506720313237203020523e3e0a656e646f626a0a36382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203639203020522f4b5b3634203020522036352030205220363620302052203637203020525d3e3e0a656e646f626a0a36392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54426f64792f50203730203020522f4b5b35382030205220363320302052203638203020525d3e3e0a656e646f626a0a37302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313134203020522f415b3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e373834333133373420302e373834333133373420302e37383433313337345d3e3e5d2f4b5b353320302052203639203020525d3e3e0a656e646f626a0a37312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203733203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33395d2f506720313237203020523e3e0a656e646f626a0a37322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203733203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b34305d2f506720313237203020523e3e0a656e646f626a0a37332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203734203020522f4b5b373120302052203732203020525d3e3e0a656e646f626a0a37342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313134203020522f4b5b3733203020525d3e3e0a656e646f626a0a37352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313134203020522f54285061796d656e74292f4b5b34315d2f506720313237203020523e3e0a656e646f626a0a37362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203737203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34325d2f506720313237203020523e3e0a656e646f626a0a37372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3736203020525d3e3e0a656e646f626a0a37382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203739203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34335d2f506720313237203020523e3e0a656e646f626a0a37392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3738203020525d3e3e0a656e646f626a0a38302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203831203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34345d2f506720313237203020523e3e0a656e646f626a0a38312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3830203020525d3e3e0a656e646f626a0a38322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203833203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34355d2f506720313237203020523e3e0a656e646f626a0a38332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3832203020525d3e3e0a656e646f626a0a38342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203835203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34365d2f506720313237203020523e3e0a656e646f626a0a38352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3834203020525d3e3e0a656e646f626a0a38362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203837203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34375d2f506720313237203020523e3e0a656e646f626a0a38372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3836203020525d3e3e0a656e646f626a0a38382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203839203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34385d2f506720313237203020523e3e0a656e646f626a0a38392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3838203020525d3e3e0a656e646f626a0a39302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203931203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34395d2f506720313237203020523e3e0a656e646f626a0a39312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203932203020522f4b5b3930203020525d3e3e0a656e646f626a0a39322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313134203020522f4b5b373720302052203739203020522038312030205220383320302052203835203020522038372030205220383920302052203931203020525d3e3e0a656e646f626a0a39332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313134203020522f5428486f772069742077617320776f726b6564206f7574292f4b5b35305d2f506720313237203020523e3e0a656e646f626a0a39342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313134203020522f4b5b35312035322035335d2f506720313237203020523e3e0a656e646f626a0a39352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203936203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35345d2f506720313237203020523e3e0a656e646f626a0a39362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203939203020522f4b5b3935203020525d3e3e0a656e646f626a0a39372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203938203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35352035362035372035382035392036302036312036322036332036342036352036362036372036382036392037305d2f506720313237203020523e3e0a656e646f626a0a39382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203939203020522f4b5b3937203020525d3e3e0a656e646f626a0a39392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313134203020522f4b5b393620302052203938203020525d3e3e0a656e646f626a0a3130302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313134203020522f542845786368616e6765207261746573292f4b5b37315d2f506720313237203020523e3e0a656e646f626a0a3130312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313134203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37325d2f506720313237203020523e3e0a656e646f626a0a3130322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5374726f6e672f5020313033203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37335d2f506720313237203020523e3e0a656e646f626a0a3130332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313133203020522f4b5b313032203020525d3e3e0a656e646f626a0a3130342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313035203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37342037355d2f506720313237203020523e3e0a656e646f626a0a3130352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b313034203020525d3e3e0a656e646f626a0a3130362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b5d3e3e0a656e646f626a0a3130372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b5d3e3e0a656e646f626a0a3130382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b5d3e3e0a656e646f626a0a3130392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b5d3e3e0a656e646f626a0a3131302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313131203020522f4b5b5d3e3e0a656e646f626a0a3131312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313132203020522f4b5b31303520302052203130362030205220313037203020522031303820302052203130392030205220313130203020525d3e3e0a656e646f626a0a3131322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313133203020522f4b5b313131203020525d3e3e0a656e646f626a0a3131332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313134203020522f4b5b3130332030205220313132203020525d3e3e0a656e646f626a0a3131342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f446f63756d656e742f502038203020522f4b5b313020302052203131203020522031382030205220343720302052203730203020522037342030205220373520302052203932203020522039332030205220393420302052203939203020522031303020302052203130312030205220313133203020525d3e3e0a656e646f626a0a3131352030206f626a0a5b2f494343426173656420313335203020525d0a656e646f626a0a3131362030206f626a0a5b2f494343426173656420313336203020525d0a656e646f626a0a3131372030206f626a0a5b313237203020522f58595a2035312e3032333632203437362e333736313620305d0a656e646f626a0a3131382030206f626a0a5b313237203020522f58595a2035312e3032333632203339362e373036313520305d0a656e646f626a0a3131392030206f626a0a5b313237203020522f58595a2035312e3032333632203331392e303636313620305d0a656e646f626a0a3132302030206f626a0a3c3c2f50726f635365745b2f5044462f546578742f496d616765432f496d616765425d2f436f6c6f7253706163653c3c2f633020313135203020522f633120313136203020523e3e2f466f6e743c3c2f663020313231203020522f663120313234203020523e3e3e3e0a656e646f626a0a3132312030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f5a414b464b482b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313232203020525d2f546f556e69636f646520313239203020523e3e0a656e646f626a0a3132322030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f5a414b464b482b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313233203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203538392031203120363432203220322034343720332033203539372034203420363332203520352032393920362036203433342037203720323630203820382036353020392039203632352031302031302035373220313120313120353630203132203132203537382031332031332035393920313420313420393735203135203135203633322031362031362032393820313720313720363932203138203138203633322031392031392035353920323020323020363530203231203231203531362032322032322036323020323320323320353731203234203234203632312032352032352035373120323620323620373332203237203237203530312e393939393720323820323820363635203239203239203537372033302033302032383520333120333120373536203332203332203535312033332033332033323020333420333420353732203335203335203238312033362033362037363520333720333720383536203338203338203635305d3e3e0a656e646f626a0a3132332030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f5a414b464b482b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b30202d32343020393034203736315d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313238203020522f466f6e7446696c653220313330203020523e3e0a656e646f626a0a3132342030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f564e544e5a502b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313235203020525d2f546f556e69636f646520313332203020523e3e0a656e646f626a0a3132352030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f564e544e5a502b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313236203020522f445720302f434944546f4749444d61702f4964656e746974792f575b3020302036303020312031203535362032203220363138203320332032353820342034203437392035203520323630203620362034383020372037203536312038203820363138203920392035363420313020313020323538203131203131203530382e303030303320313220313220363035203133203133203537322031342031342033343420313520313520363138203136203136203236382031372031372036313520313820313820343133203139203139203336312032302032302036313520323120323120323638203232203232203534392032332032332036313520323420323420353536203235203235203532392032362032362039333520323720323720363030203238203238203633322032392032392035373220333020333020363232203331203331203930372033322033332035373220333420333420333232203335203335203630352033362033362032363820333720333720373331203338203338203333392033392033392037383620343020343020353334203431203431203531302034322034322037333020343320343320373238203434203434203833312034352034382035373220343920343920323733203530203530203631352035312035312035373220353220353220353139203533203533203633392035342035342035323420353520353520323235203536203536203235382035372035372034373020353820353820373831203539203539203537325d3e3e0a656e646f626a0a3132362030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f564e544e5a502b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b2d3738202d32343020383534203736355d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313331203020522f466f6e7446696c653220313333203020523e3e0a656e646f626a0a3132372030206f626a0a3c3c2f547970652f506167652f5265736f757263657320313230203020522f4d65646961426f785b302030203539352e32373536203834312e383839385d2f537472756374506172656e747320302f506172656e742031203020522f436f6e74656e747320313334203020523e3e0a656e646f626a0a3132382030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbffffffff7f000ef504fb0a656e6473747265616d0a656e646f626a0a3132392030206f626a0a3c3c2f4c656e677468203532312f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d934d6fe2301086eff915b38748f4c0c676424211422a81481cfaa152ed9e433cb0918813e5e3c0bf5fd9af69abd51e087aec19cf3c233bfcf1769c3fe9f6c4f3f8a7a0771edaa9af789e3f975d1086bbb69a1a36e30bb3667ddf1d56d4f56d35f048f9617730f51884e1c154d749f33de67f215bbed4e62bc0d6a07c1ac6b609c2f0a31eafbca21916c8f54407cd66acc71b8987200c7f713fd4ad59910cc2706f74de36b6b921887c0d8adefab63af248e7dae8de57a293ad1b4845baae464fee5b3565e7928fb761e4e660ce2dc588d253e7238988a277bed4c3d8df68e61a7b20cd67ecbcf69afbda5c68766ff6dbe671eaba2bdb2649b85536dafd4756fea56c98222ffcb9ea2d497e2d7ddc3af60744bf9f5b7d078916ab56f3d09515f7a5b970b01642880dad8ba22836b6e23ffbf11269a773f5a7ec5db8dcd05a8824de38528e32058a1da50b50024a400bd02328459edfcb1c29015a22720f7a0415a02747b1afb7452fbe5e8e3397a01df224680fda810a44a29eb4031022cd41de0f79127e6906825fe223e197a1baf47e988b845fba05c12f83bb84dfc257875f9682e097602e127e993f137e09dc25fc163e127eca7706bf053a53f05be014053f854928f8c57e0f7e0a9357f04b304f05bf0c9350de6fe92e8dbf1df6fad857f2795faba9efd98cee91b8cb696f626df8f3b5756d67b3dccf3dd3fb8bb7f45afc0577592ecf0a656e6473747265616d0a656e646f626a0a3133302030206f626a0a3c3c2f4c656e67746820333335372f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c95570b6c5be775fefe73f9b02989d415c94bc97a91bc1249f129f28abcb21e94a8b76cc9b21cc9f22bb6658b96645b922dd1963dbfd4aed8dab469dac48dec386992364b932108da26ed8a756bd60d1b0a354db32e68b7a60ddc16dd32ac438a2c369c2da286ff92f223c9808e82c043e9ffcfe3fbbe73ce2518800d5882004c1e3f7be43b26f7af007c0e282c9c4a8f4ff82ebda90085570024a6a6d2e3852f153c0a14be0ea0666a267366acd5781d287c0fc0e3c7e70e8f6ffe4acb5b40d117006c9f193f730201c481a2eb009cb3e333e9992b978f016600ba8b27e616323a97eeef819225002740d80db0f76805028c8022bac45a97e8dacdae65afb078f687b4b29a5068020ceada4d3a4c6fa01a606e33d96d92a4c412aadd6090dd1e4fbc21494a4c72183d1ef6f940777d997fb43d32160cddbf79fe91ded0aea591f84c3456334ca3aeb6dd9bb71e6b94c44f5ac5bdcfce0cffe9a184a3f48fc43230f403ec250ac20eb09c2b9907126551712849628b16d96429a8b23b22bed2e505c9585cdf4241417890746667832ffb1fe4de57192e070891b59be4a5201c5ab63149b2db5d1f4a379170b80d46a5c1e361b181d9e6ecd3d4d7a98c047dbb3b862ff4a54e0d871af5af49210a6e9edbde9fecb5d94edaac2d17f61fbcd47e6c73a32b56b51e2542b7e0800c38dcdca912932487e2f1c4e38a287b6533a9b1443cdee091dd069bf4c19e85cc7eefe680592fe8af64aa0c667f735132569f8aaaaae9a1cf3ef890bdc651922a7f717543afa3463adbdb5f3c3432f2d4108fd405e06d7a1f022c805594453526d96dbc927843e257cb03ae68d4e5aeaf27f7ea5be4fe5975a0cee9ac0bf0d2e158bbc91ea647510ad4de55be28c75555b12b7659b449aca12cec28edf5470743bd3b0207ae5ead993119e74c16e7500f33b6c5163227b2ef576bdefa01eabccd1067462bed0e459fd833f56820d4155dced80d254a1b05f71fcd3ece92cdcdf78fad81dcfde5b5d675e45214840827c06c6692dd61e29c70fcf4396525e20d5c00064ad5761f4a361decf1b59fb96ff07457f6d38ea8cf1b951cf5bea6382be93adae7f1f41dedda7b3195bab8373ee0f30dc4135bbc3bc1e001a89cde4025e072c5d524e588307a35a972000d46a3dd45e5d9a297121d55115fddb6c08eeaeebded3d6935b2bb6d1f53a7bfd5b8b5550ef83df27879b85219539b0f1d6cda6904c31e80dda0151470dfa2cbeee258da5dec4636cdae653f78f75da6a395f34f9cff0e18f400b5929b9fb50a8a435504abec35cadffbfaf3478f3dffcdbf7c7e61e179e660052fbe98bd91fdf7ef7e1704dfda4d2aa6202ae15b479a8b29af5c555d2f2491b01a0c761b872b1e67ad93c7a72b758e687bb87e2078fedcdea0af769b271898ebe96df43aeb53141c3f90bdbca5d223d60e34eddca917c4a8b7549c9436655f23bf4776353684f21c0b9fa620bc1fe53847c81dba79c32b8904adec3ff8a8dfdf54bf5c52535117b12e67247d7124e9691d76e8cb77ae6ba04d1d19cabec392750d65feed4d5c0d3d653556bfafae8e2ba27fad98fa2888d2f58a6d39a57a65debcf97846b7c160b4df91073b7760367ea0d5d7e4351b48b77cce6eb4d4359b3c611bb3467cee90a450f0a1cfee5b6ab7578b2591b27f144a78639d71b6478b1bfa3d9efef8f050ae5e5ca75b7c1a2bb2a85c5f5ea65b3c2300f432fd084694002eaf6c94ad8a9585c96b26a351218bfa81fa67fff357abd91febc462bdce62d62bdf7aee39fad1aac2feced2d26673b4345aafe5b45e4c110ac2851860e588a98a98abce1bd74a89734e65ed2fc57c2ae5184d121f1c9eb5cd0365faa2a596b3f7b74d044307926d2981f48ead8dfb4fce3fe48a38e2f12affa6222946c1404df7eacf07a7139692259bd4a4580a7d969ae0c3acf8f2a2678bba637b899ca895d4be1a308c0264a115ae4b455444977df42a73d1caeacb1739ff3d6b37a99ddc7000ec2ed9898aa8e92c1117a93d63dd28c6dbe4a6b1e895ba5058b1f1c1d3535153ecdfd5c326b27fdbd45cb7bd896f39c63b9dbdad2919fafcdccdaf094d497796085387163bface0fd58fba4255ad55de444545a23630e0760e9a9a2f1c4c5f6cb689f345624dbf9ae8911dd67356897bdf06d071ba052b60b5198c4a92545531f2eee292f98d5e20935d2abcfadcbffceb0b4fb47fe94bec99ead66a734545d1b3ff99fde12f953fa75b60c05a3135939b67282ad62ae28a56ad8aa0d59d6728a1aa4f4eea371a4927588ce9c7af4badbb52659ea2826ab1da5f612a2477f607966aa7c51e9358e3ea0bada341bdb048bab2ba4dd55c011cef4e5a4121a4bcb6cd24cb765974c8f67525c71ff85445eae860eaea9b1d8abfd5d54c2b0bd3919dddde555ab9f0137bd457dfc0ebe59ae4b95a0045c8259b249eecebaf7ff9886ee30626d006936eeacbaf933bfbbd02a7bba8c8e52c609dab6fe5b378965660828dcf5c834196453e068dbcabb999a067f77d2df3f3df9d7c72f4a9d09e8ea1f6d9a3ece4b96776d0cad063a70727a2d9e8699e4378ed267b9582f003b5f7cab8c1e3f16a63fc0ec39c604715b157a313834dbbea82476ac375b64434dae15a3c14df1b0e78b657bb3df6787db4c3fd74c3a0df225eb0976e922ca59bacb6404b68eb90649b1425bbd52c955aad8156085a1593b4821294a3f6f6a430daab489b182ed1aa2522cb95944f49662d8ffc894b75c9edbef6533bb237dee98835b70f8d77c51d6a3dad8ced0da57c46bdb1a6ab31757f9456b2bfaef7d679bfb6f0376aa0dc5fc6ebe50b2b4c2bfce9c8258b72dc6597d9ccd5ef53f9f769eba54bfc44f5da255c470626403593514e92aa5cdf58e1148f994a8af59f999687876b7d63236e7e7674ed263d492bdc6b1ebdbb3b4ba127537f3cf1f9cbcb7dbdb164e5f2075b16bbbfb8c85ecd6eddd5e7ee53d9cbebf8afd11b88dcf6705ba53906848f6932cec15af2d4486d6faa529949d486ecb5495f5953dcdd3cb3a531ad46a3dbea2a7cf6aa96903ae8ff87b6fd8ac96a7e50aab5b9a5728fcb5ae88af644dbf7d66f2a3d6d934a9c5299ec9436350e80a102af31996de1b3538dbbec15ccf8daf9f37cf3aedd241bbd81704e69467b6edbdeab15598ee793e659f265a6c424b656d71ddcb9bbf5d244f39150381d184e556ded4ca81ddd6511d5dd18127bfc27b7cd7e82fcd1be7081601ae94d1ede6cb32e394a1b95aa3a7ba62c50e10988a50553553efe588bc4da7fe1d7788c6f5e559365eea129a1d4c8b1985ca3f4446a6b23412f5f757ca3d357f31b5d165d7cc7892e51a1af2e677fbbbcccca975943f6555ac9becd4ac138d7c236726b5d1016bcb259301a654171682d29a856de9cf6dc3c1264f65b9da5a458d0099692625df0a96b97db8c0526d231c34623753ed3ae2bd8a823539131f5f0135f7945ec1c4c592ca9c1ae92bf26f7bb653d29ab3912ab333243f6bfcdc976ab98ea2b7b77f5addbcf62b7b0e9f6ecd31e6ad6f7756e4b5fd7d38692fa6657f3aee8b23f1454a4e5653a10ecb455ba45ff586feed12cb78d6fe5e60b093f3bb3ebfdf20396961b1084b7f9c4f9e5d23ffd1b7fffcde1577eb7fa48f69ce9f7ba0000436e476a531eba50f64da0a074f591d5cba6dfe7eeddf5f2d22076d327a1b257d04fa388d0194458005dec9b70301d400fa09f4e22422df0503df65007f434069ff063f4d319f4333ffae96580dfa30846e901f4900e113a8e6dd40cd00c46b5f75f6094dd4498ae629452b0b24a54d37b18252fc2ac1d15dc3f2b438256b147d805138f0bc0866e1cc513f809de61129358139b61d7d837d80a6da04e5aa2cfd1d7e97d61831011f60b4bc237849f0aefe94a7563ba2fe89ed6fd85ee9ff5557abf7e56ff29fd35fd2f0c060d472f14de153974ee79f1cf66bc08014cb711c0b781bccd50826fe76d82193fc8db0212f869ded6c1cd0af3b61e9b58386f1be0647d79db882e3695b737c0cf5ec8db1be163eb7e0a9064d9bc5d88166ac9db45cc4d67f2b61909e13174620e277016f398c624a690811331d42386189c18c114d270621be690c11c9cd88e79cce128d238ac9d4de1143298c21ce6b100277c9a8f0c4e60014d882082494c6b274ee110c2388c39cc2082d9bcc72398c32c32584004c7318e0ca6318b1026318f34d23886100ee7f33b8ee398c661d4dd95cf7d18c72c16b003694ce294e6631e3184518f28e268462f8630845e34dfbeb57e27f4a15b1ff5eafcd0899d486b754e6b593bef8af387fb9ed6fc8ec3890ce6318e09a431a39d3906a7868813bd98c31c26715c437f0003e84418835a54eee72c4e68ffe9d76e72846731a97d9ec5e18f3dd985b496f7a496f708d218c7cc6dae724c2d6a3f614cde15fd0e6393482373177391ffe3f6cc8762dff1b0800c4e6142438f2b2b87444f5e011c755e7d068b1a1a3cebdc891ceb690dd73426e0c429cc6ab8cd6b28e6347a1ffa31002786b4a8b3f7781eb8c74310ce8f30194558fbcd69fee3e2de61ee34c635358ee3509ea1c5bcc673bcf6208561cdcea009ce8f7404ef38ee755dfbf7c6096bbd94ebc5ffffadfc771b60ed71fe8de4635e5e001e8ca20fbd18c018040c6307ecf0612fbab01df7610835d8820876a107dbb00f0a76c38b9da8850a0b1a914031248808600fb6fe2f74c3a2ec0a656e6473747265616d0a656e646f626a0a3133312030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbff1f0c3e000023d507ea0a656e6473747265616d0a656e646f626a0a3133322030206f626a0a3c3c2f4c656e677468203630322f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d94cb8ee2301045f7f98a9a45247ac124b613d22084c42b128b7ea869cdac212e9848e044792cf8fb517c0bba359a05a06397abea18dbe18ff7fd7869ab238fcdcf983eb8adfaa6e0f1fae5500761b8a98afecaae7b65b66cefb3ed8ceaa62a5aee68bddbec5cd90561b873c5a5b77c8ff95fc88acfa5fb0a186ad0ba6fbbea1a84e167d95d7846230c90ef8976965d5776378a9f8230fcc54d5b566e462a08c3adb3ebea3a34d70691d4a0e8bda98a3d77742a9d6da4121d87ba81d264cba213f2dfc5f550fbc5fb5bdbf175e74e151944d9be964822a2e883cf65db35371af9c69ec8f209336f8de5a674671add9bfd36b9efebfac2439314fb5176d6ff4683fcebe1ca1489f063542c497d0d7dde6a9604d1ef97cade41a1c5a2b2dcd687829b833b73308fe3385ed03ccff37c3154fc673e9d62d9f154fc39343e5c2d681ec769b2f0a43d4d9e41063405259e32034a3de9183441a4cc6520057a066d4153500a5a82d6a0152a4c406bcce5a08d272339b79893c81ceb90530d1b10c71a3915fc26f053f0cb34087e99ccc16f9281c40f5d2bf8a5f053f0cbe0aee0974875f865d841257e1b10fc5274ade097484ef193cee0970ac12f41160d3f83ea1a7e063935fcb444c22f9548f89925087e29bad6f04bf04f6bf1c34e68f9ff5620f19348f825d8410dbf44d6c14f4b05f113829f912cf0335867c40f3b68e097a06b23e713fb62e067b083067e0976c2c02fc17931e2873361e0a7a59ef84905f113123f9c41033f93f8ab257768b864c35bf2b8d545df34ec3aff94f82b3cdcd7d2f1e34daaab7a58e53ffe31bbbf8b03bde57f012bf667eb0a656e6473747265616d0a656e646f626a0a3133332030206f626a0a3c3c2f4c656e67746820343830362f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c9558097063d5953def7d2ddead6fadded492be36bb25d9d6d7e24596bc49de6dc9ab6cb717b5edb6ddeeb6ddddee8d66a081103240928126130821151848aa8630a44842264965c254c82620a1261d261beb840995ad1852e37452f86bea7fc9dda621353372d97efe7eefdefbee39f7bcfb3e08807c5c0403d5cab1f3471a9fb067007c1a50cfad2ea7969c37ff8207d4ef0208acae2ea78abe54f838a0f101b0ae1edf3ef737af14ad009a2480b78f6d2ea6ee29befb4640db03e086e3a9735b98271f02b4cf02306da48e2f1fbfffbe7540fb2b4076d3d6e6a96d8552d10d542c01f8d4d6c9e5ad55c5ddb7039500a004c51c40fe4cd360a00478d6ccdaccac798e3c28dc4ffcc27334bd1be0e912080a006aa6697196996339bf59cb91cee957a9fe157a6178182018076839bd820a40ad5128f930e5bd3a9d96e5589f9db32814e2887f82a10ad6d766699f744d3687435dd5c9242d573b55555675cd4454f80732d9dee69e8c08bfa557008a21005fa1af834129a0663936e8d569350ace62f7fb024f24dd9a0307343aa3911a76dfa2861f54565755555555578ad1f0991df214b5a016b06914e20a875fa7e3bd01bfcf6e7778a8df17e0bd3abdd22ec6a6d5e8747a23254ff9163a1a13074c33759d215d93dfd7e7dc9c6e18b7192d7d8e4053452bcff7d8eff3c5ac65aab8aaf2a05563326934ce4657579f9a8d956838a3ee40b546ed6c024130b343be452da806e416bb18ec3e6f923bde1b086a150ae2eade8c749ce8a91930541adaaa02318ba58b77755655b61734df30bf7863335bd49baff24c77b64d7bca8a874a4ac5ac78323be4356a46359c00f18a3976702594cb7a0a06fd52c2958e40402d391377ed27a6c3736dac4cdf1071d70fba6eba6da6d95f3b60aee4168696068307bba6a979624eb83450ed28b37407e29332c6d4e92b5775a82b8537648dbcbbb67fa8fe1aca1668f73c67d195c0d5f3614a26170e4f3687a7ba92ddc5f2327f1bb5ccae66615d9a137e430dbd55b632710fc1cc0e25d4023d0e4896745aadf96a56723b09e82d0aa5d967b7136b74d12fdc43a7e2fc706d4d3c3870babd653d16e95512b6aa895a42c77bfd33f3eab2c132367c612a7953574fa2c7d3e5c8468b27e81530002fb22f991479255624c8bbd420b28a6778b5918aa107d53cf3dc737327f3ca4a1899ac54ad3c39f73c3508cfea020d2ceb0d684968f7ad5ce40e6a010b13403462de253a8908ebe4596825967116057570edb34dfee90e5b686bb0773322ac9b638140cc6c890647fa4871e74a8fcdd6b3d23975a1bdfdc25464d6eb9d8db44d371c03c1144016691ac552bdf90281a042a1543a823c599c2094a82a34039e7fed257fac76726a958e0db7fcbdb8af5280dc4677610008c78a751a7c2ff7b45a9e0cdc919c9bab190a9afc6abdaa56e73a7807b92cb8c8e51ae381e884b350199517b44438100c6776a8961aa007c83e8ab13c2b712ae067a9b6a758c606dab8b649d754736b285a2d9662779595ad99e822f3c2e7dbdadc9361221a404de6663c836d5149822554c98569907f26bfcaac6a2f50abe4736bdc48c26a9f1ce7f6d85146af400fab5441d96ad5e979bbddefe7b3b138445667c9a7d111f5d2b9f34bb5618f4a41e4c9ee6299ca13a91a8f764c75777717dc75e79d1fd55a75c57ce94bbb793d7a9bae77764eb5b47e627ee1689623e46357199dcd5309bd46e8e152aeb8b0f840c981465779b2a740c6d687a98561128caca2aea34678831a0e1b1baac51daa323b64945e12b36fdb4764118520afe5b51cabd1913c4d6d7189cf50dbed1a18e47c0f3e581756ca3a95f9d53deda4b1963b79a14b4837d46573a0a265d4020bf86c647c9067df2b6562b573d213bf4f2c966cb187a998173b51fbc78df2a298efe84873ca6e3fd21c1da64456351a5c3d7dfa943b62ee8dd534dbcbcc316a71d674efbe3ab0e263d984469788698bdcf935ce7b6fbbf8c9befa431d8b6b5a77ac5edb3b5d0b829ecc3b7816e75108042548b262dc632dafb0d92acaad019bd168b39a4c7b0abc432fa3eeaa02efc59dd360e603645154e19df0a921676f486f5d6ff2f7588dbded9ea847dfbcd2d972d859659bac73878cc6aee6c8a4fb5b6d53f579a58513aa8a2a1fc7d5d7e85987b7adb629e1d2950daa74157507acf5769ddedf078af18c8ad6530b0c7b8ab91710270a4f0e693181ca9c368b2192b1c5f3c1c5ce9a36b74a4165c99e2299ca1da90c74184955677343e44037b5dc79d7ccdf44749c96f5a97fc9e4f5eaedbabe9a9108db71a83e301b3ab401821440dea669316366336bd6e6bec8dbc209f271e139c2092f133f4d0fbf3a940141194032d420ce5633bc3ec8336acea1e42e7f6de9cebf5dfcdab797eebd6f919411453a2dfc45f8c34b2f65d9cb4c500b1cefd7e3ac045d936631d57c20401f9e999ef4370e754e1aeaed8170a528d46c43c8141e55cb2b67737a3d15699b9e107e4aa66a9baadc13913de576793cae9c7ed2244da304200c97555051406932339d997bb850552c9717b3059f15fb079a1602d5810683c11b3092ef8bab5b333b748a5e96945f2c35cd75c29f0d5569b7934b4d87da2cc1e32375634ee778cbf17b7bdd93174783479c567382deeee85fef4cde1a53150d95964c7f6e2bf1e1c37e9d66a0d400827a80e6d1cbe2f96b36fb8361ba7724e69a128d28a65a33cd139cdf08f4d9638dbee19abaaace6177e782df3312fc0459ebfd66602c51dfd26a35b518ec3acf784be3e1f9c02519a888289da76994a23c777289d6d41c230aae9e63733d06b14f9d6aac6db73ebbf6c4c7a69f39b23e19b70dd0b47bbaab69c05d2c3c431cc2cf687a48f853b4b3aeb142cc4a0a606a695a545b33c319b30aa4e6d5bc08652010e418f2e9dfca2843476fffa5ecb50f4d511991fd819ed4847bedc2304def7e95f6ee06c857b968ab76f7e3a068c8ecd042fa13a8ae9d53573b91ebcf29052dac689a698baff175abe3f1a33ee1a6eaf640a0dd68147f569323931f99f7261f3bb5fde8e4e4a3db876f6d6fbbedf0e15bdadb6fd9d3ea627a191cbc80da176644f0b45915bdda054af5e6a17a2937d96237d2205bdb7722a1e555656e7df490dfc0284a3ded07c3b3bec6e5189fecb4bd13198a46eb620eb5a3893484cfad8fd6c9e4fd0a8527be2a62c2a7a27dc79aed43671f4e8c77c51d2193b92d600281136f920ac28b677ed0cf6b9defbc3934841c6e627e8ba0cb694009e5ae612655bcf1ee8bd51d1bf191e9afccf4744dbb9234bdb1e44ab4d984dfd0f4a0f09fd56dbe6897684bd2416a47a188d67e25643f4815af5747f2a2dd68b48b3249309dd9a117691aeaab2ab9ff7ce5e9c5d085f9dbef9a9e9d6b4fd8a7deed3b1bbde72c795e68985ca81b0d901f8abc1115ad764f61fc41d6e1376b95ac9ed40ac2d818a163633e356dd1f87c9addefa8c5f985208c92968b9d31f1300eae8451ee95301f6682eafded10479e5414e5e7511955e6172a17962ecdf4e59514521993975f289f5f38a42c2da2325a589ad73ffd891552a7adb1990a0b4df61aadf0636a10dea86ef1ab8bac4ea78a78847fd3fb1ad42cdf6a24c6ddb7f63ac9627a45dc79eebe100cf24a51ef4441fe0243640a4379fee32b3f7bebe8d75b2727c9bacaa7ce331e28f8ca9bc20b7ff17f875e0101c9a888400d629de7e20e04c4b825b2ef9d36c12099db2e604b64324545c9f1f95fabf95e9fc15a5c78803de03615565183f0a34a6f9dae3c5143ea773fe3edaf9133312ad31faceeceb1e6219a460134621529149cc8169d4e29168e441cfad0d4e7ce7cef97c73e33311f393f713a75cf3de4d8b94746683afee099f91b5a765ffcf89ee67d8c5e8619203c7badc5fd806b819f239ffc53f399fecdfb87938f9d0ead7b2cf6797efc86b6e09985ba8eca87c879e11175d9d46327b61e9dd169865843ec96a9f1db7a0b949701b958f54c09bd2c31b3120eb17750efbb33e9a56e292b5136c291bff6bf6ff70df40e76f7c706ec1c6777d8ede411617b90dcddd43bf89ec7f4f2e9a347cf9e3d7af47438118f8f2412f1844f52fcdfed3d8fc4e389447c241e074124b343199a9672705514f637059244abcd5ab3321020eade632d6d67c78229b375a5ce3fec9a98adead1b92ac911e14d966d264f7b673bfbd69b34ea515db939ea8bf517c8ab4822fe23260f14decc8ea4ff9226114d0973d54f9806af5d9502bcd7481d7bdb0ef87d1e4af3d8dabe93098d9f2dabd7c56602062a8a92ab75966f3a12e5931db677c2c39db1fa98436d6f260fb49e5f1fad93cbfb154acff05ab3deaee317a2fdc79a1d43671e1e198b0e3b4226537b40ea865c002da46928009e98fd662df908b1093793578557e80df1aedd1bc0488a5d209d8b1e84f69d2d46bad7af883107b3b70d660f2abbc35142d5b94bac74d291eac842d016b6b97a0e36af750fae076bba1c5c93b97161aa6fb077d0d6e951b942073e11ece642562e688ed1cb8e81c6836d0d6aad3fd6109aacf78cb736f4f8ca347c872bd8efdc7ddd178d06397f2dab50bb1ac997fc5e9b9753955a79abd70f92792ad381a7691a2ca0dc87a5a8610a85cc602d515935e5eeaa69cfd8bf2815033285c6eba6dfdd6d8f4e1d1475743cb343ebe915e8c43e5f5201a922f698c129c523502c8dabc47c82a1727d3cb2743eb8d41189eb956591e4279b3aaada933ddddd346269612d9ebbee3c7463d863eaa25784d70e4e45658b6b4797968f80c02df1ef323cd94a566aafe7a0741a72fe6b6c942ed1bc57477e6fed744f8c359f9f6f5c70b957eb17c6eba623d158cb704d2c640ffb2b5df6133d5bc729571f73e5cb0a92dde15480d58de8cafb3bdcc18a7e4babd3d7545a591632ba96b0af27cc976ea5b98ef01bd3523f68115ea1e9e1dd61313b629775137d014ab12f343bcc4a8ef08478a8a3842a953c354f086f8ecf107d82e8843798926299bcb0509678e3e597e90bbb3c95e7d5ba8b343596a29fe63cfe91a62117dff1f0ac599b9a268d34bdfbe1b8184f3bf93e3e2bbd03829ae198cf6a821a9a16044241333fc8a8a437302a5401fa6b99ca02acde77dce9caed25a526b5a93669ea608cbaecab99b795f26e99826ba0ebbbf77b7beccc03d595d25b1a10a9637d921ac42c98cdfe6c4d98c993c2396212fe8b6c09bf225c33f9545787b021e642d4cf17e94ffed75bb7d4ccbc583b7a213176e388b3e7d2d6fabdfdbbcf7bd7e28915efd6f9c49a971c19bde3b0cf9ffac8e8c6a387661edb9cbe3516bb75fa8e07a2b7808a7740eaa43f4481d823d8382de737fb09cff20e9fa81b0a85923153e7eab8f08f243eb3fa4d420991e5190a5f2278e49147fac9eb02f77ac5413ba752bb4a851f492f194408997f0f44d73f335f1afa6f30cc5be2e3972ffef8d7e2efff58fcd6ef762f09170ade961d04a0c8629e5d27730bbf000a0dbb9776ef2b783bbb6edf27449398a32e14d0a318271443e455f0440690d710a40df088cfa90f4142314ede05e82c823484299244293d8a6152841aba82207908e3640d2a695c841e6a034f57304e5d48511665cce7314e93003d87561a423ddd408ab90b291a42030d21483ae0a4b348496b7f8169320a27538642aac3381140e8cf91a23f452b1391e64768085e1a824b5c4fd8cc5392af10dc548914bd19a04548e175b4139af90179090ea658f2ab05a0810dc33886c7f1387e4e0c244436c905f200799efc9a96503feda7b7d0cfd117183de3664e315f64bec7bc26ab9435cbd6650fc8be23fbbddc2c5f939f963f287f46febafccf8a56c5bce2ef145f56bca50c28d7955f567e37cf9417c93b93f7f5bc1fe6fd319fe6abf25bf3c7f2efc87f32876388b030e00414d9fbcfd58f4cfabb04ff040644960fe0692037166f744fe7c61425f87e6ecc2080977263192ca4283796a382787263054ca4273756a28bace6c679a8255fc88df3e1247b760a1126426e5c84100de5c6c5c442cfe5c62508309f422736b185f3388935ac6015db30c18b7a78e185096358c5324c18c226b6b10913e238894d1cc53216a5b9ed388d6dac621327710a2638251bdbd8c22934a30e7558c19a34e3340ec383456ce238eab091b378049bd8c0364ea10ec790c236d6b00137567012cb58c63adc58ccc5770cc7b08645d4ec8b6714296ce01446b08c159c966c9c84171ed4a3017eb4a01bc31846375aaeaeda5be3be6ed5fbad9aae9b318165699f6b52d4a67d7efeefb6d724bb2998b08d93486109cb382ecd598749ca8809ddd8c42656704ccafe0006d0090f0625afa29df3d892fed32bad1433bc8115e9ef0d2c7ee0cc2e2c4b71af48718f6119291cbf8a5516a9b3d297072bfbbc5f436c05cbd8de875cdd5f597dfc3adfd72c9cc2364e6349ca9ec8ac6c2662390688591777bf8db35236c4a8b333b2a82f4b795dc6124c388d0d296f27a52c66393a8a5e0cc08461c9ebc67b2c0fbcc7820ba6f721d9008ff49de5fc07f9bd86dc19a42436a6703887d0d91cc7b3b8c6d08e8434de46334cefab88cd5c847bdc7faf1f8f544bd95afcffafcaf50a40e6d362bffb019f108020fa3180093088a10b09f4601853188106bd48a214dd18c724fac0228051383183389a6087167ed4438d72a8c0a31a8d70611a433804076a910703aa50814ab811850e35b0a20e0518c42cbce2edf89f49e6f62fca3e8aff01412958be0a656e6473747265616d0a656e646f626a0a3133342030206f626a0a3c3c2f4c656e67746820323530382f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789ccd5c5b6fdcc6157ed7af1827769c6debb33367ee8d11205652a0455cb490de923c48aa95b8b0a444dea0c8bf2f96e4903c33c3b3dc256df8457b27bf33e79b731f6d2f7ebdba7ff972fbfafcefdf0af9f5d7afbe3d3ffb4d282185142f94b00a246a87c27b07c639256eeeb63752dcbc1712142aeb82d34202a23756c62024688fd644a9c5fb9bfbb35797428acbc7edad1428c5e5ed70e5fdc3e5dd0f5ffe28a5fc514ad53de206657a4f778fa67bb4dda3eb1e7df378ddfcdd659f69f29dfbcd4f97ff38fbeef2ecdf67dfbd3edf8e65568ccc36820a4eb94668d5084da55222ce12ea0481d2bbad60f713bfd4e35fa8f6d56d76b7f175d22f1fb9eba47755874b758b38468232bb02c18e8a7e8a835a7783823bbc1d324422e3ae2af18edc6d583924dfbaa5f83329254ee8a1ff7efa9e21f21329e815d04e130c1982698428bb4dd5f26b62fbf04443aa2889f43191275bee69c89a81ac3c84fd93a92d2185520c54c2d1c72acf066ed14ddcb32a31a5674cc568749f259e5326ec08dbd3d5e97e91d24c2f906116481a40c92c10abca6c5fea6e25b4a2583556144c77784f8a2457c1de44043d2da79d96d34505c19f6e1cb51e29ad34303db84c397e1aac2bc06aa5202825cd6a3b4d6726a13700c4f476ea99b1d33c8779e1564bdb289931cc89c1ac65e0702d62b8d4763d8e6b473c5e6f27a6058b0ca39d051b57e0881f81bacef8cb704195e197d2162c1aa36ae08e5f74317ef164ffe7b3c1ea080619132439ab01ddd255fbbc1a09904dc5695521b77425c2b597ae7f2d4a2b2efa3f4fe9cb91a9a6819b9d7de3f6ef0977a6e1dbb3ee851a4c72327419c4debf2613c7e88489229c911035751e27b0e60b6a842535cebb6a2cda6d4b06b7e1b85401be32994a9d325839078d019c74caace5f33e6c7ac208e9388554a49c235c176e6d2eff3b7153cfacac72807e05474133331a521ce669e096a584b82073cdbc6e118fab43f91125c6f3aac0f4c3d1b5a82365a272c53977a9211aa7fc4abba1eadd47a08b14950bb391f5fc15e44700becf02d6064ef3d166303c0be30364e2031b1538e5945d3bf41eb2c08c75d4406d18d85cd450c33d1feeb371a8fd270ae19bc7dddbdbab9bddcb97dbcb3f7e7db3fdfeea8f87df77cc0afa7de49d7cceecda5b739d3b111d68efa31552bc1b5e280726887742a66767bf9cdd1e874f190f462a1b1602d4ca8057c63400fb172b00340e41291bfd528016a2c4165efb740d703180547e3138e30075bb76ddd315c05909614f3d938153e2fc4248f0c168a5bd1117e7ff14128cf89f30e275021435380cdaed319d5d9c7c636b410fc9efc7bbaf0e10ec104f7cbc1b23821ed5533ede8da58510074377ea8d8965adc4fe2e993327c79abd792f545ed660dd40ca5caa25e5be8860b3d86246fe8d95c0df62b2710b51672d009d22065b2d6067ee3a2f5c3232940981f10a7c634096ca60c62966924072714d19b95ba993dd5b8626059d5df138257b8686000c36cf50d46862044e0bb992ae539b83c11238e62d02f3671a8dd2ca64bb3b9e969da12610fc0b03b88cb48db7a09c8a6ee9ea3dd29dd106a32f986645a56b890af46224a95432aaa53028144327f4c4b41f9d8da502ae2fd3eae7a444d66ab7ff19031739c62dc2fb6118a74b8f629c4ff1dd22c0240582b1d2b787a857eb0305307b5bbb1ea484a68126193496a1a092c4c97f0a14741c0517e1cd3a099d134d8e635c9e1fea9ab4173f91de8f85c72c1da50552720176194a3f643c023a1d972ec3a8867884390dd39cfe3868e66650282118bf37f312016332f3b28d600f64506d5c1b485cab5043906632aad515afa73d6003c2847860c31f68d769bb7111628cd1d31a9a236e3175cbe8cc48d7744a051c26ca35b5211f0dde9968970a31948c3e1f02a1cf182c4cddc8ec876f7c22db4913474a1ece23d2b2faea08c88c38d230f31dc668703d3117d4bea4da78520dad4ed65011543691c388a0993a584d86f9d0756dbf13939b55ca4ccae48a0123cd0ef52c1c81624bd223b747dd1fbfaacc9088d10ab45b5c143513b572de00584edb15604715694f6ee6a7954e3295b2d114af9cdba939dee6aaf9200ca734c7284d4590cb9b96743733503ca7a70a96759a020ca0c0ac8d74e0e51a557eb255b3e49eaff43309b689dc5a56b09fd298a85035ed827c8ac98ee0d340341f7061060b2d33aeab7d042b9dd21fc47b3ea565b7343ee0b9b1d667d5e2d1e8a32479b214f9242fddf6b931603cb465a20ced0c78c3eb3e4cae4336c9d4434c7942656e74a3da677ea3fb4e217136d96fb369d8cc19160d773a8e96ae52efc9da8a2966fbb5342632353f4dbf3a1a7b1a7f292c48cff831e372c1e944deed5c97c18a7ca00f5e9d3b414ee639d2854f2ea7cdd67e9a72d7dc70b67243f5beaf86dbd174cf8169eddd11fba3a2e882a3fd951883c284fcda1ab0e15483326bf3d3a9ee7c12b5caa50d7be0a01ca8a693e27497dd93083b3318c71d0b9850d3f5cc8302a38d351e43ba4d3f7c3efe5ea497c80d04a5de5f396ad0fb0fab79e46042b6ca93c6a51caa61b6757da5686c516821dfedc71cb518aed67e6fb379610e78b8fa9c4c86f1181ecd434abb32d7c7b8d5922e79725d5f5fc68430c391da183078aa09c98c1c0da039444cbaaa31827433339f303bbacfbc16256b49307a2a273f81c39d62a865bc06341a5315ed28894865e3c9812e91add7bc1d86e54892431d9311182895f4d245d02118b5180b8d8c5ea42562d0543aa0c14334eba1c1be87f21583a34c14513ab0720505e55eb77dcda8c895091ea206b4b8785164af9727874094d9131a05d6ba3534e37acd7cd53c6370944117da0841e15a9ad98ee349064869bad1fb462b0b81b4ed46ba9bb9c4d695261b23428c6e2992d151814376c4d9ea5121d4cee04214bae76743d72d03a272f60b2358231793a3913f4ded7495630648e54097f1e0f76da5a52c6d8d696bc16690a37284cb597071314d9ff42bb23da496d29aeaa0d72068deece834c36c5b5f1a532325681316f37464d28969e7cefd713529a920b80fd7f94a3d923ceffe6254a14b816d7e723dc93704c4f909db7ec08d119ec99f31785007ce734c6be219897de71df7cec2cf4aa980660989797e5e2a69f97429fb34af97d553333e71ae5781b2a1b4ac5238911a1e51479caca390bb5793bda26a393b4d2c4b00855627b3e78c1d796e74ec943e0659107718a3ed06b601c5ddfe77fb27ef9a395ac4a075f946f37a34b84db68fde7e7f75fff3976fee370c9c7d2c6f5203a0dec967f39ab9f304be32352b25a86895ada23825711c46c4b20acd9cd335be92fea10123f504c2a32c3f6926cf9d6bf966b7bbbaf9e5cd7f7ed8be7ad8ed1eee7eda5efc7ebddbd3ec6f0f0fbb378f2de5fe75f5f3dbfbabdddb877baed103216a6b6735dec227d0c5fa6d3c0b8c60e57e16782529daa993c156d4caa7f43f2cd4ff53080df0fe0f7b4297d20a656e6473747265616d0a656e646f626a0a3133352030206f626a0a3c3c2f4c656e677468203331342f4e20332f52616e67655b30203120302031203020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c7d90bf4b027118c63fd75596580d3934141c254d05514b5381864e11f823d4a6f3fc51a076ddf7429acba1a96888466b09a2d9c61cfa0382a0210aa2add5a086928baf0e5a50cff27e78785ede970794e7bc5110dd1a148ab6150ef9b57822a9b95e50f1d2cf2063ba21cce548300a20f492306c2bcf0fbddfa3c87937bdae17d33bafd7abc905a5ba3b518e053f562ef85fee744618c017e0334ccb064503c64bb6297909f01aeb7a1a94383065c5134950f6a49f6bf189e4548b2f255bd17000941aa0e53a38d5c185fcb6bc2b25bff7648ab108d0078c220813c2ff47a6b79909106006645fbf7b10d9b9d9d69667117a9e1ce76d125c87d038729ccf53c7699c81fa08b5adf6fe6605e6eba01eb4bdd4315cedc3c843dbf35560a80cd51b53b7f4a6a5025dd90da89fc34002866fc1bdf60de3e25fb10a656e6473747265616d0a656e646f626a0a3133362030206f626a0a3c3c2f4c656e677468203235382f4e20312f52616e67655b3020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c758fb14ac35018464f8cb555aa0e76ac10449c14441f40a4605d5cda0a46a7eb4d6b8a4988b991529f427c031deaea26d8a58e6e82e0a48bb8ba28b848b972eb54c5b3fccb39f07f60f9810cd5a803619426e5cababbe3ee3ad9176c0a8c33c5ac902adeaa6ed400946829992601437c3e6299fbb0e48bc8ebdeece7ba9dabe9bb93e6f541e7ed76d8fd43c6ab2b09f48079192729f00accb5d238052b0714a42f3cb08ac0e261ad52026b1370c2e0d8b406f341be1e6d5701d31451944968ffe38c0d9c122596c16cfebd453556577eaafc1a649eb5fe5880ec29f4cfb4fe3ad7ba7f01f613f48e629188816b03238d26bc5fc2a40b33f730b1f70dd81e49ec0a656e6473747265616d0a656e646f626a0a3133372030206f626a0a3c3c2f5469746c6528437265646974206e6f74652032292f43726561746f7228547970737420302e31352e31292f4d6f644461746528443a32303236313130313030303030305a292f4372656174696f6e4461746528443a32303236313130313030303030305a293e3e0a656e646f626a0a3133382030206f626a0a3c3c2f4c656e67746820343036392f547970652f4d657461646174612f537562747970652f584d4c3e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a73744576743d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f73547970652f5265736f757263654576656e7423222020786d6c6e733a786d704d4d3d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f222020786d6c6e733a786d705450673d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f742f70672f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f222020786d6c6e733a70646661457874656e73696f6e3d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f657874656e73696f6e2f222020786d6c6e733a70646661536368656d613d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f736368656d6123222020786d6c6e733a7064666150726f70657274793d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f70726f70657274792322203e3c64633a7469746c653e3c7264663a416c743e3c7264663a6c6920786d6c3a6c616e673d22782d64656661756c74223e437265646974206e6f746520323c2f7264663a6c693e3c2f7264663a416c743e3c2f64633a7469746c653e3c786d703a43726561746f72546f6f6c3e547970737420302e31352e313c2f786d703a43726561746f72546f6f6c3e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e656e3c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c786d703a4d6f64696679446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a4d6f64696679446174653e3c786d703a437265617465446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a437265617465446174653e3c786d704d4d3a486973746f72793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e73617665643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a696e7374616e636549443e4c673974476f7032655568716a7a3869584f756139513d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e636f6e7665727465643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a736f6674776172654167656e743e547970737420302e31352e313c2f73744576743a736f6674776172654167656e743e3c73744576743a696e7374616e636549443e4c673974476f7032655568716a7a3869584f756139513d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c2f7264663a5365713e3c2f786d704d4d3a486973746f72793e3c70646661457874656e73696f6e3a736368656d61733e3c7264663a4261673e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e584d50204d65646961204d616e6167656d656e7420736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e786d704d4d3c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e55554944206261736564206964656e74696669657220666f7220737065636966696320696e6361726e6174696f6e206f66206120646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e496e7374616e636549443c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e41646f62652050444620736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e7064663c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4b6579776f726473206173736f63696174656420776974682074686520646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e4b6579776f7264733c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e56657273696f6e206f6620746865205044462073706563696669636174696f6e20746f2077686963682074686520646f63756d656e7420636f6e666f726d733c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50444656657273696f6e3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4e616d65206f6620746865206170706c69636174696f6e20746861742063726561746564207468652050444620646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50726f64756365723c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e576865746865722074686520646f63756d656e7420686173206265656e20747261707065643c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e547261707065643c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c2f7264663a4261673e3c2f70646661457874656e73696f6e3a736368656d61733e3c7064666169643a706172743e323c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e423c2f7064666169643a636f6e666f726d616e63653e3c786d705450673a4e50616765733e313c2f786d705450673a4e50616765733e3c64633a666f726d61743e6170706c69636174696f6e2f7064663c2f64633a666f726d61743e3c786d704d4d3a496e7374616e636549443e4c673974476f7032655568716a7a3869584f756139513d3d3c2f786d704d4d3a496e7374616e636549443e3c786d704d4d3a446f63756d656e7449443e4c673974476f7032655568716a7a3869584f756139513d3d3c2f786d704d4d3a446f63756d656e7449443e3c786d704d4d3a52656e646974696f6e436c6173733e70726f6f663c2f786d704d4d3a52656e646974696f6e436c6173733e3c7064663a50444656657273696f6e3e312e373c2f7064663a50444656657273696f6e3e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a3133392030206f626a0a3c3c2f547970652f436174616c6f672f50616765732031203020522f4d6574616461746120313338203020522f4f7574707574496e74656e74732037203020522f4c616e6728656e292f53747275637454726565526f6f742038203020522f4d61726b496e666f3c3c2f4d61726b656420747275652f53757370656374732066616c73653e3e2f566965776572507265666572656e6365733c3c2f446972656374696f6e2f4c32523e3e2f4f75746c696e65732035203020523e3e0a656e646f626a0a787265660a30203134300a3030303030303030303020363535333520660d0a30303030303030303136203030303030206e0d0a30303030303030303639203030303030206e0d0a30303030303030313431203030303030206e0d0a30303030303030323338203030303030206e0d0a30303030303030333137203030303030206e0d0a30303030303030333832203030303030206e0d0a30303030303030353435203030303030206e0d0a30303030303030353638203030303030206e0d0a30303030303030383038203030303030206e0d0a30303030303031333632203030303030206e0d0a30303030303031343239203030303030206e0d0a30303030303031353332203030303030206e0d0a30303030303031353938203030303030206e0d0a30303030303031373034203030303030206e0d0a30303030303031373733203030303030206e0d0a30303030303031383339203030303030206e0d0a30303030303031393433203030303030206e0d0a30303030303032303132203030303030206e0d0a30303030303032303832203030303030206e0d0a30303030303032313834203030303030206e0d0a30303030303032323436203030303030206e0d0a30303030303032333439203030303030206e0d0a30303030303032343131203030303030206e0d0a30303030303032353134203030303030206e0d0a30303030303032353736203030303030206e0d0a30303030303032363739203030303030206e0d0a30303030303032373431203030303030206e0d0a30303030303032383434203030303030206e0d0a30303030303032393036203030303030206e0d0a30303030303033303039203030303030206e0d0a30303030303033303731203030303030206e0d0a30303030303033313734203030303030206e0d0a30303030303033323336203030303030206e0d0a30303030303033333339203030303030206e0d0a30303030303033343031203030303030206e0d0a30303030303033353034203030303030206e0d0a30303030303033353636203030303030206e0d0a30303030303033363639203030303030206e0d0a30303030303033373331203030303030206e0d0a30303030303033383334203030303030206e0d0a30303030303033383936203030303030206e0d0a30303030303033393939203030303030206e0d0a30303030303034303631203030303030206e0d0a30303030303034313634203030303030206e0d0a30303030303034323236203030303030206e0d0a30303030303034333239203030303030206e0d0a30303030303034333931203030303030206e0d0a30303030303034353435203030303030206e0d0a30303030303034373931203030303030206e0d0a30303030303035303337203030303030206e0d0a30303030303035323833203030303030206e0d0a30303030303035353239203030303030206e0d0a30303030303035363131203030303030206e0d0a30303030303035363735203030303030206e0d0a30303030303035383535203030303030206e0d0a30303030303036303335203030303030206e0d0a30303030303036323135203030303030206e0d0a30303030303036333935203030303030206e0d0a30303030303036343737203030303030206e0d0a30303030303036363537203030303030206e0d0a30303030303036383337203030303030206e0d0a30303030303037303137203030303030206e0d0a30303030303037313937203030303030206e0d0a30303030303037323739203030303030206e0d0a30303030303037343539203030303030206e0d0a30303030303037363339203030303030206e0d0a30303030303037383139203030303030206e0d0a30303030303037393939203030303030206e0d0a30303030303038303831203030303030206e0d0a30303030303038313539203030303030206e0d0a30303030303038323934203030303030206e0d0a30303030303038353039203030303030206e0d0a30303030303038373234203030303030206e0d0a30303030303038373932203030303030206e0d0a30303030303038383537203030303030206e0d0a30303030303038393337203030303030206e0d0a30303030303039303430203030303030206e0d0a30303030303039313032203030303030206e0d0a30303030303039323035203030303030206e0d0a30303030303039323637203030303030206e0d0a30303030303039333730203030303030206e0d0a30303030303039343332203030303030206e0d0a30303030303039353335203030303030206e0d0a30303030303039353937203030303030206e0d0a30303030303039373030203030303030206e0d0a30303030303039373632203030303030206e0d0a30303030303039383635203030303030206e0d0a30303030303039393237203030303030206e0d0a30303030303130303330203030303030206e0d0a30303030303130303932203030303030206e0d0a30303030303130313935203030303030206e0d0a30303030303130323537203030303030206e0d0a30303030303130333639203030303030206e0d0a30303030303130343633203030303030206e0d0a30303030303130353337203030303030206e0d0a30303030303130363430203030303030206e0d0a30303030303130373032203030303030206e0d0a30303030303130383530203030303030206e0d0a30303030303130393132203030303030206e0d0a30303030303130393832203030303030206e0d0a30303030303131303730203030303030206e0d0a30303030303131313735203030303030206e0d0a30303030303131323832203030303030206e0d0a30303030303131333437203030303030206e0d0a30303030303131343535203030303030206e0d0a30303030303131353230203030303030206e0d0a30303030303131353738203030303030206e0d0a30303030303131363336203030303030206e0d0a30303030303131363934203030303030206e0d0a30303030303131373532203030303030206e0d0a30303030303131383130203030303030206e0d0a30303030303131393135203030303030206e0d0a30303030303131393830203030303030206e0d0a30303030303132303533203030303030206e0d0a30303030303132323134203030303030206e0d0a30303030303132323531203030303030206e0d0a30303030303132323838203030303030206e0d0a30303030303132333430203030303030206e0d0a30303030303132333932203030303030206e0d0a30303030303132343434203030303030206e0d0a30303030303132353637203030303030206e0d0a30303030303132373039203030303030206e0d0a30303030303133323839203030303030206e0d0a30303030303133343939203030303030206e0d0a30303030303133363431203030303030206e0d0a30303030303134333931203030303030206e0d0a30303030303134363033203030303030206e0d0a30303030303134373331203030303030206e0d0a30303030303134383133203030303030206e0d0a30303030303135343232203030303030206e0d0a30303030303138383530203030303030206e0d0a30303030303138393332203030303030206e0d0a30303030303139363232203030303030206e0d0a30303030303234343939203030303030206e0d0a30303030303237303738203030303030206e0d0a30303030303237343835203030303030206e0d0a30303030303237383238203030303030206e0d0a30303030303237393532203030303030206e0d0a30303030303332303939203030303030206e0d0a747261696c65720a3c3c2f53697a65203134302f526f6f7420313339203020522f496e666f20313337203020522f49445b284c673974476f7032655568716a7a3869584f756139513d3d29284c673974476f7032655568716a7a3869584f756139513d3d295d3e3e0a7374617274787265660a33323330340a2525454f46	1	2026-10-01	1	\N
3	USD	3.23	2026-11-01 12:01:00+00	{"tax": "0.00", "kind": "invoice", "lines": [{"base": "-1.25", "kind": "share", "share": 0, "amount": "0.00", "carried": "0.00", "operator": null, "provider": "live", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "29.75", "kind": "share", "share": 0, "amount": "2.98", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Games: 10%", "carried_forward": "0.00"}, {"base": "0.25", "kind": "jackpot_contributions", "share": null, "amount": "0.25", "carried": "0.00", "operator": null, "provider": "spinworks", "description": "Jackpot contributions", "carried_forward": "0.00"}], "month": "2026-10", "notes": [], "party": {"name": "lucky", "tax_id": "", "address": "2 Example Road", "payment_details": ""}, "rates": [{"day": "2026-10-10", "rate": "1.25", "currency": "USD", "rate_day": "2026-10-10"}], "state": "issued", "terms": {"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "10"}], "category": null}], "minimum": null, "currency": "USD", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}, "total": "3.23", "due_on": "2026-12-01", "number": 3, "reason": null, "cancels": null, "company": {"name": "Example Aggregation Ltd", "tax_id": "", "address": "1 Example Street\\nValletta", "payment_details": ""}, "paid_on": null, "periods": [{"tz": "UTC", "end": "2026-11-01T00:00:00Z", "start": "2026-10-01T00:00:00Z", "digest": "2260fde9ad52ab94cac98569cb4bc7ee75fc00e93687e321d94c6377ef2eaacb", "operator": "lucky"}], "contract": "lucky-2026-10", "currency": "USD", "operator": "lucky", "provider": null, "subtotal": "3.23", "issued_on": "2026-11-01", "cancelled_by": null}	\\x255044462d312e370a25808080800a0a312030206f626a0a3c3c2f547970652f50616765732f436f756e7420312f4b6964735b313232203020525d3e3e0a656e646f626a0a322030206f626a0a3c3c2f506172656e742035203020522f4e6578742033203020522f5469746c65285061796d656e74292f4465737420313132203020523e3e0a656e646f626a0a332030206f626a0a3c3c2f506172656e742035203020522f4e6578742034203020522f507265762032203020522f5469746c6528486f772069742077617320776f726b6564206f7574292f4465737420313133203020523e3e0a656e646f626a0a342030206f626a0a3c3c2f506172656e742035203020522f507265762033203020522f5469746c652845786368616e6765207261746573292f4465737420313134203020523e3e0a656e646f626a0a352030206f626a0a3c3c2f547970652f4f75746c696e65732f46697273742032203020522f4c6173742034203020522f436f756e7420333e3e0a656e646f626a0a362030206f626a0a3c3c2f547970652f4f7574707574496e74656e742f446573744f757470757450726f66696c6520313330203020522f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228437573746f6d292f4f7574707574436f6e646974696f6e2873524742292f52656769737472794e616d6528292f496e666f28735247422076342e32293e3e0a656e646f626a0a372030206f626a0a5b36203020525d0a656e646f626a0a382030206f626a0a3c3c2f547970652f53747275637454726565526f6f742f526f6c654d61703c3c2f4461746574696d652f5370616e2f5465726d732f506172742f5469746c652f502f5374726f6e672f5370616e2f456d2f5370616e3e3e2f4b5b313039203020525d2f506172656e74547265653c3c2f4e756d735b302039203020525d3e3e2f4944547265653c3c2f4e616d65735b28553178307930293433203020522855317831793029343420302052285531783279302934352030205228553178337930293436203020525d3e3e2f506172656e74547265654e6578744b657920313e3e0a656e646f626a0a392030206f626a0a5b3130203020522031312030205220313220302052203132203020522031322030205220313420302052203135203020522031352030205220313820302052203230203020522032322030205220323420302052203236203020522032382030205220333020302052203332203020522033342030205220333620302052203338203020522034302030205220343320302052203434203020522034352030205220343620302052203439203020522035302030205220353120302052203532203020522035342030205220353520302052203536203020522035372030205220353920302052203630203020522036312030205220363220302052203636203020522036372030205220373020302052203731203020522037332030205220373520302052203737203020522037392030205220383120302052203833203020522038352030205220383820302052203839203020522038392030205220383920302052203930203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393220302052203932203020522039322030205220393520302052203936203020522039372030205220393920302052203939203020525d0a656e646f626a0a31302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313039203020522f4b5b305d2f506720313232203020523e3e0a656e646f626a0a31312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203133203020522f4b5b315d2f506720313232203020523e3e0a656e646f626a0a31322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203133203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b32203320345d2f506720313232203020523e3e0a656e646f626a0a31332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313120302052203132203020525d3e3e0a656e646f626a0a31342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203136203020522f4b5b355d2f506720313232203020523e3e0a656e646f626a0a31352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203136203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b3620375d2f506720313232203020523e3e0a656e646f626a0a31362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313420302052203135203020525d3e3e0a656e646f626a0a31372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b313320302052203136203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203139203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b385d2f506720313232203020523e3e0a656e646f626a0a31392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3138203020525d3e3e0a656e646f626a0a32302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203231203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b395d2f506720313232203020523e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3230203020525d3e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203233203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31305d2f506720313232203020523e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3232203020525d3e3e0a656e646f626a0a32342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203235203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31315d2f506720313232203020523e3e0a656e646f626a0a32352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3234203020525d3e3e0a656e646f626a0a32362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203237203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31325d2f506720313232203020523e3e0a656e646f626a0a32372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3236203020525d3e3e0a656e646f626a0a32382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203239203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31335d2f506720313232203020523e3e0a656e646f626a0a32392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3238203020525d3e3e0a656e646f626a0a33302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203331203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31345d2f506720313232203020523e3e0a656e646f626a0a33312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3330203020525d3e3e0a656e646f626a0a33322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203333203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31355d2f506720313232203020523e3e0a656e646f626a0a33332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3332203020525d3e3e0a656e646f626a0a33342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203335203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31365d2f506720313232203020523e3e0a656e646f626a0a33352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3334203020525d3e3e0a656e646f626a0a33362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203337203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31375d2f506720313232203020523e3e0a656e646f626a0a33372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3336203020525d3e3e0a656e646f626a0a33382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203339203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31385d2f506720313232203020523e3e0a656e646f626a0a33392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3338203020525d3e3e0a656e646f626a0a34302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203431203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31395d2f506720313232203020523e3e0a656e646f626a0a34312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203432203020522f4b5b3430203020525d3e3e0a656e646f626a0a34322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b31392030205220323120302052203233203020522032352030205220323720302052203239203020522033312030205220333320302052203335203020522033372030205220333920302052203431203020525d3e3e0a656e646f626a0a34332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178307930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32305d2f506720313232203020523e3e0a656e646f626a0a34342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178317930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32315d2f506720313232203020523e3e0a656e646f626a0a34352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178327930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32325d2f506720313232203020523e3e0a656e646f626a0a34362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203437203020522f494428553178337930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32335d2f506720313232203020523e3e0a656e646f626a0a34372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203438203020522f4b5b3433203020522034342030205220343520302052203436203020525d3e3e0a656e646f626a0a34382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54486561642f50203635203020522f4b5b3437203020525d3e3e0a656e646f626a0a34392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32345d2f506720313232203020523e3e0a656e646f626a0a35302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32355d2f506720313232203020523e3e0a656e646f626a0a35312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32365d2f506720313232203020523e3e0a656e646f626a0a35322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203533203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32375d2f506720313232203020523e3e0a656e646f626a0a35332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3439203020522035302030205220353120302052203532203020525d3e3e0a656e646f626a0a35342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32385d2f506720313232203020523e3e0a656e646f626a0a35352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32395d2f506720313232203020523e3e0a656e646f626a0a35362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33305d2f506720313232203020523e3e0a656e646f626a0a35372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203538203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33315d2f506720313232203020523e3e0a656e646f626a0a35382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3534203020522035352030205220353620302052203537203020525d3e3e0a656e646f626a0a35392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33325d2f506720313232203020523e3e0a656e646f626a0a36302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33335d2f506720313232203020523e3e0a656e646f626a0a36312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33345d2f506720313232203020523e3e0a656e646f626a0a36322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203633203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33355d2f506720313232203020523e3e0a656e646f626a0a36332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203634203020522f4b5b3539203020522036302030205220363120302052203632203020525d3e3e0a656e646f626a0a36342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54426f64792f50203635203020522f4b5b35332030205220353820302052203633203020525d3e3e0a656e646f626a0a36352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313039203020522f415b3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e373834333133373420302e373834333133373420302e37383433313337345d3e3e5d2f4b5b343820302052203634203020525d3e3e0a656e646f626a0a36362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33365d2f506720313232203020523e3e0a656e646f626a0a36372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203638203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33375d2f506720313232203020523e3e0a656e646f626a0a36382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203639203020522f4b5b363620302052203637203020525d3e3e0a656e646f626a0a36392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f5020313039203020522f4b5b3638203020525d3e3e0a656e646f626a0a37302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f54285061796d656e74292f4b5b33385d2f506720313232203020523e3e0a656e646f626a0a37312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203732203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b33395d2f506720313232203020523e3e0a656e646f626a0a37322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3731203020525d3e3e0a656e646f626a0a37332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203734203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34305d2f506720313232203020523e3e0a656e646f626a0a37342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3733203020525d3e3e0a656e646f626a0a37352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203736203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34315d2f506720313232203020523e3e0a656e646f626a0a37362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3735203020525d3e3e0a656e646f626a0a37372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203738203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34325d2f506720313232203020523e3e0a656e646f626a0a37382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3737203020525d3e3e0a656e646f626a0a37392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203830203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34335d2f506720313232203020523e3e0a656e646f626a0a38302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3739203020525d3e3e0a656e646f626a0a38312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203832203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34345d2f506720313232203020523e3e0a656e646f626a0a38322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3831203020525d3e3e0a656e646f626a0a38332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203834203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34355d2f506720313232203020523e3e0a656e646f626a0a38342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3833203020525d3e3e0a656e646f626a0a38352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203836203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34365d2f506720313232203020523e3e0a656e646f626a0a38362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203837203020522f4b5b3835203020525d3e3e0a656e646f626a0a38372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b373220302052203734203020522037362030205220373820302052203830203020522038322030205220383420302052203836203020525d3e3e0a656e646f626a0a38382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f5428486f772069742077617320776f726b6564206f7574292f4b5b34375d2f506720313232203020523e3e0a656e646f626a0a38392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f5020313039203020522f4b5b34382034392035305d2f506720313232203020523e3e0a656e646f626a0a39302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203931203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35315d2f506720313232203020523e3e0a656e646f626a0a39312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203934203020522f4b5b3930203020525d3e3e0a656e646f626a0a39322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203933203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35322035332035342035352035362035372035382035392036302036312036322036332036342036352036362036375d2f506720313232203020523e3e0a656e646f626a0a39332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203934203020522f4b5b3932203020525d3e3e0a656e646f626a0a39342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b393120302052203933203020525d3e3e0a656e646f626a0a39352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f5020313039203020522f542845786368616e6765207261746573292f4b5b36385d2f506720313232203020523e3e0a656e646f626a0a39362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313039203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b36395d2f506720313232203020523e3e0a656e646f626a0a39372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5374726f6e672f50203938203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37305d2f506720313232203020523e3e0a656e646f626a0a39382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313038203020522f4b5b3937203020525d3e3e0a656e646f626a0a39392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f5020313030203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b37312037325d2f506720313232203020523e3e0a656e646f626a0a3130302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b3939203020525d3e3e0a656e646f626a0a3130312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313036203020522f4b5b5d3e3e0a656e646f626a0a3130362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313037203020522f4b5b31303020302052203130312030205220313032203020522031303320302052203130342030205220313035203020525d3e3e0a656e646f626a0a3130372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313038203020522f4b5b313036203020525d3e3e0a656e646f626a0a3130382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f5020313039203020522f4b5b39382030205220313037203020525d3e3e0a656e646f626a0a3130392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f446f63756d656e742f502038203020522f4b5b313020302052203137203020522034322030205220363520302052203639203020522037302030205220383720302052203838203020522038392030205220393420302052203935203020522039362030205220313038203020525d3e3e0a656e646f626a0a3131302030206f626a0a5b2f494343426173656420313330203020525d0a656e646f626a0a3131312030206f626a0a5b2f494343426173656420313331203020525d0a656e646f626a0a3131322030206f626a0a5b313232203020522f58595a2035312e3032333632203439322e373836313620305d0a656e646f626a0a3131332030206f626a0a5b313232203020522f58595a2035312e3032333632203431332e313136313520305d0a656e646f626a0a3131342030206f626a0a5b313232203020522f58595a2035312e3032333632203333352e343736313420305d0a656e646f626a0a3131352030206f626a0a3c3c2f50726f635365745b2f5044462f546578742f496d616765432f496d616765425d2f436f6c6f7253706163653c3c2f633020313130203020522f633120313131203020523e3e2f466f6e743c3c2f663020313136203020522f663120313139203020523e3e3e3e0a656e646f626a0a3131362030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f4b41444554412b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313137203020525d2f546f556e69636f646520313234203020523e3e0a656e646f626a0a3131372030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f4b41444554412b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313138203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203538392031203120333839203220322036353020332033203537312034203420363235203520352032393920362036203531362037203720353937203820382032363020392039203537322031302031302035363020313120313120353738203132203132203539392031332031332039373520313420313420363332203135203135203239382031362031362036393220313720313720363332203138203138203434372031392031392034333420323020323020353539203231203231203633322032322032322036353020323320323320363230203234203234203537312032352032352036323120323620323620373332203237203237203530312e3939393937203238203238203636352032392032392035373720333020333020323835203331203331203735362033322033322035353120333320333320323831203334203334203537322033352033352037363520333620333620383536203337203337203635305d3e3e0a656e646f626a0a3131382030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f4b41444554412b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b30202d32343020393034203736315d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313233203020522f466f6e7446696c653220313235203020523e3e0a656e646f626a0a3131392030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f544a4849584d2b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313230203020525d2f546f556e69636f646520313237203020523e3e0a656e646f626a0a3132302030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f544a4849584d2b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313231203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203630302031203120353439203220322036313820332033203631352034203520323538203620362035363420372037203431332038203820353732203920392032363020313020313020353536203131203131203532392031322031322035363120313320313320393335203134203134203336312031352031352036303020313620313620363332203137203137203437392031382031382036303520313920313920353732203230203230203632322032312032312036313520323220323220393037203233203234203631382032352032362035373220323720323720333232203238203238203630352032392033302032363820333120333120373331203332203332203535362033332033332033333920333420333420373330203335203335203438302033362033362035333420333720333720353130203338203338203530382e3030303033203339203339203732382034302034302038333120343120343120323638203432203432203537322034332034332037383620343420343620353732203437203437203237332034382034382036313520343920343920353732203530203530203531392035312035312036333920353220353220363135203533203533203532342035342035342033343420353520353520323235203536203536203235382035372035372034373020353820353820373831203539203539203537325d3e3e0a656e646f626a0a3132312030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f544a4849584d2b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b2d3738202d32343020383534203736355d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313236203020522f466f6e7446696c653220313238203020523e3e0a656e646f626a0a3132322030206f626a0a3c3c2f547970652f506167652f5265736f757263657320313135203020522f4d65646961426f785b302030203539352e32373536203834312e383839385d2f537472756374506172656e747320302f506172656e742031203020522f436f6e74656e747320313239203020523e3e0a656e646f626a0a3132332030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbffffffff3f000ef304f90a656e6473747265616d0a656e646f626a0a3132342030206f626a0a3c3c2f4c656e677468203531352f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d934d6fe2301086eff915b38748f4c02671124211422a81481cfaa152ed9e433cb0918813e5e3c0bf5fd9efd056ab3d007a3ce399798cedff783bce9f747be279fc33a4771edaa9af789e3f979de7fbbbb69a1a36e30bb3667d8f0e2beafab61a78a4fcb03b987af47cff60aaeba4f99ef3bf942d5f6af395607b503e0d63db78beff518f575ed10c0be466a2836633d6e38dc207cff77f713fd4ad5951e4f9fedee8bc6dec708317480f0adefab63af248e7dae85e3ad1c9f6f52245baae4621f75d3565e7361f6fc3c8cdc19c5b8a91a5a74e3289888277bed4c3d8df68e6067b20cd67445e7bcd7d6d2e34bb0ffb2d789cbaeeca76480add2a1bed7e032bff52364c81087fae8a25455f4b1fb78ea540f0fbb9d577883062d56a1ebab2e2be3417f6d66118861b5a1745516c6cc77fe271866da773f5a7ec5d7ab4a17518268f1b47cad1620f8a1d650b508258014a41b26f018a411928052d1da910f4e82896cc277497cc2dfa2d4139aa44a01d6807da23536a1688e58e227b006198605f04bf4506825fa640e29780e0974815f19318fc32cc1989df1604bf0c2711c12fc56491f84915f1837b04bf4466815f2a99f053320bfc527457f04b5145c14fe11f53f08b5153c12fc1792af8653809257e4b774de43ed80b63dfc5e70dada6be6733ba67e1aea3bd7bb5e1cff7d5b59ddde53eee61dedfb8a5d7e22fd40c2c180a656e6473747265616d0a656e646f626a0a3132352030206f626a0a3c3c2f4c656e67746820333238332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c955709705bd7753def7d80904012e027f03fb813c027f61d9fc0a7086e20292e1257998b364ba24488a4c445222151aaac25d3655c278e27b66c4a96d7c475ec8eebe9c44adaa95bbb71673a29223b4eeb36d3b8f128c9a47126c93875238ed29a60e77d80126db933ede770783ff8de7df79e7bcebd0f2000b6e01238606af6ecd15ffec397c7007c09287c6b3a3531e9bef8be0c140d01884f4fa7268a5e2b7c1c287a1040ddf45cfacc28747f0614bd02e0caecc2918986b7631f01c59d0006e626ce9c801731a0f83200ebfcc45c6aeecae5e340f1754073e1c4c2525af355cd36a0b41ec03c28f600e4b734030e3a40e66dbcc3c6dbf6906bd92b2496fd2ecdacc5653a09022b4052348342c0668b29bc2b661374bc85a4b2af8f8f93ede3e3636ef28e7b6ccc9d8dba01825e8076503f048044458197f87aa7642f60866c915b28f9c2dee9277c81cec84a5a2828955ba9ffc0b1ec53a42591b87f7c1dd4de5be930313f006882da6104644e36d550b65931c9dcbbef3e7354b3750be1e816bd66fa9977a93dfb46a1d55e5c6cb316928eb50f40115a5fa549ea07af466f3650c91ea4b1fa785c8e8aa2d62c8a72341e8fd53b596034e9d87eb8a5f15097bbedcc7dfda73bb30f5a226e5744b484dd8d3152da79acc7e9ec39d6b9ef423279615faccfedee8bc577b8c640c190ff90fe0e1c8bd1c44bbc12150573816477c6eae33f5ee9b34522367b384ced6b1f50fb0f6a7d1eabd5e3ab65b985d657c987d48f6a406b773af39159746a4005422e4045282820cae0727bcf0383e1515ba0a6b9c615afaa8a3b7c7d766bbf3e71fe50ea42c2cc2f16f375bd4abc4bb298ce9944e4b377513f2c6087454551106c773c4af9f32cf6029d5cef749268df7c22fb3cede99047fcee3dedc3e77b92a786030dda77c400f56f5b18ea6de9369b4f9a4d4de70f1cbad8767c5b832d5ac37270aeaf52337d0f41867041814e1059f2ccbf2ba69ea6e22bc5f250b3c4742e354fb2eed9ee1fdbd37c71327134104cf98693353b3be24afbf6f290626f08f05dde9303f35fa0de484fb090d38f74b71cd966365db29435c8351e215deeab72faf8b2c2e91a37a330f602e4d6063f799b60136441126ce4563645ae653ff9f863a2a199079e7ee02f41a0056833b5b3b5264eb6283267925c3ae98d3f7ff9d8f197bff1572f2f2dbd4c2ca4f0d557b3b7b2bf78fd7550b8d75769895a29f7069f5d12e3938aa2a2e432638999d4c2b1bc63a4796a76a65a6389b405c37dfe07ceedf3bb1d034ebf6fa1abbbc1650d27a97fe260f6f28e6a27efe86b1c1bd3727cc455c64f8915d977a8d729d91aea037925710f523f5cf72a2947ddbba262ec91e3719a3970e809afb731bc525a57e5099956d2a2b624d4e26c1eb6682bc73694d6aa8c0c663f222d9efa72ef5023d35c57799dc9ebf678187b7ad74b680ff5a36c23e35c519d2e8911297f9e8e5533cf53565d72eee07cec60b3bbd16528a09a957382cee849e89d41333185dcf6802853ff235fdc7fa94da8e54b43e5dfe74abb2d75e2196b5ba4a4bed7e9ec8d0d0fe6f2c54d7a9bf54759e2e59b2b2bf4368b887582ebf46de8500ad85c924e32c92612a42e03d5e9646a543e51fee4bfff7a2dfb3d0d5fa2d5180d5af99b2fbd44df5e93c9df199b5acd96a606d3b59c2e4a6888fa6143143031c41499ff3465594d25f59312a6905c455b688c71797d5b5fb9b6f852d3d9fb5b27fd81832dad498e6a2d3b1b0e9c5c7cc416b2c46235de8a62314afdbebaed6b3fec9f891b4b2f99c546d958e436d6f91f252597979d3b945d43a552dc212a3d75b98cc96b777a654eff067ab7552e1b25bdb1b046b084dc652b4ba2ae24dc44fd1cf730d518acf5eeec2fa97d7f75b09271c5b2be4a1ea54fa00c706c123a2fc51445668ae0cd22a92f0f5acababd91fe40f72edfc1ab57ebe6f4ba05bdd13ad84574add1a5f489ecef6ad5fe340a5023cd30bdc8bcccdb84d1abc446336bd72f6cf49710bd0d0b24c0a2763bd6572db2d3198bc93981282a988ca466f193bd4be903ae6d3e8396d35e49d71418bc89e2966838195114fd235f7cf811a1ce529aac7c756d0b23c5d9eede92c19191e706591c5debabb48dda6101c826e1f132af2a2d1ee3695bdab4958fb54a8de3912b9e405036b376db555557e2dddd4526b36f35263c438d6c9a100c007496de860930990b746c9c28b28e750046eb9f6a39aa17c4a2ab2ffdebbfbff274dbe38f93176a9b6b0d5555c52ffe3afbdd1fc97f4a6fb3a9b45ea24ea56a80cf0da5789c0d2535b23c8be28af2ec9476ab8e6a38a32ef5d44db17977b2dc595c58cbd77aabf445d49efd8eb1d66a14a22269587ba579d4afe596a9a6dc5351cbd065d877d00c8a20e6f567a0922448bc451236d4167be80faa92c7fa9357df6f97bdcdb604cd2ccd84c6b6bbd668e6fc3f0a1177b87ec3d38b34033dccb91e2d493c2b944e6dccbc1c8dd317f77f3dfdc35f9d7c76f4b9c0def6c1b6f963e4e4b91776d1cce093a7fb2723d9c869865b707d95dca07e7801c73d1ddea50ed6bbd38b35054b0d25372293fd8dbb3dfea38ea0c71c8f44da6dcb8763fb823ee750addd29c4c29176fbf3f5fd5e237f5e28ab108d651526b3af29b07350344ff1a2603288652693af199c9ac514cda0149570dce9483aa186aa9dc9c69bd44024a99a6e0c1dd2f4d81fd9149bd4e66e3bb52b7beba3f668a26d70a2336651c23433be2f9074ebb4babace86e4fd119ac9fe24ecf2b8bebef4b78aafd25bcef23501344833ec5e649378296613243277f5dbb4f2db74e7c58b6c45edfa45dc441a7a4031509dd44215f9e6d62a2b7f5c5f5aa2fde3196978d8e11e1fb1ab5a5a5fa5cfd20cf39a476f337f65fa6cf2f727bf7c79a5a73bda52bdf2c98ee5ed5f592637b23b77f7d87b14727d03ff75fa1e42773cdc615aae02dce75c20580dd65b4e8d38ba93d5f25cdc11101c2deef2c6983d31b7a321a54422039e2ab750d31450fabd7fdf7a40d69b0c0f8b0eb35dac74da4c45b64857a46d5fb8a2ecb4592cb58ae59255ac68e803417cfd3ff1133cc926a8a2963d77e189cb7552342ad5c95d218723e477b1910527402be97b4c2bece6d8423786a53aaf7265d409365a992d7e2dde5e13727b067cbb6ab7ef6beb4a29a13dadfb8932f3cd869dcd92cfeb94262a83d5f2b892387ca8714c979bfaf46bf9a92ff136d631791b2fd3afad647fb6b2422a57487df606cd643f246520ac4edc00b5ab0c0e722ec9c0e97412275bd44b25a7989892855c3fe024f2338db1b484d370c6d2128dffb96b975b75857aaa21055b75b4e385364de1560dd517eb928f3efdd537f98efea4d198ecef2cfd1b6affb8bc2b693284a21e1d29c8fe97a1a5cdc4277bca3f5efbe0ceadf8362aeef41e15828d999e9be437b5744b6938614bec8eac78037e595c59a107fd1de66a3bef1defce5d927313fb361b8aacab51ee074256fec54163d32d70dc87ece31f5dfaa79fb3bf3f3df2e6afd61ecb9ed3ff46e30350909ba4b97d9a40f67da0b06cedb1b5cbfadfe4f66d7a9cb41f7bc81fc24a1f422f4d00f42442c4874eaa41888e224434006d829386b197b6434bc7e1e6be875e7a06bdc48b5e7a1da06710226fa2977c03161ac2287ba70fa18bce6240f5398751fa6f1825ab08d2ab18a5499848356ae96f314a5d089272c4d533d6b097db0d3d8b0580197e0c611ecfe30dfc9a5889954c92df238f91efd322da4b47e959fa16fd3967e0aab95ddc59ee1a7783fb0f8da019d13cac7946735df3cfda4a6d447b507b5afb17da1fe731744266778efcdbe687bd1bf02a3810cd5600df02f2364129be95b7290cf84edee610c7bfe46d0deca4286f6b51418279bb0056d293b775e824d3797b0bbce495bcbd156eb2e1a7102d249bb78bd0449bf27631b1d33379db8038f7243ab08013388b45cc600ad348c38a28c288220a2b46308d14ac18c002d25880154358c4028e218523eada244e218d692c60114bb0c2adfa48e30496d088104298c28cbae2140e23882358c01c4298cf7b3c8a05cc238d2584308b09a431837904308545a490c2710470241fdf2c66318323f06c8ae73e4c601e4bd88514a6704af5b18828820823821812e8c62006d18dc49d5d1b7b029fd975af57eb67568c21a5e639a3466ddd74ceffddf78cea770256a4b188094c22853975cd71585544ace8c6021630855915fd3ef4a10341f4aba7323f677142fd4fafba93213c8f29f57d1e473e776527526adc536adc2348610273776a95abd4b2fa13c4d4a6d3ef566c0a29a437552ef4bfec9efbccd9773d2c218d539854d163ccca21d1956700439d659fc6b28a068b3ab72257f5948a6b0a93b0e214e655dc165514731cbd0fbde8831583eaa9f39ff2dcf7290f7e58efa9640441f537c7f9cf3bf76ee54e634265e3040ee72bb49ce778aeae5d486258b5d36884f51e4530c531af1bdcfff43941554b392dfeff77e5bffd00eb4fb1ef2c9ff33801f8318c3dd8853e7481f515116eec432786701f0651871d18c53842e8c66e0c603f64b83006071418d180387808f0612f7602ff03d78692ff0a656e6473747265616d0a656e646f626a0a3132362030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbff1f0c3e000023d507ea0a656e6473747265616d0a656e646f626a0a3132372030206f626a0a3c3c2f4c656e677468203630342f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d94498fe2301046eff915358748f48121b6b3340821b145e2d08b9ad6cc19e28289044e94e5c0bf1fc55f41b74673685acfae72d5b363873fdef7e3a5ad8e3c363f23fae0b6ea9b82c7eb97431d84e1a62afa2bbbee95d9b2bdcfb633aa9baa68b9a3f56eb373651784e1ce1597def23de67f212b3e97ee2b60a841ebbeedaa6b10869f6577e1198d3040be27da59765dd9dd287a0ac2f017376d59b919a9200cb7ceaeabebd05c1b4ca4064dde9baad87347a7d2d9462ad171a81b284db62c3a21ff5b5c0fb54fdedfda8eaf3b77aac820caf6b54412114d3ef85cb65d73a3916fec892c9f30f3d6586e4a77a6d1bdd96f93fbbeae2f3c3449911f6567fdffc920ff7ab8324d44f8312a96a4be863e6f35cb0293df2f95bd83428b4565b9ad0f05370777e6601e4551b4a0799ee7f962a8f8cf7c3245daf154fc39343e5c2d681e45895978d29eb20464401128f694ae4109680a4a419297214f839e3d19059a7ad2b2e6d2532c792be43d83d65853f236a00d688bc81894c321f5a4860d88a218460a7e9910fcd21c043f833e15fc1221f1430505bf18d515fcd22d087e29ba56f033f053f033d219fcb4ac02bf4422e1679620f869ecb5123fec92865f82ce34fc629c83865f2c73f04be1aee5fc5620f8659207bf0c7d6af8c519087e5aaacbf9c15d8b9fccc9f9491efc8c54103f99839fc19e69f8c57037f04b710e067e060e46fcd0a7815f8c2fc4881f2a18f8c5d84123dfa7e4c14f4ba49c9f54875f2624df27be17033f13fbab257768b864c35bf2b8d545df34ec3aff94f82b3cdcd7d2f1e34daaab7ac8f27ffe31bbbf8b03bde57f0109ac67eb0a656e6473747265616d0a656e646f626a0a3132382030206f626a0a3c3c2f4c656e67746820343832382f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c95590b7063d579feceb97af86d5debe9972ce9ea65af24dbba92ae1fb2e497e4b72df96d79fd5adb6b7bbd6b7b77bdec8bc00221a440c8c0928640c8008564a609a54326a46926096d484b044998664393129e0d0d4dd20c2553679bc1d79d7b25ef1a42a6ad3cb28fe573feff3fffff7dffe31a04402e2e818166e5f8f9a305778f58007c1ed0ceae2e2f2cb96f7e8507b4ef0308adae2e2f147c35ffcb802e00c0be7a62fbdcc75e2b5801749300de3dbeb9b870dfdfdfd306e8bb015c38b1706e0b73e4e380fe3900968d8513cb271eb87f1dd0ff0250dcb4b5797a5bf97bd50450b604e0c1ad53cb5babaabb6f07ca01400d8a5980fc374d83811ae0592bebb0b2d659f290f800098a2fd0f46e88a74b20e0f776c80ebd825ac0a153a9389bd3e90a1a0cbc3f140a069c4e978f09064221de6f30aa9d4ecea652e9750683d14cc94ee4f4a0bb276cb4af3706bbede69e365fcc676c5ae9683ee2ae704cd47ac36673675374c2fb9dd6a9ba9ce2fc714d594580e3eaaa8daccbdf5ad398f4184a063486b2da2a7b9dd3600cf68260686f87eaa9094680b09c8b2ba2923941966775198358aaef2e54b0a156ae75c233d5d4128e5552d3ee3b5d1576b67abc93cc895f6a6df54e448811a018dbd3d03a6a83096e80f80dfafdeb7106835ecfb1bc918f50a34da5524b57ca5e988c2e9e17163baa5bbd1a15554c76172834de6879a8dd4c2a3a9aeaa3555dd476e75dd31f8b1a383d1bd0fe9cc9e9313a0dbdd5c351b6fd705d68267c78030463009ea457c1003cc7f24f4e4ed2ab92458300be46df04836240cb72ac205bc5d99cc140e8c949afaeaa4a67309ba52b51d3f7cb2b2b2a2a2a2acba593c2de0e25d40623aae4bb18f47aab6cb3a0cf5c4a0a92d1a6525b034e27b1c71683e2bd742ac10fd5542784fe336dcdebf1688f9ab0158dd4163ed1139c9ed3960c94b0918b539337757627bb7d9dae8cdde41e6a835ed691097811d5b3595f91a162ae30bfb0aaa8aac1533ad99da760eb22d4c63049465156db5e2dbe454d47ccf59500c1144016691a8580956303a190a052a9d52e81278be384124d99aedff7773de477956e4eab31b091e63f974e2d00e45d9a463e60b5b2567df68bbc2b9e249f165f209cf82a09d2f4d0eb837b202801c81e3549bbb50c6f147846cbb9d4dc956f2cddf9678bdff8eed27df72f9212a24aa7c53f88bf7df96550f8f676c81bd48aca7d441c0059202408c1808470b52b14d2ca38e7fda16090588eccb6b20a637dd45b37e0b9e9b6e9a6604dbfb59c9b1f5c1a100e75a6a8757c56bcdc5fe92ab1758512130ac6d21128d5b46bcbc5b7140dbcb7a66fb04ebadb18c08c531b5cfb9a595959669121d6be9f25b2f1a1107d743a35116c18ec9830d5394391f2c9ae42255b1fb64446b4caf2196a9b5915ff824c455b53e3e24fc9544d6385773c2afe8a9a7a2a1c251e9fcf2369d5eced90117a1926c071002c2c1714045ecfeb3956672039ba9ac2a280a9a6cbd33fc0051e7aa836a25674a8732bbbdb48430d77ea62a798aeaf95a401a093348d2280301cc36bcdd418a182964eeea5f6661fcdd7142a95856cde235276a169315419aa3799fc2133795e3addb2b743a7e81519c112ac741f0270e6e26aa7935c6e3cdc6a134e0cd78ebadd63cd27eeebf14e5c1a118ebaedd624bdddd5b7de31796b5c5330585c94fae256f2134782065d7fb1299bcb9ea636d45ccb65d95496c96434183890c8f6f3d8d381f9f686649565bab6236c680c067add9ba9fa3187d9d6eb0a3596b5f07cb7f3fe40dc5ea24968ca0fd975168b4ee76ef074f66ad978918e331baa2a755a776396a32e6a030b0b407412ae6495924e83f27a8a91945317d736d3184cb53bc25b033d9b5171dd1a0f85e2565b4c18ee25851d2bdd0e47f74ac7d4c5b6b68b53d119bf7f26da9aaa3f0e823a80e6d02ba89438121422741fb4b2fbe424a756ebad3447747f33d4eb8c370486aa6b2b3a86bc1df341dfb0f019b2d6f3add068b2aeb9c56e6936390dbeb1e6862373a1cb0a50897f748ea6518cd26c9691a46939866339d6c8b1594f12e7d4e9869a36fb736b4fde937af6e8fa44c2d14fd3de546763bfb7507c96b8c49fd1f4a0f8fb58476d43d97ef62aa15761841d50cad94eb2d5c83b9dc1209f21a14be25a86123a03d12e9d3bbf5413f169544439d955a8d0f8a21563b1f6a9aeaeaebcbbeebcf3537abba1902f7e7937a7dbe830f4cccc6a96d64fcecd1fcbe410a686a6a51a62653873267b69792d2f112d141238867cfed70acad091db7fae78e3e353544114bfa5a774911ea73844d3bb5fa73dbb21f2752ed6a2dffd7486b7b4f45a4efc006f33497162fec8445364aa53a26749b035cbcb89b6d6a5d97d3666f94f4be95594015a9d4a9da1f9757919814f3254c5065a6d6d139e89a648b8b3727292966add9a0abbb67a3c9611eb9d888abfced493fabd1d9a4f7f02cd75c4652ac147204e45f3cb1aa75b136b7cedea58e25840bca9b22d146a339ba5ef95e4e8c427e7fc934f9cde7e7c62e2f1ed23b7b6b5de76e4c82d6d6db7ecc7af905e01073fa00d44188945fa4c75b8761399703e6a9431926914cc54606b7a4f26f5bca6c46b8c1d0e9a1855b1afed506426d0b01ce7273b1cef450763b1dab84beb6a24f59173eb23b50a659f4ae54bac4ad8e41762bdc79b9c83671f4d8e75265c618bb5356401811b6f9332c24bf55508f27af77b6f0f0e228b5f29f60530642b7e11e5ae6357aeefe6bb2f55b66f2486535f9beeee4c7926697a63c9936c7588bfa2e901f1df2a5b03b14e4956f7de7b788e3a912f214990019b29d5ec8175b7bdb4cce1282bb5efff0c39cc6687dd62212f39cd66a7dd22595bbd77339ec536f200a188aab90815f867732bac9ab63cad4639bbc60d27edce89314e42496a6f875ea26968af65b083dd0f4f2f852fcedd7e576a66b62de99c7abff76cecdeb3e445b17e62be7624447e2849c803a895a6a5aecfcab15cd0aae74847ea756a7c8d5e1c1a927648b5af66bfca0605d615b4ead5ac91d488e2e828a1a3a3012d6dd60502baddef69f7bdfa304d230f3a09652a152779d360504bc0921d4b1f9efae20dfff8f3e35f189f8b9e1f3fb370efbde4f8b9c786693af1d00d73179a775ffab4a457d8db21dfa136297329afe3f4605b992d07c4d3b5196d3fd95ddd6f2a37b55684e2365b27efe9a8286fcb6bba30b77863135bd093abf1a53a5a53be92c2c1a2e27d7e15d2ab92e7b2fc12045e2d750452abf715862854a6d2dc2faffcec9d637fdb323141d635016d8eb92aef6b6f8b3ff843f07bf42a08c89e8688d42459a8958b1b1f0a095a9e9189b5df150b0299ddce638b140a5559d189b95f6af99e80c95e985fc556792df915d424fea8dc5f6b284d5693badd2ff8fbaa954c9c2a8c872abb321594bc4f4d52ffc767eaa764a896675e7861f6544e4911a350146bd5a7665fa426f13943a89e65fd213d09efbe93ad9ff7d02bb0028467afb77d1fe1c420473efbfba61bfa361f189a7ce24c78dd6773cef163175a851be66bdbcb1f26e7c5c7b425534f9cdc7a7cdaa01b644df15ba6c66eebc9535f01945256618ae81519f9e570419a620ef4a9463943674a818370e44ffdedbbbdfd3d035d7df17e27c7395d4e27794cdc1e207737f60c7ce0637ae5ccb16367cf1e3b7626924c248693c9443220770fbfd9ff3c9a48249389e1440224c34a9c97b02b7c140ff7f9272122bab743199a96fd752d411d1c6ee4b2a9b5eaadea5088687b8e37b79e1d1516acf695dae090677ca6a2dbe0292747c5b759b6893ce39fe9e85d6fd469470ca5d65820de97a7ac20c9c48f981c10e483306a5a2af51dc4c7b8b82246bddf1ef11146d01e0c34479e5215e4e6500555e7e6abe7972e4ff7e614e5530593939baf9c9b3fac2e2ea00a9a5f9cd397facc0aa9d5573b2cf9f91667b55efc3135896f553607b50576b75b437ce23f1903f55a966f3113f3ee3b1253fd7b3b726f20e769a22b62aedd374285eb8d6e88f79ba96b3f54a160c047690e5bd37b2aa90bb2257586f874c844a544ed6999e11b8fc6f8c976c77b91a18e785ddca5753691cfb59c5f1fa9552afb546adfd05a93d169e0e7637dc79b5c83373c3a3c1a1b72852d96b6901c030f40f3691a2a8027d6a0554f3e491ce2cde475f1357a21d1b97b018c5cc5f2e4bed087f081bec34cf72736c96621d34b31fbf072ba5c45549b6de3e42e885446e70547c4e1e93ed4b4d635b02e5477bab8466bc3fc54ef40cf80a3c3a7f184ab3e237471613b2758e3f48aabbfe1506bbd561f8cd78727ea7c632df5dd81121ddfee11fadcbb6f066231810bd6b02aada7817c35e877f8394db19db7fb83207b4fefb5e3199a060ba80f604acad52a95c2642fd2d875a5de8a946ff4db6a55bf42a5f37be93fecb6c5a60e6526d31d5a47afc220f54372b69259bc8f504e2db52c129daf91e949862a8d89e8d27961a93d9a30aa4ba2939f6d6caf689beceeeaa2515b336bf3dd75e7e11b233e4b27bd2abe71682aa6585c3bb6b47c14045e990757e0cb646fb5fec35c903b042e789d15f208c4fb0de43fec1ddef1d1a6f3730df31eef6addfc586d2a1a8b370f55c7c3ce48b0dce33cd9bd75827275714fae226fb22bb210620dc386d2be76af50d6676b71071a8bcb4bc266cfd2c1e92e579e8ab3b3dd3753f26467135fa3e9a1dd21c93bd2947113fd01d4d284677559d51ce109f151571155ab796a1d17df1e9b26c62431886f3145850a657ebe22f9d6abafd21fecf2549953e32dd055db0a7e2af72d1a5a426db049394c9a6879410ed081ab4b731fa7ba9ebe32a48850a91775126d70ccac2c88078e0d372d389d479b624394282a4684d533674e7ba3d69e787593b3c41aa7367775d7eeebfd2b01964dea0cc9b8bec09b5bedbeefb64b9fedad3bdcbeb8a6f7c6ebf43da99aac177e47d3504a4f6578d6aa5f4891069adefd4442f29154ca6ea3bbd2bc46a4c6850b0a1f4cf17a3d4ffaef989c9dad1e142c41ad515363f01cba835c113de44ab5b92a36eece57c79479cd510e046de4793c223f038296e1984774828ea6459150d0bdefef69e467111a5400c6eb0ec940587b20b91a4a9d45c516ada566d2d2ce980d998714efaa955d0a15574fd7771ff0773b99cf5596cbcf2b40e409f7296a92e26cb50633acb792a7c473c422fe27d9127f41b826f26067bbb821455baa6a2fd19ffcaf5393dcc2be54337231397ae3b0bbfbf2d6fa7d7dbb2ffad712c915ffd6f9e49a9f1c1db9e34820b8f0c9918dc70f4f3fb199ba351ebf3575c7e762b7804add3b75d31f224fea0c1d9c9e0b5a838467795740ca8c2a959ab152f7ea98f8972431bdfa2d420951e498f25f2678ecb1c7fac89b22f766d92127a7d17a8ac51fc9455c0229f3cf77b5143f3d571cfe2f30cc3bd2c7af5efaf12fa59fffbaf89ddfec5e162fe6bdab380440954175e69cc22bbe02e49b762fefde9ff76ee6dc8157984e62963ac0d36318a22b1823547e0fd20004f230c66818534401500f16288b125a0f1ff3258c913568e82440cfa185bc0e9ece40a061d4d10d2cd01508cc5d58a0c73026bfc3a8a76108a41d6e3a830552806e52806afa0a52d4833c320237fd172c9037205003c6880842de07e84fd1c244512feda761449912e4d330fc340c8f2493b07b4f4b36d330bc548d057a3320e9a60558209328c69b682374effbe465b89842b4d0b01419e890c22df836d2f8252923519222297292dc499ea70cada13df402fd06fd0d53c6c4991b99c799e799f7144ec586e282e211c5f714af28de57162a1dca1ee539e583ca1794ffaeaa54adab6e513da3fa83ba433da67e4afdc31c654e4fce4ccead392fe6bc924b7335b92db9a3b977e43e958d6398b030e1245499feecda4b21ff5e84bf0203a2c805f00c905d4b4f9f9ec9ae298af07c76cd208497b36b056ca420bb56a28cf8b26b152ca43bbb56a393ac66d739a8215fc9ae73e126fb72f2112162765d80300d67d785c446cf65d74508310fa2039bd8c2799cc21a56b08a6d58e0471dfcf0c38251ac6219160c6213dbd88405099cc2268e61198bf2de369cc13656b18953380d0bdcb28c6d6ce1349a508b5aac604dde710647e0c322367102b5d8c84a3c8a4d6c601ba7518be358c036d6b0012f56700acb58c63abc58ccda771cc7b18645541fb067040bd8c0690c63192b3823cb38053f7ca8433d826846178630842e345f3bb57fc6fba1537f2cd5f2a11de35896efb9265b6d39a0e7ff2e7b4d96bb000bb6710a0b58c2324ec87bd661913d62411736b189151c97bddf8f7e74c0870159ab24e73cb6e4bff4c827250f6f6045fe7d038b1fb9b313cbb2dd2bb2dda358c6024e5c8b55265267e52f1f560e68bf1eb1152c63fb40e46affc4e9131fd27d5dc2696ce30c9664ef49c8ca78229e4580e475e9f6db382b7b43b23ab32313f565d9afcb58820567b021fbed94ecc50c4647d0837e5830246bddf880e4fe0f48f0c0f24791ac874f7e6730ff517aaf47ee062cc8685cc0916c84ce66319e896b1c6d48caeb6d34c1f2478cd8cc5ab88ffd0feaf1c95cca70f1ff7f2adb0d017b9f973afa8f7885a5ff2e61122318423fba31061d18b8318d4e2430814638318e61e8114417ea90441fb42885063c2a518c0608f0c0853806711853a8410ea46c984205ca500e2f6230a01a76f4a2163dc8c30066e0979e89fc0dd9bbfdaf159fc2ff00f8b958be0a656e6473747265616d0a656e646f626a0a3132392030206f626a0a3c3c2f4c656e67746820323337352f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789ccd5bdb6e1c37127dd757f45ad6ae278938c52ade7a6304889504c8225eec427a4bf2206b3d89014bcada132cf2f78bbe904db2d935178e8cbc4ccf4ccf741f569dbab27a7dfddbedc3cb97ebd757df7fd3c0575fbdfae6eaecbf8d6ca081e652365a0a4032d8586b8432463677f7eb3b68ee3e3620244a6d9ca10604a2551a5ad780208b5ab540cdc7bb87b357370d34371fd61b68109a9bcd74e5ee7073ffe38b9f00e02700391e713cd27854e3518f47331e6d7f7cd3bf6e573fdffce3ecdb9bb37f9f7dfbfa6a1daf48322b22235a67a4ee9724872595c1cba63d06fbce352ce34606374ad14a2355843b97b594cb781f86bbcb01dda67ffd307e372293b6206540188f323be20ac1cbc226e786ab035226019548cc5f5fa5bf46bd2c1f62e4034ea0339216e5c3aa73a4d42e51cd946ba2ff054a7881828d44e4bff3c236cbcb54cbcb34ad16ad3678dc2a414e8836d94ad2154da4188e9b65b47a8696a4144e4a50a7b336cf426f6d9e851e2662a2a63d6ccd70b02b8d2d9812665ac7f17b826560960356c7726f64953c0f268b89b93386eb18469b56187b0a8aa45408b2f614e164decef049d242a352b208f0089903c9ecf388932876872499b0c6446aa3ad203546ea0a2952e607bc6bf74e3c4897d1b6949c38e7409f529ac9b7fe73eceda7dff8a32e7ebf2d3a9ced11a8de9c0c13506297d4ebaa9982cee83533e8a32a83af6414c92424466901b296707f49dd39e6499597b64ea41d2c9c814e1c07e7d89f8c830bda669073e19f501867a4a993fab3a2940f91aee6a45b00f974261eceee2f60c3081841904e237f55c2b2148da2dcb08f9fe7fe3483db72422f003fa89c4992f31ecdf3eee52295ee0983199713801380f5c12ccf1a43302b24e68382fa855f30a8d94c610efba0d0ebd1f5b27d9682f8fac3f6dde6f66efbf2e5fae68fdfdeae7fb8fde3f1f7edb208b57302d1f361efd2bdbfce7dd31a41d6b6ba81e6fdf4411aa15cf3be01ffeeecd7b3cd61f8a4b24281d4ae1220492b8c44d5030c1f4e0050992e34505b0d9004c0086f787b0a70ad13206d6b2bc12923900670e3db1380d3205c473d958193cdd57503c23a4592ac6aaeaffed98050cdff1ad5bcf6805a12061d990ed3d9f5d137b6525835a5ea9feec65a0bf47db24f795f72c246f5e0a7bb31a220a89774d2fd2a9437c6bb336b12cdde7d6c645e91b3beb5d4b552d1fbac5735269c53670b99ae5da1dcd1e8dd5c2df02c74f9401cc2963fafb3fa64b1f9c62c649eeeabcea27a4752bd1015370bc232b86e68a1dd07e41d60259c3135f04590ef68f8eccc676dc4c0530c5d0dc4fee0e864ac57de5f77176aa8390ad680f95ba4b5acbb866971ba2d14de2f18c8f32c5c591468fad85b27bf240b5dc506f11903689e5e6b94825a530d47c640a61a9ec1e2186e294a7cfec1e5955c7079bd87f93c732b365402dd3f19c42dc7c02ac84f46419a071c65c1a77fb562eec5fbc5a4f9cb1dfc23b9ccbf93601960f48804030319eaa14da2fe9f837a441cf5aa20afb302fd798adf431d83ee362ae497ebfe78e9597d9a75e8661761a5300f47ca6a218dec0854a9b8d483ed74a5a497a9fcf448f62da6500932b63375e9848571530d865c76472d3564b82ec970258240a716f35b2a443c05c29a3e9f01dd9bb83976cb89f4cab4a26ddbd66659c468fd9b746b6a6c1dbf495ac73ee764545b8892d20a74ba7a09dbd0107eb66b839f98e651c77a1df61c8f1a5a90b09b813e914df348bb7ffe482db306034242751bb259d9b01590ec578c0e6cb3a3dba580e9769530ee0fad60c6c93e4bde0c537e21f19607f802eee2e8cd9823fac78a192f51ca0a5bbf9b194260b49733ee7033b890d35601d849fac30c1e665c4391164a9d96e00c12c549a600e500c91cb98bde9feabf574b3de9a460de911af4d7cc5b00cc16add28c6e908494a7d8914fd69d8d42ece8c1f3f5ae329c420bf80fdf91b451e99d365902be49f24c5ea6ecb2a4a99be6097326a70e55e7799beb79ecf70291226ff8bcd0a2894e4c19459697862e994eee903555b860a898804e4e0aa9f9fd44b7288578e265aa172199814aa8b892c37bbba2e05ba2d094fc331434e91c98176d12d1b291a54d2cd7b49cf597c94631b24df26d5433a58554b44eb3f8d3692c66fa893bbcdc0992482990e619c54056bc26ebdff8c5a670f23e6e6190008aabddb92af767ab09638173e48a24e92f3338e6a09b55968747b124ba4beec8f7e17e419b330a862b316e82c999c982685bdeed2fbb897dcc3a0fe7e92c62813817390582c329297e69dc65e675b36119dadf1ccbcaf128021142c739811919cd742a60f3fffd7cfa6d9b5f66e60422c2fd9de54482e1fca85dfd82980b8a2b5c64d984cb729a4cb6a4ce349ff38a89ccf67cee97c325c682ed52b1216a3e5d32c77400697661cb27dd273eede65e8113935da57066e264469299414932201c1deb267206a4b9e08a81c4148da4b45076cf6288c5960f6f6631292368caad51430b49073798a44b85a712844a15d776d09268a18867526e5d6e089bae3957872765e0f8f90b0649a1f034ad20e794ac154d92e97ce6a5c46029ec113a2b5a752a2c10b617be6450cc2b3704233454eb268ab0e7bbd432afc91049a0c66a5188481b0357391cf3aa0795145a9b6a1ce741235ff6ef1810f39c0a752b5c375075020c9779b6c83c923177db686daf964a24c3de5bb0e07306c3dc4f638b5d6259efcbf2e9ed9deec360f1591024a3b0128d8c29da93f692c13177a884add00aea853208216dd532cd5733f7a8d4b536dd09a00cae74f060bb685278eac96861da6aaa7a9dc8c05b4e3185a7981c9d86ad49d72e8c1371e63bf7aa0a409072d56c1d83dde4dc197f66b856927402ad91f8347b43a1179cd71017498991d571d9f396d3845afe1c6518016316cf15c840424b23edb1bcf4f97856b5323d822cf12c7703f242219bc1e2cb465aac92e213595559aec1d8e2b8d8fb9a973ef913a0c5827eef0ee0528324b9f942819741d9b7309c17f93355960be4191f567503ecd89a195ba709d37196596073dffdaf7bf3be1f31457444f32ffacfd14c73f2c025ac7fb87df8e5c5db871503c76961d92634ec613c7b6cb0dbc234298090ad96ba88e2984a311d919afa2f7b3c85620bc51e2aa18016f01d002b9edfda73c2e3ebedf6f6eed7b7fff971fdea71bb7dbcff797dfdfb9b6d47b0ef1e1fb76f3f0c64fbd7ed2fef1e6eb7ef1e1fb8fea1702d69bdd7b6977bb2fda364da1585866e3ae444d8d229dcd2b3bdc95388518fd89f4ef4f07f26c46cb50a656e6473747265616d0a656e646f626a0a3133302030206f626a0a3c3c2f4c656e677468203331342f4e20332f52616e67655b30203120302031203020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c7d90bf4b027118c63fd75596580d3934141c254d05514b5381864e11f823d4a6f3fc51a076ddf7429acba1a96888466b09a2d9c61cfa0382a0210aa2add5a086928baf0e5a50cff27e78785ede970794e7bc5110dd1a148ab6150ef9b57822a9b95e50f1d2cf2063ba21cce548300a20f492306c2bcf0fbddfa3c87937bdae17d33bafd7abc905a5ba3b518e053f562ef85fee744618c017e0334ccb064503c64bb6297909f01aeb7a1a94383065c5134950f6a49f6bf189e4548b2f255bd17000941aa0e53a38d5c185fcb6bc2b25bff7648ab108d0078c220813c2ff47a6b79909106006645fbf7b10d9b9d9d69667117a9e1ce76d125c87d038729ccf53c7699c81fa08b5adf6fe6605e6eba01eb4bdd4315cedc3c843dbf35560a80cd51b53b7f4a6a5025dd90da89fc34002866fc1bdf60de3e25fb10a656e6473747265616d0a656e646f626a0a3133312030206f626a0a3c3c2f4c656e677468203235382f4e20312f52616e67655b3020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c758fb14ac35018464f8cb555aa0e76ac10449c14441f40a4605d5cda0a46a7eb4d6b8a4988b991529f427c031deaea26d8a58e6e82e0a48bb8ba28b848b972eb54c5b3fccb39f07f60f9810cd5a803619426e5cababbe3ee3ad9176c0a8c33c5ac902adeaa6ed400946829992601437c3e6299fbb0e48bc8ebdeece7ba9dabe9bb93e6f541e7ed76d8fd43c6ab2b09f48079192729f00accb5d238052b0714a42f3cb08ac0e261ad52026b1370c2e0d8b406f341be1e6d5701d31451944968ffe38c0d9c122596c16cfebd453556577eaafc1a649eb5fe5880ec29f4cfb4fe3ad7ba7f01f613f48e629188816b03238d26bc5fc2a40b33f730b1f70dd81e49ec0a656e6473747265616d0a656e646f626a0a3133322030206f626a0a3c3c2f5469746c6528496e766f6963652033292f43726561746f7228547970737420302e31352e31292f4d6f644461746528443a32303236313130313030303030305a292f4372656174696f6e4461746528443a32303236313130313030303030305a293e3e0a656e646f626a0a3133332030206f626a0a3c3c2f4c656e67746820343036352f547970652f4d657461646174612f537562747970652f584d4c3e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a73744576743d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f73547970652f5265736f757263654576656e7423222020786d6c6e733a786d704d4d3d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f222020786d6c6e733a786d705450673d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f742f70672f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f222020786d6c6e733a70646661457874656e73696f6e3d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f657874656e73696f6e2f222020786d6c6e733a70646661536368656d613d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f736368656d6123222020786d6c6e733a7064666150726f70657274793d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f70726f70657274792322203e3c64633a7469746c653e3c7264663a416c743e3c7264663a6c6920786d6c3a6c616e673d22782d64656661756c74223e496e766f69636520333c2f7264663a6c693e3c2f7264663a416c743e3c2f64633a7469746c653e3c786d703a43726561746f72546f6f6c3e547970737420302e31352e313c2f786d703a43726561746f72546f6f6c3e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e656e3c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c786d703a4d6f64696679446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a4d6f64696679446174653e3c786d703a437265617465446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a437265617465446174653e3c786d704d4d3a486973746f72793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e73617665643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a696e7374616e636549443e74706d6673414b654d586a33394f38654967465155673d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e636f6e7665727465643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a736f6674776172654167656e743e547970737420302e31352e313c2f73744576743a736f6674776172654167656e743e3c73744576743a696e7374616e636549443e74706d6673414b654d586a33394f38654967465155673d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c2f7264663a5365713e3c2f786d704d4d3a486973746f72793e3c70646661457874656e73696f6e3a736368656d61733e3c7264663a4261673e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e584d50204d65646961204d616e6167656d656e7420736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e786d704d4d3c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e55554944206261736564206964656e74696669657220666f7220737065636966696320696e6361726e6174696f6e206f66206120646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e496e7374616e636549443c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e41646f62652050444620736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e7064663c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4b6579776f726473206173736f63696174656420776974682074686520646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e4b6579776f7264733c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e56657273696f6e206f6620746865205044462073706563696669636174696f6e20746f2077686963682074686520646f63756d656e7420636f6e666f726d733c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50444656657273696f6e3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4e616d65206f6620746865206170706c69636174696f6e20746861742063726561746564207468652050444620646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50726f64756365723c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e576865746865722074686520646f63756d656e7420686173206265656e20747261707065643c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e547261707065643c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c2f7264663a4261673e3c2f70646661457874656e73696f6e3a736368656d61733e3c7064666169643a706172743e323c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e423c2f7064666169643a636f6e666f726d616e63653e3c786d705450673a4e50616765733e313c2f786d705450673a4e50616765733e3c64633a666f726d61743e6170706c69636174696f6e2f7064663c2f64633a666f726d61743e3c786d704d4d3a496e7374616e636549443e74706d6673414b654d586a33394f38654967465155673d3d3c2f786d704d4d3a496e7374616e636549443e3c786d704d4d3a446f63756d656e7449443e74706d6673414b654d586a33394f38654967465155673d3d3c2f786d704d4d3a446f63756d656e7449443e3c786d704d4d3a52656e646974696f6e436c6173733e70726f6f663c2f786d704d4d3a52656e646974696f6e436c6173733e3c7064663a50444656657273696f6e3e312e373c2f7064663a50444656657273696f6e3e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a3133342030206f626a0a3c3c2f547970652f436174616c6f672f50616765732031203020522f4d6574616461746120313333203020522f4f7574707574496e74656e74732037203020522f4c616e6728656e292f53747275637454726565526f6f742038203020522f4d61726b496e666f3c3c2f4d61726b656420747275652f53757370656374732066616c73653e3e2f566965776572507265666572656e6365733c3c2f446972656374696f6e2f4c32523e3e2f4f75746c696e65732035203020523e3e0a656e646f626a0a787265660a30203133350a3030303030303030303020363535333520660d0a30303030303030303136203030303030206e0d0a30303030303030303639203030303030206e0d0a30303030303030313431203030303030206e0d0a30303030303030323338203030303030206e0d0a30303030303030333137203030303030206e0d0a30303030303030333832203030303030206e0d0a30303030303030353435203030303030206e0d0a30303030303030353638203030303030206e0d0a30303030303030383038203030303030206e0d0a30303030303031333336203030303030206e0d0a30303030303031343033203030303030206e0d0a30303030303031343639203030303030206e0d0a30303030303031353735203030303030206e0d0a30303030303031363434203030303030206e0d0a30303030303031373130203030303030206e0d0a30303030303031383134203030303030206e0d0a30303030303031383833203030303030206e0d0a30303030303031393533203030303030206e0d0a30303030303032303535203030303030206e0d0a30303030303032313137203030303030206e0d0a30303030303032323139203030303030206e0d0a30303030303032323831203030303030206e0d0a30303030303032333834203030303030206e0d0a30303030303032343436203030303030206e0d0a30303030303032353439203030303030206e0d0a30303030303032363131203030303030206e0d0a30303030303032373134203030303030206e0d0a30303030303032373736203030303030206e0d0a30303030303032383739203030303030206e0d0a30303030303032393431203030303030206e0d0a30303030303033303434203030303030206e0d0a30303030303033313036203030303030206e0d0a30303030303033323039203030303030206e0d0a30303030303033323731203030303030206e0d0a30303030303033333734203030303030206e0d0a30303030303033343336203030303030206e0d0a30303030303033353339203030303030206e0d0a30303030303033363031203030303030206e0d0a30303030303033373034203030303030206e0d0a30303030303033373636203030303030206e0d0a30303030303033383639203030303030206e0d0a30303030303033393331203030303030206e0d0a30303030303034303731203030303030206e0d0a30303030303034333137203030303030206e0d0a30303030303034353633203030303030206e0d0a30303030303034383039203030303030206e0d0a30303030303035303535203030303030206e0d0a30303030303035313337203030303030206e0d0a30303030303035323031203030303030206e0d0a30303030303035333831203030303030206e0d0a30303030303035353631203030303030206e0d0a30303030303035373431203030303030206e0d0a30303030303035393231203030303030206e0d0a30303030303036303033203030303030206e0d0a30303030303036313833203030303030206e0d0a30303030303036333633203030303030206e0d0a30303030303036353433203030303030206e0d0a30303030303036373233203030303030206e0d0a30303030303036383035203030303030206e0d0a30303030303036393835203030303030206e0d0a30303030303037313635203030303030206e0d0a30303030303037333435203030303030206e0d0a30303030303037353235203030303030206e0d0a30303030303037363037203030303030206e0d0a30303030303037363835203030303030206e0d0a30303030303037383230203030303030206e0d0a30303030303038303335203030303030206e0d0a30303030303038323530203030303030206e0d0a30303030303038333138203030303030206e0d0a30303030303038333833203030303030206e0d0a30303030303038343633203030303030206e0d0a30303030303038353636203030303030206e0d0a30303030303038363238203030303030206e0d0a30303030303038373331203030303030206e0d0a30303030303038373933203030303030206e0d0a30303030303038383936203030303030206e0d0a30303030303038393538203030303030206e0d0a30303030303039303631203030303030206e0d0a30303030303039313233203030303030206e0d0a30303030303039323236203030303030206e0d0a30303030303039323838203030303030206e0d0a30303030303039333931203030303030206e0d0a30303030303039343533203030303030206e0d0a30303030303039353536203030303030206e0d0a30303030303039363138203030303030206e0d0a30303030303039373231203030303030206e0d0a30303030303039373833203030303030206e0d0a30303030303039383935203030303030206e0d0a30303030303039393839203030303030206e0d0a30303030303130303633203030303030206e0d0a30303030303130313636203030303030206e0d0a30303030303130323238203030303030206e0d0a30303030303130333736203030303030206e0d0a30303030303130343338203030303030206e0d0a30303030303130353038203030303030206e0d0a30303030303130353935203030303030206e0d0a30303030303130363939203030303030206e0d0a30303030303130383034203030303030206e0d0a30303030303130383637203030303030206e0d0a30303030303130393734203030303030206e0d0a30303030303131303338203030303030206e0d0a30303030303131303936203030303030206e0d0a30303030303131313534203030303030206e0d0a30303030303131323132203030303030206e0d0a30303030303131323730203030303030206e0d0a30303030303131333238203030303030206e0d0a30303030303131343333203030303030206e0d0a30303030303131343938203030303030206e0d0a30303030303131353730203030303030206e0d0a30303030303131373232203030303030206e0d0a30303030303131373539203030303030206e0d0a30303030303131373936203030303030206e0d0a30303030303131383438203030303030206e0d0a30303030303131393030203030303030206e0d0a30303030303131393532203030303030206e0d0a30303030303132303735203030303030206e0d0a30303030303132323137203030303030206e0d0a30303030303132373837203030303030206e0d0a30303030303132393937203030303030206e0d0a30303030303133313339203030303030206e0d0a30303030303133383731203030303030206e0d0a30303030303134303833203030303030206e0d0a30303030303134323131203030303030206e0d0a30303030303134323933203030303030206e0d0a30303030303134383936203030303030206e0d0a30303030303138323530203030303030206e0d0a30303030303138333332203030303030206e0d0a30303030303139303234203030303030206e0d0a30303030303233393233203030303030206e0d0a30303030303236333639203030303030206e0d0a30303030303236373736203030303030206e0d0a30303030303237313139203030303030206e0d0a30303030303237323339203030303030206e0d0a30303030303331333832203030303030206e0d0a747261696c65720a3c3c2f53697a65203133352f526f6f7420313334203020522f496e666f20313332203020522f49445b2874706d6673414b654d586a33394f38654967465155673d3d292874706d6673414b654d586a33394f38654967465155673d3d295d3e3e0a7374617274787265660a33313538370a2525454f46	\N	2026-10-01	1	\N
4	EUR	1.15	2026-11-01 12:01:00+00	{"tax": "0.00", "kind": "invoice", "lines": [{"base": "23.80", "kind": "share", "share": 0, "amount": "0.95", "carried": "0.00", "operator": "lucky", "provider": null, "description": "Games: 4%", "carried_forward": "0.00"}, {"base": "0.05", "kind": "share", "share": 0, "amount": "0.00", "carried": "0.00", "operator": "royal", "provider": null, "description": "Games: 4%", "carried_forward": "0.00"}, {"base": "0.20", "kind": "jackpot_contributions", "share": null, "amount": "0.20", "carried": "0.00", "operator": "lucky", "provider": null, "description": "Jackpot contributions", "carried_forward": "0.00"}], "month": "2026-10", "notes": [], "party": {"name": "spinworks", "tax_id": "", "address": "2 Example Road", "payment_details": ""}, "rates": [], "state": "issued", "terms": {"shares": [{"games": [], "party": null, "tiers": [{"up_to": null, "percent": "4"}], "category": null}], "minimum": null, "currency": "EUR", "rate_day": "each", "tax_note": "", "tax_percent": null, "carry_losses": false, "payment_days": 30, "deduct_free_rounds": true}, "total": "1.15", "due_on": "2026-12-01", "number": 4, "reason": null, "cancels": null, "company": {"name": "Example Aggregation Ltd", "tax_id": "", "address": "1 Example Street\\nValletta", "payment_details": ""}, "paid_on": null, "periods": [{"tz": "UTC", "end": "2026-11-01T00:00:00Z", "start": "2026-10-01T00:00:00Z", "digest": null, "operator": "lucky"}, {"tz": "UTC", "end": "2026-11-01T00:00:00Z", "start": "2026-10-01T00:00:00Z", "digest": null, "operator": "royal"}], "contract": "spinworks-2026-10", "currency": "EUR", "operator": null, "provider": "spinworks", "subtotal": "1.15", "issued_on": "2026-11-01", "cancelled_by": null}	\\x255044462d312e370a25808080800a0a312030206f626a0a3c3c2f547970652f50616765732f436f756e7420312f4b6964735b313033203020525d3e3e0a656e646f626a0a322030206f626a0a3c3c2f506172656e742034203020522f4e6578742033203020522f5469746c65285061796d656e74292f44657374203934203020523e3e0a656e646f626a0a332030206f626a0a3c3c2f506172656e742034203020522f507265762032203020522f5469746c6528486f772069742077617320776f726b6564206f7574292f44657374203935203020523e3e0a656e646f626a0a342030206f626a0a3c3c2f547970652f4f75746c696e65732f46697273742032203020522f4c6173742033203020522f436f756e7420323e3e0a656e646f626a0a352030206f626a0a3c3c2f547970652f4f7574707574496e74656e742f446573744f757470757450726f66696c6520313131203020522f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228437573746f6d292f4f7574707574436f6e646974696f6e2873524742292f52656769737472794e616d6528292f496e666f28735247422076342e32293e3e0a656e646f626a0a362030206f626a0a5b35203020525d0a656e646f626a0a372030206f626a0a3c3c2f547970652f53747275637454726565526f6f742f526f6c654d61703c3c2f4461746574696d652f5370616e2f5465726d732f506172742f5469746c652f502f5374726f6e672f5370616e2f456d2f5370616e3e3e2f4b5b3931203020525d2f506172656e74547265653c3c2f4e756d735b302038203020525d3e3e2f4944547265653c3c2f4e616d65735b28553178307930293339203020522855317831793029343020302052285531783279302934312030205228553178337930293432203020525d3e3e2f506172656e74547265654e6578744b657920313e3e0a656e646f626a0a382030206f626a0a5b392030205220313020302052203131203020522031322030205220313220302052203134203020522031352030205220313520302052203135203020522031382030205220323020302052203232203020522032342030205220323620302052203238203020522033302030205220333220302052203334203020522033362030205220333920302052203430203020522034312030205220343220302052203435203020522034362030205220343720302052203438203020522035302030205220353120302052203532203020522035332030205220353520302052203536203020522035372030205220353820302052203632203020522036332030205220363620302052203637203020522036392030205220373120302052203733203020522037352030205220373720302052203739203020522038312030205220383420302052203835203020522038352030205220383620302052203838203020525d0a656e646f626a0a392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203931203020522f4b5b305d2f506720313033203020523e3e0a656e646f626a0a31302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203931203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b315d2f506720313033203020523e3e0a656e646f626a0a31312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203133203020522f4b5b325d2f506720313033203020523e3e0a656e646f626a0a31322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203133203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b3320345d2f506720313033203020523e3e0a656e646f626a0a31332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313120302052203132203020525d3e3e0a656e646f626a0a31342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203136203020522f4b5b355d2f506720313033203020523e3e0a656e646f626a0a31352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203136203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b36203720385d2f506720313033203020523e3e0a656e646f626a0a31362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203137203020522f4b5b313420302052203135203020525d3e3e0a656e646f626a0a31372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203931203020522f4b5b313320302052203136203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203139203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b395d2f506720313033203020523e3e0a656e646f626a0a31392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3138203020525d3e3e0a656e646f626a0a32302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203231203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31305d2f506720313033203020523e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3230203020525d3e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203233203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31315d2f506720313033203020523e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3232203020525d3e3e0a656e646f626a0a32342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203235203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31325d2f506720313033203020523e3e0a656e646f626a0a32352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3234203020525d3e3e0a656e646f626a0a32362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203237203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31335d2f506720313033203020523e3e0a656e646f626a0a32372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3236203020525d3e3e0a656e646f626a0a32382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203239203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31345d2f506720313033203020523e3e0a656e646f626a0a32392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3238203020525d3e3e0a656e646f626a0a33302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203331203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31355d2f506720313033203020523e3e0a656e646f626a0a33312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3330203020525d3e3e0a656e646f626a0a33322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203333203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31365d2f506720313033203020523e3e0a656e646f626a0a33332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3332203020525d3e3e0a656e646f626a0a33342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203335203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31375d2f506720313033203020523e3e0a656e646f626a0a33352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3334203020525d3e3e0a656e646f626a0a33362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203337203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b31385d2f506720313033203020523e3e0a656e646f626a0a33372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203338203020522f4b5b3336203020525d3e3e0a656e646f626a0a33382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203931203020522f4b5b3139203020522032312030205220323320302052203235203020522032372030205220323920302052203331203020522033332030205220333520302052203337203020525d3e3e0a656e646f626a0a33392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203433203020522f494428553178307930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b31395d2f506720313033203020523e3e0a656e646f626a0a34302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203433203020522f494428553178317930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32305d2f506720313033203020523e3e0a656e646f626a0a34312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203433203020522f494428553178327930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32315d2f506720313033203020523e3e0a656e646f626a0a34322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54482f50203433203020522f494428553178337930292f415b3c3c2f4f2f5461626c652f53636f70652f436f6c756d6e2f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f4261636b67726f756e64436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32325d2f506720313033203020523e3e0a656e646f626a0a34332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203434203020522f4b5b3339203020522034302030205220343120302052203432203020525d3e3e0a656e646f626a0a34342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54486561642f50203631203020522f4b5b3433203020525d3e3e0a656e646f626a0a34352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203439203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32335d2f506720313033203020523e3e0a656e646f626a0a34362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203439203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32345d2f506720313033203020523e3e0a656e646f626a0a34372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203439203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32355d2f506720313033203020523e3e0a656e646f626a0a34382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203439203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32365d2f506720313033203020523e3e0a656e646f626a0a34392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203630203020522f4b5b3435203020522034362030205220343720302052203438203020525d3e3e0a656e646f626a0a35302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203534203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32375d2f506720313033203020523e3e0a656e646f626a0a35312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203534203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32385d2f506720313033203020523e3e0a656e646f626a0a35322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203534203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b32395d2f506720313033203020523e3e0a656e646f626a0a35332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203534203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33305d2f506720313033203020523e3e0a656e646f626a0a35342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203630203020522f4b5b3530203020522035312030205220353220302052203533203020525d3e3e0a656e646f626a0a35352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203539203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178307930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33315d2f506720313033203020523e3e0a656e646f626a0a35362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203539203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178317930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33325d2f506720313033203020523e3e0a656e646f626a0a35372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203539203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178327930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33335d2f506720313033203020523e3e0a656e646f626a0a35382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203539203020522f415b3c3c2f4f2f5461626c652f486561646572735b28553178337930295d3e3e3c3c2f4f2f4c61796f75742f426f726465725374796c655b2f536f6c69642f536f6c69642f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e3420302e34203020305d3e3e5d2f4b5b33345d2f506720313033203020523e3e0a656e646f626a0a35392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203630203020522f4b5b3535203020522035362030205220353720302052203538203020525d3e3e0a656e646f626a0a36302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54426f64792f50203631203020522f4b5b34392030205220353420302052203539203020525d3e3e0a656e646f626a0a36312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f50203931203020522f415b3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e373834333133373420302e373834333133373420302e37383433313337345d3e3e5d2f4b5b343420302052203630203020525d3e3e0a656e646f626a0a36322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203634203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33355d2f506720313033203020523e3e0a656e646f626a0a36332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54442f50203634203020522f415b3c3c2f4f2f5461626c652f486561646572735b5d3e3e3c3c2f4f2f4c61796f75742f426f72646572436f6c6f725b302e313231353638363320302e323237343530393820302e33373235343930335d2f426f726465725374796c655b2f536f6c69642f4e6f6e652f4e6f6e652f4e6f6e655d2f426f72646572546869636b6e6573735b302e382030203020305d3e3e5d2f4b5b33365d2f506720313033203020523e3e0a656e646f626a0a36342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f54522f50203635203020522f4b5b363220302052203633203020525d3e3e0a656e646f626a0a36352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5461626c652f50203931203020522f4b5b3634203020525d3e3e0a656e646f626a0a36362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f50203931203020522f54285061796d656e74292f4b5b33375d2f506720313033203020523e3e0a656e646f626a0a36372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203638203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b33385d2f506720313033203020523e3e0a656e646f626a0a36382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3637203020525d3e3e0a656e646f626a0a36392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203730203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b33395d2f506720313033203020523e3e0a656e646f626a0a37302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3639203020525d3e3e0a656e646f626a0a37312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203732203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34305d2f506720313033203020523e3e0a656e646f626a0a37322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3731203020525d3e3e0a656e646f626a0a37332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203734203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34315d2f506720313033203020523e3e0a656e646f626a0a37342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3733203020525d3e3e0a656e646f626a0a37352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203736203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34325d2f506720313033203020523e3e0a656e646f626a0a37362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3735203020525d3e3e0a656e646f626a0a37372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203738203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34335d2f506720313033203020523e3e0a656e646f626a0a37382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3737203020525d3e3e0a656e646f626a0a37392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203830203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34345d2f506720313033203020523e3e0a656e646f626a0a38302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3739203020525d3e3e0a656e646f626a0a38312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203832203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34355d2f506720313033203020523e3e0a656e646f626a0a38322030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203833203020522f4b5b3831203020525d3e3e0a656e646f626a0a38332030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203931203020522f4b5b363820302052203730203020522037322030205220373420302052203736203020522037382030205220383020302052203832203020525d3e3e0a656e646f626a0a38342030206f626a0a3c3c2f547970652f537472756374456c656d2f532f48312f50203931203020522f5428486f772069742077617320776f726b6564206f7574292f4b5b34365d2f506720313033203020523e3e0a656e646f626a0a38352030206f626a0a3c3c2f547970652f537472756374456c656d2f532f502f50203931203020522f4b5b34372034385d2f506720313033203020523e3e0a656e646f626a0a38362030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203837203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b34395d2f506720313033203020523e3e0a656e646f626a0a38372030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203930203020522f4b5b3836203020525d3e3e0a656e646f626a0a38382030206f626a0a3c3c2f547970652f537472756374456c656d2f532f5370616e2f50203839203020522f415b3c3c2f4f2f4c61796f75742f506c6163656d656e742f426c6f636b3e3e5d2f4b5b35305d2f506720313033203020523e3e0a656e646f626a0a38392030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203930203020522f4b5b3838203020525d3e3e0a656e646f626a0a39302030206f626a0a3c3c2f547970652f537472756374456c656d2f532f4469762f50203931203020522f4b5b383720302052203839203020525d3e3e0a656e646f626a0a39312030206f626a0a3c3c2f547970652f537472756374456c656d2f532f446f63756d656e742f502037203020522f4b5b3920302052203130203020522031372030205220333820302052203631203020522036352030205220363620302052203833203020522038342030205220383520302052203930203020525d3e3e0a656e646f626a0a39322030206f626a0a5b2f494343426173656420313131203020525d0a656e646f626a0a39332030206f626a0a5b2f494343426173656420313132203020525d0a656e646f626a0a39342030206f626a0a5b313033203020522f58595a2035312e3032333632203530312e303336313620305d0a656e646f626a0a39352030206f626a0a5b313033203020522f58595a2035312e3032333632203432312e333636313520305d0a656e646f626a0a39362030206f626a0a3c3c2f50726f635365745b2f5044462f546578742f496d616765432f496d616765425d2f436f6c6f7253706163653c3c2f6330203932203020522f6331203933203020523e3e2f466f6e743c3c2f6630203937203020522f663120313030203020523e3e3e3e0a656e646f626a0a39372030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f544c474d4b4e2b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b3938203020525d2f546f556e69636f646520313035203020523e3e0a656e646f626a0a39382030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f544c474d4b4e2b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f72203939203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203538392031203120353531203220322035393720332033203239382034203420333837203520352033323020362036203633322037203720323939203820382036333220392039203236302031302031302036353020313120313120353731203132203132203632352031332031332035313620313420313420353732203135203135203530312e393939393720313620313620363332203137203137203835362031382031382034343720313920313920363230203230203230203536302032312032312035373820323220323220353939203233203233203937352032342032342036393220323520323520363332203236203236203433342032372032372035353920323820323820373931203239203239203733322033302033302036363520333120333120363530203332203332203537372033332033332032383520333420333420373536203335203335203635362033362033362035373220333720333720323831203338203338203537322033392033392036323120343020343020353731203431203431203736355d3e3e0a656e646f626a0a39392030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f544c474d4b4e2b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b30202d32343020393034203736355d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313034203020522f466f6e7446696c653220313036203020523e3e0a656e646f626a0a3130302030206f626a0a3c3c2f547970652f466f6e742f537562747970652f54797065302f42617365466f6e742f574f494555582b4e6f746f53616e732d526567756c61722f456e636f64696e672f4964656e746974792d482f44657363656e64616e74466f6e74735b313031203020525d2f546f556e69636f646520313038203020523e3e0a656e646f626a0a3130312030206f626a0a3c3c2f547970652f466f6e742f537562747970652f434944466f6e7454797065322f42617365466f6e742f574f494555582b4e6f746f53616e732d526567756c61722f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e67284964656e74697479292f537570706c656d656e7420303e3e2f466f6e7444657363726970746f7220313032203020522f445720302f434944546f4749444d61702f4964656e746974792f575b302030203630302031203120353439203220322035363420332033203235382034203420333434203520352033323220362036203631352037203720323538203820382036313820392039203631352031302031302032363820313120313120323630203132203132203336312031332031332036313820313420313420343830203135203135203631382031362031362034373920313720313720363035203138203138203933352031392031392034313320323020323020353631203231203231203738362032322032332036313520323420323420323638203235203235203537322032362032362035353620323720323720353239203238203238203632322032392032392036333220333020333020353732203331203331203630302033322033322039303720333320333420353732203335203335203333392033362033362037333020333720333720353334203338203338203531302033392033392037333120343020343020373238203431203431203537322034322034322038333120343320343620353732203437203437203237332034382034382035353620343920343920323638203530203530203531392035312035312036333920353220353220353234203533203533203530382e3030303033203534203534203232352035352035352032353820353620353620343730203537203537203630355d3e3e0a656e646f626a0a3130322030206f626a0a3c3c2f547970652f466f6e7444657363726970746f722f466f6e744e616d652f574f494555582b4e6f746f53616e732d526567756c61722f466c616773203133313037362f466f6e7442426f785b2d3738202d32343020383534203736355d2f4974616c6963416e676c6520302f417363656e7420313036392f44657363656e74202d3239332f436170486569676874203731342f5374656d562039352e342f43494453657420313037203020522f466f6e7446696c653220313039203020523e3e0a656e646f626a0a3130332030206f626a0a3c3c2f547970652f506167652f5265736f7572636573203936203020522f4d65646961426f785b302030203539352e32373536203834312e383839385d2f537472756374506172656e747320302f506172656e742031203020522f436f6e74656e747320313130203020523e3e0a656e646f626a0a3130342030206f626a0a3c3c2f4c656e6774682031342f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbffffffffff070014b205bc0a656e6473747265616d0a656e646f626a0a3130352030206f626a0a3c3c2f4c656e677468203533322f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d944d6fe2301086eff915b38748f4c0c676124211422a81481cfaa152ed9e433cb091881de5e3c0bf5fc5af69abd51e42f478c69e791c9bf0c7db71fea4ed89e7f14f41efdcdbb1ab789e3f976d10863b5b8d0d9be18559b3be47fb15b59dad7a1e283fec0ea61e82303c98ea3a6abee7fc2f65cb97da7c254c35281ffbc13641187ed4c3955734c300b99ee8a0d90cf57023f11084e12feefada9a15c9200cf746e7b6999aeb83c8d7a0e8adb3d591073ad74677be129da6ba8154a4eb6af0e47eaba66cdde4e3ad1fb83998b3a518597a6c7d261151f4ce97ba1fba1bcd5c630fa4f98cc86ba7b9abcd8566f766bf058f63db5e796a92841b65a3dd3b9ae45fca8629f2c29fa3de92e4d7d0c7ad65bf40f4fbd9ea3b48b45859cd7d5b56dc95e6c2c15a082136b42e8aa2d84c15ff89277edae95cfd293b972e37b416228d378e94a3450a8a413928012d40a923b5032d1053a00cf4085a8212d023e609d013627bd0d651e62be48815a01dc8f7b97714fb350bcc434c4e1b2044860a127e5906825f863ea5f7db82e097c05dc22f5b82bc9f04793fb84bf8253e06bf85af07bf0c7d4af825d84f09bf047e127e89cf845fe2fbf47ee84cc12f45a6829fc29a0a7ea9cf845f8a5514fc62f4a9fcf7c3ce2bf8c57e1efc52eca0825f86afa9e0972cddf1f2e7683a68d37dfa3cd9d5d8756c06779ddc319ece6c6df8f35eb6b69d66b9c75de8fb7fc344afc55f976c36e90a656e6473747265616d0a656e646f626a0a3130362030206f626a0a3c3c2f4c656e67746820333534302f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c95580b505b6776fefe73f5302f898ba42b3060245df4400809e9225d8c7809635e01831fe0078e6d6c3060f3b04136766dc74ed3e96e934ddd244e0889bdceee66b3492793ee64d36da7bbdd64db6926a3388f3e77bb6912777736cd4eb74d265d7b9c3688ce7f25db3849a7ad1846e74aff7fcef9bff39def3f0006600dce4100c6a74e1efc28699803f03520ffa7136323a3beb3ef2840c12880d8c4c4d848fef7f29680828b002a27a69327f698d7fc1650f00a8067a7660f8c74dadb65c0340160687ae4c4110411054cfc7bc7ccc8f4d8f4e3170e03a6ab80ee9e23b3f349dd65dd0780651f80e320ec04d86f2805014640119da2db293a77b227d38fb368fa754a2dc7141a054370e53a5ba1bf4308705b0d06d9e5f178a392a44462b1689dc7e30d0ad1ba584c894876a3c723bb0c069b5592eceb88ad341fdbe6ee4c942bd331778dcdddec2b6988bae2d33df5636a38bca9aacc675bd758a3f6f95f6dd9a3e45a4c0f4a6eab4b2af5382df9ce7047b875b8766df171ab54e4904a6487b4b6be1784d0ca75f252007654002c2249369b534b45b56532e3a9d85d06a352e7f1b048ef4c3cfd0deadaa06c0bf876b66d3ed39538b6b9a65effa6544381f5b303ddcd9d56eb51aba5f1cc9e7d675b0fafaf7746d6010cdd00aed20d5e27451695ab8b8b74837f6e05d8776919c50093455994a3ea9d47b7d91476fade47b76c096d8f073a258fe85b5b517e2f7b31bd89bdd8e5f375f4394c39d3fa1c4fb90b0c657893c9ac874751a34e5b1933be79fa3408dd2bd7a98b6e40422560b11a8c8a16c296c1de2b1b6551b170986d567ef2689de7aa2018a49ef8f05cdddee6c68d526e4972f19027640b35852361eaaca8b7b942e71fb8fb6c6bf5da38dd48ffd091a82bea1bd836d0bf198476001fd2a71060062ca22caa5a28d9c5a1fce7c55e6738ec74d5d6926bf93d72fda4a2bacae1a8aaae40b61621ba013b64c0aead57229264573c9e68541165af6c2235128b46eb383456e9b35df3c93ddef5d526bda07f3cb9ce60f2c70b9a23b589b0aae69e7fe0c1f3b64a7b51a2f485e5359df64ae964677761ffb66d4ff567eb411b28009b56739b288b9a4b6e2876a599d8bdbb261eabae690f2f266d8622a585027b0ea52fb2e678fceeed2b205777a9dbc2fd00a038b9f8491541b1ac23be59b528c2db6f7ffda02e670d13684dae6ee2eb6f932bfda33c87aba0c0e9c8631b96dfcb9e364101887000cc6a22d915a46cf525bdf5763fc82e0325dc1bf73737ecebf0b59ed8da77bc3dfd557bd8e70d4bf65a5f439415b51feaf278ba0eb50fdf9348dc331cedf5f97aa3b11eef10188fc23ea400ca017d96cd9f6bac2cd799dabfd0d675babf76d059b3ae699d375656167357f7ba1c7db9f133fbc6ee895bc5b902b1b25b8d75c876cb298bc42b2602544d29e44202dcb24d8e3aa34c11156f5d33a9b2c160342a543df448fa2db6fe81a15f3122a6cbb19aee7bfec2850b93ec8d74cb493114721bad1eebabc8eac2150ac07f4b17b2b29051050eceaacec86ac295f0685fc38eaac04177b0ca1a0b87db9c0bfba3c3c16acf4085cb638bd686db5cdfa8ebf39bc533b6e2b592b978adc55add587357bf641d17259bc524155b2cd54d5a9714521705500c5f861537a549e6a2902586d1653018b3a8f1b4d8a9bd33d1bd4dbe06afc940bac55336a3b92a9eeb095a9925e473d5480a05ce3fb0fb5cabad422c0a95fcb550c4a978c2d11a2eacebf678baa39bfbc1900b089bc8a59d3b287865936034ca8262d7e824a8164e2c1b2796aa0832fba5ce5c5428e8047351a12ef0d493175a8c79b9a463861c236d78ba559797a3a3dc0263e2e14bdf7c59dcd097309b137ded457f4eae4f4a3a1216532852656486f47f9a9a5b2d62a2abe493e5f732fdc0be77ab1f32089be8763b2c98e55c73de3a9b3de42b5e9c978c85b58d14108407496772d4f9d2ff4aaedde5c1525ec34d004dd10d58b24aa3656db4c85e2387f0177a81726d52fed2b3fff8c1f3975a1f7d943d5dd154612a2b2b78e6dfd2afbfabfc21dd00c32e805da314f200a75374da9c36c526db9cec5a7a8c3d99feec934f988e52a72f9dfe5330e8016a22175f6b1114bbaa083c96fca3ef3e77e8f0732ffed973f3f3cf313bcb7be185f4b5f4af7ef003107c2bd7a950eb886c9d33c292d57a55cda88bd11b8b59b406e1fc8bb2a6f1a9c9729d3ddc1aaced0d9c3e351cf0b9377902d5b31d9df55e476d8202237bd3177aca3da2bbb76168482f88616fb1382ead4dbf497e8fecacafabc9ea8ef0550ac0fb45ddc934fa6d09e24c5762314aedd9f798dfdf50bb5854595615b22c26257d61a8d9d3b4d9ae2f1dbaa94b2deab6fef447acb9aaaec43fd0c015aaa3a4d2e2f75555f12ee52af512bd01238a0027d77b8b626141f29a8837a859fd4cfdf67ffd7039fd964e2cd4ebcc26bdf2c7cf3e4b6f2c2bec2fcd8d2d567b63bde5c98c3e1752880270220258787eaa22ded9a81c4159fba490df9a19fc9a894bb667657d6f89bee05ce3c9bb5b4603357b9b5b1202e9ed77d5ef393a77de19b247a3ebfc6b0ba40805aa2b372effac6f32662e3a67951a1473becf5c197898155e58f0f4a85b068ae4985b52bb2ac1605fb9ce1ea6c7f8fde95e7565f37b5455386b44abc4ea4a82f6e24e7fb8afa6734bf5dea5a5cae95ce36caed9d1dfc18c2d91f9e491f4a715fcf2c72040664a714e29a2223a6d834bcc49a9e597eee1a75757aed3fbf4f7ffab5ef32ad2fb555bcfedd87eefd6aaeec563c9c5aee54fdd03cdadfd955bf6b50cb8d9c1ad5fd95f57b7ff2bdb669f1e1efef66ccfd4faf5533d47ce351c0669393ca3292a9f0d38b8b2c80318393fb819a367767f27f9b35f1fbd3cf854cdaeb6fed69943ece8a9a7b750aaff89e37da3e174f83820687ec629852294c27d4bcf8cb675a4e99a53b468b22acbe594155899353ef2bb4ed529b7fa5a8f6d495ffba82d126fed1f698fdad55a4a6d1fae49f88c7a63657b7de2ee30a5d23faff55679bf33ff8a5a5dea2fe1e875ac5ca75672c10eb0552d252aa2d643b1a848ad494b8e186d911bb6871fafaa092a563e0474945516fa7774b0d1f45f34c4ab061af8adcab87e5090527c9274f2b9c86993d9f4d28fa9f4c774d7d9b37c45c5ca595c4592aba76a22a3dc4caa7235a7cc211ece2d2ad4ffdea4bc79b3dbb77d9b4babecca75ba4c29ee357bb3acce4ba1cb89fb467fffc2625767a4b97cf1b39e858d0f2db02be9bb7674b9ba54f612af3ec7f3214ac18c92ec9cc8e1b4c8021fdbecb22d0b22abdd73bac9d5e07efd8f2e0f2efdb4a5a5a9adb49e52a1dd1b6b7beac4f45fb1a2f4bf536ae1f5c87a875f02431c6097288502ed9475b198caef4cafaab04b8b8c98de69dad2fdc16976498cc46c868afcb6e13fe1a789adfc077e8e27b8e6a9da959819af624aa51c89c8954a47c8ed0e05bc5c64105eb94e264ac1793bebdbed9aa5abd16b71da64632cc6028983f1d6b37bea0fb8dd13c19a2647477759a3b5b194ddb752207ad96b917d9d7d471aad96dfb6941647bc51354fef6053e7be26186f22b48152c8e7b380c63713c9b2ed263ada6d19bdff77ca1287fa124befb429fe26679c52f393a1a18dde654a9df91b5bd8575ba74d552b85da54550e8899a12a16e34395c6a89ba9abeae5717d8e917482d93876f1aad4b42351e229c8ab102bfc65b9f9e44abf66ae70986d1189d52f3fdf3418d00b0ba42ba95aab75fa2e80be95bd6164d1c93557748a0a7d6b31fdcbc54556bac8ead2572895fe90156b531e093f79ff5aa9b2d7dc780d82f02157d477cffdedbff0f75f1c78f9d7cb8fa44fe57eacab0660c8e8adc661e86ad2ef0079c5cb8f2c5fc8fd38b36fd5cb4f7dd8495e04691021e64737bb0f56d68a323a816e568d763a8110d301743fba290ed05184488710354264d711e4eb841dc8652fa39ba6b0896ab18bdaa0a7edf0096fa19b3875b98f1761a71006053b54fa270cd21206e97e74500216568e0afa0d06e90f30488d88b312c4a811619ac6a0167399a3052b76e1412ce1155c610273b04136c84eb24596629f9283f6d2457a5720a1526810b60a0f0957848f75eb75fb74b3ba6fea5ed5ade83d7a55dfa79fd12fe95fd2a7f42b864ac3a0612a8311fc50f85f2cd9a7d52ffe6cc20b10c0743900be0f646d86227c3f6b134c782d6b0b88e11fb2b60e2e969fb5f558cb8259db0007ebcada46b4b389acbd067ef67cd6ce818fddf493876696cedaf968a4c6ac5dc05c74226b9b10139ec006cce2084e620e9318c704927020825a44108103db30813138b009b34862160e0c600eb33884311cd0d626700c494c6016739887033ecd471247308f068410c23826b515c7b01f411cc02ca611c24cd6e341cc620649cc2384298c208949cca006e398c318c67018353890cd6f0a5398c40154adca672b463083796cc118c6714cf331870882a8451851c4d1897ef4a313f15bbb6eeea9f9dcae2f7a757c6ec510c6b4734e6a593b56c5f9bffb9ed4fc8ec08124e63082518c615a5b73180e0d11073a318b598c634a43bf17bdd88020fab4a8dccf491cd1bee9d67672846730ae3dcfe0c097ae6cc79896f7b896f7368c6104d3b76a95a9d482f613c4f8aae8b72b368e312457552ef43fec9efe5cecdb1ee691c4318c6ae871666590e8c83280a3ce4f9fc4828606cf3ab32253f5310dd7318cc2816398d1709bd350cc70742bbad10b07fab5a8337778eebdc343008e2f54328ca0f69be1fc97c5bd5db9e318d1d83882fdd90a2d64399ea96b0712d8acd94934c0f1858ee01dc7bddee4fe9d71825a2f657af1ffbf2b3b3b032b17f9c4fb252f3fffcf1abad08f6e1462237ad109019bb1135bd0013b86b015bb30884df06118ed1840257ab01d2144e0851b3ba0c28c7a446185886228d88d6ae0bf01ff03dcc30a656e6473747265616d0a656e646f626a0a3130372030206f626a0a3c3c2f4c656e6774682031332f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cfbff1f0c0e000023a507ba0a656e6473747265616d0a656e646f626a0a3130382030206f626a0a3c3c2f4c656e677468203539342f547970652f434d61702f46696c7465722f466c6174654465636f64652f574d6f646520303e3e0a73747265616d0a789c6d94cb8ee2301045f7f98a9a45247ac1e04742ba1142e21589453fd4b466d610174c2470a23c16fcfd28be45776b340b40c72ebbee49b0e31f6ffbf1d255471edb9f8adeb9adfaa6e0f1faf9504771bca98afecabe7b6176eceeb3ed8ceaa62a5aee68bddbec7cd94571bcf3c5a5777caff95fc98acfa5ff2a187ad0ba6fbbea1ac5f147d95d7846230c50c8443bc7be2bbb1ba987288e7f71d396959f918ee278ebddbaba0ee1da68223d68f2d654c59e3b3a95de35d2898e43df481b7265d10985efe27aa8c3e2fdadedf8baf3a78a2caa5c5f4b2511d1e49dcf65db35371a85600fe4f88499d7c67153fa338dee61bf4deefbbabef01092541865efc2ef64907f395c992622fc392a96a4bf863e6e35cb0693dfcf95bb8346c4a272dcd687829b833f7334574aa905cdf33ccf1743c77fe6d30ccb8ea7e2cfa109e57a4173a552bb0864024d539005ad4109680a4a03990d688a3903ca404fa047d016f404ca40cb4076095a614f055a07ca12d006eb1e415b90a4ce5189d47a78004a6598d3f09be620f1436a0dbf0ca9b5f86910fc32e4d4f0cb904c8b1f9269f819f869f859d9137e8924835f06070dbf542ae197486af859c902bf144fdec02f8183819f4532033f2b95f04bf01e0cfc12a436f09bae40e22795f04b91dac02fc19330e227bbc0cf4825fc2c1c0cfc2c6c0dfcac74103f5907bf04ff020bbf141d2cfc0cfe83167e09fcacf8e12959f1934a797f52093f03072bef4ffac12f13825faac2f19173321ca4e1bef83cb945df34ecbb705d84633a9cc9d2f3e7bd5357f5b02a7cc28575bffb067acdff02aa1262600a656e6473747265616d0a656e646f626a0a3130392030206f626a0a3c3c2f4c656e67746820343731302f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c955909702367997dffdfba7cabadd3972ca96549f648f2d16ab50f8de44bf27dc8e343d68cafb13dbe66ec393c1761c34008b049482a4c0209215492e5d883c0560261590a120ad80d4a386af166391272ec66990296ca865a3350b8b5d52d79c639a8da95cad6efd67fbeef7bef7bdd060190872b60a05f3979f98495ff801fc0a780d29dd5e58525effb7ece0386d30042ababcb0b854f16fc0d60f86b00aed553db972edd5f200186e7015c3bb9b5b8708fe98e0f03c62f03b8706ae1d269cc900f02261f00fbe6c2a9e5530fdcb701980601d5ada7b7ce6d6bb4ea3f0065f2f88f9f3ebb7c7a5573d7ed40f912002d286601f2079a06032dc0b30eb6c6c13a66c943d20344909ea3e9bd104f9740c06776c92edd413d5063d46838a7dbed11cc66be291412826eb727c008c150886f325bb46e37e7d4684c46b3d962a36437726ed8db17b6b8365a845e97adaf23100b585a57bada8e7b2b6ba6eafd619badbb353ae57fba7dba41575230a92faf0c725c43ad85f534b5d7b5247ce6d221bdb9bcbedad5e0365b847e5088995d4aa813165403a4c96c36991cca5644537667f2562c4e8dd61174bb892bb62848f7d2e9517ea4ae76541c3cdfd1b6118ff669095bd9429de1537dc2d13943e950291bb9653a796b776fa237d0ed01c10480c7e9753000cfb1fce3c924bd0e109400e436ba072b4038966339417cebd14d269e0c7e38393b5b3b2cda0583455f67f61dfa30d9917c64a7d6561d9bf4166863eafcb62807022f5e27e58497571105dee47df3f5e161806222b34b1be87598e1020c468d9657963065b1f7705a8ee50d32cc26a37c7221e87e9ca16acb6874e9b2b8d4191db5684ba3c94fb4745676247b7b7a68d4d9c63a0377de71ecbd9180bd9b5e975e39341d532daead2f2d9f00c53080afd057c1c8a733b01c2b2a4b714e19cac7937e6375b5d16cb351ebde356afd5e45556565656555858cc60440cba813262512269663830a062cc7f2163e42c9d4fcf1a9d6c87477b2a7485d2ab453e7ccaaf45764aaa37d6956fa15b5f655d694cae715337a5a4a9d70825766b2f022cfe60e9bcd33410886444eb92204e5f0ca29c63745a82027203108133675613cb83ed6bae0769f688d8d50a2aa3c22ae9e3f7fce1f75f4c56b5bdda58e38757a6b7bf65e1e5c09b26cc2684ec44d85febc5aefc76ebbf289fe86639d8b6b267fbcc1d497aa03456fe64d7c87ba51000b200673f8734e377ba0ddeb2a2bafa9292f73ed7f866a6cb61a97dd4e7ee4b6d9dc2ebb1d04facc2e3942afca395373204de5dc1179136fe258a399e88c7545c5416b5d8f6f70880b3ef4507d44abead2e655f57690e63aeeec2ddd52bab1fe26e6d7519ecb8c08e56512ec639f05ff71866ad860bbb363ca37d51a0977572593b4cce0d557ba0cb593b16c08fc5351e9d7d9ac1633bbe469ea4415a0ce31e86d64cef18bf87ab6a29d677a6b07ad15d6f6ca50dce9ece67d5d95151df9adef995b7c6f2b5bd897a70fa4bada5381d2a2e162992e18c9ec5213b5ca381296f370c5347b7e9e55b23724b0d4d45ba46243ed5cfb946fbaf570385625275b4fa58bad9dec2673d2e7dbdbfd5311224fa068d113d489ba1b5ab49f228a12512178908d391d7a2238dfd99ca8b61fadef0a9b5b8460bf772bd538516373f67b422de58779bed77d5f30ee2ad58fea2b0eb98c76bbd1e86df675f71bd878b191b399abab8c066f4b4e7d3cd40916768018e5a3284bca6b9ad559a0949d704e0df5701d332d42aab3267c7aa86f2b2a6d38e2a150dce18c8963fda4a86ba5b7a6a677a56bfa968e8e5ba6a3334d4d33d1f654e3c96c8c9949ea84e79dbcca4e7d9362f259f950883e7a343525340f774d591bdca148854c38b6316c8f1c31a82b6672bc9b8eb6a726a59f90e9ba964aff64749f81be40c097cb2c72f70d3667112ca637c93c52c215151455175737fbca92bdf92ab621429d0c936054e5f59db5d26bd47adcd65825f33990d925af5007aae0dd3fc18db00743a22828c7d17a4221438ec8214120f6e3b3edaccad218f5370cf96ebded68ab5037e8a8e0e6879786c443dd29ea989c95ae0e56794a9d3da1d1291563ef0a96e93b0d15d26baa66de5f3730dc209fa20084d1d232393f4880f170c58c96e118de60a3163ec288865c8b8a069ee1c8973485793aaaa2dabc02edfcd2d5a3fdbae202aa62747905eab9f963da9242aaa20525ba81d4fd2ba4de545b632f28b0bb6b4dd28fa9557aadaa4d3014babc5e3d0948ff6209361a58feb08dd8f6ae65355c4f1ba813d67d0cf60b272797ac1ca6b290694d37d3868c2f5e1617bb6adbfd7a0d55257b0b557a7fb422d46923955dad8dd1ea1eeabce3cea37f1135732636687891d1f559dce6fedab128db79ac2134133eb699cbd1527a1d16b97aa815c194b3d3c2bbdd82c06743e151243547116258ba7479a92e12d06b883ad953a4d207a29513b1cee99e9e9efc3befb8e3a32697b9882f79614fd76ba931f7cdccea9736cecccdaf836455129751f0568dec7dbb1eca916900a88eeec82ae370086284eea7414ec28c1a8d566b72509de4fd7aa8df1d6f0e8ed4d657768df8bbe685c098783f59ebfb46683cd1d076d8656fb3bacd8189b6e6e373a1ab2a102c00e40d9a96f7e170b00e53ee4dde90ce907ba4e70827bd44049a1e7979380382528064a855ee6d60788bc83306cea3e576beb674c75f2e7eeddb4b1fbb6f9194124d3a2dfd51faed0b2f80caf3d3399a4609ca72ae43dead8163641360e1d89cfe10f7f4b9e6ba0ed777d61ebf3bf5cc898da9d19a419af6a7ba5b06fd45d233c423fd94a687a5dfc7baea9bcb654c0e6776e934dd51bc8c4cb69b529b254b96e05ab79b5c6d39d6ee144f8dd58f7bbd136da73ed6e79fba72443ce1753912f476cfc04657f203717de1704971ea73a7131f3a2e988d832556104c036491a65104383836180a8932cc1e91278b9384127db97130f0ad3ef2bb2a2f67d09bd948dbc7e57d01a0499a463140f6e92373862633a9cceca305fa22b5ba88cd7f44f688342d85aa428d566b53c8469e95472f004c1d4dcb8aef60385b56430cbc8197052c141239867cead72acad023b7bfa87ae583d3544554bfa5678d913eb73442d37b5fa57d7b21f2552e76d8b4770f281a33bbb480fe2bf43755f746957abbea6a684179cbd1f6d135be7e7562743d28dd5ad5110a75d86cf2ef2a7262ea23734dc9cf9edbfeccd4d467b68f7fa0a3fdb6e3c7dfdfd1f1feac0fd9a54574071c9a004330c2c8e09bb23a78a3d22a3c0e508b12f16c7db45191adeb3f9330f1fa52bf25764cb0329a9240c7a1c84cb07939ce27bb6ade8c0ec762f5718fc1d3421a2397368ed4abd4031a4d607455ce647e21d67fb2d53d7cf1d1c444f7a8276c77b48764e7202b47dd7e560b22eb111c262d6b217592343e4ee8f878d040db8cc1a071efbb06e4b2f4619a463e8c324e1a0d2767a6d9ac95a15192943e3cfdb90bfffce2c94f4fce452f4f9e5fb8f75e72f2d26363343dfad085b9f7b4edfde89e7d8f5144afc370c3638822af9539220bd71718a2d258cbf2fe6ee5a7d7d6fff1f0d414d9d0070d3a5b75fe575e97beff47e1bbf43a0848464f246a95d99ed3dc5048d65c2578fb770fa24866b7f3d962954a535e7c6aee9706be2f6875151554b3d57e7b4125b54a3fac68aa3797256a49c3dea79b066ad54c9caa2c87aa7a4090caecd22b342def32e7040e7a0a9e5e09df3277fb9da999d98e847bfa4ffd1763f75e24cf4b8d53f3f54742e407fbecbb9beec001109ebd79fbf02ee647e0c8277edf7a6160eb8191e467cf8737024ef71c3ff19e76f1c27c7d67c5c3e4b2f498a174fab3674e7fe6a8d938cc5ae3ef9f9eb8ad2f5fbb23c7c504502ffd01f261066a3813273804c2b3bc2718a1b2abd5320eea5d9d90fe968c1e5dfd06a184a874d68217081e7becb101f2aac4bd5a7ec8cde90dbe12e987805ae603534c77146f5a018fec9a0d073cbb4551f5ac24d5108efcb9efbedd3fd837d433101f74739cdbe37693c7a4ed2172574bdfd05b2ed39df3ebeb172faeaf9f8f244647c71289d1445061fd6ff6af4747471389d1b1d15110f833bb94a13b086433506bdaa7cc419fc671428eb232c6b211e09bcce4bf5c5dfec9f1d6cb73cdf33eff6ac3fc447d2a1a8bb78dd4c6c3ee8850e1739fe93d7d8a720d715f9e2a3fd9135908b1e63173d940a75f2c1f701ef6065b4a2a4ac336df12c0289a91af286b00e1039a6da3fb95588eb498756fcc3e246e8fa7981a72c651a950a42a3a2fd6446a7cbd875ad77a8636c4da6e0fd7e2689e9fee1fea1baae90ae87de1eafbc51e2eece244479cee78069b0fb5371a4c42bc313cd5109838dcd81b2c35f29d3e71c0bbf76a30161339a18ed5187ccde449a1a9a689d397b8785793008aa6ccae522115fd21c662e6066a729e1c943d1bf5ec073224040394ead8bafeb309a3c0963698e34743562a0b90eff00cdf7222c6273b6bde8c8c74c51be21e83bb953c78f8f2c6917ab57a40a30d8cacb55adc667e3e3670b2d5337ce1d1b1f1d888276cb77784949a1d55a29956187243fc0edefc2b05dce03039b4a11031f49d6c6bbf382e2e385c2bf5c2886f72a6b2d7ecab2027a4d759b6953cd534d3d5bfd162341c31973962c1f840beba9224467fc8e840324f643af1144d8305b407569019add1a8acae62bdcb58e6af4c05c6bfa9d50caa34c6263ffda7bd8ed8f421799ff90075d0b4fc1cc321df953b4c1ce94abd4c2dbfa0b78c8cc83d6a33efc333d8967b8ac554cb45a8c83f9357e9d077e41bf4ead9356e2ce1724f4d7038e026f294bbff9c97f87a4a71124ee917343db23722f35aae92b7d2ef432b3b0a87c7a1e5084f48807a8aa956cb53c7a4f4fac451624910b3f41a535ca4521714a812afbdf412fdfe1e4fd5ba3a7fa1b1d659f893dc8abfa369a8e5e7303ceb302da448334def7d6834578dc99fa855be3fe7998306f6b9e766cfea4a8b1995aac4a03d3bfb3cb54adf31871a59b6296422e1bd6b20e820cfe211e5190f0c0cc73c62148d342d49848266be97d12b77fe7a5402969b0ccd826e3860e8cc65eee212bbc15e97b477323673f691c01b5a758f4ac335d28dbd079a7addcc835515cad30110e5cee54bd42a23e87008c421384cc441be245d2276e9bfc969e93f08d74a3ed9dd296deed72db9ce15cafaa878e562cadd74568a33b6dd75a5aa7373742cf595a3bddd295f92a637977c89f61ae957343d24fd67557b30d69dc58a32ff76fb379fde992b09ff0f18e69a8cde4b577efc4bf9f3df179ffecdde55e996fc3754870068b23194e105547ee9e7408175efeade7df96f64c71d78b5d22466690d781a84482826481225a4135eba820942314cd7314157209242f4121540d6a097af915720d2758c9097c1d31988cce731411ec6046d44802945813c7e7f1c0da381fab0405994d24d2cd04b384cc398a64980b9130b348c461a86488ec04b7f86056ac6049140e8cf91a23f51fa9a98a8d2c79febdb44c3881236f304f5219f14a2966ab140df07d0422c903f0178151d8466be475e8087cec8b18011297c140fe2193c4f186227dde46ef2247992fc8caa284f53f441fa3ca3657ccc3af345e6d72a874a542dabdeabba5ff52dd59bea22b54f3daefe88fa47ea6b9a424d4033a7b9a2f9b2e6456d9d7653fbac8ed5c575cbba0bbabb748fe8beabdbd1bd99873c7f5e77de7a360668252cac38034d36eb6fbc648f0f14e38b60405479009e02726dd9cf3f956b5314e3d95c9b41082fe4da2a384961aead463909e4da1ad8496faead453759cdb575a8235fc8b5f3e025fbf3142042a45cbb10611aceb58b88935ecab58b11623e892e6ce1342ee32cd6b082556cc38e2634a0094db0631cab58861dc3d8c236b660c728ce620beb58c6a2d2b703e7b18d556ce12ccec10eaf32c7364ee31c5a518f7aac604de9711ec711c022b6700af5d8cccd78025bd8c436cea11e27b1806dac61137eace02c96b18c0df8b198dbdf499cc41a16517b603f47b0804d9cc31896b182f3ca1c67d184001ad008016de8c10846d083b61ba3f6c7f8df36ea9db3dadfd66312cbca39d7945ddb0facf37f9f7b4d997701766ce32c16b084659c52fa6cc0ae2062470fb6b085159c54d01fc420ba10c090b2aa3ccf659c56bee95346ca086f6245f97b138befdab31bcbcabe57947d8f63190b38752356d9485d54de01ac1c58fd66c456b08ced0391abff33a34fbd6ded9b339cc336ce6349414fceac2c12f15c06c8a8cba7dfc645050d79d7d91ed9a82f2bb82e6309769cc7a682db5905c56c8e1e411f0661c788b2eae65b661e7ccb0c3ed8df11c94604949f6ccebfdbba372377010b4a362ee0782e421773399e8d6b1c1d4828ed6db4c2fe0e466ce576b89ffb6f5d27a07029cbc5ffffa85cbd07329f92ddd9bbbc5ae5ffe2a01723e8831e310c22817e5481c114061047129318c32826d08d148ea0072c4cf0e22804b861440b1a6040197cf06018c7d08c3a58a0831915a884157e8828412d5ca8c734f2318419d9f9ff03c9dcfef7aa8fe27f0115732fd80a656e6473747265616d0a656e646f626a0a3131302030206f626a0a3c3c2f4c656e67746820313838392f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789cd55b6d6fdb3610feee5fc1acafde56fa8ec73701418136ed800debb021f9d6f4439cd56b813669531743fffd608b94458a3acb96936d5f4c2b96a887770fef8d97d9e9a78babe3e3d9ab939f5f0878faf4f98b93c9678102048827280c4a50649570ce4a6d2d8acb8fb34b10975f04485468acb724402ae5b481ca0b90e494d11590f8727935797e26409cddcc16201488b3c566e6d570f6f1f5e373003807c030aa30521875184d186d185d761f25cfcfd79fcbe4deabfa0aeb3b17c96f37c9d3e139b4d33767bf4c5e9e4dfe98bc7c75326b4b0a1949994aa2b768d7a2c2b5a85259a0a8ee4214ae238a9208d2a5c7df00c3ec186657d0169b0a1855c41846159f4e31c4a79b31ceda3c070cb26c8e38778648276a55457cf3f63dcd3c98cab7f9bb69a348e71f22c17cadcaa663a6a7c132dce09e2a789c60ddcc119e21e8a7b062284c4a5610367bcde09e6d3d8ccabb8ba01f3631b0d149bffad2b7f14020327033ae678623f024f22dd796eb87ac19c8a0a50206322f608a020e2828a0a2c8119da1cd059f719674b6bfe335b33ad3591d214a8f08fa604422b39f35ea476d39d42379d448cd64b4cff94525b74390ea368e4a6df67b5c61f39b4df51f98bb68f137ce9e3265de2f21c74968246ded61691bec4ca403750515c645ff723db35c5ba1f46e7f974eae65aa351bb92c52a7d68fb7ea372ad61a69aab1bb4e249babed3a6f98b8a81b4222196994d658c2b5bbb13b6a5f7c176467dabc3a62e031719b3524951d2bb57b03031e570c4298ed888a936c17fb6d487633d67f8f4f708132e3afad065951baadf610f9fdb2887710ade6445b00794bb2c55d656b18d92a2f2d58d48772bd053b9058da68d742e2c0585ab49cb80bb87781db6cbc343b9a671e39facd35471e646ed91ccede38464368a572b7101b51af1b9cb755f49081ed390d7571ef04770de551b8c81cdcb39be5fbc5c5e5f2f87876f6edd3dbd9af17dfaebf2efb65682a2bb58b6c195c9658cff351545692739511203e6c2ed04aedc50701f1dbe4dd64b11b3ed44e6a40e347022474d2a2d26b80cdc501006a6b242055a301920408f0eaaf8700577909e82a37129cb652510d2e7c3d003803d2afa8a73370284e4e0548e73521392d4e4f7e1320b5f85b68f12a02aa485ae5c9ae304d4ef77eb1ab6455593477fe624bd260b3f3efeebdda49208b74e72f2690c68c9774625b0b81bb8de6cceb44b3975f04e699276b5b75e6c99a3258cb4fa7a96253ce600a458598dea868e0c642ce2a57c18bc5aa5b9acf360b2be7b9cc12ba71bf7628ddda788c5e4256d5da04a20ca042f50d289abdb180620cd4960e5052cd220e1c3114b5be6d03762e6e37e5b27628f2604b3ca234c7c03188f28a4d5e41826edd7cbafaf89e01db8dcab583e86ec789af8e427f68abf9c72d21a8ea46db46a1a4ca8e0373d406f164f52119108e6194518975df39e26f27214d4dfc61aa58604a81ca73ec1a85ee36e8d5f51fda198916571a1d853651e9d1169512f4f3eac02818761332c45aa52c2def7d37b68a14c7a6519066a54c3b26afd10925a5d0fc34af9cc4a73e369e2b8665a707a5e90ca098f325228ea8a3049150a449d41928ba9fabb70e6468d6a38c44d02b1fa1acac4c28ae431d746e497aea50d427a12862258d76bd812815fc94466940af4210d45bb6307b0622a67695a354957b9c8420c57afe51fb7ca226f7bace728f5168c1a9a193ca9bb1c8ef377beafeb68dced476b4a7d5095260d55eed12d8df2ef1289162f43169f9734098479e5980f592cce8f2214cddc635a726a931587a9b9c2ba61855c2b9cf4954b383d7d732859a95ac5663b618b059dcd13c7a7bd55fcd74ebe8b5134cadda1eea53a5082b86320c32e4345680b67bfd70dfb3426ad99a656f9d34b145bc07aca74d6ee40ecb35d375a135495b1d76cf314888535201ca9d55e119cc4c278526946447537e5344698e8eb3eb6d75753ef1d786137b610dff4aeb58cf29655b8d990ee3541b19248f4e19895846a9a025da9d0bc003fde8f93ad73a5f74ac5bda38184d4eb40a59cf4588939743ba840aed8969758675d89a8938c85752037f4ce97b2591b59c85ed9bb6be65c49f62fddd4ea9915ed6a11669a67aca925b3bdc0a1d7e0fd8c6c12e83f373f8b4b92f374cebbb90bd35e9f9abef717be765e191794f5380e5fc6f695ece47f18bee60da742b6d695dc8b59c2c7fc842dd7f30ad4ddec31070cef79282de682e8698f5bdf792997316e72e68e88629a9bda7499531334c5e40ae924af31eaadfcc0c3709791497b7669678f5b0871c8df9ea21461faf339da6a60477d9c83dfa0a7743733a63b6740267be15984ee0fa199f4fd835245c8bb0669accc892f47e60b4da4f89aabce46c5ff20da8a59e332d49695d44b90b5f07f7801493b7b62aea4ae626376f5de776266fea1ddb9d350c46f2d675b20b2de395d0aa633d133b95e7c6794f71ce6aaeccaa6b00f96edba7e4dfaac33d5b2e2f2edfbdfdf3f5ecf9f57279fdf1cdecf4eb7cb92acefd747dbd7c7b5317ea7ebff8ebfdd5c5f2fdf515670fa5afc898415987ffbf87ee9fdba7954a1a589d561e4804c11004edc5083cef4fcf1a87fbfe7723ab9bfc03640141860a656e6473747265616d0a656e646f626a0a3131312030206f626a0a3c3c2f4c656e677468203331342f4e20332f52616e67655b30203120302031203020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c7d90bf4b027118c63fd75596580d3934141c254d05514b5381864e11f823d4a6f3fc51a076ddf7429acba1a96888466b09a2d9c61cfa0382a0210aa2add5a086928baf0e5a50cff27e78785ede970794e7bc5110dd1a148ab6150ef9b57822a9b95e50f1d2cf2063ba21cce548300a20f492306c2bcf0fbddfa3c87937bdae17d33bafd7abc905a5ba3b518e053f562ef85fee744618c017e0334ccb064503c64bb6297909f01aeb7a1a94383065c5134950f6a49f6bf189e4548b2f255bd17000941aa0e53a38d5c185fcb6bc2b25bff7648ab108d0078c220813c2ff47a6b79909106006645fbf7b10d9b9d9d69667117a9e1ce76d125c87d038729ccf53c7699c81fa08b5adf6fe6605e6eba01eb4bdd4315cedc3c843dbf35560a80cd51b53b7f4a6a5025dd90da89fc34002866fc1bdf60de3e25fb10a656e6473747265616d0a656e646f626a0a3131322030206f626a0a3c3c2f4c656e677468203235382f4e20312f52616e67655b3020315d2f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c758fb14ac35018464f8cb555aa0e76ac10449c14441f40a4605d5cda0a46a7eb4d6b8a4988b991529f427c031deaea26d8a58e6e82e0a48bb8ba28b848b972eb54c5b3fccb39f07f60f9810cd5a803619426e5cababbe3ee3ad9176c0a8c33c5ac902adeaa6ed400946829992601437c3e6299fbb0e48bc8ebdeece7ba9dabe9bb93e6f541e7ed76d8fd43c6ab2b09f48079192729f00accb5d238052b0714a42f3cb08ac0e261ad52026b1370c2e0d8b406f341be1e6d5701d31451944968ffe38c0d9c122596c16cfebd453556577eaafc1a649eb5fe5880ec29f4cfb4fe3ad7ba7f01f613f48e629188816b03238d26bc5fc2a40b33f730b1f70dd81e49ec0a656e6473747265616d0a656e646f626a0a3131332030206f626a0a3c3c2f5469746c652853656c662d62696c6c656420696e766f6963652034292f43726561746f7228547970737420302e31352e31292f4d6f644461746528443a32303236313130313030303030305a292f4372656174696f6e4461746528443a32303236313130313030303030305a293e3e0a656e646f626a0a3131342030206f626a0a3c3c2f4c656e67746820343037372f547970652f4d657461646174612f537562747970652f584d4c3e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a73744576743d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f73547970652f5265736f757263654576656e7423222020786d6c6e733a786d704d4d3d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f222020786d6c6e733a786d705450673d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f742f70672f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f222020786d6c6e733a70646661457874656e73696f6e3d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f657874656e73696f6e2f222020786d6c6e733a70646661536368656d613d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f736368656d6123222020786d6c6e733a7064666150726f70657274793d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f70726f70657274792322203e3c64633a7469746c653e3c7264663a416c743e3c7264663a6c6920786d6c3a6c616e673d22782d64656661756c74223e53656c662d62696c6c656420696e766f69636520343c2f7264663a6c693e3c2f7264663a416c743e3c2f64633a7469746c653e3c786d703a43726561746f72546f6f6c3e547970737420302e31352e313c2f786d703a43726561746f72546f6f6c3e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e656e3c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c786d703a4d6f64696679446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a4d6f64696679446174653e3c786d703a437265617465446174653e323032362d31312d30315430303a30303a30305a3c2f786d703a437265617465446174653e3c786d704d4d3a486973746f72793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e73617665643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a696e7374616e636549443e576252325942655766426b372b346a743277356f32413d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c73744576743a616374696f6e3e636f6e7665727465643c2f73744576743a616374696f6e3e3c73744576743a7768656e3e323032362d31312d30315430303a30303a30305a3c2f73744576743a7768656e3e3c73744576743a736f6674776172654167656e743e547970737420302e31352e313c2f73744576743a736f6674776172654167656e743e3c73744576743a696e7374616e636549443e576252325942655766426b372b346a743277356f32413d3d5f736f757263653c2f73744576743a696e7374616e636549443e3c2f7264663a6c693e3c2f7264663a5365713e3c2f786d704d4d3a486973746f72793e3c70646661457874656e73696f6e3a736368656d61733e3c7264663a4261673e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e584d50204d65646961204d616e6167656d656e7420736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f6d6d2f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e786d704d4d3c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e55554944206261736564206964656e74696669657220666f7220737065636966696320696e6361726e6174696f6e206f66206120646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e496e7374616e636549443c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e41646f62652050444620736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e7064663c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4b6579776f726473206173736f63696174656420776974682074686520646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e4b6579776f7264733c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e56657273696f6e206f6620746865205044462073706563696669636174696f6e20746f2077686963682074686520646f63756d656e7420636f6e666f726d733c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50444656657273696f6e3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e4e616d65206f6620746865206170706c69636174696f6e20746861742063726561746564207468652050444620646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e50726f64756365723c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e576865746865722074686520646f63756d656e7420686173206265656e20747261707065643c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e547261707065643c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c2f7264663a4261673e3c2f70646661457874656e73696f6e3a736368656d61733e3c7064666169643a706172743e323c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e423c2f7064666169643a636f6e666f726d616e63653e3c786d705450673a4e50616765733e313c2f786d705450673a4e50616765733e3c64633a666f726d61743e6170706c69636174696f6e2f7064663c2f64633a666f726d61743e3c786d704d4d3a496e7374616e636549443e576252325942655766426b372b346a743277356f32413d3d3c2f786d704d4d3a496e7374616e636549443e3c786d704d4d3a446f63756d656e7449443e576252325942655766426b372b346a743277356f32413d3d3c2f786d704d4d3a446f63756d656e7449443e3c786d704d4d3a52656e646974696f6e436c6173733e70726f6f663c2f786d704d4d3a52656e646974696f6e436c6173733e3c7064663a50444656657273696f6e3e312e373c2f7064663a50444656657273696f6e3e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a3131352030206f626a0a3c3c2f547970652f436174616c6f672f50616765732031203020522f4d6574616461746120313134203020522f4f7574707574496e74656e74732036203020522f4c616e6728656e292f53747275637454726565526f6f742037203020522f4d61726b496e666f3c3c2f4d61726b656420747275652f53757370656374732066616c73653e3e2f566965776572507265666572656e6365733c3c2f446972656374696f6e2f4c32523e3e2f4f75746c696e65732034203020523e3e0a656e646f626a0a787265660a30203131360a3030303030303030303020363535333520660d0a30303030303030303136203030303030206e0d0a30303030303030303639203030303030206e0d0a30303030303030313430203030303030206e0d0a30303030303030323235203030303030206e0d0a30303030303030323930203030303030206e0d0a30303030303030343533203030303030206e0d0a30303030303030343736203030303030206e0d0a30303030303030373135203030303030206e0d0a30303030303031303838203030303030206e0d0a30303030303031313533203030303030206e0d0a30303030303031323535203030303030206e0d0a30303030303031333231203030303030206e0d0a30303030303031343235203030303030206e0d0a30303030303031343934203030303030206e0d0a30303030303031353630203030303030206e0d0a30303030303031363636203030303030206e0d0a30303030303031373335203030303030206e0d0a30303030303031383034203030303030206e0d0a30303030303031393036203030303030206e0d0a30303030303031393638203030303030206e0d0a30303030303032303731203030303030206e0d0a30303030303032313333203030303030206e0d0a30303030303032323336203030303030206e0d0a30303030303032323938203030303030206e0d0a30303030303032343031203030303030206e0d0a30303030303032343633203030303030206e0d0a30303030303032353636203030303030206e0d0a30303030303032363238203030303030206e0d0a30303030303032373331203030303030206e0d0a30303030303032373933203030303030206e0d0a30303030303032383936203030303030206e0d0a30303030303032393538203030303030206e0d0a30303030303033303631203030303030206e0d0a30303030303033313233203030303030206e0d0a30303030303033323236203030303030206e0d0a30303030303033323838203030303030206e0d0a30303030303033333931203030303030206e0d0a30303030303033343533203030303030206e0d0a30303030303033353738203030303030206e0d0a30303030303033383234203030303030206e0d0a30303030303034303730203030303030206e0d0a30303030303034333136203030303030206e0d0a30303030303034353632203030303030206e0d0a30303030303034363434203030303030206e0d0a30303030303034373038203030303030206e0d0a30303030303034383838203030303030206e0d0a30303030303035303638203030303030206e0d0a30303030303035323438203030303030206e0d0a30303030303035343238203030303030206e0d0a30303030303035353130203030303030206e0d0a30303030303035363930203030303030206e0d0a30303030303035383730203030303030206e0d0a30303030303036303530203030303030206e0d0a30303030303036323330203030303030206e0d0a30303030303036333132203030303030206e0d0a30303030303036343932203030303030206e0d0a30303030303036363732203030303030206e0d0a30303030303036383532203030303030206e0d0a30303030303037303332203030303030206e0d0a30303030303037313134203030303030206e0d0a30303030303037313932203030303030206e0d0a30303030303037333236203030303030206e0d0a30303030303037353431203030303030206e0d0a30303030303037373536203030303030206e0d0a30303030303037383234203030303030206e0d0a30303030303037383838203030303030206e0d0a30303030303037393637203030303030206e0d0a30303030303038303730203030303030206e0d0a30303030303038313332203030303030206e0d0a30303030303038323335203030303030206e0d0a30303030303038323937203030303030206e0d0a30303030303038343030203030303030206e0d0a30303030303038343632203030303030206e0d0a30303030303038353635203030303030206e0d0a30303030303038363237203030303030206e0d0a30303030303038373330203030303030206e0d0a30303030303038373932203030303030206e0d0a30303030303038383935203030303030206e0d0a30303030303038393537203030303030206e0d0a30303030303039303630203030303030206e0d0a30303030303039313232203030303030206e0d0a30303030303039323235203030303030206e0d0a30303030303039323837203030303030206e0d0a30303030303039333938203030303030206e0d0a30303030303039343931203030303030206e0d0a30303030303039353631203030303030206e0d0a30303030303039363634203030303030206e0d0a30303030303039373236203030303030206e0d0a30303030303039383239203030303030206e0d0a30303030303039383931203030303030206e0d0a30303030303039393630203030303030206e0d0a30303030303130303935203030303030206e0d0a30303030303130313331203030303030206e0d0a30303030303130313637203030303030206e0d0a30303030303130323138203030303030206e0d0a30303030303130323639203030303030206e0d0a30303030303130333838203030303030206e0d0a30303030303130353238203030303030206e0d0a30303030303131313336203030303030206e0d0a30303030303131333435203030303030206e0d0a30303030303131343837203030303030206e0d0a30303030303132323037203030303030206e0d0a30303030303132343139203030303030206e0d0a30303030303132353436203030303030206e0d0a30303030303132363239203030303030206e0d0a30303030303133323439203030303030206e0d0a30303030303136383630203030303030206e0d0a30303030303136393432203030303030206e0d0a30303030303137363234203030303030206e0d0a30303030303232343035203030303030206e0d0a30303030303234333635203030303030206e0d0a30303030303234373732203030303030206e0d0a30303030303235313135203030303030206e0d0a30303030303235323437203030303030206e0d0a30303030303239343032203030303030206e0d0a747261696c65720a3c3c2f53697a65203131362f526f6f7420313135203020522f496e666f20313133203020522f49445b28576252325942655766426b372b346a743277356f32413d3d2928576252325942655766426b372b346a743277356f32413d3d295d3e3e0a7374617274787265660a32393630370a2525454f46	\N	2026-10-01	\N	1
\.


--
-- Data for Name: billing_invoicerate; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_invoicerate (currency, day, invoice_id) FROM stdin;
USD	2026-10-10	1
USD	2026-10-10	3
\.


--
-- Data for Name: billing_payment; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_payment (invoice_id, paid_on) FROM stdin;
3	2026-11-01
\.


--
-- Data for Name: billing_rate; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_rate (id, currency, day, rate, source, added_at) FROM stdin;
1	USD	2026-10-10	1.25	made up	2026-10-10 12:00:00+00
\.


--
-- Data for Name: billing_ratefetch; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_ratefetch (id, due_at, unfinished_runs, failure) FROM stdin;
\.


--
-- Data for Name: billing_totalswatermark; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.billing_totalswatermark (operator_id, through, time_zone) FROM stdin;
\.


--
-- Data for Name: catalogue_gamesync; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.catalogue_gamesync (provider_id, due_at, unfinished_runs, failure) FROM stdin;
1	2026-12-29 13:00:00+00	0	
\.


--
-- Data for Name: django_admin_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.django_admin_log (id, action_time, object_id, object_repr, action_flag, change_message, content_type_id, user_id) FROM stdin;
\.


--
-- Data for Name: django_content_type; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.django_content_type (id, app_label, model) FROM stdin;
1	wallet	transaction
2	backoffice	pendingoperation
3	backoffice	refusedoperation
4	wallet	grant
5	backoffice	campaign
6	archive	part
7	archive	file
8	archive	copy
9	archive	feedpart
10	archive	archiverun
11	backoffice	dispute
12	backoffice	staff
13	backoffice	job
14	backoffice	chunk
15	backoffice	proposal
16	backoffice	auditentry
17	backoffice	nextkey
18	backoffice	submission
19	backoffice	handover
20	billing	company
21	billing	invoice
22	billing	ratefetch
23	billing	totalswatermark
24	billing	dailytotal
25	billing	payment
26	billing	invoicerate
27	billing	rate
28	billing	adjustment
29	billing	contract
30	catalogue	gamesync
31	reconciliation	closedmonth
32	reconciliation	operatormonth
33	stream	watermark
34	stream	streamkey
35	stream	slot
36	ingest	source
37	ingest	message
38	ingest	connection
39	ingest	stream
40	ingest	event
41	ingest	archivedevents
42	ingest	archivedround
43	settlement	paytable
44	settlement	pulse
45	settlement	table
46	settlement	feed
47	settlement	tableround
48	settlement	revision
49	settlement	payout
50	settlement	note
51	settlement	bet
52	wallet	change
53	wallet	heartbeat
54	wallet	nonce
55	wallet	operator
56	wallet	provider
57	wallet	recentcalls
58	wallet	total
59	wallet	alert
60	wallet	game
61	wallet	session
62	wallet	round
63	wallet	attempt
64	wallet	unfinishedupgrade
65	wallet	refusedsignatures
66	wallet	savedbatch
67	wallet	signingkeyuse
68	wallet	player
69	wallet	configchange
70	wallet	pastmarket
71	wallet	unit
72	wallet	details
73	wallet	block
74	wallet	gameending
75	wallet	indexpage
76	wallet	indexcollision
77	wallet	namekey
78	wallet	erasure
79	admin	logentry
80	axes	accessattempt
81	axes	accesslog
82	axes	accessfailurelog
83	axes	accessattemptexpiration
84	auth	permission
85	auth	group
86	contenttypes	contenttype
87	sessions	session
\.


--
-- Data for Name: django_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.django_migrations (id, app, name, applied) FROM stdin;
1	contenttypes	0001_initial	2026-12-31 10:22:30.927725+00
2	wallet	0001_initial	2026-12-31 10:22:31.846051+00
3	settlement	0001_initial	2026-12-31 10:22:32.205844+00
4	backoffice	0001_initial	2026-12-31 10:22:32.476024+00
5	admin	0001_initial	2026-12-31 10:22:32.526145+00
6	admin	0002_logentry_remove_auto_add	2026-12-31 10:22:32.537901+00
7	admin	0003_logentry_add_action_flag_choices	2026-12-31 10:22:32.548193+00
8	ingest	0001_initial	2026-12-31 10:22:32.883902+00
9	ingest	0002_archived_events	2026-12-31 10:22:33.082647+00
10	ingest	0003_event_by_message	2026-12-31 10:22:33.185408+00
11	wallet	0002_wins_in_doubt	2026-12-31 10:22:33.583494+00
12	settlement	0002_bounded_betting	2026-12-31 10:22:33.611002+00
13	settlement	0003_archived_bets	2026-12-31 10:22:33.833793+00
14	wallet	0003_monitoring	2026-12-31 10:22:33.8934+00
15	wallet	0004_players	2026-12-31 10:22:34.190497+00
16	wallet	0005_brands_and_units	2026-12-31 10:22:34.497068+00
17	wallet	0006_catalogue	2026-12-31 10:22:38.153729+00
18	wallet	0007_controls	2026-12-31 10:22:38.871022+00
19	wallet	0008_grants	2026-12-31 10:22:39.665969+00
20	backoffice	0002_forms_and_accounts	2026-12-31 10:22:39.761422+00
21	backoffice	0003_campaigns	2026-12-31 10:22:39.816265+00
22	backoffice	0004_billing	2026-12-31 10:22:39.916198+00
23	backoffice	0005_archived_rounds	2026-12-31 10:22:40.48796+00
24	wallet	0009_plays	2026-12-31 10:22:41.629195+00
25	wallet	0010_zero_bets	2026-12-31 10:22:41.9079+00
26	wallet	0011_game_endings	2026-12-31 10:22:42.089005+00
27	wallet	0012_archive_index	2026-12-31 10:22:42.371049+00
28	archive	0001_initial	2026-12-31 10:22:43.294354+00
29	archive	0002_guards	2026-12-31 10:22:43.346661+00
30	archive	0003_feed_and_schedule	2026-12-31 10:22:43.483646+00
31	archive	0004_feed_guards	2026-12-31 10:22:43.53782+00
32	contenttypes	0002_remove_content_type_name	2026-12-31 10:22:43.636508+00
33	auth	0001_initial	2026-12-31 10:22:43.909617+00
34	auth	0002_alter_permission_name_max_length	2026-12-31 10:22:44.018582+00
35	auth	0003_alter_user_email_max_length	2026-12-31 10:22:44.039072+00
36	auth	0004_alter_user_username_opts	2026-12-31 10:22:44.064559+00
37	auth	0005_alter_user_last_login_null	2026-12-31 10:22:44.099141+00
38	auth	0006_require_contenttypes_0002	2026-12-31 10:22:44.115285+00
39	auth	0007_alter_validators_add_error_messages	2026-12-31 10:22:44.138017+00
40	auth	0008_alter_user_username_max_length	2026-12-31 10:22:44.159283+00
41	auth	0009_alter_user_last_name_max_length	2026-12-31 10:22:44.17542+00
42	auth	0010_alter_group_name_max_length	2026-12-31 10:22:44.244786+00
43	auth	0011_update_proxy_permissions	2026-12-31 10:22:44.346209+00
44	auth	0012_alter_user_first_name_max_length	2026-12-31 10:22:44.356893+00
45	axes	0001_initial	2026-12-31 10:22:44.38038+00
46	axes	0002_auto_20151217_2044	2026-12-31 10:22:44.422241+00
47	axes	0003_auto_20160322_0929	2026-12-31 10:22:44.455717+00
48	axes	0004_auto_20181024_1538	2026-12-31 10:22:44.486503+00
49	axes	0005_remove_accessattempt_trusted	2026-12-31 10:22:44.494385+00
50	axes	0006_remove_accesslog_trusted	2026-12-31 10:22:44.500132+00
51	axes	0007_alter_accessattempt_unique_together	2026-12-31 10:22:44.615754+00
52	axes	0008_accessfailurelog	2026-12-31 10:22:44.665359+00
53	axes	0009_add_session_hash	2026-12-31 10:22:44.683413+00
54	axes	0010_accessattemptexpiration	2026-12-31 10:22:44.71413+00
55	wallet	0013_erasure	2026-12-31 10:22:45.460628+00
56	backoffice	0006_erasure	2026-12-31 10:22:45.545409+00
57	reconciliation	0001_initial	2026-12-31 10:22:45.612838+00
58	billing	0001_initial	2026-12-31 10:22:46.245681+00
59	billing	0002_guards	2026-12-31 10:22:46.257969+00
60	catalogue	0001_initial	2026-12-31 10:22:46.318308+00
61	sessions	0001_initial	2026-12-31 10:22:46.330077+00
62	stream	0001_initial	2026-12-31 10:22:46.980792+00
\.


--
-- Data for Name: django_session; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.django_session (session_key, session_data, expire_date) FROM stdin;
30m2czq8sbvfnu1f46u0nm8xif80wufx	.eJxVizsOAiEQQO9CbTaAhI-lV_AAZGBmgGiWhGUr4911Ewtt3-cpIuyzxn2jERuKi1Di9MsS5Duth4BSBhWYfSwH7Mwt0_Lopa3LbQLz9Zv-_RW2-pm1kRl8dkoDo2fnrYczBk0hWJDZkYaAxiRtrUIK3hmfWRp2lCRyIPF6A7Z9OA4:1xiVs0:J6Xgma_9ax-x83S3Y_BRYvIMvEbeiQbGsN4dU5lSmBI	2026-12-30 00:00:00+00
0zhs7cl78nf7g06syutbz81lrmjslsw3	.eJxVi0sOgjAQQO_StSFlSqG49AocoJmZzhSigaSUlfHuSuJCt-_zNBGPOsdjlxKXZK4GzOWXEfJd1lNgzkUy1q00J9xUF5bmseVlbaaKqrdv-vfPuM-fOVELQ-iERrJMfnAonpMCioyhtd3QA3HwnYolF0YR56EHSCmxtsJqXm_PkTiw:1xiVs0:4t6ziSCFbC0nvrlG0NgG-Qd6FxLSnoMAJ0aDGXs6ZBo	2026-12-30 00:00:00+00
\.


--
-- Data for Name: ingest_archivedevents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_archivedevents (stream_id, part_id, page, offsets, hashes) FROM stdin;
1	1	0	{1,2}	{-311001230276478760,6543870105092148911}
\.


--
-- Data for Name: ingest_archivedround; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_archivedround (stream_id, part_id, round_key, is_past_betting, revs, cards) FROM stdin;
1	1	old	t	{1}	[]
\.


--
-- Data for Name: ingest_connection; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_connection (id, address, agent, capabilities, opened_at, closed_at, source_id) FROM stdin;
5b1fa025-75d6-451e-9624-bc1f4409dfd8	127.0.0.1	tests	{}	2026-12-29 12:00:00+00	2026-12-29 12:00:00+00	1
\.


--
-- Data for Name: ingest_event; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_event (seq, received_at, type, content, round_key, "position", card, rev, problem, message_id, stream_id) FROM stdin;
3	2026-12-29 12:00:00+00	round.open	{"data":{"closesAt":"2026-12-29T12:00:10+00:00"},"game":"baccarat","prev":2,"roundKey":"disputed","seq":3,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.open","v":1}	disputed	\N	\N	\N	\N	3	1
4	2026-12-29 12:00:00+00	round.close	{"data":{},"game":"baccarat","prev":3,"roundKey":"disputed","seq":4,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.close","v":1}	disputed	\N	\N	\N	\N	4	1
5	2026-12-29 12:00:00+00	round.result	{"data":{"complete":true,"result":{"banker":5,"bankerPair":false,"cards":{"B1":"2H","B2":"3C","P1":"9S","P2":"KD"},"player":9,"playerPair":false,"winner":"P"},"rev":1},"game":"baccarat","prev":4,"roundKey":"disputed","seq":5,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.result","v":1}	disputed	\N	\N	1	\N	5	1
6	2026-12-29 12:00:00+00	round.correct	{"data":{"complete":true,"result":{"banker":9,"bankerPair":false,"cards":{"B1":"9S","B2":"KD","P1":"2H","P2":"3C"},"player":5,"playerPair":false,"winner":"P"},"rev":2},"game":"baccarat","prev":5,"roundKey":"disputed","seq":6,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.correct","v":1}	disputed	\N	\N	2	data.result.winner: is P, but the other facts make it B	6	1
7	2026-12-29 12:00:00+00	round.open	{"data":{"closesAt":"2026-12-29T12:00:10+00:00"},"game":"baccarat","prev":6,"roundKey":"corrected","seq":7,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.open","v":1}	corrected	\N	\N	\N	\N	7	1
8	2026-12-29 12:00:00+00	round.result	{"data":{"complete":true,"result":{"banker":5,"bankerPair":false,"cards":{"B1":"2H","B2":"3C","P1":"9S","P2":"KD"},"player":9,"playerPair":false,"winner":"P"},"rev":1},"game":"baccarat","prev":7,"roundKey":"corrected","seq":8,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.result","v":1}	corrected	\N	\N	1	\N	8	1
9	2026-12-29 12:00:00+00	round.correct	{"data":{"complete":true,"result":{"banker":9,"bankerPair":false,"cards":{"B1":"9S","B2":"KD","P1":"2H","P2":"3C"},"player":5,"playerPair":false,"winner":"B"},"rev":2},"game":"baccarat","prev":8,"roundKey":"corrected","seq":9,"table":"B001","ts":"2026-12-29T12:00:00+00:00","type":"round.correct","v":1}	corrected	\N	\N	2	\N	9	1
1	2026-12-29 12:00:00+00	round.open	{"data":{"closesAt":"2026-12-29T12:00:10+00:00"},"game":"dragon_tiger","prev":0,"roundKey":"void","seq":1,"table":"D001","ts":"2026-12-29T12:00:00+00:00","type":"round.open","v":1}	void	\N	\N	\N	\N	10	2
2	2026-12-29 12:00:00+00	round.cancel	{"data":{"reason":"misdeal"},"game":"dragon_tiger","prev":1,"roundKey":"void","seq":2,"table":"D001","ts":"2026-12-29T12:00:00+00:00","type":"round.cancel","v":1}	void	\N	\N	\N	\N	11	2
\.


--
-- Data for Name: ingest_message; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_message (id, connection_id, received_at, body, verdicts, source_id) FROM stdin;
3	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e6f70656e222c20227461626c65223a202242303031222c2022736571223a20332c202270726576223a20322c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a20226469737075746564222c202267616d65223a20226261636361726174222c202264617461223a207b22636c6f7365734174223a2022323032362d31322d32395431323a30303a31302b30303a3030227d7d5d7d	[{"seq": 3, "table": "B001", "verdict": "accepted"}]	1
4	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e636c6f7365222c20227461626c65223a202242303031222c2022736571223a20342c202270726576223a20332c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a20226469737075746564222c202267616d65223a20226261636361726174222c202264617461223a207b7d7d5d7d	[{"seq": 4, "table": "B001", "verdict": "accepted"}]	1
5	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e726573756c74222c20227461626c65223a202242303031222c2022736571223a20352c202270726576223a20342c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a20226469737075746564222c202267616d65223a20226261636361726174222c202264617461223a207b22726576223a20312c2022636f6d706c657465223a20747275652c2022726573756c74223a207b226361726473223a207b225031223a20223953222c20224231223a20223248222c20225032223a20224b44222c20224232223a20223343227d2c2022706c61796572223a20392c202262616e6b6572223a20352c202277696e6e6572223a202250222c2022706c6179657250616972223a2066616c73652c202262616e6b657250616972223a2066616c73657d7d7d5d7d	[{"seq": 5, "table": "B001", "verdict": "accepted"}]	1
6	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e636f7272656374222c20227461626c65223a202242303031222c2022736571223a20362c202270726576223a20352c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a20226469737075746564222c202267616d65223a20226261636361726174222c202264617461223a207b22726576223a20322c2022636f6d706c657465223a20747275652c2022726573756c74223a207b226361726473223a207b225031223a20223248222c20224231223a20223953222c20225032223a20223343222c20224232223a20224b44227d2c2022706c61796572223a20352c202262616e6b6572223a20392c202277696e6e6572223a202250222c2022706c6179657250616972223a2066616c73652c202262616e6b657250616972223a2066616c73657d7d7d5d7d	[{"seq": 6, "table": "B001", "message": "data.result.winner: is P, but the other facts make it B", "verdict": "RESULT_INCONSISTENT"}]	1
7	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e6f70656e222c20227461626c65223a202242303031222c2022736571223a20372c202270726576223a20362c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a2022636f72726563746564222c202267616d65223a20226261636361726174222c202264617461223a207b22636c6f7365734174223a2022323032362d31322d32395431323a30303a31302b30303a3030227d7d5d7d	[{"seq": 7, "table": "B001", "verdict": "accepted"}]	1
8	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e726573756c74222c20227461626c65223a202242303031222c2022736571223a20382c202270726576223a20372c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a2022636f72726563746564222c202267616d65223a20226261636361726174222c202264617461223a207b22726576223a20312c2022636f6d706c657465223a20747275652c2022726573756c74223a207b226361726473223a207b225031223a20223953222c20224231223a20223248222c20225032223a20224b44222c20224232223a20223343227d2c2022706c61796572223a20392c202262616e6b6572223a20352c202277696e6e6572223a202250222c2022706c6179657250616972223a2066616c73652c202262616e6b657250616972223a2066616c73657d7d7d5d7d	[{"seq": 8, "table": "B001", "verdict": "accepted"}]	1
9	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e636f7272656374222c20227461626c65223a202242303031222c2022736571223a20392c202270726576223a20382c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a2022636f72726563746564222c202267616d65223a20226261636361726174222c202264617461223a207b22726576223a20322c2022636f6d706c657465223a20747275652c2022726573756c74223a207b226361726473223a207b225031223a20223248222c20224231223a20223953222c20225032223a20223343222c20224232223a20224b44227d2c2022706c61796572223a20352c202262616e6b6572223a20392c202277696e6e6572223a202242222c2022706c6179657250616972223a2066616c73652c202262616e6b657250616972223a2066616c73657d7d7d5d7d	[{"seq": 9, "table": "B001", "verdict": "accepted"}]	1
10	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e6f70656e222c20227461626c65223a202244303031222c2022736571223a20312c202270726576223a20302c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a2022766f6964222c202267616d65223a2022647261676f6e5f7469676572222c202264617461223a207b22636c6f7365734174223a2022323032362d31322d32395431323a30303a31302b30303a3030227d7d5d7d	[{"seq": 1, "table": "D001", "verdict": "accepted"}]	1
11	\N	2026-12-29 12:00:00+00	\\x7b226576656e7473223a205b7b2276223a20312c202274797065223a2022726f756e642e63616e63656c222c20227461626c65223a202244303031222c2022736571223a20322c202270726576223a20312c20227473223a2022323032362d31322d32395431323a30303a30302b30303a3030222c2022726f756e644b6579223a2022766f6964222c202267616d65223a2022647261676f6e5f7469676572222c202264617461223a207b22726561736f6e223a20226d69736465616c227d7d5d7d	[{"seq": 2, "table": "D001", "verdict": "accepted"}]	1
12	5b1fa025-75d6-451e-9624-bc1f4409dfd8	2026-12-29 12:00:00+00	\\x7b226f70223a202270726f6265227d	[{"seq": null, "table": null, "message": "op: must be hello, events or heartbeat", "verdict": "INVALID_EVENT"}]	1
\.


--
-- Data for Name: ingest_source; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_source (id, code, name, enabled, dialect, secrets, allowed_ips, trust, transports, tables, pulse_id) FROM stdin;
1	one	one	t	native	gAAAAABqyijAqXWMs9dfvP7a5zO-8tknw8i43MT9cr5TG2LgrcYoYhEnURdlH7JFGxKuXdltXcEVFZITL9TT7JgvdDEJXnyd5g==	[]	standard	["https", "websocket"]	[]	1
2	two	two	t	native	gAAAAABqyijA6GkgnYUvxwJC1BE7zgtDz69favkIsYtX9RFEwXhe_IU-pdznGExkTU1jWiQThDrFUJL78siCVj59L_knZMv9SQ==	[]	standard	["https", "websocket"]	[]	2
\.


--
-- Data for Name: ingest_stream; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ingest_stream (feed_id, name, last_seq, unknown_events, unbound_from_id, unbound_at_seq, owner_id, source_id) FROM stdin;
3	N001	0	0	\N	0	\N	1
1	B001	9	0	\N	0	\N	1
2	D001	2	0	\N	0	\N	1
\.


--
-- Data for Name: reconciliation_closedmonth; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.reconciliation_closedmonth (month, began_at, closed_at) FROM stdin;
2026-10-01	2026-11-01 12:00:00+00	2026-11-01 12:01:00+00
\.


--
-- Data for Name: reconciliation_operatormonth; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.reconciliation_operatormonth (time_zone, midnights, digest, unfinished, month, operator_id) FROM stdin;
UTC	{"2026-10-01 00:00:00+00","2026-10-02 00:00:00+00","2026-10-03 00:00:00+00","2026-10-04 00:00:00+00","2026-10-05 00:00:00+00","2026-10-06 00:00:00+00","2026-10-07 00:00:00+00","2026-10-08 00:00:00+00","2026-10-09 00:00:00+00","2026-10-10 00:00:00+00","2026-10-11 00:00:00+00","2026-10-12 00:00:00+00","2026-10-13 00:00:00+00","2026-10-14 00:00:00+00","2026-10-15 00:00:00+00","2026-10-16 00:00:00+00","2026-10-17 00:00:00+00","2026-10-18 00:00:00+00","2026-10-19 00:00:00+00","2026-10-20 00:00:00+00","2026-10-21 00:00:00+00","2026-10-22 00:00:00+00","2026-10-23 00:00:00+00","2026-10-24 00:00:00+00","2026-10-25 00:00:00+00","2026-10-26 00:00:00+00","2026-10-27 00:00:00+00","2026-10-28 00:00:00+00","2026-10-29 00:00:00+00","2026-10-30 00:00:00+00","2026-10-31 00:00:00+00","2026-11-01 00:00:00+00"}	2260fde9ad52ab94cac98569cb4bc7ee75fc00e93687e321d94c6377ef2eaacb	[]	2026-10-01	1
UTC	{"2026-10-01 00:00:00+00","2026-10-02 00:00:00+00","2026-10-03 00:00:00+00","2026-10-04 00:00:00+00","2026-10-05 00:00:00+00","2026-10-06 00:00:00+00","2026-10-07 00:00:00+00","2026-10-08 00:00:00+00","2026-10-09 00:00:00+00","2026-10-10 00:00:00+00","2026-10-11 00:00:00+00","2026-10-12 00:00:00+00","2026-10-13 00:00:00+00","2026-10-14 00:00:00+00","2026-10-15 00:00:00+00","2026-10-16 00:00:00+00","2026-10-17 00:00:00+00","2026-10-18 00:00:00+00","2026-10-19 00:00:00+00","2026-10-20 00:00:00+00","2026-10-21 00:00:00+00","2026-10-22 00:00:00+00","2026-10-23 00:00:00+00","2026-10-24 00:00:00+00","2026-10-25 00:00:00+00","2026-10-26 00:00:00+00","2026-10-27 00:00:00+00","2026-10-28 00:00:00+00","2026-10-29 00:00:00+00","2026-10-30 00:00:00+00","2026-10-31 00:00:00+00","2026-11-01 00:00:00+00"}	75c8e7d9fff0c932c2371120cfd2040fe77bb06baca90a4cec30c2f5bc1820f4	[]	2026-10-01	2
\.


--
-- Data for Name: settlement_bet; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_bet (transaction_id, player_round_id, placed_at, wagers, places, returns, win_id, is_refunded, pay_table_id, round_id) FROM stdin;
01a2c1ab-ee00-7000-8000-5337c7b1ac28	01a2c1ab-ee00-7000-8000-08d4f3eeeaea	2026-12-29 12:00:00+00	[["player", "10"]]	2	["20.00"]	01a2c1ab-ee00-7000-8000-270bc5c4a366	f	1	01a2c1ab-ee00-7000-8000-38e9366e2715
01a2c1ab-ee00-7000-8000-5e37bce0d352	01a2c1ab-ee00-7000-8000-3d36c3089d2d	2026-12-29 12:00:00+00	[["banker", "10"]]	2	["0.00"]	01a2c1ab-ee00-7000-8000-44d5ea3dd1f4	f	1	01a2c1ab-ee00-7000-8000-38e9366e2715
01a2c1ab-ee00-7000-8000-4016f0fc7cb4	01a2c1ab-ee00-7000-8000-1d71519d8b16	2026-12-29 12:00:00+00	[["player", "1"], ["tie", "0.50"]]	2	["0.00", "0.00"]	01a2c1ab-ee00-7000-8000-54f8f31dbdd2	f	1	01a2c1ab-ee00-7000-8000-3053009c70c4
01a2c1ab-ee00-7000-8000-7a528fbdb54a	01a2c1ab-ee00-7000-8000-3e7837af0444	2026-12-29 12:00:00+00	[["dragon", "1"]]	2	\N	\N	t	2	01a2c1ab-ee00-7000-8000-0f34bf6f0818
\.


--
-- Data for Name: settlement_feed; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_feed (id, priority, reported, is_cut_off, caught_up_to, pulse_id, table_id) FROM stdin;
1	1	ok	f	\N	1	4
2	1	ok	f	\N	1	5
3	1	ok	f	\N	1	6
\.


--
-- Data for Name: settlement_note; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_note (id, code, text, created_at, round_id) FROM stdin;
1	DISPUTED	rev 2 failed its check	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-38e9366e2715
2	RESULT_INCONSISTENT	rev 2: data.result.winner: is P, but the other facts make it B	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-38e9366e2715
3	CANCELLED	the source cancelled the round: misdeal	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-0f34bf6f0818
\.


--
-- Data for Name: settlement_payout; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_payout (id, created_at, done_through, round_id) FROM stdin;
\.


--
-- Data for Name: settlement_paytable; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_paytable (id, figures) FROM stdin;
1	{"big": "0.54", "tie": "8", "small": "1.5", "banker": "0.95", "player": "1", "lucky_six": "12", "banker_pair": "11", "either_pair": "5", "player_pair": "11", "perfect_pair": "25", "banker_no_commission": "1", "lucky_six_three_cards": "20", "banker_no_commission_on_six": "0.5"}
2	{"tie": "8", "tiger": "1", "dragon": "1", "suited_tie": "50", "returned_on_tie": "0.5"}
3	{"p1_equal": "0.95", "p2_equal": "0.95", "p3_equal": "0.95", "p1_double": "0.95", "p2_double": "0.95", "p3_double": "0.95", "times_bull_bull": "3", "times_five_faces": "5", "times_bull_7_to_9": "2", "times_up_to_bull_6": "1"}
\.


--
-- Data for Name: settlement_pulse; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_pulse (id, alive_until, clock_offset_ms) FROM stdin;
2	\N	\N
1	2026-12-29 12:00:15+00	\N
\.


--
-- Data for Name: settlement_revision; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_revision (rev, result, complete, problem, reason, received_at, round_id) FROM stdin;
1	{"cards": {"B1": "2H", "B2": "3C", "P1": "9S", "P2": "KD"}, "banker": 5, "player": 9, "winner": "P", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-10-10 12:00:00+00	01a125af-2e00-7000-8000-1b819dfd5fe4
1	{"cards": {"B1": "2H", "B2": "3C", "P1": "9S", "P2": "KD"}, "banker": 5, "player": 9, "winner": "P", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-38e9366e2715
2	{"cards": {"B1": "9S", "B2": "KD", "P1": "2H", "P2": "3C"}, "banker": 9, "player": 5, "winner": "P", "bankerPair": false, "playerPair": false}	t	data.result.winner: is P, but the other facts make it B	\N	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-38e9366e2715
1	{"cards": {"B1": "2H", "B2": "3C", "P1": "9S", "P2": "KD"}, "banker": 5, "player": 9, "winner": "P", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-3053009c70c4
2	{"cards": {"B1": "9S", "B2": "KD", "P1": "2H", "P2": "3C"}, "banker": 9, "player": 5, "winner": "B", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-3053009c70c4
\.


--
-- Data for Name: settlement_table; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_table (entry_id, game, limits, void_after_seconds, video_url, pay_table_id) FROM stdin;
4	baccarat	{"BTC": {"max": "1", "min": "0.00000001"}, "EUR": {"max": "50", "min": "0.10"}, "JPY": {"max": "50", "min": "1"}}	600	\N	1
5	dragon_tiger	{"BTC": {"max": "1", "min": "0.00000001"}, "EUR": {"max": "50", "min": "0.10"}, "JPY": {"max": "50", "min": "1"}}	600	\N	2
6	niu_niu	{"BTC": {"max": "1", "min": "0.00000001"}, "EUR": {"max": "50", "min": "0.10"}, "JPY": {"max": "50", "min": "1"}}	600	\N	3
\.


--
-- Data for Name: settlement_tableround; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settlement_tableround (id, key, created_at, closes_at, version, is_current, state, flagged, disputed, cards, rev, result, complete, refund_bets_after, void_at, first_settled_at, feed_id, table_id, archived_bets, last_archived_bet_at) FROM stdin;
01a125af-2e00-7000-8000-1b819dfd5fe4	old	2026-10-10 12:00:00+00	2026-10-10 12:00:10+00	3	f	settled	f	f	{}	1	{"cards": {"B1": "2H", "B2": "3C", "P1": "9S", "P2": "KD"}, "banker": 5, "player": 9, "winner": "P", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-10-10 12:00:00+00	1	4	1	2026-10-10 12:00:00+00
01a2c1ab-ee00-7000-8000-38e9366e2715	disputed	2026-12-29 12:00:00+00	2026-12-29 12:00:10+00	5	f	settled	f	t	{}	1	{"cards": {"B1": "2H", "B2": "3C", "P1": "9S", "P2": "KD"}, "banker": 5, "player": 9, "winner": "P", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-12-29 12:00:00+00	1	4	0	\N
01a2c1ab-ee00-7000-8000-3053009c70c4	corrected	2026-12-29 12:00:00+00	2026-12-29 12:00:10+00	3	t	settled	f	f	{}	2	{"cards": {"B1": "9S", "B2": "KD", "P1": "2H", "P2": "3C"}, "banker": 9, "player": 5, "winner": "B", "bankerPair": false, "playerPair": false}	t	\N	\N	2026-12-29 12:00:00+00	1	4	0	\N
01a2c1ab-ee00-7000-8000-0f34bf6f0818	void	2026-12-29 12:00:00+00	2026-12-29 12:00:10+00	2	t	voided	f	f	{}	\N	\N	f	\N	\N	\N	2	5	0	\N
\.


--
-- Data for Name: stream_slot; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stream_slot (id, expires_at, key_id) FROM stdin;
\.


--
-- Data for Name: stream_streamkey; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stream_streamkey (id, name, digest, channels, slots, enabled, operator_id) FROM stdin;
1	lobby	be24eeb04397c5236a462c002a8b69644df8f0c6faa606426b9af25416d28260	["odds", "tables", "rounds", "transactions"]	1	t	1
\.


--
-- Data for Name: stream_watermark; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stream_watermark (id, epoch, seq) FROM stdin;
\.


--
-- Data for Name: wallet_alert; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_alert (id, kind, party, text, transaction_id, round_key, raised_at, cleared_at, post_attempts, next_post_at, clearing_post_at) FROM stdin;
1	disputed_round	bac-1	Table bac-1 has disputed rounds, the first being disputed	\N	disputed	2026-12-29 12:00:00+00	\N	0	\N	\N
2	attention	royal	Operator royal has operations that need staff, the first being 01a2c1ab-ee00-7000-8000-0ad30f503caf: the win was held, and not sent: it takes its round's wins past the operator's limit	01a2c1ab-ee00-7000-8000-0ad30f503caf	\N	2026-12-29 12:00:00+00	\N	0	\N	\N
3	attention	lucky	Operator lucky has operations that need staff, the first being 01a2c1ab-ee00-7000-8000-0acb863a7352: the wallet refused the win with PLAYER_DISABLED	01a2c1ab-ee00-7000-8000-0acb863a7352	\N	2026-12-29 12:00:00+00	\N	0	\N	\N
\.


--
-- Data for Name: wallet_attempt; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_attempt (number, verdict, started_at, duration_ms, status, detail, transaction_id) FROM stdin;
1	applied	2026-12-29 12:00:00+00	6	200	\N	01a2c1ab-ee00-7000-8000-570a219dff56
1	applied	2026-12-29 12:00:00+00	4	200	\N	01a2c1ab-ee00-7000-8000-1a1271e30653
1	refused	2026-12-29 12:00:00+00	4	402	INSUFFICIENT_FUNDS: the stake is more than the balance	01a2c1ab-ee00-7000-8000-5cc46d4a5430
1	unknown	2026-12-29 12:00:00+00	6	500	\N	01a2c1ab-ee00-7000-8000-584b6100d50a
1	applied	2026-12-29 12:00:00+00	10	200	\N	01a2c1ab-ee00-7000-8000-17690f7fbd21
1	applied	2026-12-29 12:00:00+00	7	200	\N	01a2c1ab-ee00-7000-8000-556074a51976
1	applied	2026-12-29 12:00:00+00	6	200	\N	01a2c1ab-ee00-7000-8000-4e420af0e8ef
1	refused	2026-12-29 12:00:00+00	4	403	PLAYER_DISABLED	01a2c1ab-ee00-7000-8000-0acb863a7352
1	applied	2026-12-29 12:00:00+00	2	200	\N	01a2c1ab-ee00-7000-8000-55165b1ab07f
1	refused	2026-12-29 12:00:00+00	1	403	PLAYER_DISABLED	01a2c1ab-ee00-7000-8000-397cc9728073
1	applied	2026-12-29 12:00:00+00	9	200	\N	01a2c1ab-ee00-7000-8000-5337c7b1ac28
1	applied	2026-12-29 12:00:00+00	13	200	\N	01a2c1ab-ee00-7000-8000-5e37bce0d352
1	applied	2026-12-29 12:00:00+00	6	200	\N	01a2c1ab-ee00-7000-8000-270bc5c4a366
1	applied	2026-12-29 12:00:00+00	13	200	\N	01a2c1ab-ee00-7000-8000-44d5ea3dd1f4
1	applied	2026-12-29 12:00:00+00	3	200	\N	01a2c1ab-ee00-7000-8000-38653bf0a30b
1	applied	2026-12-29 12:00:00+00	8	200	\N	01a2c1ab-ee00-7000-8000-4016f0fc7cb4
1	applied	2026-12-29 12:00:00+00	4	200	\N	01a2c1ab-ee00-7000-8000-236449c452cb
1	applied	2026-12-29 12:00:00+00	2	200	\N	01a2c1ab-ee00-7000-8000-7a528fbdb54a
1	applied	2026-12-29 12:00:00+00	5	200	\N	01a2c1ab-ee00-7000-8000-2c84f1ac385c
1	applied	2026-12-29 12:00:00+00	7	200	\N	01a2c1ab-ee00-7000-8000-54f8f31dbdd2
1	applied	2026-12-29 12:00:00+00	5	200	\N	01a2c1ab-ee00-7000-8000-158df7fae474
1	applied	2026-12-29 12:00:00+00	6	200	\N	01a2c1ab-ee00-7000-8000-6c1a151ae55a
1	applied	2026-12-29 12:00:00+00	10	200	\N	01a2c1ab-ee00-7000-8000-768bca1d062e
1	unknown	2026-12-29 12:00:00+00	10	500	\N	01a2c1ab-ee00-7000-8000-10b3ce8f30aa
\.


--
-- Data for Name: wallet_block; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_block (id, player, reason, until, created_at, lifted_at, operator_id) FROM stdin;
1	dee	Review	\N	2026-12-29 12:00:00+00	\N	2
\.


--
-- Data for Name: wallet_change; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_change (id, topic, body, created_at) FROM stdin;
18	table rounds	["01a125af-2e00-7000-8000-1b819dfd5fe4"]	2026-10-10 12:00:00+00
21	table rounds	["01a125af-2e00-7000-8000-1b819dfd5fe4"]	2026-10-10 12:00:00+00
24	transactions	[["01a2c1ab-ee00-7000-8000-570a219dff56",1,1,1,"01a2c1ab-ee00-7000-8000-197767515e52","Zoë","bet","normal","12.50","EUR",false,"confirmed",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
25	transactions	[["01a2c1ab-ee00-7000-8000-570a219dff56",1,1,1,"01a2c1ab-ee00-7000-8000-197767515e52","Zoë","bet","normal","12.50","EUR",false,"confirmed",null,null,"confirmed",null,null,"87.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
26	transactions	[["01a2c1ab-ee00-7000-8000-1a1271e30653",1,1,1,"01a2c1ab-ee00-7000-8000-197767515e52","Zoë","win","normal","1E-8","EUR",true,"won","01a2c1ab-ee00-7000-8000-570a219dff56",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
27	transactions	[["01a2c1ab-ee00-7000-8000-1a1271e30653",1,1,1,"01a2c1ab-ee00-7000-8000-197767515e52","Zoë","win","normal","1E-8","EUR",true,"won","01a2c1ab-ee00-7000-8000-570a219dff56",null,"confirmed",null,null,"87.50000001",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
28	transactions	[["01a2c1ab-ee00-7000-8000-5cc46d4a5430",1,1,1,"01a2c1ab-ee00-7000-8000-17ccae3271c2","Zoë","bet","normal","5000","EUR",false,"refused",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
29	transactions	[["01a2c1ab-ee00-7000-8000-5cc46d4a5430",1,1,1,"01a2c1ab-ee00-7000-8000-17ccae3271c2","Zoë","bet","normal","5000","EUR",false,"refused",null,null,"refused","INSUFFICIENT_FUNDS",null,"87.50000001",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
30	transactions	[["01a2c1ab-ee00-7000-8000-89234c769f0c",1,1,1,"01a2c1ab-ee00-7000-8000-0effd0bddebd","Zoë","rollback","normal","0","EUR",false,"early",null,null,"skipped",null,null,null,0,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
31	transactions	[["01a2c1ab-ee00-7000-8000-89234c769f0c",1,1,1,"01a2c1ab-ee00-7000-8000-0effd0bddebd","Zoë","rollback","normal","0","EUR",false,"early",null,null,"skipped",null,null,"87.50000001",0,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
32	transactions	[["01a2c1ab-ee00-7000-8000-584b6100d50a",1,1,1,"01a2c1ab-ee00-7000-8000-169c90383310","Zoë","bet","normal","10","EUR",false,"cancelled",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
33	transactions	[["01a2c1ab-ee00-7000-8000-584b6100d50a",1,1,1,"01a2c1ab-ee00-7000-8000-169c90383310","Zoë","bet","normal","10","EUR",false,"cancelled",null,null,"cancelled","WALLET_UNAVAILABLE",null,null,1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null],["01a2c1ab-ee00-7000-8000-17690f7fbd21",1,1,1,"01a2c1ab-ee00-7000-8000-169c90383310","Zoë","rollback","normal","10","EUR",false,null,"01a2c1ab-ee00-7000-8000-584b6100d50a",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
34	transactions	[["01a2c1ab-ee00-7000-8000-17690f7fbd21",1,1,1,"01a2c1ab-ee00-7000-8000-169c90383310","Zoë","rollback","normal","10","EUR",false,null,"01a2c1ab-ee00-7000-8000-584b6100d50a",null,"confirmed",null,null,"87.50000001",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
35	transactions	[["01a2c1ab-ee00-7000-8000-556074a51976",1,2,3,"01a2c1ab-ee00-7000-8000-2a4074cb6846","cai","bet","normal","0.00001","BTC",false,"in-hub88",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
36	transactions	[["01a2c1ab-ee00-7000-8000-556074a51976",1,2,3,"01a2c1ab-ee00-7000-8000-2a4074cb6846","cai","bet","normal","0.00001","BTC",false,"in-hub88",null,null,"confirmed",null,null,"99.99999",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
37	transactions	[["01a2c1ab-ee00-7000-8000-4e420af0e8ef",1,1,1,"01a2c1ab-ee00-7000-8000-0ab4c799240b","ann","bet","normal","10","EUR",false,"bet-left-for-staff",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
38	transactions	[["01a2c1ab-ee00-7000-8000-4e420af0e8ef",1,1,1,"01a2c1ab-ee00-7000-8000-0ab4c799240b","ann","bet","normal","10","EUR",false,"bet-left-for-staff",null,null,"confirmed",null,null,"68.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
39	transactions	[["01a2c1ab-ee00-7000-8000-0acb863a7352",1,1,1,"01a2c1ab-ee00-7000-8000-0ab4c799240b","ann","win","normal","25","EUR",false,"left-for-staff","01a2c1ab-ee00-7000-8000-4e420af0e8ef",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
40	transactions	[["01a2c1ab-ee00-7000-8000-0acb863a7352",1,1,1,"01a2c1ab-ee00-7000-8000-0ab4c799240b","ann","win","normal","25","EUR",false,"left-for-staff","01a2c1ab-ee00-7000-8000-4e420af0e8ef",null,"attention","PLAYER_DISABLED",null,null,1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
41	transactions	[["01a2c1ab-ee00-7000-8000-55165b1ab07f",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","bet","normal","10","EUR",false,"bet-reissued",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
42	transactions	[["01a2c1ab-ee00-7000-8000-55165b1ab07f",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","bet","normal","10","EUR",false,"bet-reissued",null,null,"confirmed",null,null,"58.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
43	transactions	[["01a2c1ab-ee00-7000-8000-397cc9728073",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
44	transactions	[["01a2c1ab-ee00-7000-8000-397cc9728073",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f",null,"attention","PLAYER_DISABLED",null,null,1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
46	table rounds	["01a125af-2e00-7000-8000-1b819dfd5fe4","01a2c1ab-ee00-7000-8000-38e9366e2715"]	2026-12-29 12:00:00+00
47	transactions	[["01a2c1ab-ee00-7000-8000-5337c7b1ac28",1,3,4,"01a2c1ab-ee00-7000-8000-08d4f3eeeaea","ann","bet","normal","10.00","EUR",false,"fc60962a-380e-4ee1-9f5b-5648bb975928",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
51	table rounds	["01a2c1ab-ee00-7000-8000-38e9366e2715"]	2026-12-29 12:00:00+00
45	transactions	[["01a2c1ab-ee00-7000-8000-397cc9728073",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f",null,"resolved","PLAYER_DISABLED","reissued",null,1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null],["01a2c1ab-ee00-7000-8000-38653bf0a30b",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f","01a2c1ab-ee00-7000-8000-397cc9728073","pending",null,null,null,0,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
48	transactions	[["01a2c1ab-ee00-7000-8000-5337c7b1ac28",1,3,4,"01a2c1ab-ee00-7000-8000-08d4f3eeeaea","ann","bet","normal","10.00","EUR",false,"fc60962a-380e-4ee1-9f5b-5648bb975928",null,null,"confirmed",null,null,"48.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
50	transactions	[["01a2c1ab-ee00-7000-8000-5e37bce0d352",2,3,4,"01a2c1ab-ee00-7000-8000-3d36c3089d2d","bob","bet","normal","10.00","EUR",false,"5ece8e5e-819d-42aa-9d0d-d4e92ff616de",null,null,"confirmed",null,null,"90.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
54	transactions	[["01a2c1ab-ee00-7000-8000-270bc5c4a366",1,3,4,"01a2c1ab-ee00-7000-8000-08d4f3eeeaea","ann","win","normal","20.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-5337c7b1ac28",null,"confirmed",null,null,"68.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
55	transactions	[["01a2c1ab-ee00-7000-8000-44d5ea3dd1f4",2,3,4,"01a2c1ab-ee00-7000-8000-3d36c3089d2d","bob","win","normal","0.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-5e37bce0d352",null,"confirmed",null,null,"90.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
56	transactions	[["01a2c1ab-ee00-7000-8000-38653bf0a30b",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f","01a2c1ab-ee00-7000-8000-397cc9728073","pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
57	transactions	[["01a2c1ab-ee00-7000-8000-38653bf0a30b",1,1,1,"01a2c1ab-ee00-7000-8000-2b7afcf496fb","ann","win","normal","25","EUR",false,"reissued","01a2c1ab-ee00-7000-8000-55165b1ab07f","01a2c1ab-ee00-7000-8000-397cc9728073","confirmed",null,null,"93.00",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
61	transactions	[["01a2c1ab-ee00-7000-8000-4016f0fc7cb4",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","bet","normal","1.50","EUR",false,"7dd5cc94-fac7-4b73-8f7e-98f11585d7b4",null,null,"confirmed",null,null,"91.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
64	transactions	[["01a2c1ab-ee00-7000-8000-236449c452cb",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","win","normal","2.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-4016f0fc7cb4",null,"confirmed",null,null,"93.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
68	transactions	[["01a2c1ab-ee00-7000-8000-7a528fbdb54a",1,3,5,"01a2c1ab-ee00-7000-8000-3e7837af0444","ann","bet","normal","1.00","EUR",false,"47631b9b-4124-4094-88a6-fbd0cd63753f",null,null,"confirmed",null,null,"92.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
71	transactions	[["01a2c1ab-ee00-7000-8000-2c84f1ac385c",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","rollback","normal","2.00","EUR",false,null,"01a2c1ab-ee00-7000-8000-236449c452cb",null,"confirmed",null,null,"90.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null],["01a2c1ab-ee00-7000-8000-54f8f31dbdd2",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","win","normal","0.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-4016f0fc7cb4",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
73	transactions	[["01a2c1ab-ee00-7000-8000-54f8f31dbdd2",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","win","normal","0.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-4016f0fc7cb4",null,"confirmed",null,null,"90.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
74	transactions	[["01a2c1ab-ee00-7000-8000-158df7fae474",1,3,5,"01a2c1ab-ee00-7000-8000-3e7837af0444","ann","rollback","normal","1.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-7a528fbdb54a",null,"confirmed",null,null,"91.50",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
75	transactions	[["01a2c1ab-ee00-7000-8000-6c1a151ae55a",2,1,1,"01a2c1ab-ee00-7000-8000-39673dfedea4","dee","bet","normal","0.05","EUR",false,"before-the-held",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
76	transactions	[["01a2c1ab-ee00-7000-8000-6c1a151ae55a",2,1,1,"01a2c1ab-ee00-7000-8000-39673dfedea4","dee","bet","normal","0.05","EUR",false,"before-the-held",null,null,"confirmed",null,null,"99.95",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
77	transactions	[["01a2c1ab-ee00-7000-8000-0ad30f503caf",2,1,1,"01a2c1ab-ee00-7000-8000-39673dfedea4","dee","win","normal","60","EUR",false,"held","01a2c1ab-ee00-7000-8000-6c1a151ae55a",null,"attention","WIN_HELD",null,null,0,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
78	transactions	[["01a2c1ab-ee00-7000-8000-768bca1d062e",1,1,1,"01a2c1ab-ee00-7000-8000-26fd4baf29b8","Zoë","bet","normal","10","EUR",false,"staked",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
79	transactions	[["01a2c1ab-ee00-7000-8000-768bca1d062e",1,1,1,"01a2c1ab-ee00-7000-8000-26fd4baf29b8","Zoë","bet","normal","10","EUR",false,"staked",null,null,"confirmed",null,null,"77.50000001",1,null,"2026-12-29T12:00:00Z","2026-12-29T12:00:00Z",null,null,null,null,null]]	2026-12-29 12:00:00+00
80	transactions	[["01a2c1ab-ee00-7000-8000-10b3ce8f30aa",1,1,1,"01a2c1ab-ee00-7000-8000-26fd4baf29b8","Zoë","win","normal","30","EUR",false,"owed","01a2c1ab-ee00-7000-8000-768bca1d062e",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
81	transactions	[["01a2c1ab-ee00-7000-8000-10b3ce8f30aa",1,1,1,"01a2c1ab-ee00-7000-8000-26fd4baf29b8","Zoë","win","normal","30","EUR",false,"owed","01a2c1ab-ee00-7000-8000-768bca1d062e",null,"pending",null,null,null,1,"2026-12-29T12:00:05Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
49	transactions	[["01a2c1ab-ee00-7000-8000-5e37bce0d352",2,3,4,"01a2c1ab-ee00-7000-8000-3d36c3089d2d","bob","bet","normal","10.00","EUR",false,"5ece8e5e-819d-42aa-9d0d-d4e92ff616de",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
60	transactions	[["01a2c1ab-ee00-7000-8000-4016f0fc7cb4",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","bet","normal","1.50","EUR",false,"7dd5cc94-fac7-4b73-8f7e-98f11585d7b4",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
67	transactions	[["01a2c1ab-ee00-7000-8000-7a528fbdb54a",1,3,5,"01a2c1ab-ee00-7000-8000-3e7837af0444","ann","bet","normal","1.00","EUR",false,"47631b9b-4124-4094-88a6-fbd0cd63753f",null,null,"pending",null,null,null,1,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
52	table rounds	["01a2c1ab-ee00-7000-8000-38e9366e2715"]	2026-12-29 12:00:00+00
58	table rounds	["01a2c1ab-ee00-7000-8000-38e9366e2715"]	2026-12-29 12:00:00+00
59	table rounds	["01a2c1ab-ee00-7000-8000-38e9366e2715","01a2c1ab-ee00-7000-8000-3053009c70c4"]	2026-12-29 12:00:00+00
62	table rounds	["01a2c1ab-ee00-7000-8000-3053009c70c4"]	2026-12-29 12:00:00+00
65	table rounds	["01a2c1ab-ee00-7000-8000-3053009c70c4"]	2026-12-29 12:00:00+00
66	table rounds	["01a2c1ab-ee00-7000-8000-0f34bf6f0818"]	2026-12-29 12:00:00+00
69	table rounds	["01a2c1ab-ee00-7000-8000-0f34bf6f0818"]	2026-12-29 12:00:00+00
53	transactions	[["01a2c1ab-ee00-7000-8000-270bc5c4a366",1,3,4,"01a2c1ab-ee00-7000-8000-08d4f3eeeaea","ann","win","normal","20.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-5337c7b1ac28",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null],["01a2c1ab-ee00-7000-8000-44d5ea3dd1f4",2,3,4,"01a2c1ab-ee00-7000-8000-3d36c3089d2d","bob","win","normal","0.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-5e37bce0d352",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
63	transactions	[["01a2c1ab-ee00-7000-8000-236449c452cb",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","win","normal","2.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-4016f0fc7cb4",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
70	transactions	[["01a2c1ab-ee00-7000-8000-2c84f1ac385c",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","rollback","normal","2.00","EUR",false,null,"01a2c1ab-ee00-7000-8000-236449c452cb",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null],["01a2c1ab-ee00-7000-8000-54f8f31dbdd2",1,3,4,"01a2c1ab-ee00-7000-8000-1d71519d8b16","ann","win","normal","0.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-4016f0fc7cb4",null,"pending",null,null,null,0,null,"2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
72	transactions	[["01a2c1ab-ee00-7000-8000-158df7fae474",1,3,5,"01a2c1ab-ee00-7000-8000-3e7837af0444","ann","rollback","normal","1.00","EUR",true,null,"01a2c1ab-ee00-7000-8000-7a528fbdb54a",null,"pending",null,null,null,1,"2026-12-29T12:00:11Z","2026-12-29T12:00:00Z",null,null,null,null,null,null]]	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_configchange; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_configchange (id, committed_at) FROM stdin;
0	2026-12-31 10:22:36.424799+00
1	2026-12-31 10:22:55.941585+00
2	2026-12-31 10:22:56.190408+00
3	2026-12-31 10:22:56.422655+00
4	2026-12-31 10:22:56.602362+00
5	2026-12-31 10:22:56.788682+00
6	2026-12-31 10:22:58.205599+00
7	2026-12-31 10:23:07.53918+00
8	2026-12-31 10:23:19.84555+00
9	2026-12-31 10:23:30.806102+00
\.


--
-- Data for Name: wallet_details; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_details (transaction_id, text) FROM stdin;
\.


--
-- Data for Name: wallet_erasure; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_erasure (id, operator_id, player_id, began_at, name_hash, identifiers, next_attempt_at, obstacle, finished_at) FROM stdin;
1	1	01aa4e90ed4749c6b1e968519ea426da	2026-11-01 12:01:00+00	\N	gAAAAABrNi0K23dZGI1UhrXM2unQDHlSGbfbEZjTHbTw5sIUtmQuoCgnYH3WVhAflpWlr2pMNRdwmGjnUVi5Lx6rZcIpb1f5Xg==	\N		2026-12-31 10:23:06.714936+00
\.


--
-- Data for Name: wallet_game; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_game (id, code, name, enabled, provider_id, provider_game_code, disabled_as, change_id, studio, category, rtp, volatility, max_multiplier, thumbnail_url, released_on, free_rounds, demo, tags, languages, platforms, currencies, blocked_countries, jurisdictions) FROM stdin;
3	blackjack	blackjack	t	2	blackjack	\N	1	\N	other	\N	\N	\N	\N	\N	f	t	{}	{}	{}	{}	{}	{}
4	bac-1	bac-1	t	3	bac-1	\N	2	\N	live	\N	\N	\N	\N	\N	f	t	{}	{}	{}	{}	{}	{}
5	dt-1	dt-1	t	3	dt-1	\N	2	\N	live	\N	\N	\N	\N	\N	f	t	{}	{}	{}	{}	{}	{}
6	niu-1	niu-1	t	3	niu-1	\N	2	\N	live	\N	\N	\N	\N	\N	f	t	{}	{}	{}	{}	{}	{}
1	gold-reels	gold-reels	t	1	1000	\N	5	\N	other	\N	\N	\N	\N	\N	t	t	{}	{}	{}	{}	{}	{}
2	silver-reels	silver-reels	t	1	silver-reels	\N	5	\N	other	\N	\N	\N	\N	\N	t	t	{}	{}	{}	{}	{}	{}
\.


--
-- Data for Name: wallet_gameending; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_gameending (id, session_id, attempts, next_attempt_at) FROM stdin;
1	13	0	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_grant; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_grant (id, grant_id, player, games, currency, count, stake, starts_at, expires_at, campaign, brand, country, created_at, provider_game_codes, provider_unit, used, stage, reason, owed_call, attempts, next_attempt_at, opaque_player_id, operator_id, provider_id, expects_total, paid_by, stated_total, stated_at, won_in_archive) FROM stdin;
01a125af-2e00-7000-8000-0db97e6214fb	g1	ann	{gold-reels}	EUR	1	0.50	\N	2026-10-11 12:00:00+00	spring	\N	\N	2026-10-10 12:00:00+00	{1000}	\N	1	active	\N	\N	1	\N	41295404650447a7b01903b2ef8adfac	1	1	f	\N	\N	\N	3
\.


--
-- Data for Name: wallet_heartbeat; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_heartbeat (sweep, beat_at) FROM stdin;
deliveries	2026-12-29 12:00:00+00
payouts	2026-12-29 12:00:00+00
timeouts	2026-12-29 12:00:00+00
alerts	2026-12-29 12:00:00+00
jobs	2026-12-29 12:00:00+00
outbox	2026-12-29 12:00:00+00
bindings	2026-12-29 12:00:00+00
takings	2026-12-29 12:00:00+00
tidying	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_indexcollision; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_indexcollision (key, part_id) FROM stdin;
\.


--
-- Data for Name: wallet_indexpage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_indexpage (first_hash, hashes, part_ids) FROM stdin;
-9223372036854775808	{-8868010587578896586,-8842921649282793366,-7217924995780829820,-6787047049373990403,-5612071160846247097,-5447784064553382053,-4962942198635436251,-4115222978318190385,-3227140248843154116,-2277606864865928761,-1978501335282326059,-1423350133848496725,-284156653593525616,1129241155282945281,2074781964636283789,3117305038318274842,4176893958892190607,4353710534757182575,4592102686518924331,5349573274072168062,6082858624319173102,6301930295935060956,6571492877100529501,7953009826558553685,4012430810831447679,4596990331419627250,6005929654876421312,6089721345547631382}	{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,2,2,2}
\.


--
-- Data for Name: wallet_namekey; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_namekey (id, secret) FROM stdin;
1	gAAAAABq5yn8VUaw_uBy8Al1NuqWb__J8MjuEinhUwZz7U-9nol3QS_P3ulnRaR3f0fBc2zX1_VwYHVqOxBEEkzF0l-rid__I3BWWQGguH5gUKCU6cg4y_t2q8nXpDhiA7fRGkHABxhTG0wwuDD9CNG7tZSMLd08Sm_MPw6UOJxNcpNV2mgK4wg=
\.


--
-- Data for Name: wallet_nonce; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_nonce (party, value, expires_at) FROM stdin;
operator:lucky	c45c08d6670f7fc684ccfece	2026-10-10 12:15:00+00
operator:lucky	aabd4c2532a50b396c8b3823	2026-10-10 12:15:00+00
operator:royal	879ab7d3c31ae41e55216ae7	2026-10-10 12:15:00+00
operator:lucky	316cdbc86ef0e7336eb61058	2026-10-10 12:15:00+00
source:one	8c10242a59ec249d04801cb6	2026-10-10 12:15:00+00
operator:lucky	024277504283ff41d4e04cb7	2026-10-10 12:15:00+00
source:one	f09118f8a8feceaf31a47dfe	2026-10-10 12:15:00+00
operator:lucky	2d044baf3b533fa5d52b1dbc	2026-11-01 12:16:00+00
operator:lucky	18b99190b1e16082ab164437	2026-12-29 12:15:00+00
operator:lucky	7de8f13063e8dd21992394a7	2026-12-29 12:15:00+00
operator:lucky	e7e08851ab0ea5922a846884	2026-12-29 12:15:00+00
operator:lucky	5d917955db79203c08b6cd76	2026-12-29 12:15:00+00
source:one	1a62527523d640b4b3ad54e1	2026-12-29 12:15:00+00
operator:lucky	f1a02a9e6a4ae21757189292	2026-12-29 12:15:00+00
operator:royal	f251a210d7a23917843201e1	2026-12-29 12:15:00+00
source:one	cf20d7b9059d546d8b63a502	2026-12-29 12:15:00+00
source:one	aaa49bc1f1ee8063f7df24a2	2026-12-29 12:15:00+00
source:one	a538e2698cf10dd64c1748b8	2026-12-29 12:15:00+00
source:one	5ff722bb0fa4cd7ced2c23d7	2026-12-29 12:15:00+00
operator:lucky	814594a7a86c8919878560aa	2026-12-29 12:15:00+00
source:one	e92a2d3ef9221881f4742032	2026-12-29 12:15:00+00
source:one	4d3fe25b727c37d3bb6278f1	2026-12-29 12:15:00+00
source:one	ec9b5bd67fd74f78f2d169d7	2026-12-29 12:15:00+00
operator:lucky	d9f3d407f11a49b69d18a7e1	2026-12-29 12:15:00+00
source:one	4156d60341b704b6dd1aec25	2026-12-29 12:15:00+00
source:one	da9d222fce61466d1b0111fc	2026-12-29 12:15:00+00
operator:royal	7c5287854f0ca3881d612297	2026-12-29 12:15:00+00
operator:royal	e9d88de751b1351f6977a5fd	2026-12-29 12:15:00+00
\.


--
-- Data for Name: wallet_operator; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_operator (id, code, name, enabled, dialect, secrets, allowed_ips, wallet_url, private_key, currencies, time_zone, providers, bet_deadline_ms, deadline_ms, max_bets_in_flight, max_owed_in_flight, blocked_countries, units, change_id, jurisdiction, blocked_games, brands, hold_wins_over, maintenance_until, max_bet, settings) FROM stdin;
1	lucky	lucky	t	native	gAAAAABqyijAESNI8TrKTaJfWzy2pUpIurD_jw63FC4Vpg4Fc3PwGPgaTyMwjes__DZLjHUYYqwDenUXY85sdRvC6mFsGD4ckNmhQ3CC66s90HS3_6I8nqQ=	[]	https://wallet.example/wallet	gAAAAABqyijALd86gmVpzu84QGuTX1g2GBz5mdz71XGlbdqV1XOQtkD7gzE8zIy9sGZ2rrSGWeNEzoq2DPZRL551RZLvAZKRRA==	["EUR", "JPY", "BTC"]	UTC	\N	3000	3000	1000	500	{}	{}	9	\N	{}	[{"code": "red", "name": "red", "enabled": true, "jurisdiction": null, "blocked_games": [], "blocked_countries": []}]	{}	\N	{}	gAAAAABqyijA89u7U5edasqu5ZLi6_r-TgNJMRAdPy6gRMhZWvf81M77hbPjyy7wlrEH3O6Cipz2QpVb6KX2sWtr1w-n49ixDA==
2	royal	royal	t	native	gAAAAABqyijAA2ull4OtOucrmOzxe31eFUGBPnbFZEr5-pkgn86zS1vFZau7Qio1NDihhRBWRm8IQOQ6Faxht8P3NcnByl7_eVAleqBTXrZRNb_TAnznwwg=	[]	https://wallet.example/wallet	gAAAAABqyijAv7DL0MTOPN-7pQrVzD4fMw_-QMxL2mFvMhOwDyR5-gL8Og4ieiauUz5sSlFK8REShWLW6NjiUEUSk3FEhoQ6fA==	["EUR", "JPY", "BTC"]	UTC	\N	3000	3000	1000	500	{}	{}	9	\N	{}	[]	{"EUR": "50"}	\N	{}	gAAAAABqyijAihz53gHWEqwQbRtR8Jre-qNATxVlzoyN0VS_k9hjHQf_RhGo87k6aEyztHnlm1_8ZnrRHB0WJy2OgQpT-v1Uzw==
\.


--
-- Data for Name: wallet_pastmarket; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_pastmarket (id, operator_id, ended_by_id, terms) FROM stdin;
1	1	3	{"brands": [], "enabled": true, "providers": null, "currencies": ["EUR", "JPY", "BTC"], "jurisdiction": null, "blocked_games": [], "blocked_countries": []}
\.


--
-- Data for Name: wallet_player; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_player (id, operator_id, name) FROM stdin;
41295404650447a7b01903b2ef8adfac	1	ann
7a613199c006457699da460fdffc4f98	2	bob
01aa4e90ed4749c6b1e968519ea426da	1	erased-01aa4e90ed4749c6b1e968519ea426da
72000ed5e6194d6c994d40c6209f2e5e	1	Zoë
4f7fc4d874f14dfe95e5850bd4f64874	1	cai
6a048d1aec8441e094451d52676472c4	2	dee
\.


--
-- Data for Name: wallet_provider; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_provider (id, code, name, enabled, dialect, secrets, allowed_ips, public_key, private_key, launch_url, game_url, auto_close_after_seconds, blocked_countries, units, change_id, api_url, opaque_players, jurisdictions, market_change_id, replay_url, api_lists_games, api_takes_grants, settings) FROM stdin;
3	live	Live tables	t	native	gAAAAABqyijAGzlW7Nly3BHugpBb_9-rbaREOpIotA7AmSg1i4JcMhsMbs8fhwUtftN05IpyrhbUXEl7rfkyfZ9h5vzkGa3MXg==	[]		gAAAAABqyijAumaLn0-o_mB1BAfFECHWJ7SNTnus9vZR9b6kKNrkQVBrZhFBw912ExROcKp4Axq1slekTo_F-MNd1f-diVYsgg==			\N	{}	{}	2		f	{}	2		t	t	gAAAAABqyijAbJeLggk3F92aTYsaHFwc5JK_VhajJDKXEnWkeMiYNuT6SJNLC2x1EPn-upgeXULsHitk1O6B3O08TpEHU_V40g==
1	spinworks	spinworks	t	native	gAAAAABqyijAtTUqvgYhPalCcSkWFZgXaCM2j6MSKQWaeWaWdDKptN6Vr7gOyPDpvyg1fr5T3oBjQz6mD7AU5Rz4ZRwPVXAGSc4_KURPeFhLwGwRjEseoAM=	[]		gAAAAABqyijAC_5dgB6wz_ji4Wd6SEUFlu0A0wJb054X18w9o2htNsax9UeEzs76orC8k1FU1dQviiqgh7oqhNKeQerW-wqV5g==			\N	{}	{}	5	http://127.0.0.1:39613/api	f	{}	1		t	t	gAAAAABqyijA8rodUEUyNSdUt0TJnmtCdgM2CsZZFgzOIkJUrN2fVnCh2M9Z4NOO295QIq1KilfT66fxq-1xUF4IkyYcqf9y9w==
2	cardhouse	cardhouse	t	hub88	gAAAAABqyijAgkhOSgEw7SNEseyhW7wBS7I3IcM3dXltcjanIJjEBTqJ9OqQM3kTQb0-ER2o0BW1MnW7FE_Q9P67UYA_JjnNDzJ8sGUyD_0aoSFe4qoCpEs=	[]	-----BEGIN PUBLIC KEY-----\nMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAufP7EbUOyX0pAUivkjza\nkMOuEVmgJJmpu71M2zily4YjRM61IjSnzR/pT51U5XH8n2ic9+ASQOHYEfljKMBm\nkUQwkc3dZ1h4xd71/vmouMulIwvQ21AD3Ktk1I6ENldLdseizgffJTHcTECfmeev\nZaQyLvsIjYvq3/y/cweIvtM5nePmyku5dTX5wgu+BBa0Xr8pT5/+5XWn0gYkiaJ1\ndXsxEns66OMdq4p4wfvE/OremSnZuW891B4jkzQqOeCb5gSwNsiBoPLfKoXP0MzS\nqL8JlGDpcjW7UUH61bWLkloSoaC7IpHTUVOfgoYTzhw2vfJXBlWdos0dFhxOhXjP\npwIDAQAB\n-----END PUBLIC KEY-----\n	gAAAAABqyijAaV9QwYtUaa6gqtwKoLeA_78FEB0NcKGxqhtlyjbB-z9XwfTg127i1l69FgnK5ZG_WkSMP8bf8sNDTVPDLK9i5Q==			\N	{}	{}	7		f	{}	1		t	t	gAAAAABqyijAzWMzAYR-H8qVy2aC_I5Ma9Xm0MXSmlX88o7w_ogWTvGgoWh9hA0ztPhdPjaSXguGjrYulT_yiYmw0mWVujz9dA==
\.


--
-- Data for Name: wallet_recentcalls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_recentcalls (operator_id, outcomes, last_at) FROM stdin;
1	..x................x	2026-12-29 12:00:00+00
2	....	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_refusedsignatures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_refusedsignatures (role, party_id, count, cause, last_at) FROM stdin;
\.


--
-- Data for Name: wallet_round; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_round (id, player, provider_round_id, currency, created_at, last_position, void_count, closed_at, closed_by_id, auto_close_at, game_id, operator_id, provider_id, session_id, brand, staked, won) FROM stdin;
01a2c1ab-ee00-7000-8000-197767515e52	Zoë	r1	EUR	2026-12-29 12:00:00+00	2	0	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-1a1271e30653	\N	1	1	1	5	\N	12.50	0.00000001
01a2c1ab-ee00-7000-8000-17ccae3271c2	Zoë	r2	EUR	2026-12-29 12:00:00+00	1	1	\N	\N	\N	1	1	1	5	\N	0	0
01a2c1ab-ee00-7000-8000-0effd0bddebd	Zoë	r3	EUR	2026-12-29 12:00:00+00	2	2	\N	\N	\N	1	1	1	5	\N	0	0
01a2c1ab-ee00-7000-8000-169c90383310	Zoë	r4	EUR	2026-12-29 12:00:00+00	2	0	\N	\N	\N	1	1	1	5	\N	0	0
01a2c1ab-ee00-7000-8000-2a4074cb6846	cai	r1	BTC	2026-12-29 12:00:00+00	1	0	\N	\N	\N	3	1	2	6	\N	0.00001	0
01a2c1ab-ee00-7000-8000-0ab4c799240b	ann	round-left-for-staff	EUR	2026-12-29 12:00:00+00	2	0	\N	\N	\N	1	1	1	7	\N	10	25
01a2c1ab-ee00-7000-8000-2b7afcf496fb	ann	round-reissued	EUR	2026-12-29 12:00:00+00	3	0	\N	\N	\N	1	1	1	8	\N	10	25
01a2c1ab-ee00-7000-8000-08d4f3eeeaea	ann	bac-1/disputed	EUR	2026-12-29 12:00:00+00	2	0	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-270bc5c4a366	\N	4	1	3	9	\N	10.00	20.00
01a2c1ab-ee00-7000-8000-3d36c3089d2d	bob	bac-1/disputed	EUR	2026-12-29 12:00:00+00	2	0	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-44d5ea3dd1f4	\N	4	2	3	10	\N	10.00	0.00
01a2c1ab-ee00-7000-8000-1d71519d8b16	ann	bac-1/corrected	EUR	2026-12-29 12:00:00+00	4	0	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-236449c452cb	\N	4	1	3	11	\N	1.50	0.00
01a2c1ab-ee00-7000-8000-3e7837af0444	ann	dt-1/void	EUR	2026-12-29 12:00:00+00	2	0	2026-12-29 12:00:00+00	01a2c1ab-ee00-7000-8000-158df7fae474	\N	5	1	3	12	\N	0.00	0
01a2c1ab-ee00-7000-8000-39673dfedea4	dee	r1	EUR	2026-12-29 12:00:00+00	2	0	\N	\N	\N	1	2	1	13	\N	0.05	60
01a2c1ab-ee00-7000-8000-26fd4baf29b8	Zoë	r5	EUR	2026-12-29 12:00:00+00	2	0	\N	\N	\N	1	1	1	5	\N	10	30
\.


--
-- Data for Name: wallet_savedbatch; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_savedbatch (process_id, number, saved_at) FROM stdin;
2f92d3fb-fc24-479d-a7f6-fbe6cb7c42a2	35	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_session; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_session (id, token, player, currency, operator_token, language, country, platform, ip, created_at, expires_at, game_id, operator_id, provider_id, brand, provider_unit, wallet_unit, max_bet, ended_at) FROM stdin;
1	39b0cae1acc4267418e165118f4b56515aaa34a1	ann	EUR	\N	\N	MT	\N	\N	2026-10-10 12:00:00+00	2026-10-10 16:00:00+00	1	1	1	red	\N	\N	\N	\N
2	f5e993b34095327b7a6f309cb621efcb856c8d91	bob	EUR	\N	\N	\N	\N	\N	2026-10-10 12:00:00+00	2026-10-10 16:00:00+00	1	2	1	\N	\N	cEUR	\N	\N
4	d5d93859f851a4453cbe5a3c84c6e6a5cfb50ca2	ann	EUR	\N	\N	\N	\N	\N	2026-10-10 12:00:00+00	2026-10-10 16:00:00+00	4	1	3	\N	\N	\N	\N	\N
3	erased-5490df3dd459b2e641434c43328b945f50a879d4bac9af6cd71084b30a6468f3	erased-01aa4e90ed4749c6b1e968519ea426da	EUR	\N	\N	\N	\N	\N	2026-10-10 12:00:00+00	2026-10-10 16:00:00+00	1	1	1	\N	\N	\N	\N	\N
5	6c3274ea0a94cf05646318387f3a2f97d6967f5a	Zoë	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	1	1	1	\N	\N	\N	\N	\N
6	33277a45e6e12e320d3b5c23300dac335c5973d3	cai	BTC	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	3	1	2	\N	\N	\N	\N	\N
7	7ed0fe40a2a1e6f107ba2e7699ccabf686d976d9	ann	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	1	1	1	\N	\N	\N	\N	\N
8	7001e6b8fd5c0fce92273cdf59b65f53ad38a314	ann	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	1	1	1	\N	\N	\N	\N	\N
9	b583847bf3ca7a667dc0db771e6992495ea9aa97	ann	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	4	1	3	\N	\N	\N	\N	\N
10	ad6cfde462091111f88f73cc4b428ee8931e0e96	bob	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	4	2	3	\N	\N	\N	\N	\N
11	b0e4920ca15deb8a19a9a183430f185bc0c0d668	ann	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	4	1	3	\N	\N	\N	\N	\N
12	ffeffce3918501810d272fa60d394b00ac15c1eb	ann	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	5	1	3	\N	\N	\N	\N	\N
13	34fa85bb693cd6340da162239ce58f9f942701fd	dee	EUR	\N	\N	\N	\N	\N	2026-12-29 12:00:00+00	2026-12-29 16:00:00+00	1	2	1	\N	\N	\N	\N	\N
\.


--
-- Data for Name: wallet_signingkeyuse; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_signingkeyuse (role, party_id, fingerprint, last_at) FROM stdin;
provider	2	bf17096d	2026-12-29 12:00:00+00
operator	2	e86e429c	2026-12-29 12:00:00+00
operator	1	1b36be62	2026-12-29 12:00:00+00
provider	1	984cdde5	2026-12-29 12:00:00+00
source	1	d748af09	2026-12-29 12:00:00+00
\.


--
-- Data for Name: wallet_total; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_total (key, value) FROM stdin;
["request_bucket", "bet", 250]	1
["request_bucket", "play", 50]	1
["request_ms", "play"]	50
["requests", "spinworks", "play", "OK"]	1
["wallet_call_bucket", "lucky", 25]	1
["wallet_calls", "lucky", "rollback", "applied"]	3
["wallet_calls", "lucky", "win", "applied"]	9
["wallet_calls", "lucky", "win", "refused"]	2
["requests", "royal", "live-bet", "OK"]	1
["request_bucket", "launch", 25]	6
["request_bucket", "win", 100]	1
["wallet_call_bucket", "royal", 25]	3
["request_bucket", "win", 10]	1
["request_bucket", "live-bet", 250]	1
["request_ms", "launch"]	347
["wallet_calls", "royal", "win", "applied"]	1
["request_ms", "win"]	193
["requests", "royal", "launch", "OK"]	3
["request_bucket", "live-bet", 50]	2
["request_bucket", "bet", 100]	2
["requests", "spinworks", "win", "ATTENTION"]	3
["requests", "spinworks", "win", "PENDING"]	1
["request_bucket", "win", 50]	2
["wallet_call_bucket", "lucky", 10]	18
["wallet_call_bucket", "royal", 10]	1
["wallet_call_ms", "lucky"]	191
["requests", "spinworks", "bet", "INSUFFICIENT_FUNDS"]	1
["wallet_call_ms", "royal"]	44
["requests", "spinworks", "win", "OK"]	3
["wallet_calls", "lucky", "bet", "applied"]	14
["wallet_calls", "lucky", "win", "unknown"]	1
["wallet_calls", "royal", "bet", "applied"]	3
["request_bucket", "bet", 25]	3
["wallet_calls", "lucky", "bet", "refused"]	1
["request_bucket", "bet", 50]	9
["request_ms", "bet"]	678
["requests", "spinworks", "bet", "OK"]	11
["request_bucket", "rollback", 50]	1
["requests", "spinworks", "bet", "WALLET_UNAVAILABLE"]	2
["request_ms", "rollback"]	28
["requests", "cardhouse", "bet", "OK"]	1
["requests", "spinworks", "rollback", "OK"]	1
["wallet_calls", "lucky", "balance", "applied"]	1
["wallet_calls", "lucky", "bet", "unknown"]	1
["request_bucket", "win", 25]	3
["request_bucket", "launch", 50]	7
["request_bucket", "live-bet", 100]	2
["request_ms", "live-bet"]	356
["requests", "lucky", "launch", "OK"]	10
["requests", "lucky", "live-bet", "OK"]	4
["wallet_call_bucket", "lucky", 5]	13
\.


--
-- Data for Name: wallet_transaction; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_transaction (id, "position", operation, kind, amount, currency, round_closed, created_at, provider_transaction_id, provider_reference, caller_operator_id, terms, state, code, message, balance, awaits_balance, decided_at, resolution, resolved_at, attempts, scheduled_attempts, last_attempt_at, lease_until, next_attempt_at, game_id, operator_id, provider_id, reissue_of_id, root_id, round_id, session_id, target_id, resolves_as, brand, amount_as_sent, grant_id, campaign, jackpot_contribution, flags, play_bet_ids, bet_key, is_paired) FROM stdin;
01a2c1ab-ee00-7000-8000-570a219dff56	1	bet	normal	12.50	EUR	f	2026-12-29 12:00:00+00	confirmed	\N	\N	\N	confirmed	\N	\N	87.50	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-197767515e52	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-1a1271e30653	2	win	normal	0.00000001	EUR	t	2026-12-29 12:00:00+00	won	confirmed	\N	\N	confirmed	\N	\N	87.50000001	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-197767515e52	5	01a2c1ab-ee00-7000-8000-570a219dff56	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-5cc46d4a5430	1	bet	normal	5000	EUR	f	2026-12-29 12:00:00+00	refused	\N	\N	\N	refused	INSUFFICIENT_FUNDS	the wallet refused the bet with INSUFFICIENT_FUNDS	87.50000001	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-17ccae3271c2	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-44b22be73fb0	1	tombstone	normal	0	EUR	f	2026-12-29 12:00:00+00	never-sent	\N	\N	\N	refused	DUPLICATE_TRANSACTION	\N	\N	f	2026-12-29 12:00:00+00	\N	\N	0	0	\N	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-0effd0bddebd	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-89234c769f0c	2	rollback	normal	0	EUR	f	2026-12-29 12:00:00+00	early	never-sent	\N	\N	skipped	\N	\N	87.50000001	f	2026-12-29 12:00:00+00	\N	\N	0	0	\N	\N	\N	1	1	1	\N	01a2c1ab-ee00-7000-8000-44b22be73fb0	01a2c1ab-ee00-7000-8000-0effd0bddebd	5	01a2c1ab-ee00-7000-8000-44b22be73fb0	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-584b6100d50a	1	bet	normal	10	EUR	f	2026-12-29 12:00:00+00	cancelled	\N	\N	\N	cancelled	WALLET_UNAVAILABLE	the wallet gave no definite answer, or none in time; the bet is refused and will be rolled back	\N	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-169c90383310	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-17690f7fbd21	2	rollback	normal	10	EUR	f	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	87.50000001	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	01a2c1ab-ee00-7000-8000-584b6100d50a	01a2c1ab-ee00-7000-8000-169c90383310	5	01a2c1ab-ee00-7000-8000-584b6100d50a	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-556074a51976	1	bet	normal	0.00001	BTC	f	2026-12-29 12:00:00+00	in-hub88	\N	\N	\N	confirmed	\N	\N	99.99999	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	3	1	2	\N	\N	01a2c1ab-ee00-7000-8000-2a4074cb6846	6	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-4e420af0e8ef	1	bet	normal	10	EUR	f	2026-12-29 12:00:00+00	bet-left-for-staff	\N	\N	\N	confirmed	\N	\N	68.00	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-0ab4c799240b	7	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-0acb863a7352	2	win	normal	25	EUR	f	2026-12-29 12:00:00+00	left-for-staff	bet-left-for-staff	\N	\N	attention	PLAYER_DISABLED	the wallet refused the win with PLAYER_DISABLED	\N	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-0ab4c799240b	7	01a2c1ab-ee00-7000-8000-4e420af0e8ef	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-55165b1ab07f	1	bet	normal	10	EUR	f	2026-12-29 12:00:00+00	bet-reissued	\N	\N	\N	confirmed	\N	\N	58.00	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-2b7afcf496fb	8	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-397cc9728073	2	win	normal	25	EUR	f	2026-12-29 12:00:00+00	reissued	bet-reissued	\N	\N	resolved	PLAYER_DISABLED	the wallet refused the win with PLAYER_DISABLED	\N	f	2026-12-29 12:00:00+00	reissued	2026-12-29 12:00:00+00	1	1	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-2b7afcf496fb	8	01a2c1ab-ee00-7000-8000-55165b1ab07f	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-5337c7b1ac28	1	bet	normal	10.00	EUR	f	2026-12-29 12:00:00+00	fc60962a-380e-4ee1-9f5b-5648bb975928	\N	1	player=10	confirmed	\N	\N	48.00	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	\N	01a2c1ab-ee00-7000-8000-08d4f3eeeaea	9	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-5e37bce0d352	1	bet	normal	10.00	EUR	f	2026-12-29 12:00:00+00	5ece8e5e-819d-42aa-9d0d-d4e92ff616de	\N	2	banker=10	confirmed	\N	\N	90.00	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	4	2	3	\N	\N	01a2c1ab-ee00-7000-8000-3d36c3089d2d	10	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-270bc5c4a366	2	win	normal	20.00	EUR	t	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	68.00	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	\N	01a2c1ab-ee00-7000-8000-08d4f3eeeaea	9	01a2c1ab-ee00-7000-8000-5337c7b1ac28	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-44d5ea3dd1f4	2	win	normal	0.00	EUR	t	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	90.00	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	4	2	3	\N	\N	01a2c1ab-ee00-7000-8000-3d36c3089d2d	10	01a2c1ab-ee00-7000-8000-5e37bce0d352	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-38653bf0a30b	2	win	normal	25	EUR	f	2026-12-29 12:00:00+00	reissued	bet-reissued	\N	\N	confirmed	\N	\N	93.00	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	1	1	1	01a2c1ab-ee00-7000-8000-397cc9728073	01a2c1ab-ee00-7000-8000-397cc9728073	01a2c1ab-ee00-7000-8000-2b7afcf496fb	8	01a2c1ab-ee00-7000-8000-55165b1ab07f	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-4016f0fc7cb4	1	bet	normal	1.50	EUR	f	2026-12-29 12:00:00+00	7dd5cc94-fac7-4b73-8f7e-98f11585d7b4	\N	1	player=1 tie=0.5	confirmed	\N	\N	91.50	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	\N	01a2c1ab-ee00-7000-8000-1d71519d8b16	11	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-236449c452cb	2	win	normal	2.00	EUR	t	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	93.50	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	\N	01a2c1ab-ee00-7000-8000-1d71519d8b16	11	01a2c1ab-ee00-7000-8000-4016f0fc7cb4	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-7a528fbdb54a	1	bet	normal	1.00	EUR	f	2026-12-29 12:00:00+00	47631b9b-4124-4094-88a6-fbd0cd63753f	\N	1	dragon=1	confirmed	\N	\N	92.50	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	5	1	3	\N	\N	01a2c1ab-ee00-7000-8000-3e7837af0444	12	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-2c84f1ac385c	3	rollback	normal	2.00	EUR	f	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	90.50	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	01a2c1ab-ee00-7000-8000-236449c452cb	01a2c1ab-ee00-7000-8000-1d71519d8b16	11	01a2c1ab-ee00-7000-8000-236449c452cb	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-54f8f31dbdd2	4	win	normal	0.00	EUR	t	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	90.50	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	4	1	3	\N	\N	01a2c1ab-ee00-7000-8000-1d71519d8b16	11	01a2c1ab-ee00-7000-8000-4016f0fc7cb4	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-158df7fae474	2	rollback	normal	1.00	EUR	t	2026-12-29 12:00:00+00	\N	\N	\N	\N	confirmed	\N	\N	91.50	f	2026-12-29 12:00:00+00	\N	\N	1	1	2026-12-29 12:00:00+00	\N	\N	5	1	3	\N	01a2c1ab-ee00-7000-8000-7a528fbdb54a	01a2c1ab-ee00-7000-8000-3e7837af0444	12	01a2c1ab-ee00-7000-8000-7a528fbdb54a	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-6c1a151ae55a	1	bet	normal	0.05	EUR	f	2026-12-29 12:00:00+00	before-the-held	\N	\N	\N	confirmed	\N	\N	99.95	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	2	1	\N	\N	01a2c1ab-ee00-7000-8000-39673dfedea4	13	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-0ad30f503caf	2	win	normal	60	EUR	f	2026-12-29 12:00:00+00	held	\N	\N	\N	attention	WIN_HELD	the win was held, and not sent: it takes its round's wins past the operator's limit	\N	f	2026-12-29 12:00:00+00	\N	\N	0	0	\N	\N	\N	1	2	1	\N	\N	01a2c1ab-ee00-7000-8000-39673dfedea4	13	01a2c1ab-ee00-7000-8000-6c1a151ae55a	\N	\N	\N	\N	\N	\N	{held}	\N	\N	\N
01a2c1ab-ee00-7000-8000-768bca1d062e	1	bet	normal	10	EUR	f	2026-12-29 12:00:00+00	staked	\N	\N	\N	confirmed	\N	\N	77.50000001	f	2026-12-29 12:00:00+00	\N	\N	1	0	2026-12-29 12:00:00+00	\N	\N	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-26fd4baf29b8	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
01a2c1ab-ee00-7000-8000-10b3ce8f30aa	2	win	normal	30	EUR	f	2026-12-29 12:00:00+00	owed	staked	\N	\N	pending	\N	\N	\N	f	\N	\N	\N	1	1	2026-12-29 12:00:00+00	\N	2026-12-29 12:00:05+00	1	1	1	\N	\N	01a2c1ab-ee00-7000-8000-26fd4baf29b8	5	01a2c1ab-ee00-7000-8000-768bca1d062e	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: wallet_unfinishedupgrade; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_unfinishedupgrade (from_format) FROM stdin;
\.


--
-- Data for Name: wallet_unit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.wallet_unit (code, currency, exponent) FROM stdin;
cEUR	EUR	-2
\.


--
-- Name: archive_feedpart_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.archive_feedpart_id_seq', 1, true);


--
-- Name: archive_file_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.archive_file_id_seq', 13, true);


--
-- Name: archive_part_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.archive_part_id_seq', 2, true);


--
-- Name: auth_group_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.auth_group_id_seq', 1, false);


--
-- Name: auth_group_permissions_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 1, false);


--
-- Name: auth_permission_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.auth_permission_id_seq', 348, true);


--
-- Name: axes_accessattempt_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.axes_accessattempt_id_seq', 1, false);


--
-- Name: axes_accessfailurelog_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.axes_accessfailurelog_id_seq', 1, false);


--
-- Name: axes_accesslog_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.axes_accesslog_id_seq', 1, false);


--
-- Name: backoffice_auditentry_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.backoffice_auditentry_id_seq', 9, true);


--
-- Name: backoffice_chunk_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.backoffice_chunk_id_seq', 3, true);


--
-- Name: backoffice_handover_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.backoffice_handover_id_seq', 1, false);


--
-- Name: backoffice_staff_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.backoffice_staff_id_seq', 2, true);


--
-- Name: backoffice_tally_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.backoffice_tally_id_seq', 1, false);


--
-- Name: billing_adjustment_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.billing_adjustment_id_seq', 1, false);


--
-- Name: billing_contract_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.billing_contract_id_seq', 2, true);


--
-- Name: billing_rate_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.billing_rate_id_seq', 1, true);


--
-- Name: django_admin_log_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);


--
-- Name: django_content_type_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.django_content_type_id_seq', 87, true);


--
-- Name: django_migrations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.django_migrations_id_seq', 62, true);


--
-- Name: ingest_message_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.ingest_message_id_seq', 12, true);


--
-- Name: ingest_source_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.ingest_source_id_seq', 2, true);


--
-- Name: settlement_feed_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.settlement_feed_id_seq', 3, true);


--
-- Name: settlement_note_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.settlement_note_id_seq', 3, true);


--
-- Name: settlement_payout_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.settlement_payout_id_seq', 5, true);


--
-- Name: settlement_paytable_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.settlement_paytable_id_seq', 3, true);


--
-- Name: settlement_pulse_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.settlement_pulse_id_seq', 2, true);


--
-- Name: stream_slot_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.stream_slot_id_seq', 1, false);


--
-- Name: stream_streamkey_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.stream_streamkey_id_seq', 1, true);


--
-- Name: wallet_alert_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_alert_id_seq', 3, true);


--
-- Name: wallet_block_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_block_id_seq', 1, true);


--
-- Name: wallet_change_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_change_id_seq', 81, true);


--
-- Name: wallet_configchange_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_configchange_id_seq', 9, true);


--
-- Name: wallet_erasure_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_erasure_id_seq', 1, true);


--
-- Name: wallet_game_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_game_id_seq', 6, true);


--
-- Name: wallet_gameending_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_gameending_id_seq', 1, true);


--
-- Name: wallet_operator_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_operator_id_seq', 2, true);


--
-- Name: wallet_pastmarket_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_pastmarket_id_seq', 1, true);


--
-- Name: wallet_provider_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_provider_id_seq', 3, true);


--
-- Name: wallet_session_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.wallet_session_id_seq', 13, true);


--
-- Name: archive_archiverun archive_archiverun_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_archiverun
    ADD CONSTRAINT archive_archiverun_pkey PRIMARY KEY (id);


--
-- Name: archive_copy archive_copy_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_copy
    ADD CONSTRAINT archive_copy_pkey PRIMARY KEY (round_id);


--
-- Name: archive_feedpart archive_feedpart_events_file_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_feedpart
    ADD CONSTRAINT archive_feedpart_events_file_id_key UNIQUE (events_file_id);


--
-- Name: archive_feedpart archive_feedpart_messages_file_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_feedpart
    ADD CONSTRAINT archive_feedpart_messages_file_id_key UNIQUE (messages_file_id);


--
-- Name: archive_feedpart archive_feedpart_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_feedpart
    ADD CONSTRAINT archive_feedpart_pkey PRIMARY KEY (id);


--
-- Name: archive_file archive_file_path_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_file
    ADD CONSTRAINT archive_file_path_key UNIQUE (path);


--
-- Name: archive_file archive_file_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_file
    ADD CONSTRAINT archive_file_pkey PRIMARY KEY (id);


--
-- Name: archive_part archive_part_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_part
    ADD CONSTRAINT archive_part_pkey PRIMARY KEY (id);


--
-- Name: auth_group auth_group_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);


--
-- Name: auth_group_permissions auth_group_permissions_group_id_permission_id_0cd325b0_uniq; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);


--
-- Name: auth_group_permissions auth_group_permissions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);


--
-- Name: auth_group auth_group_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);


--
-- Name: auth_permission auth_permission_content_type_id_codename_01ab375a_uniq; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);


--
-- Name: auth_permission auth_permission_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);


--
-- Name: axes_accessattempt axes_accessattempt_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_pkey PRIMARY KEY (id);


--
-- Name: axes_accessattempt axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq UNIQUE (username, ip_address, user_agent);


--
-- Name: axes_accessattemptexpiration axes_accessattemptexpiration_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptexpiration_pkey PRIMARY KEY (access_attempt_id);


--
-- Name: axes_accessfailurelog axes_accessfailurelog_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accessfailurelog
    ADD CONSTRAINT axes_accessfailurelog_pkey PRIMARY KEY (id);


--
-- Name: axes_accesslog axes_accesslog_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accesslog
    ADD CONSTRAINT axes_accesslog_pkey PRIMARY KEY (id);


--
-- Name: backoffice_auditentry backoffice_auditentry_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_auditentry
    ADD CONSTRAINT backoffice_auditentry_pkey PRIMARY KEY (id);


--
-- Name: backoffice_chunk backoffice_chunk_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_chunk
    ADD CONSTRAINT backoffice_chunk_pkey PRIMARY KEY (id);


--
-- Name: backoffice_dispute backoffice_dispute_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_dispute
    ADD CONSTRAINT backoffice_dispute_pkey PRIMARY KEY (round_id);


--
-- Name: backoffice_handover backoffice_handover_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_handover
    ADD CONSTRAINT backoffice_handover_pkey PRIMARY KEY (id);


--
-- Name: backoffice_hourofplay backoffice_hourofplay_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_hourofplay
    ADD CONSTRAINT backoffice_hourofplay_pkey PRIMARY KEY (hour, operator_code, currency);


--
-- Name: backoffice_job backoffice_job_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_job
    ADD CONSTRAINT backoffice_job_pkey PRIMARY KEY (id);


--
-- Name: backoffice_nextkey backoffice_nextkey_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_nextkey
    ADD CONSTRAINT backoffice_nextkey_pkey PRIMARY KEY (party);


--
-- Name: backoffice_proposal backoffice_proposal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_proposal
    ADD CONSTRAINT backoffice_proposal_pkey PRIMARY KEY (id);


--
-- Name: backoffice_staff backoffice_staff_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_staff
    ADD CONSTRAINT backoffice_staff_pkey PRIMARY KEY (id);


--
-- Name: backoffice_staff backoffice_staff_username_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_staff
    ADD CONSTRAINT backoffice_staff_username_key UNIQUE (username);


--
-- Name: backoffice_submission backoffice_submission_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_submission
    ADD CONSTRAINT backoffice_submission_pkey PRIMARY KEY (digest);


--
-- Name: backoffice_tally backoffice_tally_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_tally
    ADD CONSTRAINT backoffice_tally_pkey PRIMARY KEY (id);


--
-- Name: billing_adjustment billing_adjustment_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_adjustment
    ADD CONSTRAINT billing_adjustment_pkey PRIMARY KEY (id);


--
-- Name: billing_company billing_company_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_company
    ADD CONSTRAINT billing_company_pkey PRIMARY KEY (id);


--
-- Name: billing_contract billing_contract_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_contract
    ADD CONSTRAINT billing_contract_code_key UNIQUE (code);


--
-- Name: billing_contract billing_contract_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_contract
    ADD CONSTRAINT billing_contract_pkey PRIMARY KEY (id);


--
-- Name: billing_dailytotal billing_dailytotal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_dailytotal
    ADD CONSTRAINT billing_dailytotal_pkey PRIMARY KEY (day, operator_id, game_id, currency, brand);


--
-- Name: billing_invoice billing_invoice_cancels_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_cancels_id_key UNIQUE (cancels_id);


--
-- Name: billing_invoice billing_invoice_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_pkey PRIMARY KEY (number);


--
-- Name: billing_invoicerate billing_invoicerate_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoicerate
    ADD CONSTRAINT billing_invoicerate_pkey PRIMARY KEY (currency, day, invoice_id);


--
-- Name: billing_payment billing_payment_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_payment
    ADD CONSTRAINT billing_payment_pkey PRIMARY KEY (invoice_id);


--
-- Name: billing_rate billing_rate_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_rate
    ADD CONSTRAINT billing_rate_pkey PRIMARY KEY (id);


--
-- Name: billing_ratefetch billing_ratefetch_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_ratefetch
    ADD CONSTRAINT billing_ratefetch_pkey PRIMARY KEY (id);


--
-- Name: billing_totalswatermark billing_totalswatermark_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_totalswatermark
    ADD CONSTRAINT billing_totalswatermark_pkey PRIMARY KEY (operator_id);


--
-- Name: catalogue_gamesync catalogue_gamesync_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.catalogue_gamesync
    ADD CONSTRAINT catalogue_gamesync_pkey PRIMARY KEY (provider_id);


--
-- Name: billing_contract contract_one_from_a_month; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_contract
    ADD CONSTRAINT contract_one_from_a_month UNIQUE NULLS NOT DISTINCT (operator_id, provider_id, first_month);


--
-- Name: django_admin_log django_admin_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);


--
-- Name: django_content_type django_content_type_app_label_model_76bd3d3b_uniq; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);


--
-- Name: django_content_type django_content_type_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);


--
-- Name: django_migrations django_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);


--
-- Name: django_session django_session_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);


--
-- Name: wallet_game game_provider_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_game
    ADD CONSTRAINT game_provider_key UNIQUE (provider_id, provider_game_code);


--
-- Name: wallet_grant grant_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_grant
    ADD CONSTRAINT grant_key UNIQUE (operator_id, grant_id);


--
-- Name: ingest_archivedevents ingest_archivedevents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_archivedevents
    ADD CONSTRAINT ingest_archivedevents_pkey PRIMARY KEY (stream_id, page, part_id);


--
-- Name: ingest_archivedround ingest_archivedround_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_archivedround
    ADD CONSTRAINT ingest_archivedround_pkey PRIMARY KEY (stream_id, round_key, part_id);


--
-- Name: ingest_connection ingest_connection_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_connection
    ADD CONSTRAINT ingest_connection_pkey PRIMARY KEY (id);


--
-- Name: ingest_event ingest_event_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_event
    ADD CONSTRAINT ingest_event_pkey PRIMARY KEY (stream_id, seq);


--
-- Name: ingest_message ingest_message_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_message
    ADD CONSTRAINT ingest_message_pkey PRIMARY KEY (id);


--
-- Name: ingest_source ingest_source_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_source
    ADD CONSTRAINT ingest_source_code_key UNIQUE (code);


--
-- Name: ingest_source ingest_source_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_source
    ADD CONSTRAINT ingest_source_pkey PRIMARY KEY (id);


--
-- Name: ingest_source ingest_source_pulse_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_source
    ADD CONSTRAINT ingest_source_pulse_id_key UNIQUE (pulse_id);


--
-- Name: ingest_stream ingest_stream_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_stream
    ADD CONSTRAINT ingest_stream_pkey PRIMARY KEY (feed_id);


--
-- Name: wallet_player player_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_player
    ADD CONSTRAINT player_key UNIQUE (operator_id, name);


--
-- Name: reconciliation_closedmonth reconciliation_closedmonth_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reconciliation_closedmonth
    ADD CONSTRAINT reconciliation_closedmonth_pkey PRIMARY KEY (month);


--
-- Name: reconciliation_operatormonth reconciliation_operatormonth_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reconciliation_operatormonth
    ADD CONSTRAINT reconciliation_operatormonth_pkey PRIMARY KEY (operator_id, month);


--
-- Name: wallet_round round_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_round
    ADD CONSTRAINT round_key UNIQUE (provider_round_id, player, operator_id, provider_id);


--
-- Name: wallet_session session_token; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_session
    ADD CONSTRAINT session_token UNIQUE (token);


--
-- Name: settlement_bet settlement_bet_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_bet
    ADD CONSTRAINT settlement_bet_pkey PRIMARY KEY (transaction_id);


--
-- Name: settlement_feed settlement_feed_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_feed
    ADD CONSTRAINT settlement_feed_pkey PRIMARY KEY (id);


--
-- Name: settlement_note settlement_note_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_note
    ADD CONSTRAINT settlement_note_pkey PRIMARY KEY (id);


--
-- Name: settlement_payout settlement_payout_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_payout
    ADD CONSTRAINT settlement_payout_pkey PRIMARY KEY (id);


--
-- Name: settlement_paytable settlement_paytable_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_paytable
    ADD CONSTRAINT settlement_paytable_pkey PRIMARY KEY (id);


--
-- Name: settlement_pulse settlement_pulse_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_pulse
    ADD CONSTRAINT settlement_pulse_pkey PRIMARY KEY (id);


--
-- Name: settlement_revision settlement_revision_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_revision
    ADD CONSTRAINT settlement_revision_pkey PRIMARY KEY (round_id, rev);


--
-- Name: settlement_table settlement_table_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_table
    ADD CONSTRAINT settlement_table_pkey PRIMARY KEY (entry_id);


--
-- Name: settlement_tableround settlement_tableround_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_tableround
    ADD CONSTRAINT settlement_tableround_pkey PRIMARY KEY (id);


--
-- Name: stream_streamkey stream_key_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_streamkey
    ADD CONSTRAINT stream_key_name UNIQUE (operator_id, name);


--
-- Name: ingest_stream stream_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_stream
    ADD CONSTRAINT stream_name UNIQUE (source_id, name);


--
-- Name: stream_slot stream_slot_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_slot
    ADD CONSTRAINT stream_slot_pkey PRIMARY KEY (id);


--
-- Name: stream_streamkey stream_streamkey_digest_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_streamkey
    ADD CONSTRAINT stream_streamkey_digest_key UNIQUE (digest);


--
-- Name: stream_streamkey stream_streamkey_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_streamkey
    ADD CONSTRAINT stream_streamkey_pkey PRIMARY KEY (id);


--
-- Name: stream_watermark stream_watermark_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_watermark
    ADD CONSTRAINT stream_watermark_pkey PRIMARY KEY (id);


--
-- Name: settlement_tableround table_round_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_tableround
    ADD CONSTRAINT table_round_key UNIQUE (key, table_id);


--
-- Name: wallet_alert wallet_alert_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_alert
    ADD CONSTRAINT wallet_alert_pkey PRIMARY KEY (id);


--
-- Name: wallet_attempt wallet_attempt_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_attempt
    ADD CONSTRAINT wallet_attempt_pkey PRIMARY KEY (transaction_id, number, verdict);


--
-- Name: wallet_block wallet_block_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_block
    ADD CONSTRAINT wallet_block_pkey PRIMARY KEY (id);


--
-- Name: wallet_change wallet_change_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_change
    ADD CONSTRAINT wallet_change_pkey PRIMARY KEY (id);


--
-- Name: wallet_configchange wallet_configchange_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_configchange
    ADD CONSTRAINT wallet_configchange_pkey PRIMARY KEY (id);


--
-- Name: wallet_details wallet_details_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_details
    ADD CONSTRAINT wallet_details_pkey PRIMARY KEY (transaction_id);


--
-- Name: wallet_erasure wallet_erasure_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_erasure
    ADD CONSTRAINT wallet_erasure_pkey PRIMARY KEY (id);


--
-- Name: wallet_erasure wallet_erasure_player_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_erasure
    ADD CONSTRAINT wallet_erasure_player_id_key UNIQUE (player_id);


--
-- Name: wallet_game wallet_game_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_game
    ADD CONSTRAINT wallet_game_code_key UNIQUE (code);


--
-- Name: wallet_game wallet_game_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_game
    ADD CONSTRAINT wallet_game_pkey PRIMARY KEY (id);


--
-- Name: wallet_gameending wallet_gameending_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_gameending
    ADD CONSTRAINT wallet_gameending_pkey PRIMARY KEY (id);


--
-- Name: wallet_grant wallet_grant_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_grant
    ADD CONSTRAINT wallet_grant_pkey PRIMARY KEY (id);


--
-- Name: wallet_heartbeat wallet_heartbeat_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_heartbeat
    ADD CONSTRAINT wallet_heartbeat_pkey PRIMARY KEY (sweep);


--
-- Name: wallet_indexcollision wallet_indexcollision_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_indexcollision
    ADD CONSTRAINT wallet_indexcollision_pkey PRIMARY KEY (key, part_id);


--
-- Name: wallet_indexpage wallet_indexpage_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_indexpage
    ADD CONSTRAINT wallet_indexpage_pkey PRIMARY KEY (first_hash);


--
-- Name: wallet_namekey wallet_namekey_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_namekey
    ADD CONSTRAINT wallet_namekey_pkey PRIMARY KEY (id);


--
-- Name: wallet_nonce wallet_nonce_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_nonce
    ADD CONSTRAINT wallet_nonce_pkey PRIMARY KEY (party, value);


--
-- Name: wallet_operator wallet_operator_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_operator
    ADD CONSTRAINT wallet_operator_code_key UNIQUE (code);


--
-- Name: wallet_operator wallet_operator_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_operator
    ADD CONSTRAINT wallet_operator_pkey PRIMARY KEY (id);


--
-- Name: wallet_pastmarket wallet_pastmarket_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_pastmarket
    ADD CONSTRAINT wallet_pastmarket_pkey PRIMARY KEY (id);


--
-- Name: wallet_player wallet_player_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_player
    ADD CONSTRAINT wallet_player_pkey PRIMARY KEY (id);


--
-- Name: wallet_provider wallet_provider_code_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_provider
    ADD CONSTRAINT wallet_provider_code_key UNIQUE (code);


--
-- Name: wallet_provider wallet_provider_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_provider
    ADD CONSTRAINT wallet_provider_pkey PRIMARY KEY (id);


--
-- Name: wallet_recentcalls wallet_recentcalls_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_recentcalls
    ADD CONSTRAINT wallet_recentcalls_pkey PRIMARY KEY (operator_id);


--
-- Name: wallet_refusedsignatures wallet_refusedsignatures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_refusedsignatures
    ADD CONSTRAINT wallet_refusedsignatures_pkey PRIMARY KEY (role, party_id);


--
-- Name: wallet_round wallet_round_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_round
    ADD CONSTRAINT wallet_round_pkey PRIMARY KEY (id);


--
-- Name: wallet_savedbatch wallet_savedbatch_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_savedbatch
    ADD CONSTRAINT wallet_savedbatch_pkey PRIMARY KEY (process_id);


--
-- Name: wallet_session wallet_session_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_session
    ADD CONSTRAINT wallet_session_pkey PRIMARY KEY (id);


--
-- Name: wallet_signingkeyuse wallet_signingkeyuse_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_signingkeyuse
    ADD CONSTRAINT wallet_signingkeyuse_pkey PRIMARY KEY (role, party_id, fingerprint);


--
-- Name: wallet_total wallet_total_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_total
    ADD CONSTRAINT wallet_total_pkey PRIMARY KEY (key);


--
-- Name: wallet_transaction wallet_transaction_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_transaction
    ADD CONSTRAINT wallet_transaction_pkey PRIMARY KEY (id);


--
-- Name: wallet_unfinishedupgrade wallet_unfinishedupgrade_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_unfinishedupgrade
    ADD CONSTRAINT wallet_unfinishedupgrade_pkey PRIMARY KEY (from_format);


--
-- Name: wallet_unit wallet_unit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_unit
    ADD CONSTRAINT wallet_unit_pkey PRIMARY KEY (code);


--
-- Name: alert_clearing_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX alert_clearing_due ON public.wallet_alert USING btree (clearing_post_at) WHERE (clearing_post_at IS NOT NULL);


--
-- Name: alert_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX alert_due ON public.wallet_alert USING btree (next_post_at) WHERE (next_post_at IS NOT NULL);


--
-- Name: alert_one_open; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX alert_one_open ON public.wallet_alert USING btree (kind, party) WHERE (cleared_at IS NULL);


--
-- Name: archive_copy_part_id_45c98f92; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX archive_copy_part_id_45c98f92 ON public.archive_copy USING btree (part_id);


--
-- Name: archive_file_path_5e3d0ac5_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX archive_file_path_5e3d0ac5_like ON public.archive_file USING btree (path text_pattern_ops);


--
-- Name: auth_group_name_a6ea08ec_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);


--
-- Name: auth_group_permissions_group_id_b120cbf9; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);


--
-- Name: auth_group_permissions_permission_id_84c5c92e; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);


--
-- Name: auth_permission_content_type_id_2f476e4b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);


--
-- Name: axes_accessattempt_ip_address_10922d9c; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessattempt_ip_address_10922d9c ON public.axes_accessattempt USING btree (ip_address);


--
-- Name: axes_accessattempt_user_agent_ad89678b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessattempt_user_agent_ad89678b ON public.axes_accessattempt USING btree (user_agent);


--
-- Name: axes_accessattempt_user_agent_ad89678b_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessattempt_user_agent_ad89678b_like ON public.axes_accessattempt USING btree (user_agent varchar_pattern_ops);


--
-- Name: axes_accessattempt_username_3f2d4ca0; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessattempt_username_3f2d4ca0 ON public.axes_accessattempt USING btree (username);


--
-- Name: axes_accessattempt_username_3f2d4ca0_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessattempt_username_3f2d4ca0_like ON public.axes_accessattempt USING btree (username varchar_pattern_ops);


--
-- Name: axes_accessfailurelog_ip_address_2e9f5a7f; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessfailurelog_ip_address_2e9f5a7f ON public.axes_accessfailurelog USING btree (ip_address);


--
-- Name: axes_accessfailurelog_user_agent_ea145dda; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessfailurelog_user_agent_ea145dda ON public.axes_accessfailurelog USING btree (user_agent);


--
-- Name: axes_accessfailurelog_user_agent_ea145dda_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessfailurelog_user_agent_ea145dda_like ON public.axes_accessfailurelog USING btree (user_agent varchar_pattern_ops);


--
-- Name: axes_accessfailurelog_username_a8b7e8a4; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessfailurelog_username_a8b7e8a4 ON public.axes_accessfailurelog USING btree (username);


--
-- Name: axes_accessfailurelog_username_a8b7e8a4_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accessfailurelog_username_a8b7e8a4_like ON public.axes_accessfailurelog USING btree (username varchar_pattern_ops);


--
-- Name: axes_accesslog_ip_address_86b417e5; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accesslog_ip_address_86b417e5 ON public.axes_accesslog USING btree (ip_address);


--
-- Name: axes_accesslog_user_agent_0e659004; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accesslog_user_agent_0e659004 ON public.axes_accesslog USING btree (user_agent);


--
-- Name: axes_accesslog_user_agent_0e659004_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accesslog_user_agent_0e659004_like ON public.axes_accesslog USING btree (user_agent varchar_pattern_ops);


--
-- Name: axes_accesslog_username_df93064b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accesslog_username_df93064b ON public.axes_accesslog USING btree (username);


--
-- Name: axes_accesslog_username_df93064b_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX axes_accesslog_username_df93064b_like ON public.axes_accesslog USING btree (username varchar_pattern_ops);


--
-- Name: backoffice_auditentry_at_a0a36da7; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_at_a0a36da7 ON public.backoffice_auditentry USING btree (at);


--
-- Name: backoffice_auditentry_operator_id_90067d54; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_operator_id_90067d54 ON public.backoffice_auditentry USING btree (operator_id);


--
-- Name: backoffice_auditentry_proposal_id_0c5eda3e; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_proposal_id_0c5eda3e ON public.backoffice_auditentry USING btree (proposal_id);


--
-- Name: backoffice_auditentry_round_id_e876fd17; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_round_id_e876fd17 ON public.backoffice_auditentry USING btree (round_id);


--
-- Name: backoffice_auditentry_staff_id_ee8bb8cc; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_staff_id_ee8bb8cc ON public.backoffice_auditentry USING btree (staff_id);


--
-- Name: backoffice_auditentry_table_round_id_43012d9d; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_auditentry_table_round_id_43012d9d ON public.backoffice_auditentry USING btree (table_round_id);


--
-- Name: backoffice_chunk_job_id_38dcb23b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_chunk_job_id_38dcb23b ON public.backoffice_chunk USING btree (job_id);


--
-- Name: backoffice_handover_account_id_82641584; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_handover_account_id_82641584 ON public.backoffice_handover USING btree (account_id);


--
-- Name: backoffice_handover_by_id_09bd7449; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_handover_by_id_09bd7449 ON public.backoffice_handover USING btree (by_id);


--
-- Name: backoffice_job_asked_by_id_7eb99dd3; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_job_asked_by_id_7eb99dd3 ON public.backoffice_job USING btree (asked_by_id);


--
-- Name: backoffice_job_operator_id_74219183; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_job_operator_id_74219183 ON public.backoffice_job USING btree (operator_id);


--
-- Name: backoffice_nextkey_party_5e4448d2_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_nextkey_party_5e4448d2_like ON public.backoffice_nextkey USING btree (party text_pattern_ops);


--
-- Name: backoffice_proposal_ended_by_id_3e782100; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_proposal_ended_by_id_3e782100 ON public.backoffice_proposal USING btree (ended_by_id);


--
-- Name: backoffice_proposal_operator_id_08b4f3ec; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_proposal_operator_id_08b4f3ec ON public.backoffice_proposal USING btree (operator_id);


--
-- Name: backoffice_proposal_proposed_by_id_f4f9bc76; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_proposal_proposed_by_id_f4f9bc76 ON public.backoffice_proposal USING btree (proposed_by_id);


--
-- Name: backoffice_proposal_round_id_c960ad1b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_proposal_round_id_c960ad1b ON public.backoffice_proposal USING btree (round_id);


--
-- Name: backoffice_proposal_table_round_id_04cb5843; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_proposal_table_round_id_04cb5843 ON public.backoffice_proposal USING btree (table_round_id);


--
-- Name: backoffice_staff_operator_id_07daaa84; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_staff_operator_id_07daaa84 ON public.backoffice_staff USING btree (operator_id);


--
-- Name: backoffice_staff_username_fc028153_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_staff_username_fc028153_like ON public.backoffice_staff USING btree (username varchar_pattern_ops);


--
-- Name: backoffice_submission_digest_ff0922da_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX backoffice_submission_digest_ff0922da_like ON public.backoffice_submission USING btree (digest text_pattern_ops);


--
-- Name: bet_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX bet_by_player ON public.settlement_bet USING btree (round_id, player_round_id);


--
-- Name: billing_adjustment_operator_id_565a5c5c; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_adjustment_operator_id_565a5c5c ON public.billing_adjustment USING btree (operator_id);


--
-- Name: billing_adjustment_provider_id_42b853fd; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_adjustment_provider_id_42b853fd ON public.billing_adjustment USING btree (provider_id);


--
-- Name: billing_contract_code_6e901fb0_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_contract_code_6e901fb0_like ON public.billing_contract USING btree (code text_pattern_ops);


--
-- Name: billing_contract_operator_id_a5010ef6; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_contract_operator_id_a5010ef6 ON public.billing_contract USING btree (operator_id);


--
-- Name: billing_contract_provider_id_f3f39816; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_contract_provider_id_f3f39816 ON public.billing_contract USING btree (provider_id);


--
-- Name: billing_invoice_month_35d866d3; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_invoice_month_35d866d3 ON public.billing_invoice USING btree (month);


--
-- Name: billing_invoice_operator_id_deeb819e; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_invoice_operator_id_deeb819e ON public.billing_invoice USING btree (operator_id);


--
-- Name: billing_invoice_provider_id_867dd323; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX billing_invoice_provider_id_867dd323 ON public.billing_invoice USING btree (provider_id);


--
-- Name: block_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX block_by_player ON public.wallet_block USING btree (operator_id, player, id);


--
-- Name: block_in_force; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX block_in_force ON public.wallet_block USING btree (operator_id, player) WHERE (lifted_at IS NULL);


--
-- Name: django_admin_log_content_type_id_c4bce8eb; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);


--
-- Name: django_admin_log_user_id_c564eba6; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);


--
-- Name: django_session_expire_date_a5c62663; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);


--
-- Name: django_session_session_key_c0390e0f_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);


--
-- Name: erasure_unfinished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX erasure_unfinished ON public.wallet_erasure USING btree (next_attempt_at) WHERE (finished_at IS NULL);


--
-- Name: event_by_message; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX event_by_message ON public.ingest_event USING btree (message_id);


--
-- Name: event_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX event_by_time ON public.ingest_event USING btree (stream_id, received_at);


--
-- Name: event_in_round; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX event_in_round ON public.ingest_event USING btree (stream_id, round_key) WHERE (round_key IS NOT NULL);


--
-- Name: file_leftover; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX file_leftover ON public.archive_file USING btree (state) WHERE (NOT (state = 'current'::text));


--
-- Name: file_one_current; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX file_one_current ON public.archive_file USING btree (part_id, "table") WHERE (state = 'current'::text);


--
-- Name: game_by_change; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_by_change ON public.wallet_game USING btree (change_id);


--
-- Name: game_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_by_name ON public.wallet_game USING btree (name, id);


--
-- Name: game_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX game_in_order ON public.wallet_game USING btree (code COLLATE "C");


--
-- Name: grant_by_operator; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_by_operator ON public.wallet_grant USING btree (operator_id, id);


--
-- Name: grant_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_by_player ON public.wallet_grant USING btree (player, id);


--
-- Name: grant_in_campaign; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_in_campaign ON public.wallet_grant USING btree (operator_id, campaign, id) WHERE (campaign IS NOT NULL);


--
-- Name: grant_overdue; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_overdue ON public.wallet_grant USING btree (provider_id) WHERE ((attempts >= 7) AND (next_attempt_at IS NOT NULL));


--
-- Name: grant_owed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_owed ON public.wallet_grant USING btree (provider_id, operator_id, next_attempt_at) WHERE (next_attempt_at IS NOT NULL);


--
-- Name: grant_stated; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX grant_stated ON public.wallet_grant USING btree (stated_at) WHERE (stated_at IS NOT NULL);


--
-- Name: ingest_connection_source_id_53796bee; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ingest_connection_source_id_53796bee ON public.ingest_connection USING btree (source_id);


--
-- Name: ingest_source_code_5d6150b9_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ingest_source_code_5d6150b9_like ON public.ingest_source USING btree (code text_pattern_ops);


--
-- Name: ingest_stream_owner_id_d3fad25b; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ingest_stream_owner_id_d3fad25b ON public.ingest_stream USING btree (owner_id);


--
-- Name: message_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX message_by_source ON public.ingest_message USING btree (source_id, id);


--
-- Name: part_by_ids; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX part_by_ids ON public.archive_part USING btree (last_id, first_id);


--
-- Name: part_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX part_by_time ON public.archive_part USING btree (operator_id, last_at);


--
-- Name: player_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX player_by_name ON public.wallet_player USING btree (name);


--
-- Name: proposal_one_per_round; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX proposal_one_per_round ON public.backoffice_proposal USING btree (round_id) WHERE (state = 'waiting'::text);


--
-- Name: proposal_one_per_table_round; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX proposal_one_per_table_round ON public.backoffice_proposal USING btree (table_round_id) WHERE (state = 'waiting'::text);


--
-- Name: rate_by_currency; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX rate_by_currency ON public.billing_rate USING btree (currency, day);


--
-- Name: rate_by_day; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX rate_by_day ON public.billing_rate USING btree (day);


--
-- Name: reconciliation_operatormonth_month_68ef0a36; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reconciliation_operatormonth_month_68ef0a36 ON public.reconciliation_operatormonth USING btree (month);


--
-- Name: round_by_operator; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX round_by_operator ON public.wallet_round USING btree (operator_id, id);


--
-- Name: round_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX round_by_player ON public.wallet_round USING btree (player, id);


--
-- Name: round_idle; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX round_idle ON public.wallet_round USING btree (auto_close_at) WHERE (auto_close_at IS NOT NULL);


--
-- Name: round_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX round_open ON public.wallet_round USING btree (closed_at, id) WHERE ((closed_at IS NULL) OR ((closed_at - created_at) > '00:10:00'::interval));


--
-- Name: session_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX session_by_player ON public.wallet_session USING btree (operator_id, player, id);


--
-- Name: session_with_address; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX session_with_address ON public.wallet_session USING btree (created_at) WHERE (ip IS NOT NULL);


--
-- Name: settlement_feed_pulse_id_3cac70ac; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_feed_pulse_id_3cac70ac ON public.settlement_feed USING btree (pulse_id);


--
-- Name: settlement_feed_table_id_a233539f; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_feed_table_id_a233539f ON public.settlement_feed USING btree (table_id);


--
-- Name: settlement_note_created_at_cd145fec; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_note_created_at_cd145fec ON public.settlement_note USING btree (created_at);


--
-- Name: settlement_note_round_id_582c8ce5; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_note_round_id_582c8ce5 ON public.settlement_note USING btree (round_id);


--
-- Name: settlement_payout_round_id_699816be; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_payout_round_id_699816be ON public.settlement_payout USING btree (round_id);


--
-- Name: settlement_table_pay_table_id_f5b5763a; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX settlement_table_pay_table_id_f5b5763a ON public.settlement_table USING btree (pay_table_id);


--
-- Name: stream_slot_key_id_b624d71c; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX stream_slot_key_id_b624d71c ON public.stream_slot USING btree (key_id);


--
-- Name: stream_streamkey_digest_c52d8fc7_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX stream_streamkey_digest_c52d8fc7_like ON public.stream_streamkey USING btree (digest text_pattern_ops);


--
-- Name: table_round_by_table; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX table_round_by_table ON public.settlement_tableround USING btree (table_id, id);


--
-- Name: table_round_current; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX table_round_current ON public.settlement_tableround USING btree (table_id) WHERE is_current;


--
-- Name: table_round_disputed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX table_round_disputed ON public.settlement_tableround USING btree (table_id, id) WHERE disputed;


--
-- Name: table_round_flagged; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX table_round_flagged ON public.settlement_tableround USING btree (table_id, id) WHERE flagged;


--
-- Name: table_round_unfinished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX table_round_unfinished ON public.settlement_tableround USING btree (void_at) WHERE (void_at IS NOT NULL);


--
-- Name: transaction_attention; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_attention ON public.wallet_transaction USING btree (operator_id, id) WHERE (state = 'attention'::text);


--
-- Name: transaction_bet_lease; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_bet_lease ON public.wallet_transaction USING btree (lease_until) WHERE ((operation = 'bet'::text) AND (state = 'pending'::text));


--
-- Name: transaction_by_bet_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_by_bet_key ON public.wallet_transaction USING btree (round_id, bet_key) WHERE (bet_key IS NOT NULL);


--
-- Name: transaction_by_operator; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_by_operator ON public.wallet_transaction USING btree (operator_id, id);


--
-- Name: transaction_family; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_family ON public.wallet_transaction USING btree (root_id) WHERE (root_id IS NOT NULL);


--
-- Name: transaction_flagged; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_flagged ON public.wallet_transaction USING btree (id) WHERE (flags IS NOT NULL);


--
-- Name: transaction_in_round; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_in_round ON public.wallet_transaction USING btree (round_id, state, operation, "position");


--
-- Name: transaction_notable; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_notable ON public.wallet_transaction USING btree (decided_at) WHERE (((decided_at - created_at) > '00:10:00'::interval) OR (balance < (0)::numeric) OR (code = 'BET_NOT_FOUND'::text));


--
-- Name: transaction_one_per_provider_id; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX transaction_one_per_provider_id ON public.wallet_transaction USING btree (provider_transaction_id, provider_id, caller_operator_id, reissue_of_id) NULLS NOT DISTINCT WHERE (provider_transaction_id IS NOT NULL);


--
-- Name: transaction_one_reissue; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX transaction_one_reissue ON public.wallet_transaction USING btree (reissue_of_id) WHERE (reissue_of_id IS NOT NULL);


--
-- Name: transaction_one_remedy_rollback; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX transaction_one_remedy_rollback ON public.wallet_transaction USING btree (target_id) WHERE ((reissue_of_id IS NULL) AND (resolves_as IS NOT NULL));


--
-- Name: transaction_owed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_owed ON public.wallet_transaction USING btree (operator_id, next_attempt_at) WHERE ((state = 'pending'::text) AND (NOT (operation = 'bet'::text)));


--
-- Name: transaction_rare_operation; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_rare_operation ON public.wallet_transaction USING btree (operation, id) WHERE (NOT (operation = ANY (ARRAY['bet'::text, 'win'::text])));


--
-- Name: transaction_rare_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_rare_state ON public.wallet_transaction USING btree (state, id) WHERE (NOT (state = ANY (ARRAY['confirmed'::text, 'pending'::text])));


--
-- Name: transaction_resolved; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_resolved ON public.wallet_transaction USING btree (resolved_at) WHERE (resolved_at IS NOT NULL);


--
-- Name: transaction_undone_once; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX transaction_undone_once ON public.wallet_transaction USING btree (root_id) WHERE ((operation = 'rollback'::text) AND (reissue_of_id IS NULL) AND (resolves_as IS NULL) AND (root_id IS NOT NULL) AND (NOT (state = 'skipped'::text)));


--
-- Name: transaction_waiting; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_waiting ON public.wallet_transaction USING btree (round_id, operation, round_closed, "position") WHERE ((next_attempt_at IS NULL) AND (state = 'pending'::text) AND (NOT (operation = 'bet'::text)));


--
-- Name: transaction_won_on_grant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX transaction_won_on_grant ON public.wallet_transaction USING btree (operator_id, grant_id) WHERE ((grant_id IS NOT NULL) AND (operation = 'win'::text));


--
-- Name: wallet_configchange_committed_at_c5de2aee; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_configchange_committed_at_c5de2aee ON public.wallet_configchange USING btree (committed_at);


--
-- Name: wallet_erasure_began_at_5118199c; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_erasure_began_at_5118199c ON public.wallet_erasure USING btree (began_at);


--
-- Name: wallet_erasure_player_id_1d9b513c_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_erasure_player_id_1d9b513c_like ON public.wallet_erasure USING btree (player_id text_pattern_ops);


--
-- Name: wallet_game_code_126bc4d6_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_game_code_126bc4d6_like ON public.wallet_game USING btree (code text_pattern_ops);


--
-- Name: wallet_game_provider_id_a453f956; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_game_provider_id_a453f956 ON public.wallet_game USING btree (provider_id);


--
-- Name: wallet_gameending_next_attempt_at_bf53e976; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_gameending_next_attempt_at_bf53e976 ON public.wallet_gameending USING btree (next_attempt_at);


--
-- Name: wallet_heartbeat_sweep_0da12b21_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_heartbeat_sweep_0da12b21_like ON public.wallet_heartbeat USING btree (sweep text_pattern_ops);


--
-- Name: wallet_nonce_expires_at_f5d69d82; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_nonce_expires_at_f5d69d82 ON public.wallet_nonce USING btree (expires_at);


--
-- Name: wallet_operator_code_9f949e6e_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_operator_code_9f949e6e_like ON public.wallet_operator USING btree (code text_pattern_ops);


--
-- Name: wallet_pastmarket_operator_id_23dc7d27; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_pastmarket_operator_id_23dc7d27 ON public.wallet_pastmarket USING btree (operator_id);


--
-- Name: wallet_provider_code_1f9faa7b_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_provider_code_1f9faa7b_like ON public.wallet_provider USING btree (code text_pattern_ops);


--
-- Name: wallet_total_key_a8eb7073_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_total_key_a8eb7073_like ON public.wallet_total USING btree (key text_pattern_ops);


--
-- Name: wallet_unit_code_44482f3e_like; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX wallet_unit_code_44482f3e_like ON public.wallet_unit USING btree (code text_pattern_ops);


--
-- Name: wallet_session add_player; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER add_player AFTER INSERT ON public.wallet_session FOR EACH ROW EXECUTE FUNCTION public.add_player();


--
-- Name: archive_feedpart append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.archive_feedpart FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: ingest_archivedevents append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ingest_archivedevents FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: ingest_archivedround append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ingest_archivedround FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: ingest_event append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE UPDATE ON public.ingest_event FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: ingest_message append_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER append_only BEFORE UPDATE ON public.ingest_message FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_tableround current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.settlement_tableround FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_alert current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_alert FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_game current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_game FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_operator current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_operator FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_provider current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_provider FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_session current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_session FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_transaction current_writer; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER current_writer BEFORE INSERT OR UPDATE ON public.wallet_transaction FOR EACH STATEMENT WHEN (public.is_old_writer(current_setting('application_name'::text))) EXECUTE FUNCTION public.refuse_after_upgrade();


--
-- Name: wallet_transaction doubt_kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER doubt_kept BEFORE UPDATE ON public.wallet_transaction FOR EACH ROW WHEN (((new.state = 'resolved'::text) AND (old.state <> 'resolved'::text) AND (new.operation = 'win'::text) AND ((new.attempts > 1) OR (new.code = 'DUPLICATE_TRANSACTION'::text)) AND public.is_old_writer(current_setting('application_name'::text)))) EXECUTE FUNCTION public.ledger_refuse('this win may have been paid, and an older version of Croupier cannot resolve it');


--
-- Name: backoffice_proposal ends_once; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER ends_once BEFORE UPDATE ON public.backoffice_proposal FOR EACH ROW WHEN ((old.state <> 'waiting'::text)) EXECUTE FUNCTION public.ledger_refuse_outside('erase_from_records', 'an answer never changes');


--
-- Name: wallet_session fixed_brand; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_brand BEFORE UPDATE OF brand, provider_unit, wallet_unit ON public.wallet_session FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_brand; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_brand BEFORE UPDATE OF brand, amount_as_sent ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_game fixed_code; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_code BEFORE UPDATE ON public.wallet_game FOR EACH ROW WHEN (((old.id <> new.id) OR (old.code <> new.code) OR (old.provider_id <> new.provider_id))) EXECUTE FUNCTION public.ledger_refuse('a code or provider never changes');


--
-- Name: wallet_operator fixed_code; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_code BEFORE UPDATE ON public.wallet_operator FOR EACH ROW WHEN (((old.id <> new.id) OR (old.code <> new.code))) EXECUTE FUNCTION public.ledger_refuse('a code never changes');


--
-- Name: wallet_provider fixed_code; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_code BEFORE UPDATE ON public.wallet_provider FOR EACH ROW WHEN (((old.id <> new.id) OR (old.code <> new.code))) EXECUTE FUNCTION public.ledger_refuse('a code never changes');


--
-- Name: wallet_round fixed_currency; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_currency BEFORE UPDATE ON public.wallet_round FOR EACH ROW WHEN (((new.void_count < old.last_position) AND (((old.session_id IS DISTINCT FROM new.session_id) OR (old.currency IS DISTINCT FROM new.currency)) OR (old.brand IS DISTINCT FROM new.brand)))) EXECUTE FUNCTION public.ledger_refuse('the currency of a round in use never changes');


--
-- Name: archive_file fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF path, "table", sha256, size_bytes OR TRUNCATE ON public.archive_file FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: backoffice_proposal fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, action, table_round_id, round_id, operator_id, proposed_by_id, proposed_at ON public.backoffice_proposal FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was proposed never changes');


--
-- Name: settlement_bet fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF transaction_id, round_id, player_round_id, placed_at, wagers, pay_table_id, places ON public.settlement_bet FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_note fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, round_id, code, created_at ON public.settlement_note FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_paytable fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, figures ON public.settlement_paytable FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_revision fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF round_id, rev, result, complete, problem, reason, received_at ON public.settlement_revision FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_table fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF entry_id, game ON public.settlement_table FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: settlement_tableround fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, table_id, key, feed_id, created_at, closes_at ON public.settlement_tableround FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_attempt fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF transaction_id, number, verdict, started_at, duration_ms, status ON public.wallet_attempt FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_details fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE ON public.wallet_details FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_grant fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, operator_id, grant_id, opaque_player_id, provider_id, games, currency, count, stake, starts_at, expires_at, campaign, brand, country, created_at, provider_game_codes, provider_unit ON public.wallet_grant FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_round fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, operator_id, provider_id, provider_round_id, game_id, created_at ON public.wallet_round FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_session fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, operator_id, provider_id, game_id, currency, created_at ON public.wallet_session FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_facts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_facts BEFORE UPDATE OF id, round_id, operator_id, provider_id, game_id, session_id, "position", operation, kind, amount, currency, round_closed, created_at, provider_transaction_id, provider_reference, caller_operator_id, terms, root_id, reissue_of_id ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_grant; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_grant BEFORE UPDATE OF grant_id, campaign, jackpot_contribution, flags ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_session fixed_limit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_limit BEFORE UPDATE OF max_bet ON public.wallet_session FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: backoffice_staff fixed_name; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_name BEFORE UPDATE ON public.backoffice_staff FOR EACH ROW WHEN (((old.username)::text <> (new.username)::text)) EXECUTE FUNCTION public.ledger_refuse('a name never changes');


--
-- Name: wallet_transaction fixed_pairing; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_pairing BEFORE UPDATE OF is_paired ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_play; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_play BEFORE UPDATE OF play_bet_ids, bet_key ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_remedy; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_remedy BEFORE UPDATE OF resolves_as ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('what was recorded never changes');


--
-- Name: wallet_transaction fixed_target; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER fixed_target BEFORE UPDATE ON public.wallet_transaction FOR EACH ROW WHEN (((old.target_id IS DISTINCT FROM new.target_id) AND (NOT ((old.target_id IS NULL) AND (old.operation = ANY (ARRAY['win'::text, 'round-close'::text])) AND (old.attempts = 0))))) EXECUTE FUNCTION public.ledger_refuse('a target is set once, before the first attempt');


--
-- Name: reconciliation_operatormonth follows_on; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER follows_on BEFORE INSERT ON public.reconciliation_operatormonth FOR EACH ROW EXECUTE FUNCTION public.billing_check_cut();


--
-- Name: wallet_transaction held_unsent; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER held_unsent BEFORE INSERT OR UPDATE ON public.wallet_transaction FOR EACH ROW WHEN (((new.flags IS NOT NULL) AND (new.attempts > 0) AND (new.flags && '{held,grant_paid}'::text[]))) EXECUTE FUNCTION public.ledger_refuse('a held win is never sent');


--
-- Name: reconciliation_closedmonth in_order; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER in_order BEFORE INSERT ON public.reconciliation_closedmonth FOR EACH ROW EXECUTE FUNCTION public.billing_check_month_order();


--
-- Name: archive_copy kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.archive_copy FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds', 'it goes only with its round');


--
-- Name: archive_file kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE ON public.archive_file FOR EACH ROW WHEN ((old.state <> 'discarded'::text)) EXECUTE FUNCTION public.ledger_refuse('only a discarded file is forgotten');


--
-- Name: archive_part kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.archive_part FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: backoffice_auditentry kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OF id, at, staff_id, action, operator_id, table_round_id, round_id, proposal_id OR TRUNCATE ON public.backoffice_auditentry FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('the audit log only grows');


--
-- Name: backoffice_proposal kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.backoffice_proposal FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: backoffice_staff kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.backoffice_staff FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: billing_dailytotal kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE UPDATE OF day OR TRUNCATE ON public.billing_dailytotal FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('a closed month never changes');


--
-- Name: billing_invoice kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.billing_invoice FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('an issued invoice never changes');


--
-- Name: billing_invoicerate kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.billing_invoicerate FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('an issued invoice never changes');


--
-- Name: billing_rate kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.billing_rate FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('rates are only ever added');


--
-- Name: ingest_event kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.ingest_event FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_feed', 'nothing is ever deleted');


--
-- Name: ingest_message kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.ingest_message FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_feed', 'nothing is ever deleted');


--
-- Name: reconciliation_closedmonth kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.reconciliation_closedmonth FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('a closed month never changes');


--
-- Name: reconciliation_operatormonth kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.reconciliation_operatormonth FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('a closed month never changes');


--
-- Name: settlement_bet kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_bet FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds', 'nothing is ever deleted');


--
-- Name: settlement_note kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_note FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: settlement_paytable kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_paytable FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: settlement_revision kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_revision FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: settlement_table kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_table FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: settlement_tableround kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.settlement_tableround FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_attempt kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_attempt FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds', 'nothing is ever deleted');


--
-- Name: wallet_block kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_block FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_details kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_details FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds|erase_player', 'nothing is ever deleted');


--
-- Name: wallet_game kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_game FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_grant kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_grant FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_namekey kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_namekey FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('the blocks of erased players depend on it');


--
-- Name: wallet_operator kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_operator FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_player kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OF id, operator_id OR TRUNCATE ON public.wallet_player FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('a player keeps their id');


--
-- Name: wallet_provider kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_provider FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_round kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_round FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds', 'nothing is ever deleted');


--
-- Name: wallet_session kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_session FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('nothing is ever deleted');


--
-- Name: wallet_transaction kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON public.wallet_transaction FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('archive_remove_rounds', 'nothing is ever deleted');


--
-- Name: wallet_unit kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER kept BEFORE DELETE OR UPDATE OR TRUNCATE ON public.wallet_unit FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse('a unit keeps its size for ever');


--
-- Name: wallet_transaction later_target_in_round; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER later_target_in_round AFTER UPDATE ON public.wallet_transaction DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((old.target_id IS NULL) AND (new.target_id IS NOT NULL))) EXECUTE FUNCTION public.ledger_check_target();


--
-- Name: billing_invoice next_in_series; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER next_in_series BEFORE INSERT ON public.billing_invoice FOR EACH ROW EXECUTE FUNCTION public.billing_check_invoice();


--
-- Name: wallet_game numbered; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER numbered BEFORE INSERT OR UPDATE ON public.wallet_game FOR EACH ROW EXECUTE FUNCTION public.config_number_game();


--
-- Name: wallet_operator numbered; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER numbered BEFORE INSERT OR UPDATE ON public.wallet_operator FOR EACH ROW EXECUTE FUNCTION public.config_number_operator();


--
-- Name: wallet_provider numbered; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER numbered BEFORE INSERT OR UPDATE ON public.wallet_provider FOR EACH ROW EXECUTE FUNCTION public.config_number_provider();


--
-- Name: backoffice_auditentry only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF text ON public.backoffice_auditentry FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_from_records', 'the audit log only grows');


--
-- Name: backoffice_proposal only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF arguments, title, preview, reason ON public.backoffice_proposal FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_from_records', 'what was proposed never changes');


--
-- Name: settlement_note only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF text ON public.settlement_note FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_from_records', 'what was recorded never changes');


--
-- Name: wallet_attempt only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF detail ON public.wallet_attempt FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_player', 'what was recorded never changes');


--
-- Name: wallet_grant only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF player ON public.wallet_grant FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_player', 'what was recorded never changes');


--
-- Name: wallet_player only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF name ON public.wallet_player FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_player', 'a player keeps their id and name');


--
-- Name: wallet_round only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF player ON public.wallet_round FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_player', 'what was recorded never changes');


--
-- Name: wallet_session only_erased; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER only_erased BEFORE UPDATE OF token, player, operator_token ON public.wallet_session FOR EACH STATEMENT EXECUTE FUNCTION public.ledger_refuse_outside('erase_player', 'what was recorded never changes');


--
-- Name: billing_dailytotal open_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER open_delete AFTER DELETE ON public.billing_dailytotal REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.billing_check_days_open();


--
-- Name: billing_dailytotal open_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER open_insert AFTER INSERT ON public.billing_dailytotal REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.billing_check_days_open();


--
-- Name: billing_dailytotal open_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER open_update AFTER UPDATE ON public.billing_dailytotal REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.billing_check_days_open();


--
-- Name: wallet_transaction outcome_kept; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER outcome_kept BEFORE UPDATE ON public.wallet_transaction FOR EACH ROW WHEN ((old.state <> 'pending'::text)) EXECUTE FUNCTION public.ledger_check_outcome_kept();


--
-- Name: wallet_grant paid_one_way; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER paid_one_way BEFORE UPDATE ON public.wallet_grant FOR EACH ROW WHEN (((old.expects_total <> new.expects_total) OR ((old.paid_by IS NOT NULL) AND (old.paid_by IS DISTINCT FROM new.paid_by)))) EXECUTE FUNCTION public.ledger_refuse('how a grant is paid never changes');


--
-- Name: wallet_transaction rolled_back; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER rolled_back AFTER INSERT OR UPDATE ON public.wallet_transaction DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.state = 'cancelled'::text)) EXECUTE FUNCTION public.ledger_check_rolled_back();


--
-- Name: wallet_transaction same_money; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER same_money AFTER INSERT ON public.wallet_transaction DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.reissue_of_id IS NOT NULL) OR ((new.operation = 'rollback'::text) AND (new.state <> 'skipped'::text)))) EXECUTE FUNCTION public.ledger_check_same_money();


--
-- Name: wallet_round stays_closed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stays_closed BEFORE UPDATE ON public.wallet_round FOR EACH ROW WHEN (((old.closed_at IS NOT NULL) AND ((old.closed_at IS DISTINCT FROM new.closed_at) OR (old.closed_by_id IS DISTINCT FROM new.closed_by_id)))) EXECUTE FUNCTION public.ledger_refuse('a closed round stays closed');


--
-- Name: archive_file stays_discarded; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stays_discarded BEFORE UPDATE ON public.archive_file FOR EACH ROW WHEN ((old.state = 'discarded'::text)) EXECUTE FUNCTION public.ledger_refuse('a discarded file may be gone');


--
-- Name: wallet_grant stays_ended; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stays_ended BEFORE UPDATE ON public.wallet_grant FOR EACH ROW WHEN (((old.stage <> ALL (ARRAY['pending'::text, 'active'::text])) AND ((new.stage = ANY (ARRAY['pending'::text, 'active'::text])) OR (new.used > old.used)))) EXECUTE FUNCTION public.ledger_refuse('a grant that was cancelled or failed takes no more rounds');


--
-- Name: wallet_session stays_ended; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stays_ended BEFORE UPDATE ON public.wallet_session FOR EACH ROW WHEN (((old.ended_at IS NOT NULL) AND ((new.ended_at IS NULL) OR (new.expires_at > old.expires_at)))) EXECUTE FUNCTION public.ledger_refuse('a session that was ended stays ended');


--
-- Name: settlement_bet stays_refunded; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER stays_refunded BEFORE UPDATE ON public.settlement_bet FOR EACH ROW WHEN (old.is_refunded) EXECUTE FUNCTION public.ledger_refuse('a refunded bet is never paid');


--
-- Name: wallet_game take_turns; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE ON public.wallet_game FOR EACH STATEMENT EXECUTE FUNCTION public.config_take_turns();


--
-- Name: wallet_operator take_turns; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE ON public.wallet_operator FOR EACH STATEMENT EXECUTE FUNCTION public.config_take_turns();


--
-- Name: wallet_provider take_turns; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE ON public.wallet_provider FOR EACH STATEMENT EXECUTE FUNCTION public.config_take_turns();


--
-- Name: wallet_transaction target_in_round; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER target_in_round AFTER INSERT ON public.wallet_transaction DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.target_id IS NOT NULL)) EXECUTE FUNCTION public.ledger_check_target();


--
-- Name: wallet_configchange time_commit; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER time_commit AFTER INSERT ON public.wallet_configchange DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.config_time_commit();


--
-- Name: billing_rate unused; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER unused AFTER INSERT ON public.billing_rate REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.billing_check_rates_unused();


--
-- Name: wallet_transaction whole_play; Type: TRIGGER; Schema: public; Owner: -
--

CREATE CONSTRAINT TRIGGER whole_play AFTER INSERT OR UPDATE ON public.wallet_transaction DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.play_bet_ids IS NOT NULL) AND (((new.state = 'pending'::text) AND (new.attempts = 1) AND (new.id <> new.play_bet_ids[1])) OR ((new.operation = 'bet'::text) AND (new.state = ANY (ARRAY['refused'::text, 'cancelled'::text])))))) EXECUTE FUNCTION public.ledger_check_play();


--
-- Name: archive_copy archive_copy_part_id_45c98f92_fk_archive_part_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_copy
    ADD CONSTRAINT archive_copy_part_id_45c98f92_fk_archive_part_id FOREIGN KEY (part_id) REFERENCES public.archive_part(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: archive_copy archive_copy_round_id_623b064d_fk_wallet_round_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_copy
    ADD CONSTRAINT archive_copy_round_id_623b064d_fk_wallet_round_id FOREIGN KEY (round_id) REFERENCES public.wallet_round(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: archive_feedpart archive_feedpart_events_file_id_7b093cd8_fk_archive_file_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_feedpart
    ADD CONSTRAINT archive_feedpart_events_file_id_7b093cd8_fk_archive_file_id FOREIGN KEY (events_file_id) REFERENCES public.archive_file(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: archive_feedpart archive_feedpart_messages_file_id_eebf29ff_fk_archive_file_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_feedpart
    ADD CONSTRAINT archive_feedpart_messages_file_id_eebf29ff_fk_archive_file_id FOREIGN KEY (messages_file_id) REFERENCES public.archive_file(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: archive_file archive_file_part_id_1b6460b9_fk_archive_part_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_file
    ADD CONSTRAINT archive_file_part_id_1b6460b9_fk_archive_part_id FOREIGN KEY (part_id) REFERENCES public.archive_part(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: auth_group_permissions auth_group_permissio_permission_id_84c5c92e_fk_auth_perm; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: auth_group_permissions auth_group_permissions_group_id_b120cbf9_fk_auth_group_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: auth_permission auth_permission_content_type_id_2f476e4b_fk_django_co; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: axes_accessattemptexpiration axes_accessattemptex_access_attempt_id_6b73a47a_fk_axes_acce; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptex_access_attempt_id_6b73a47a_fk_axes_acce FOREIGN KEY (access_attempt_id) REFERENCES public.axes_accessattempt(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_auditentry backoffice_auditentr_operator_id_90067d54_fk_wallet_op; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_auditentry
    ADD CONSTRAINT backoffice_auditentr_operator_id_90067d54_fk_wallet_op FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_auditentry backoffice_auditentr_proposal_id_0c5eda3e_fk_backoffic; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_auditentry
    ADD CONSTRAINT backoffice_auditentr_proposal_id_0c5eda3e_fk_backoffic FOREIGN KEY (proposal_id) REFERENCES public.backoffice_proposal(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_auditentry backoffice_auditentr_table_round_id_43012d9d_fk_settlemen; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_auditentry
    ADD CONSTRAINT backoffice_auditentr_table_round_id_43012d9d_fk_settlemen FOREIGN KEY (table_round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_auditentry backoffice_auditentry_staff_id_ee8bb8cc_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_auditentry
    ADD CONSTRAINT backoffice_auditentry_staff_id_ee8bb8cc_fk_backoffice_staff_id FOREIGN KEY (staff_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_chunk backoffice_chunk_job_id_38dcb23b_fk_backoffice_job_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_chunk
    ADD CONSTRAINT backoffice_chunk_job_id_38dcb23b_fk_backoffice_job_id FOREIGN KEY (job_id) REFERENCES public.backoffice_job(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_dispute backoffice_dispute_round_id_019934e8_fk_wallet_round_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_dispute
    ADD CONSTRAINT backoffice_dispute_round_id_019934e8_fk_wallet_round_id FOREIGN KEY (round_id) REFERENCES public.wallet_round(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_handover backoffice_handover_account_id_82641584_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_handover
    ADD CONSTRAINT backoffice_handover_account_id_82641584_fk_backoffice_staff_id FOREIGN KEY (account_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_handover backoffice_handover_by_id_09bd7449_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_handover
    ADD CONSTRAINT backoffice_handover_by_id_09bd7449_fk_backoffice_staff_id FOREIGN KEY (by_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_job backoffice_job_asked_by_id_7eb99dd3_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_job
    ADD CONSTRAINT backoffice_job_asked_by_id_7eb99dd3_fk_backoffice_staff_id FOREIGN KEY (asked_by_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_job backoffice_job_operator_id_74219183_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_job
    ADD CONSTRAINT backoffice_job_operator_id_74219183_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_proposal backoffice_proposal_ended_by_id_3e782100_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_proposal
    ADD CONSTRAINT backoffice_proposal_ended_by_id_3e782100_fk_backoffice_staff_id FOREIGN KEY (ended_by_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_proposal backoffice_proposal_operator_id_08b4f3ec_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_proposal
    ADD CONSTRAINT backoffice_proposal_operator_id_08b4f3ec_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_proposal backoffice_proposal_proposed_by_id_f4f9bc76_fk_backoffic; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_proposal
    ADD CONSTRAINT backoffice_proposal_proposed_by_id_f4f9bc76_fk_backoffic FOREIGN KEY (proposed_by_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_proposal backoffice_proposal_table_round_id_04cb5843_fk_settlemen; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_proposal
    ADD CONSTRAINT backoffice_proposal_table_round_id_04cb5843_fk_settlemen FOREIGN KEY (table_round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: backoffice_staff backoffice_staff_operator_id_07daaa84_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backoffice_staff
    ADD CONSTRAINT backoffice_staff_operator_id_07daaa84_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_adjustment billing_adjustment_operator_id_565a5c5c_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_adjustment
    ADD CONSTRAINT billing_adjustment_operator_id_565a5c5c_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_adjustment billing_adjustment_provider_id_42b853fd_fk_wallet_provider_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_adjustment
    ADD CONSTRAINT billing_adjustment_provider_id_42b853fd_fk_wallet_provider_id FOREIGN KEY (provider_id) REFERENCES public.wallet_provider(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_contract billing_contract_operator_id_a5010ef6_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_contract
    ADD CONSTRAINT billing_contract_operator_id_a5010ef6_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_contract billing_contract_provider_id_f3f39816_fk_wallet_provider_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_contract
    ADD CONSTRAINT billing_contract_provider_id_f3f39816_fk_wallet_provider_id FOREIGN KEY (provider_id) REFERENCES public.wallet_provider(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_invoice billing_invoice_cancels_id_bfd57eb1_fk_billing_invoice_number; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_cancels_id_bfd57eb1_fk_billing_invoice_number FOREIGN KEY (cancels_id) REFERENCES public.billing_invoice(number) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_invoice billing_invoice_month_35d866d3_fk_reconcili; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_month_35d866d3_fk_reconcili FOREIGN KEY (month) REFERENCES public.reconciliation_closedmonth(month) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_invoice billing_invoice_operator_id_deeb819e_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_operator_id_deeb819e_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_invoice billing_invoice_provider_id_867dd323_fk_wallet_provider_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoice
    ADD CONSTRAINT billing_invoice_provider_id_867dd323_fk_wallet_provider_id FOREIGN KEY (provider_id) REFERENCES public.wallet_provider(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_invoicerate billing_invoicerate_invoice_id_a32e76ba_fk_billing_i; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_invoicerate
    ADD CONSTRAINT billing_invoicerate_invoice_id_a32e76ba_fk_billing_i FOREIGN KEY (invoice_id) REFERENCES public.billing_invoice(number) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: billing_payment billing_payment_invoice_id_998dd3c5_fk_billing_invoice_number; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.billing_payment
    ADD CONSTRAINT billing_payment_invoice_id_998dd3c5_fk_billing_invoice_number FOREIGN KEY (invoice_id) REFERENCES public.billing_invoice(number) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: django_admin_log django_admin_log_content_type_id_c4bce8eb_fk_django_co; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: django_admin_log django_admin_log_user_id_c564eba6_fk_backoffice_staff_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_backoffice_staff_id FOREIGN KEY (user_id) REFERENCES public.backoffice_staff(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_connection ingest_connection_source_id_53796bee_fk_ingest_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_connection
    ADD CONSTRAINT ingest_connection_source_id_53796bee_fk_ingest_source_id FOREIGN KEY (source_id) REFERENCES public.ingest_source(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_event ingest_event_message_id_b4f527f0_fk_ingest_message_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_event
    ADD CONSTRAINT ingest_event_message_id_b4f527f0_fk_ingest_message_id FOREIGN KEY (message_id) REFERENCES public.ingest_message(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_event ingest_event_stream_id_ba9d7942_fk_ingest_stream_feed_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_event
    ADD CONSTRAINT ingest_event_stream_id_ba9d7942_fk_ingest_stream_feed_id FOREIGN KEY (stream_id) REFERENCES public.ingest_stream(feed_id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_message ingest_message_source_id_6f59e959_fk_ingest_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_message
    ADD CONSTRAINT ingest_message_source_id_6f59e959_fk_ingest_source_id FOREIGN KEY (source_id) REFERENCES public.ingest_source(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_source ingest_source_pulse_id_7a4457e1_fk_settlement_pulse_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_source
    ADD CONSTRAINT ingest_source_pulse_id_7a4457e1_fk_settlement_pulse_id FOREIGN KEY (pulse_id) REFERENCES public.settlement_pulse(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_stream ingest_stream_feed_id_d67d5f12_fk_settlement_feed_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_stream
    ADD CONSTRAINT ingest_stream_feed_id_d67d5f12_fk_settlement_feed_id FOREIGN KEY (feed_id) REFERENCES public.settlement_feed(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_stream ingest_stream_owner_id_d3fad25b_fk_ingest_connection_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_stream
    ADD CONSTRAINT ingest_stream_owner_id_d3fad25b_fk_ingest_connection_id FOREIGN KEY (owner_id) REFERENCES public.ingest_connection(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: ingest_stream ingest_stream_source_id_d395c7e3_fk_ingest_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ingest_stream
    ADD CONSTRAINT ingest_stream_source_id_d395c7e3_fk_ingest_source_id FOREIGN KEY (source_id) REFERENCES public.ingest_source(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: reconciliation_operatormonth reconciliation_opera_month_68ef0a36_fk_reconcili; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reconciliation_operatormonth
    ADD CONSTRAINT reconciliation_opera_month_68ef0a36_fk_reconcili FOREIGN KEY (month) REFERENCES public.reconciliation_closedmonth(month) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: reconciliation_operatormonth reconciliation_opera_operator_id_83a6cff5_fk_wallet_op; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reconciliation_operatormonth
    ADD CONSTRAINT reconciliation_opera_operator_id_83a6cff5_fk_wallet_op FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_bet settlement_bet_pay_table_id_028c4982_fk_settlement_paytable_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_bet
    ADD CONSTRAINT settlement_bet_pay_table_id_028c4982_fk_settlement_paytable_id FOREIGN KEY (pay_table_id) REFERENCES public.settlement_paytable(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_bet settlement_bet_round_id_20dea379_fk_settlement_tableround_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_bet
    ADD CONSTRAINT settlement_bet_round_id_20dea379_fk_settlement_tableround_id FOREIGN KEY (round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_bet settlement_bet_transaction_id_3bc01a1e_fk_wallet_transaction_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_bet
    ADD CONSTRAINT settlement_bet_transaction_id_3bc01a1e_fk_wallet_transaction_id FOREIGN KEY (transaction_id) REFERENCES public.wallet_transaction(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_feed settlement_feed_pulse_id_3cac70ac_fk_settlement_pulse_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_feed
    ADD CONSTRAINT settlement_feed_pulse_id_3cac70ac_fk_settlement_pulse_id FOREIGN KEY (pulse_id) REFERENCES public.settlement_pulse(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_feed settlement_feed_table_id_a233539f_fk_settlement_table_entry_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_feed
    ADD CONSTRAINT settlement_feed_table_id_a233539f_fk_settlement_table_entry_id FOREIGN KEY (table_id) REFERENCES public.settlement_table(entry_id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_note settlement_note_round_id_582c8ce5_fk_settlement_tableround_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_note
    ADD CONSTRAINT settlement_note_round_id_582c8ce5_fk_settlement_tableround_id FOREIGN KEY (round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_payout settlement_payout_round_id_699816be_fk_settlement_tableround_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_payout
    ADD CONSTRAINT settlement_payout_round_id_699816be_fk_settlement_tableround_id FOREIGN KEY (round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_revision settlement_revision_round_id_bdba3e11_fk_settlemen; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_revision
    ADD CONSTRAINT settlement_revision_round_id_bdba3e11_fk_settlemen FOREIGN KEY (round_id) REFERENCES public.settlement_tableround(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_table settlement_table_entry_id_608bba05_fk_wallet_game_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_table
    ADD CONSTRAINT settlement_table_entry_id_608bba05_fk_wallet_game_id FOREIGN KEY (entry_id) REFERENCES public.wallet_game(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_table settlement_table_pay_table_id_f5b5763a_fk_settlemen; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_table
    ADD CONSTRAINT settlement_table_pay_table_id_f5b5763a_fk_settlemen FOREIGN KEY (pay_table_id) REFERENCES public.settlement_paytable(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_tableround settlement_tableroun_table_id_3600670d_fk_settlemen; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_tableround
    ADD CONSTRAINT settlement_tableroun_table_id_3600670d_fk_settlemen FOREIGN KEY (table_id) REFERENCES public.settlement_table(entry_id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: settlement_tableround settlement_tableround_feed_id_42aee687_fk_settlement_feed_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settlement_tableround
    ADD CONSTRAINT settlement_tableround_feed_id_42aee687_fk_settlement_feed_id FOREIGN KEY (feed_id) REFERENCES public.settlement_feed(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: stream_streamkey stream_streamkey_operator_id_3ad1b320_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stream_streamkey
    ADD CONSTRAINT stream_streamkey_operator_id_3ad1b320_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_attempt wallet_attempt_transaction_id_22404335_fk_wallet_transaction_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_attempt
    ADD CONSTRAINT wallet_attempt_transaction_id_22404335_fk_wallet_transaction_id FOREIGN KEY (transaction_id) REFERENCES public.wallet_transaction(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_details wallet_details_transaction_id_11727dd6_fk_wallet_transaction_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_details
    ADD CONSTRAINT wallet_details_transaction_id_11727dd6_fk_wallet_transaction_id FOREIGN KEY (transaction_id) REFERENCES public.wallet_transaction(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_game wallet_game_provider_id_a453f956_fk_wallet_provider_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_game
    ADD CONSTRAINT wallet_game_provider_id_a453f956_fk_wallet_provider_id FOREIGN KEY (provider_id) REFERENCES public.wallet_provider(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_session wallet_session_game_id_cc857625_fk_wallet_game_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_session
    ADD CONSTRAINT wallet_session_game_id_cc857625_fk_wallet_game_id FOREIGN KEY (game_id) REFERENCES public.wallet_game(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_session wallet_session_operator_id_d7d4cdbe_fk_wallet_operator_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_session
    ADD CONSTRAINT wallet_session_operator_id_d7d4cdbe_fk_wallet_operator_id FOREIGN KEY (operator_id) REFERENCES public.wallet_operator(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_session wallet_session_provider_id_fcfe3fbc_fk_wallet_provider_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_session
    ADD CONSTRAINT wallet_session_provider_id_fcfe3fbc_fk_wallet_provider_id FOREIGN KEY (provider_id) REFERENCES public.wallet_provider(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_transaction wallet_transaction_reissue_of_id_46a7e6e0_fk_wallet_tr; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_transaction
    ADD CONSTRAINT wallet_transaction_reissue_of_id_46a7e6e0_fk_wallet_tr FOREIGN KEY (reissue_of_id) REFERENCES public.wallet_transaction(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_transaction wallet_transaction_root_id_becf337c_fk_wallet_transaction_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_transaction
    ADD CONSTRAINT wallet_transaction_root_id_becf337c_fk_wallet_transaction_id FOREIGN KEY (root_id) REFERENCES public.wallet_transaction(id) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: wallet_transaction wallet_transaction_round_id_2db26304_fk_wallet_round_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.wallet_transaction
    ADD CONSTRAINT wallet_transaction_round_id_2db26304_fk_wallet_round_id FOREIGN KEY (round_id) REFERENCES public.wallet_round(id) DEFERRABLE INITIALLY DEFERRED;


--
-- PostgreSQL database dump complete
--

\unrestrict 0FchhzUagf0XLUuxlTVEKAbFDp2d6YtihnXfnn9TmxJYnxH78lszyMFj9PEfoJY

