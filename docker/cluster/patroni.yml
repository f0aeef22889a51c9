# The same on db1, db2 and db3. Names and passwords come from member.env.
scope: croupier

# Not `etcd3`, with Patroni 3.0.2. Through that API, a primary that comes back from being cut off can overwrite the
# new primary's lock and take over, and all that was committed meanwhile is lost.
etcd:
  hosts: [db1:2379, db2:2379, db3:2379]

restapi:
  listen: 0.0.0.0:8008

bootstrap:
  initdb: [data-checksums, encoding: UTF8]
  # Read once, when the cluster is made. Afterwards, use `patronictl edit-config`.
  dcs:
    # A commit waits for one standby, and only that standby may be promoted.
    synchronous_mode: true
    # With no standby left, commits wait. Without this they would go on, on one disk.
    synchronous_mode_strict: true
    # A silent primary is replaced after this many seconds. Patroni allows no fewer.
    ttl: 20
    loop_wait: 1
    # A primary that has lost its peers may take four times this to step down, and bets wait for it until then.
    retry_timeout: 4
    # While only etcd is slow or down, a primary that reaches both standbys carries on.
    failsafe_mode: true
    # Never promote a member that has missed a failover.
    check_timeline: true
    # Fail over when PostgreSQL crashes, and do not wait for its recovery.
    primary_start_timeout: 0
    postgresql:
      use_pg_rewind: true
      # After a failover, commits would wait some seconds more for the standbys' slots to be made.
      use_slots: false
      parameters:
        max_connections: 200
        # The text of a failed statement may hold session tokens.
        log_min_error_statement: panic
        # Give up on a silent standby or primary, and on a silent client that may hold locks.
        wal_sender_timeout: 10s
        wal_receiver_timeout: 10s
        wal_receiver_status_interval: 2s
        wal_retrieve_retry_interval: 1s
        tcp_keepalives_idle: 4
        tcp_keepalives_interval: 2
        tcp_keepalives_count: 3
        # A member that is away for longer than this lasts needs `patronictl reinit`.
        wal_keep_size: 16GB
        # For DATABASE_REPLICA_URL.
        hot_standby_feedback: "on"

postgresql:
  listen: 0.0.0.0:5432
  bin_dir: /usr/lib/postgresql/15/bin
  data_dir: /var/lib/postgresql/croupier
  pgpass: /var/lib/postgresql/croupier.pgpass
  authentication:
    superuser: { username: postgres }
    replication: { username: replicator }
  parameters:
    unix_socket_directories: ""
  pg_hba:
    - host all all samenet scram-sha-256
    - host replication replicator samenet scram-sha-256
