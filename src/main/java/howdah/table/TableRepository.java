package howdah.table;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.settings.Owners;
import howdah.storage.Concatenation;
import howdah.work.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The table {@code named_table}. */
@Singleton
class TableRepository implements PanacheRepositoryBase<NamedTable, String> {
  private static final int MOST_TABLES = 10_000;

  /** A version as one moment had it: the table's row, and its parts. */
  record Snapshot(NamedTable table, List<TableParts.Stored> parts) {
    Concatenation rows() {
      return new Concatenation(
          table.owner,
          table.columns,
          table.fingerprint,
          parts.stream().map(each -> each.part().rows()).toList());
    }

    List<String> storages() {
      return parts.stream().flatMap(each -> each.part().storages().stream()).distinct().toList();
    }
  }

  private final Database database;
  private final TableParts parts;

  TableRepository(Database database, TableParts parts) {
    this.database = database;
    this.parts = parts;
  }

  Optional<NamedTable> named(TableName name) {
    return database.inTransaction(
        () -> find("owner = ?1 and name = ?2", name.owner(), name.name()).singleResultOptional());
  }

  /**
   * Empty if there is no such table that the caller may read. It takes no lock, so call it outside
   * any transaction.
   */
  Optional<Snapshot> snapshot(String caller, TableName name) {
    while (true) {
      NamedTable table = named(name).filter(found -> found.mayBeReadBy(caller)).orElse(null);
      Optional<Snapshot> snapshot =
          table == null ? Optional.empty() : parts.of(table).map(all -> new Snapshot(table, all));
      if (table == null || snapshot.isPresent()) {
        return snapshot;
      }
    }
  }

  /**
   * Runs the work in a transaction, or in the caller's. Work on one name takes turns across all
   * replicas. It is given the table, if there is one, and PostgreSQL's time.
   */
  <T> T change(TableName name, BiFunction<Optional<NamedTable>, Instant, T> work) {
    return database.inTurn(
        "tables", name.owner() + "/" + name.name(), now -> work.apply(named(name), now));
  }

  /** Within {@link #change}, which must go on to give the table its rows. */
  NamedTable create(TableName name, Instant now) {
    if (database.exists(
        "select from named_table where owner = ? offset ?", name.owner(), MOST_TABLES - 1)) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED, "You are at the limit of " + MOST_TABLES + " tables.");
    }
    NamedTable table = new NamedTable(name, now);
    persistAndFlush(table);
    return table;
  }

  /**
   * The names by which the caller can read their own tables and those that are shared with them.
   */
  List<String> namesFor(String caller) {
    return database.query(
        "select owner, name from named_table where owner = ? or (readers <> '{}' and readers && array[?::text, '*']) order by owner <> ?, name limit ?",
        row -> new TableName(row.getString(1), row.getString(2)).shownTo(caller),
        caller,
        Owners.shown(caller),
        caller,
        MOST_TABLES);
  }
}
