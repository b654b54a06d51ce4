package howdah.table;

import static java.util.Objects.requireNonNullElse;

import howdah.dataset.ColumnFit;
import howdah.dataset.DatasetRows;
import howdah.dataset.Precedent;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.settings.Settings;
import howdah.storage.Column;
import howdah.storage.Quotas;
import howdah.storage.StoredTable;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives tables their next versions. Each method is one transaction, or joins the caller's. */
@Singleton
public class Tables {
  private static final int MOST_UNMERGED = 1000;

  /** Appends that come close together are merged together. */
  static final Duration MERGE_DELAY = Duration.ofSeconds(1);

  /** Rows that a table takes: what they are, and how its next files are to be read. */
  record Rows(
      List<TableParts.Part> parts,
      List<Column> columns,
      String fingerprint,
      long rejectedRows,
      Precedent.Settled reading) {
    static Rows of(StoredTable result, Precedent.Settled reading) {
      return new Rows(
          List.of(TableParts.Part.of(result)), result.columns(), result.fingerprint(), 0, reading);
    }

    static Rows of(DatasetRows dataset, Precedent.Settled reading) {
      StoredTable rows = dataset.rows();
      return new Rows(
          List.of(new TableParts.Part(rows, dataset.storages(), !dataset.areUsersFiles())),
          rows.columns(),
          rows.fingerprint(),
          dataset.rejectedRows(),
          reading);
    }

    long rowCount() {
      return parts.stream().mapToLong(part -> part.rows().rowCount()).sum();
    }
  }

  private final TableRepository rows;
  private final TableParts parts;
  private final int mostColumns;
  private final Quotas quotas;

  Tables(TableRepository rows, TableParts parts, Settings settings, Quotas quotas) {
    this.rows = rows;
    this.parts = parts;
    this.quotas = quotas;
    mostColumns = settings.limits().columns();
  }

  /** Throws unless a result with these columns could now go into the owner's table. */
  public void checkOutput(TableName name, boolean appends, List<Column> columns) {
    rows.named(name).ifPresent(table -> checkOutput(table, appends, columns));
  }

  private void checkOutput(NamedTable table, boolean appends, List<Column> columns) {
    table.checkKeepsItsOwnRows("output.table");
    List<ColumnFit.Misfit> misfits =
        appends ? new ColumnFit(table.columns, columns).misfits() : List.of();
    if (!misfits.isEmpty()) {
      throw HowdahException.invalid(
          "output.table", misfits.get(0).explain("the result") + " Cast it in the job.");
    }
  }

  /** Makes a job's result the table's next version, or adds it to the table's rows. */
  public void takeOutput(TableName name, boolean appends, StoredTable result) {
    rows.change(
        name,
        (found, now) -> {
          NamedTable table = found.orElseGet(() -> rows.create(name, now));
          checkOutput(table, appends, result.columns());
          if (appends) {
            // A result that is inline or reused was charged to nobody, and a merge will store its
            // rows.
            Quotas.check(quotas.roomOf(name.owner()), result.inlineBytes());
            append(table, Rows.of(result, table.reading), now);
          } else {
            replace(table, Rows.of(result, Precedent.Settled.NOTHING), null, now);
          }
          return table;
        });
  }

  /** Gives the table a new source. */
  void replace(NamedTable table, Rows source, NamedTable.@Nullable Folder folder, Instant now) {
    table.replacedIn = table.nextNumber();
    setVersion(table, table.replacedIn, source, folder, now);
  }

  /** Has the table follow one in the warehouse. */
  void follow(NamedTable table, WarehouseSource source, List<Column> columns, Instant now) {
    replace(table, new Rows(List.of(), columns, "", 0, Precedent.Settled.NOTHING), null, now);
    table.warehouse = source;
  }

  /** Gives a table that follows one in the warehouse its next version. */
  void advance(NamedTable table, List<Column> columns, Instant now) {
    setColumns(table, columns);
    table.version = table.nextNumber();
    table.updatedAt = now;
  }

  /** Makes these rows the table's latest version, under a number that has been set aside. */
  void setVersion(
      NamedTable table,
      long version,
      Rows source,
      NamedTable.@Nullable Folder folder,
      Instant now) {
    setColumns(table, source.columns());
    table.version = version;
    table.fingerprint = source.fingerprint();
    table.rowCount = source.rowCount();
    table.rejectedRows = source.rejectedRows();
    table.reading = source.reading();
    table.folder = folder;
    table.warehouse = null;
    parts.replaceAll(table, source.parts());
    changed(table, now);
  }

  /** Adds rows whose columns fit the table's. */
  void append(NamedTable table, Rows more, Instant now) {
    setColumns(table, new ColumnFit(table.columns, more.columns()).columns());
    table.version = table.nextNumber();
    table.fingerprint =
        Ids.hash(
            table.fingerprint,
            more.fingerprint(),
            Ids.hash(Column.names(more.columns()).toArray()));
    table.rowCount += more.rowCount();
    table.rejectedRows += more.rejectedRows();
    table.reading = more.reading();
    more.parts().forEach(part -> parts.append(table, part));
    changed(table, now);
  }

  /** Refuses an append while merging has fallen far behind. */
  static void checkBacklog(NamedTable table) {
    if (table.unmerged >= MOST_UNMERGED) {
      throw new HowdahException(
          ErrorCode.TOO_MANY_JOBS,
          "The table is at the limit of "
              + MOST_UNMERGED
              + " appends that wait to be merged. Try again in a moment, or send larger batches.");
    }
  }

  private void setColumns(NamedTable table, List<Column> columns) {
    if (columns.size() > mostColumns) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The table would be over the limit of " + mostColumns + " columns.");
    }
    table.columns = columns;
  }

  private static void changed(NamedTable table, Instant now) {
    table.updatedAt = now;
    table.unmerged++;
    table.mergeAt = requireNonNullElse(table.mergeAt, now.plus(MERGE_DELAY));
  }
}
