package howdah.testing;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A database of the sandbox. */
public record Sql(String url, String password) {
  private static final Map<String, Connection> KEPT = new HashMap<>();

  /** Logging in costs more than the statements that tests poll with. */
  private Connection kept() throws SQLException {
    synchronized (KEPT) {
      if (!KEPT.containsKey(url) || !KEPT.get(url).isValid(5)) {
        KEPT.put(url, connect());
      }
      return KEPT.get(url);
    }
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url, "howdah", password);
  }

  /**
   * Rows of text, with numbers in their shortest spelling. Empty for a statement with no result.
   */
  public List<List<String>> run(String sql, Object... parameters) {
    try (PreparedStatement statement = kept().prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<List<String>> rows = new ArrayList<>();
      if (statement.execute()) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(
                result.getObject(i) instanceof BigDecimal number
                    ? Dice.plain(number)
                    : result.getString(i));
          }
          rows.add(row);
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  public List<String> column(String sql, Object... parameters) {
    return run(sql, parameters).stream().map(row -> row.get(0)).toList();
  }
}
