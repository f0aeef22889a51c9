# Prometheus rules, for a scrape job named croupier with one target. docs/on-call.md says what to do about each.
groups:
  - name: croupier
    rules:
      # Croupier cannot raise this one itself: its alerts and its metrics both need PostgreSQL.
      - alert: CroupierDown
        expr: absent(up{job="croupier"} == 1)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: Croupier or its database does not answer, so no bet is taken

      # Nor this one: a database that can be read but not written stores no alert.
      - alert: CroupierNotSweeping
        expr: croupier_sweep_age_seconds{sweep="deliveries"} > 60
        labels: { severity: page }
        annotations:
          summary: No worker has recorded a sweep for a minute. They are all down, or the database takes no writes

      - alert: CroupierMoneyStuck
        expr: croupier_alerts{kind=~"wallet_failing|overdue|stalled_worker|unpaid_round|source_lost"} > 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "Open alerts of the kind {{ $labels.kind }}: {{ $value }}"

      - alert: CroupierNeedsStaff
        expr: croupier_alerts{kind!~"wallet_failing|overdue|stalled_worker|unpaid_round|source_lost"} > 0
        for: 1m
        labels: { severity: ticket }
        annotations:
          summary: "Open alerts of the kind {{ $labels.kind }}: {{ $value }}"

      - alert: CroupierTurningCallsAway
        expr: >
          sum(rate(croupier_requests_total{code="UNAVAILABLE"}[5m])) / sum(rate(croupier_requests_total[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Over 1% of calls get 503 UNAVAILABLE, from overload or a struggling database

      - alert: CroupierWalletSlow
        expr: histogram_quantile(0.99, rate(croupier_wallet_call_duration_seconds_bucket[5m])) > 2
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "The wallet of {{ $labels.operator }} is near the deadline at which bets are cancelled"

      - alert: CroupierStandbyUnused
        expr: avg_over_time(croupier_standby_unused[10m]) > 0.5
        labels: { severity: ticket }
        annotations:
          summary: Reports and long lists load the primary, because the standby is down or behind
