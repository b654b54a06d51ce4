package howdah.format.csv;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Knows the records of one CSV file that are surely rows. Any other may be a comment, a repeated
 * header, a subtotal or a bad row, and only the service can tell which.
 */
public final class PlainRows implements Serializable {
  private static final long serialVersionUID = 1;

  /** The service sets these from the file's shape, and then leaves them. */
  public int columns;

  public int fewestCells;
  public int mostCells;

  /** Whether a line that starts with # may be a comment, and whether a hashtag may be one too. */
  public boolean doubtsHashes;

  public boolean doubtsHashtags;
  public boolean doubtsSubtotals;
  public int totalsColumn = -1;

  /** Whether stray quotes may have joined lines that are rows. */
  public boolean doubtsLineBreaks;

  /** The cells of the header and of the titles, which may come again. */
  public final List<List<String>> headings = new ArrayList<>();

  boolean includes(CsvRecord record, char delimiter) {
    return record.outcome() == CsvRecord.Outcome.CELLS
        && record.size() >= fewestCells
        && record.size() <= mostCells
        && record.filled() <= columns
        && !mayBeAComment(record)
        && !isAHeading(record)
        && !(doubtsSubtotals && TotalLabels.marksSubtotal(record, totalsColumn))
        && !(doubtsLineBreaks
            && record.lastLine() > record.line()
            && mayHoldRows(record, delimiter));
  }

  private boolean mayBeAComment(CsvRecord record) {
    int start = record.start(0);
    int length = record.end(0) - start;
    if (!doubtsHashes || length == 0 || record.chars()[start] != '#' || record.isQuoted(0)) {
      return false;
    }
    return doubtsHashtags || length == 1 || !Character.isLetterOrDigit(record.chars()[start + 1]);
  }

  private boolean isAHeading(CsvRecord record) {
    for (int i = 0; i < headings.size(); i++) {
      List<String> cells = headings.get(i);
      boolean same = !cells.isEmpty() && cells.get(0).length() == record.end(0) - record.start(0);
      for (int cell = 0; same && cell < cells.size(); cell++) {
        same = StringUtils.strip(record.cell(cell)).equalsIgnoreCase(cells.get(cell));
      }
      if (same) {
        return true;
      }
    }
    return false;
  }

  private boolean mayHoldRows(CsvRecord record, char delimiter) {
    return fewestCells == 1
        || IntStream.range(0, record.filled())
            .anyMatch(i -> record.cell(i).indexOf(delimiter) >= 0);
  }
}
