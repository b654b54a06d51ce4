package howdah.result;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.Downloads;
import howdah.http.Gate;
import howdah.http.Gates;
import howdah.http.Paging;
import howdah.table.Page;
import howdah.table.RowCursor;
import howdah.table.Tables;
import howdah.work.Database;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers for a finished job's rows, with a page or an export. */
@Singleton
public class Results {
  private final Database database;
  private final Tables tables;
  private final Gates gates;

  Results(Database database, Tables tables, Gates gates) {
    this.database = database;
    this.tables = tables;
    this.gates = gates;
  }

  public Uni<Response> answer(
      RoutingContext request,
      String jobId,
      Supplier<Result> read,
      ResultQuery query,
      Paging paging) {
    boolean paged = query.format() == ResultQuery.Format.JSON;
    return gates.serve(
        request,
        read,
        result -> gateFor(result, paged),
        result -> {
          Optional<Lookup> lookup = query.lookup(result.table().columns());
          return paged
              ? Response.ok(page(jobId, result, lookup, paging), MediaType.APPLICATION_JSON).build()
              : export(request, jobId, result, lookup, query);
        });
  }

  private Gate gateFor(Result result, boolean paged) {
    if (result.table().hasLongRows()) {
      return gates.longRows;
    }
    return paged
        ? gates.storedPages
        : result.isStoredWhole() ? gates.storedExports : gates.hdfsExports;
  }

  private Response export(
      RoutingContext request,
      String jobId,
      Result result,
      Optional<Lookup> lookup,
      ResultQuery query) {
    Export export = new Export(result.table().columns(), query);
    RowCursor rows = rows(result, lookup, 0, result.isStoredWhole());
    return Downloads.attachment(
        request,
        export.mediaType(),
        jobId + export.suffix(),
        out -> {
          try (rows) {
            export.write(rows, out);
          }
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
            ? new BlockCursor(database, result, position, lookup.map(Lookup::needle).orElse(""))
            : tables.read(result.table(), position);
    return lookup.map(each -> each.filter(rows)).orElse(rows);
  }
}
