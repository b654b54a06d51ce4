package howdah.read;

import howdah.format.text.PieceReport;
import howdah.read.input.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Sums the pieces' reports into a row count and a {@link Reading} for each file. */
class FileTotals implements Scanner.Listener {
  private final long[] rows;
  private final IntFunction<ReadOptions> options;
  private final List<Reading> readings = new ArrayList<>();

  /** {@code options} takes a file's index, and returns the options in force for that file. */
  FileTotals(int files, IntFunction<ReadOptions> options) {
    rows = new long[files];
    this.options = options;
  }

  @Override
  public void report(PieceReport report, long linesBefore) {
    rows[report.file] += report.rows;
    if (report.start == 0 && report.file < Conversion.FILES_SHOWN) {
      readings.add(Reading.of(options.apply(report.file), report.encoding, report.compression));
    }
  }

  List<Long> rows() {
    return Arrays.stream(rows).boxed().toList();
  }

  List<Reading> readings() {
    return readings;
  }
}
