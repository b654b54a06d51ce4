package howdah.drills;

import static org.awaitility.Awaitility.await;

import howdah.testing.Replica;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Catches a replica at an exact point, with no hook in the service. A deferred trigger makes the
 * commit of a chosen change wait for a lock that the trap holds. When the trap is opened the commit
 * goes through, and a replica that was struck meanwhile never hears of it.
 */
final class Trap implements AutoCloseable {
  private final Rig rig;
  private final String table;
  private final Connection holder;

  /** The condition is over the trigger's {@code old} and {@code new}. */
  Trap(Rig rig, String event, String table, String condition) throws SQLException {
    this.rig = rig;
    this.table = table;
    holder = rig.sql.connect();
    try (Statement statement = holder.createStatement()) {
      statement.execute(
          """
          select pg_advisory_lock(1);
          create or replace function trap() returns trigger language plpgsql as
            'begin perform pg_advisory_xact_lock_shared(1); return null; end';
          create constraint trigger trap after %s on %s initially deferred for each row when (%s) execute function trap()"""
              .formatted(event, table, condition));
    }
  }

  /** Waits for a replica to walk in. */
  Replica caught() {
    String waiting =
        "select application_name from pg_locks join pg_stat_activity using (pid) where locktype = 'advisory' and objsubid = 1 and not granted";
    String name =
        await()
            .atMost(Rig.PATIENCE)
            .until(() -> rig.sql.column(waiting), names -> !names.isEmpty())
            .get(0);
    return rig.replicas.stream()
        .filter(replica -> replica.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Ends the transaction that is caught, so that its change is never made. */
  void rollBack() {
    rig.sql.run(
        "select pg_terminate_backend(pid, 5000) from pg_locks where locktype = 'advisory' and objsubid = 1 and not granted");
  }

  @Override
  public void close() throws SQLException {
    holder.close();
    rig.sql.run("drop trigger trap on " + table);
  }
}
