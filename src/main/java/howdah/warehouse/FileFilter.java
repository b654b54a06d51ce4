package howdah.warehouse;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Scan;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.scan.Pruning;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Decides, from metadata alone, which of a table's files a job may need. It serves one listing. */
public final class FileFilter {
  /** The nodes of filters that one listing may visit. Past that, every further file is kept. */
  private static final long MOST_WORK = 20_000_000;

  private final List<Scan> scans;
  private final int mostKept;
  private long work;
  private int kept;

  /**
   * A file is kept unless each of the {@code scans} rules it out. A listing is refused once it has
   * kept more than {@code mostKept}.
   */
  public FileFilter(List<Scan> scans, int mostKept) {
    this.scans = scans;
    this.mostKept = mostKept;
  }

  /** The columns whose statistics may rule a file out. */
  Set<Integer> columns() {
    Set<Integer> columns = new TreeSet<>();
    scans.stream()
        .map(Scan::filter)
        .filter(Objects::nonNull)
        .forEach(filter -> filter.forEachColumn(columns::add));
    columns.remove(Scan.FOREIGN);
    return columns;
  }

  boolean keeps(PartitionValues values, Pruning.Ranges ranges) throws IOException {
    for (Scan scan : scans) {
      Expression filter = scan.filter();
      work += filter == null ? 0 : filter.size();
      if (work > MOST_WORK || !Pruning.rulesOut(scan, values.constants(), ranges, false)) {
        if (++kept > mostKept) {
          throw new HowdahException(
              ErrorCode.LIMIT_EXCEEDED,
              "Reading the table would take over the limit of "
                  + mostKept
                  + " files or partitions. Use a job that compares a partition column with a value.");
        }
        return true;
      }
    }
    return false;
  }
}
