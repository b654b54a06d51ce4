package howdah.dataset.read;

import howdah.table.Names;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Converts CSV files. Types come from all rows, yet most files are read only once: the first rows
 * suggest a {@link Layout}, the files are converted by it while every row is profiled, and only if
 * the whole profile calls for another layout are they converted again.
 */
final class CsvConverter {
  private static final int TRIAL_ROWS = 2000;

  /** Bounds the profiles, which are kept for every column of every file. */
  private static final int MOST_COLUMNS_IN_ALL = 100_000;

  /**
   * Columns being profiled, at up to 1 KB each: one upload at the limit, and ordinary ones beside
   * it.
   */
  private static final Semaphore PROFILED = new Semaphore(MOST_COLUMNS_IN_ALL + 20_000);

  private final ReadOptions options;
  private final ReadLimits limits;
  private final List<CsvFile> files = new ArrayList<>();
  private int columns;

  CsvConverter(List<SourceFile> sources, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.options = options;
    this.limits = limits;
    for (SourceFile source : sources) {
      Shape shape = Shape.of(source, options, limits);
      files.add(new CsvFile(source, shape, options));
      columns += shape.names().size();
      if (columns > MOST_COLUMNS_IN_ALL) {
        throw HowdahException.overLimit(
            "file",
            "together, the files are over the limit of "
                + MOST_COLUMNS_IN_ALL
                + " columns. Put them into fewer files.");
      }
    }
    List<String> names = files.stream().flatMap(file -> file.names.stream()).distinct().toList();
    for (ReadOptions.GivenType given : options.types()) {
      if (Names.indexOf(names, given.column()) < 0) {
        throw HowdahException.invalid(
            "type",
            "there is no column "
                + Words.quote(given.column())
                + "."
                + Words.suggest(given.column(), names));
      }
    }
  }

  Conversion convert(Destination destination) throws IOException {
    PROFILED.acquireUninterruptibly(columns);
    try {
      return scanUntilSettled(destination);
    } finally {
      PROFILED.release(columns);
    }
  }

  private Conversion scanUntilSettled(Destination destination) throws IOException {
    new CsvScan(options, limits, null, null).read(files, TRIAL_ROWS);
    Layout assumed = Layout.of(files, options);
    while (true) {
      CsvScan scan = new CsvScan(options, limits, assumed, destination);
      scan.read(files, Long.MAX_VALUE);
      Layout found = Layout.of(files, options);
      if (found.refusal() != null) {
        throw found.refusal();
      }
      if (!found.files().equals(assumed.files())) {
        assumed = found; // Profiles do not depend on the layout, so the next scan agrees.
      } else if (scan.brokeAnInteger(found)) {
        settleWays(found);
      } else {
        return scan.result(found);
      }
      destination.restart();
    }
  }

  /**
   * Makes the cells that broke an integer column bad rows in the next scan. This works only once.
   */
  private void settleWays(Layout layout) {
    for (int i = 0; i < files.size(); i++) {
      CsvFile file = files.get(i);
      if (!file.settledWays.isEmpty()) {
        throw file.source.unreadable(
            "reads differently without its bad rows. Set decimal=point or decimal=comma.");
      }
      layout.files().get(i).forEach(slot -> file.settledWays.put(slot.position(), slot.way()));
    }
  }
}
