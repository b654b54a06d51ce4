package howdah.http.paging;

import static java.util.stream.Collectors.joining;

import howdah.admission.Reservation;
import howdah.work.Database;
import howdah.work.Leased;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Pages through datasets, jobs or tables, newest first. */
@Singleton
public class Listings {
  /** A page ends with the item that takes it past this size, whatever its limit. */
  private static final int PAGE_BYTES = 4 << 20;

  private record Entry(String id, long serial, long size) {}

  /** SQL that a row must meet, and the values of its parameters. */
  public record Condition(String sql, List<String> values) {
    public static Condition of(String sql, String... values) {
      return new Condition(sql, List.of(values));
    }

    public static Condition equal(String column, String value) {
      return of(column + " = ?", value);
    }
  }

  private final Database database;

  Listings(Database database) {
    this.database = database;
  }

  /**
   * Chooses a page by the rows' sizes alone, and then has its rows read.
   *
   * @param conditions one of them must keep to what the caller may see
   * @param read gives the items for some ids, newest first
   */
  public <T> Listing<T> newestFirst(
      String table,
      List<Condition> conditions,
      PageParameters paging,
      Reservation memory,
      Function<List<String>, List<T>> read) {
    String scope = table + "s";
    List<Object> values =
        new ArrayList<>(conditions.stream().flatMap(each -> each.values().stream()).toList());

    values.add(paging.position(scope, Long.MAX_VALUE));
    values.add(paging.limit() + 1);
    List<Entry> entries =
        database.query(
            "select id, serial, size from %s where %s serial < ? order by serial desc limit ?"
                .formatted(
                    table,
                    conditions.stream().map(each -> each.sql() + " and ").collect(joining())),
            row -> new Entry(row.getString(1), row.getLong(2), row.getLong(3)),
            values.toArray());
    int count = 0;
    long bytes = 0;
    while (count < Math.min(entries.size(), paging.limit()) && bytes <= PAGE_BYTES) {
      bytes += entries.get(count++).size();
    }
    memory.requireAtLeast(Leased.MEMORY_PER_BYTE * bytes);
    List<String> ids = entries.stream().limit(count).map(Entry::id).toList();
    return new Listing<>(
        database.inTransaction(() -> read.apply(ids)),
        count < entries.size()
            ? PageParameters.cursorAt(scope, entries.get(count - 1).serial())
            : null);
  }
}
