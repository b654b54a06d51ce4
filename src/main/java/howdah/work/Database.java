package howdah.work;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * Short transactions, and the statements that entities cannot express. A statement joins the
 * current transaction if there is one. No transaction spans work on HDFS or YARN.
 */
@Singleton
public class Database {
  /** Reads one row of a result. */
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException, IOException;
  }

  /** Work on a borrowed connection. */
  public interface Call<T> {
    T apply(Connection connection) throws SQLException, IOException;
  }

  private final DataSource source;

  Database(DataSource source) {
    this.source = source;
  }

  /** SQL for the time that is {@code duration} before PostgreSQL's {@code now()}. */
  public static String ago(Duration duration) {
    return "now() - interval '" + duration.toMillis() + " milliseconds'";
  }

  public static String fromNow(Duration duration) {
    return ago(duration.negated());
  }

  /** If this throws, the commit may still have happened: read again, and delete nothing. */
  public <T> T inTransaction(Supplier<T> work) {
    return QuarkusTransaction.joiningExisting().call(work::get);
  }

  /**
   * Runs the work in a transaction, and gives it PostgreSQL's time. Transactions with one subject
   * and one key, such as an owner, take turns across all replicas.
   */
  public <T> T inTurn(String subject, String key, Function<Instant, T> work) {
    String lock = "select clock_timestamp() from pg_advisory_xact_lock(hashtext(?), hashtext(?))";
    return inTransaction(
        () -> work.apply(query(lock, row -> row.getTimestamp(1).toInstant(), subject, key).get(0)));
  }

  public <T> T call(Call<T> call) {
    try (Connection connection = source.getConnection()) {
      return call.apply(connection);
    } catch (SQLException | IOException e) {
      throw new PersistenceException(e);
    }
  }

  public <T> List<T> query(String sql, RowMapper<T> mapper, Object... parameters) {
    return call(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql);
              ResultSet rows = bind(statement, parameters).executeQuery()) {
            List<T> mapped = new ArrayList<>();
            while (rows.next()) {
              mapped.add(mapper.map(rows));
            }
            return mapped;
          }
        });
  }

  public boolean exists(String sql, Object... parameters) {
    return !query(sql + " limit 1", row -> true, parameters).isEmpty();
  }

  /** Returns how many rows changed. */
  public int update(String sql, Object... parameters) {
    return call(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, parameters).executeUpdate();
          }
        });
  }

  private static PreparedStatement bind(PreparedStatement statement, Object... parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }
}
