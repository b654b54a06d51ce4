package howdah.result;

import howdah.lease.Database;
import howdah.table.Page;
import howdah.table.Pages;
import howdah.table.RowCursor;
import howdah.table.Tables;
import howdah.web.Downloads;
import howdah.web.ErrorCode;
import howdah.web.HowdahException;
import howdah.web.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** Answers for a finished job's rows, with a page or an export. */
@Singleton
public class Results {
  private final Database database;
  private final Tables tables;
  private final Pages pages;
  private final Downloads downloads;

  Results(Database database, Tables tables, Pages pages, Downloads downloads) {
    this.database = database;
    this.tables = tables;
    this.pages = pages;
    this.downloads = downloads;
  }

  public Uni<Response> answer(
      RoutingContext request, String jobId, Result result, ResultQuery query, Paging paging) {
    Optional<Lookup> lookup = query.lookup(result.table().columns());
    if (query.format() == ResultQuery.Format.JSON) {
      return pages.inTurn(
          request,
          () ->
              Response.ok(page(jobId, result, lookup, paging), MediaType.APPLICATION_JSON).build());
    }
    Export export = new Export(result.table().columns(), query);
    return downloads.attachment(
        request,
        export.mediaType(),
        jobId + export.suffix(),
        () -> {
          RowCursor rows = rows(result, lookup, 0, result.isStoredWhole());
          return out -> {
            try (rows) {
              export.write(rows, out);
            }
          };
        });
  }

  private Page page(String jobId, Result result, Optional<Lookup> lookup, Paging paging) {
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
            position -> rows(result, lookup, position, true));
    // Without a cursor, a client would take the rows that are stored for all of them.
    return page.nextCursor() != null || result.isStoredWhole()
        ? page
        : new Page(
            page.columns(),
            page.rows(),
            page.totalRows(),
            page.storedRows(),
            Paging.cursorAt(scope, result.storedRows()));
  }

  private RowCursor rows(Result result, Optional<Lookup> lookup, long position, boolean stored) {
    RowCursor rows =
        stored
            ? new StoredRows(database, result, position, lookup.map(Lookup::needle).orElse(""))
            : tables.read(result.table(), position);
    return lookup.map(each -> each.filter(rows)).orElse(rows);
  }
}
