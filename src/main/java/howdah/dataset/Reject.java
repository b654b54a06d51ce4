package howdah.dataset;

import howdah.engine.value.Value;
import howdah.format.row.Row;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import howdah.storage.Page;
import howdah.storage.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** A row that {@code onBadRow=skip} left out. */
public record Reject(String file, long line, String reason) {
  /** Reads a page from a cursor that {@code open} starts at the paging's position. */
  static Listing<Reject> page(String scope, PageParameters paging, LongFunction<RowCursor> open) {
    try (RowCursor cursor = open.apply(paging.position(scope, 0))) {
      List<Reject> rejects = new ArrayList<>();
      Value cell = new Value();
      long bytes = 0;
      for (Row row;
          rejects.size() < paging.limit()
              && bytes < Page.BYTES
              && (row = cursor.next()) != null; ) {
        bytes += row.end() - row.start();
        rejects.add(
            new Reject(
                row.read(0, cell).text(),
                Long.parseLong(row.read(1, cell).text()),
                row.read(2, cell).text()));
      }
      String next = PageParameters.cursorAt(scope, cursor.position());
      return new Listing<>(rejects, cursor.next() == null ? null : next);
    }
  }
}
