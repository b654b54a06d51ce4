package howdah.result;

import static java.util.Objects.requireNonNullElse;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.engine.vector.Batch;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.file.PartFormat;
import howdah.http.paging.PageParameters;
import howdah.storage.Column;
import howdah.storage.Page;
import howdah.storage.RowCursor;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a finished job's rows, as a page or an export. */
@Singleton
public class Results {
  private final Database database;
  private final StoredParts parts;

  Results(Database database, StoredParts parts) {
    this.database = database;
    this.parts = parts;
  }

  /** The memory that reading the result in this way takes. */
  public Demand demandOf(Result result, ResultParameters query, PageParameters paging) {
    StoredTable table = result.table();
    if (query.isPage()) {
      return new Demand(
          WorkKind.STORED_PAGE,
          table.rowMemory() + 2 * table.inlineBytes() + Page.bytesOf(table, paging));
    }
    Demand export =
        new Demand(
            result.isStoredWhole() ? WorkKind.STORED_EXPORT : WorkKind.HDFS_EXPORT,
            result.isStoredWhole() ? table.rowMemory() : table.readingMemory());
    // Parquet's writer also keeps an account of each column of each row group, for the footer.
    long groups = 4 + table.logicalBytes() / Export.PARQUET_MEMORY;
    long writer =
        Math.min(Export.PARQUET_MEMORY, 4 * table.logicalBytes())
            + table.rowMemory()
            + groups * table.columns().size() * (4 << 10);
    // Rows from PostgreSQL are gathered into batches for an encoder.
    long batch = Math.min(Batch.MOST_BYTES / 4, table.bytesAsBatches());
    return export.plus(
        query.format() == ResultParameters.Format.PARQUET
            ? writer + batch
            : query.format() == ResultParameters.Format.TEXT ? 0 : batch);
  }

  /** Opens an export. It fails at once if the rows are unreachable or don't fit the format. */
  public Export export(Result result, ResultParameters query, Reservation memory) {
    List<Column> columns = result.table().columns();
    Optional<Lookup> lookup = query.lookup(columns);
    Supplier<RowCursor> rows = () -> rows(result, lookup, 0, result.isStoredWhole(), memory);
    PartFormat encoding =
        switch (query.format()) {
          case CSV ->
              FileFormats.csv(
                  columns,
                  requireNonNullElse(query.header, true),
                  requireNonNullElse(query.escapeFormulas, true));
          case PARQUET -> FileFormats.parquet(columns, rows);
          default -> null;
        };
    return new Export(columns, query, rows.get(), encoding);
  }

  public Page page(
      String jobId,
      Result result,
      ResultParameters query,
      PageParameters paging,
      Reservation memory) {
    Optional<Lookup> lookup = query.lookup(result.table().columns());
    String scope = jobId + lookup.map(Lookup::toString).orElse("");
    if (!result.isStoredWhole()
        && (lookup.isPresent() || paging.position(scope, 0) >= result.storedRows())) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "Paging and look-up are limited to what PostgreSQL keeps: the first %d of this result's %d rows. Export it with format=csv or format=ndjson, or run a select job on it."
              .formatted(result.storedRows(), result.table().rowCount()));
    }
    Page page =
        Page.read(
            result.table(),
            result.storedRows(),
            scope,
            paging,
            position -> rows(result, lookup, position, true, memory));
    // Without a cursor, a client would take the rows that are stored for all of them.
    return page.nextCursor() != null || result.isStoredWhole()
        ? page
        : new Page(
            page.columns(),
            page.rows(),
            page.totalRows(),
            page.storedRows(),
            PageParameters.cursorAt(scope, result.storedRows()));
  }

  private RowCursor rows(
      Result result, Optional<Lookup> lookup, long position, boolean stored, Reservation memory) {
    RowCursor rows =
        stored && result.blocks() != null
            ? new BlockCursor(database, result, position, lookup.map(Lookup::needle).orElse(""))
            : parts.read(result.table(), position);
    return lookup.map(each -> each.filter(rows, memory)).orElse(rows);
  }
}
