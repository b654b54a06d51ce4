package howdah.table;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.storage.Column;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.work.Database;
import howdah.work.Leased;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The table {@code table_part}: the stored tables that hold each table's latest version, and their
 * uses of storage.
 */
@Singleton
class TableParts {
  static final int MOST_PARTS = 10_000;

  /** Each job on the table holds the parts' descriptions, which grow with their columns. */
  private static final long MOST_BYTES = 32 << 20;

  /**
   * One stretch of a table's rows.
   *
   * @param storages all that must be kept for the rows to be read
   * @param canBeMerged false if the rows lie in a user's files, or could not be read for a merge
   */
  record Part(StoredTable rows, List<String> storages, boolean canBeMerged) {
    static Part of(StoredTable rows) {
      return new Part(rows, rows.storages(), !rows.readsInPlace());
    }
  }

  record Stored(long id, long position, Part part) {}

  private final Database database;
  private final Storages storages;
  private final ObjectMapper json;

  TableParts(Database database, Storages storages, ObjectMapper json) {
    this.database = database;
    this.storages = storages;
    this.json = json;
  }

  /** Roughly the heap that reading a table's row and its parts takes. */
  long memoryFor(TableName name) {
    String sizes =
        "select max(it.size) + coalesce(sum(part.size), 0) from named_table it left join table_part part on table_id = it.id where owner = ? and name = ?";
    return Leased.MEMORY_PER_BYTE
        * database.query(sizes, row -> row.getLong(1), name.owner(), name.name()).get(0);
  }

  /**
   * The parts in order, or nothing if the table is no longer at the version that its row was read
   * in.
   */
  Optional<List<Stored>> of(NamedTable table) {
    List<Optional<Stored>> rows =
        database.query(
            "select part.id, position, rows, storages, can_be_merged from named_table it left join table_part part on table_id = it.id where it.id = ? and version = ? order by position",
            row ->
                row.getString(3) == null
                    ? Optional.<Stored>empty()
                    : Optional.of(
                        new Stored(
                            row.getLong(1),
                            row.getLong(2),
                            new Part(
                                json.readValue(row.getBytes(3), StoredTable.class),
                                List.of((String[]) row.getArray(4).getArray()),
                                row.getBoolean(5)))),
            table.id,
            table.version);
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(rows.stream().flatMap(Optional::stream).toList());
  }

  void append(NamedTable table, Part part) {
    insert(
        table,
        database
            .query(
                "select coalesce(max(position), 0) + 1 from table_part where table_id = ?",
                row -> row.getLong(1),
                table.id)
            .get(0),
        part);
    checkSize(table);
  }

  /** Call it once the table's row has its new folder, or none. */
  void replaceAll(NamedTable table, List<Part> parts) {
    database.update("delete from table_part where table_id = ?", table.id);
    IntStream.range(0, parts.size())
        .forEach(position -> insert(table, position, parts.get(position)));
    checkSize(table);
    useOnlyWhatIsNeeded(table);
  }

  /** Puts one part in the place of several. It changes nothing if any of those is gone. */
  void replace(NamedTable table, List<Stored> some, Part merged) {
    Long[] ids = idsOf(some);
    if (database
            .query("select from table_part where id = any (?)", row -> true, (Object) ids)
            .size()
        == ids.length) {
      database.update("delete from table_part where id = any (?)", (Object) ids);
      insert(table, some.get(0).position(), merged);
      useOnlyWhatIsNeeded(table);
    }
  }

  void neverMerge(List<Stored> some) {
    database.update(
        "update table_part set can_be_merged = false where id = any (?)", (Object) idsOf(some));
  }

  private static Long[] idsOf(List<Stored> parts) {
    return parts.stream().map(Stored::id).toArray(Long[]::new);
  }

  /**
   * A part keeps only its columns' names and types. The table's row has all else that is known of
   * them.
   */
  private void insert(NamedTable table, long position, Part part) {
    StoredTable rows = part.rows();
    if (rows.rowCount() > 0) {
      storages.use(table.id, part.storages());
      List<Column> plain =
          rows.columns().stream().map(column -> Column.of(column.name(), column.type())).toList();
      database.update(
          "insert into table_part (table_id, position, rows, storages, can_be_merged) values (?, ?, ?::jsonb, ?, ?)",
          table.id,
          position,
          json.valueToTree(rows.withColumns(plain, "")).toString(),
          part.storages().toArray(String[]::new),
          part.canBeMerged());
    }
  }

  private void checkSize(NamedTable table) {
    if (database.exists(
        "select from table_part where table_id = ? having count(*) > ? or sum(size) > ?",
        table.id,
        MOST_PARTS,
        MOST_BYTES)) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The table would be over the limit of %d parts, or of %s in their descriptions. A select job with the table as its input and its output makes one part of them all."
              .formatted(MOST_PARTS, Messages.size(MOST_BYTES)));
    }
  }

  void useOnlyWhatIsNeeded(NamedTable table) {
    List<String> needed =
        new ArrayList<>(
            database.query(
                "select distinct unnest(storages) from table_part where table_id = ?",
                row -> row.getString(1),
                table.id));
    storages.use(table.id, table.storagesOfSource());
    needed.addAll(table.storagesOfSource());
    storages.keepOnly(table.id, needed);
  }
}
