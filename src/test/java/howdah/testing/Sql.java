package howdah.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
        Connection connection = connect();
        try (Statement statement = connection.createStatement()) {
          statement.execute("set time zone 'UTC'");
        }
        KEPT.put(url, connection);
      }
      return KEPT.get(url);
    }
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url, "howdah", password);
  }

  /**
   * Rows of text, with values spelled as Howdah spells them. Empty for a statement with no result.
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
            row.add(text(result, i));
          }
          rows.add(row);
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  private static String text(ResultSet result, int column) throws SQLException {
    String text = result.getString(column);
    return text == null
        ? null
        : switch (result.getMetaData().getColumnTypeName(column)) {
          case "numeric" -> Dice.plain(result.getBigDecimal(column));
          case "bool" -> String.valueOf(result.getBoolean(column));
          case "timestamp", "timestamptz" -> text.replace(' ', 'T').replace("+00", "Z");
          default -> text;
        };
  }

  public List<String> column(String sql, Object... parameters) {
    return run(sql, parameters).stream().map(row -> row.get(0)).toList();
  }
}
