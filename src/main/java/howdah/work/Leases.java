package howdah.work;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;
import org.jboss.logging.Logger;

/**
 * Claims rows and keeps the claims alive. A replica that dies or freezes stops renewing; its rows
 * can then be claimed again, which raises their lease numbers and so fences it out.
 *
 * <p>While PostgreSQL is away nobody can renew, so every lease runs out. A replica therefore takes
 * no expired lease until it has been in touch for long enough that the holder could have renewed.
 */
@Singleton
public class Leases {
  private static final Logger LOG = Logger.getLogger(Leases.class);
  private static final Duration TERM = Duration.ofSeconds(10);
  private static final int RENEW_EVERY_SECONDS = 2;

  /**
   * A gap this long between two answers from PostgreSQL is an outage. After an outage, the replica
   * waits this long again before it takes an expired lease.
   */
  private static final long OUTAGE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Database database;
  private final Set<Lease> held = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService renewal =
      Executors.newSingleThreadScheduledExecutor(Threads.named("leases"));

  /** Only leases that end before this may be taken. It stands still during and after an outage. */
  private volatile Instant horizon = Instant.EPOCH;

  private long lastAnswerAt = System.nanoTime() - OUTAGE_NANOS;
  private long inTouchSince;

  @SuppressWarnings("FutureReturnValueIgnored") // Renewal throws nothing.
  Leases(Database database) {
    this.database = database;
    renewal.scheduleWithFixedDelay(this::renew, 0, RENEW_EVERY_SECONDS, TimeUnit.SECONDS);
  }

  /** Claims the first free row that meets {@code condition}. The SQL calls the row {@code it}. */
  public Optional<Lease> claim(String table, String condition, String order, Object... parameters) {
    String sql =
        """
        update %1$s set lease = lease + 1, leased_until = %2$s
        where id = (select id from %1$s it where leased_until <= least(now(), ?::timestamptz) and (%3$s)
                    order by %4$s limit 1 for no key update of it skip locked)
        returning id, owner, lease"""
            .formatted(table, Database.fromNow(TERM), condition, order);
    List<Lease> claimed =
        database.query(
            sql,
            row -> new Lease(table, row.getString(1), row.getString(2), row.getLong(3)),
            ArrayUtils.addFirst(parameters, horizon.toString()));
    held.addAll(claimed);
    return claimed.stream().findFirst();
  }

  /**
   * Claims a row that is about to be inserted. The lease runs out unless it is given to {@link
   * #keep}.
   */
  public Lease leaseNew(String table, Leased row) {
    row.lease = 1;
    row.leasedUntil = row.now.plus(TERM);
    return new Lease(table, row.id, row.owner, row.lease);
  }

  void keep(Lease lease) {
    held.add(lease);
  }

  /** Lets the row be claimed again after a pause. If this fails, the lease simply runs out. */
  public void release(Lease lease, Duration pause) {
    if (held.remove(lease) && !lease.isSpent()) {
      try {
        // The row gets a new number, so that a renewal already on its way cannot take it back.
        database.update(
            "update %s set lease = lease + 1, leased_until = %s where id = ? and lease = ?"
                .formatted(lease.table, pause.isZero() ? "'-infinity'" : Database.fromNow(pause)),
            lease.id(),
            lease.number);
      } catch (RuntimeException e) {
        LOG.debugf(e, "Could not release %s", lease.id());
      }
    }
  }

  private void moveHorizon() {
    try {
      Instant now = database.query("select now()", row -> row.getTimestamp(1).toInstant()).get(0);
      noteAnswer();
      if (lastAnswerAt - inTouchSince >= OUTAGE_NANOS) {
        horizon = now.plusSeconds(RENEW_EVERY_SECONDS + 1);
      }
    } catch (RuntimeException | Error e) {
      LOG.debugf(e, "PostgreSQL did not answer");
    }
  }

  private void noteAnswer() {
    long now = System.nanoTime();
    inTouchSince = now - lastAnswerAt >= OUTAGE_NANOS ? now : inTouchSince;
    lastAnswerAt = now;
  }

  private void renew() {
    moveHorizon();
    for (Lease lease : held) {
      try {
        // A row that is locked is passed over, so that it cannot hold up the others.
        String sql =
            """
            with renewed as (
              update %1$s set leased_until = %2$s
              where id = (select id from %1$s where id = ? and lease = ? for no key update skip locked))
            select from %1$s where id = ? and lease = ?"""
                .formatted(lease.table, Database.fromNow(TERM));
        if (!database.exists(sql, lease.id(), lease.number, lease.id(), lease.number)) {
          lease.lose();
        }
        noteAnswer();
      } catch (RuntimeException | Error e) {
        LOG.debugf(e, "Could not renew %s", lease.id());
      }
    }
  }

  @PreDestroy
  void stop() {
    renewal.shutdownNow();
  }
}
