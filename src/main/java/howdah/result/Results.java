package howdah.result;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.paging.PageParameters;
import howdah.table.Column;
import howdah.table.Page;
import howdah.table.RowCursor;
import howdah.table.Tables;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Reads a finished job's rows, as a page or an export. */
@Singleton
public class Results {
  private final Database database;
  private final Tables tables;

  Results(Database database, Tables tables) {
    this.database = database;
    this.tables = tables;
  }

  /** The memory that reading the result in this way takes. */
  public Demand demandOf(Result result, ResultParameters query, PageParameters paging) {
    return query.isPage()
        ? new Demand(WorkKind.STORED_PAGE, Page.memory(result.table(), paging))
        : new Demand(
            result.isStoredWhole() ? WorkKind.STORED_EXPORT : WorkKind.HDFS_EXPORT,
            result.table().readingMemory());
  }

  /** It fails at once if the rows cannot be reached. */
  public Export export(Result result, ResultParameters query, Reservation memory) {
    List<Column> columns = result.table().columns();
    Optional<Lookup> lookup = query.lookup(columns);
    return new Export(columns, query, rows(result, lookup, 0, result.isStoredWhole(), memory));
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
        stored
            ? new BlockCursor(database, result, position, lookup.map(Lookup::needle).orElse(""))
            : tables.read(result.table(), position);
    return lookup.map(each -> each.filter(rows, memory)).orElse(rows);
  }
}
