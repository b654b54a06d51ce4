package howdah.testing;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** DuckDB in this process, as another program that reads and writes users' files. */
public final class DuckDb {
  private DuckDb() {}

  /** The rows of the last statement, if it has any, in the spelling of Howdah's answers. */
  public static List<List<String>> run(String... statements) {
    List<List<String>> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("set autoinstall_known_extensions = false");
      boolean hasRows = false;
      for (String sql : statements) {
        hasRows = statement.execute(sql);
      }
      for (ResultSet result = statement.getResultSet(); hasRows && result.next(); ) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          boolean local = result.getMetaData().getColumnTypeName(i).matches("TIMESTAMP(_.S)?");
          row.add(spell(local ? result.getObject(i, LocalDateTime.class) : result.getObject(i)));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(String.join("; ", statements), e);
    }
  }

  /** The bytes of a Parquet file that has the query's rows, in row groups of 2,048. */
  public static byte[] parquet(String query) throws IOException {
    return write(query, "");
  }

  public static String spell(Object value) {
    if (value instanceof Number) {
      return Dice.plain(new BigDecimal(value.toString()));
    } else if (value instanceof OffsetDateTime moment) {
      return spell(moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "Z";
    } else if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value == null ? null : value.toString();
  }

  /** As {@link #parquet(String)}, with ids for its fields, such as {@code {a: 1, b: 2}}. */
  public static byte[] parquet(String query, String fieldIds) throws IOException {
    return write(query, ", field_ids " + fieldIds);
  }

  private static byte[] write(String query, String options) throws IOException {
    Path file = Files.createTempFile("duckdb", ".parquet");
    try {
      run(
          "copy ("
              + query
              + ") to '"
              + file
              + "' (format parquet, row_group_size 2048"
              + options
              + ")");
      return Files.readAllBytes(file);
    } finally {
      Files.delete(file);
    }
  }
}
