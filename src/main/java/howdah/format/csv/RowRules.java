package howdah.format.csv;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a record of one CSV file is a row, a bad row or a line to skip. The service fills in
 * the fields from the file's first lines and the user's options. From then on they do not change,
 * and the same rules serve every piece of the file.
 */
public final class RowRules implements Serializable {
  private static final long serialVersionUID = 1;

  public final Dialect dialect;

  /** The first line of the table, which is its header if it has one. */
  public final Line first;

  public final Body body;
  public boolean hasHeader;

  /** How many lines at the top {@code skipRows} or Excel's {@code sep=} line account for. */
  public int skippedTopLines;

  /** Some lines above the table, which come again where files were joined end to end. */
  public final List<Line> titles = new ArrayList<>();

  /**
   * The last line before those that {@code skipFooter} drops. A file whose footer is dropped in
   * this way is never cut into pieces.
   */
  public long lastLineBeforeFooter = Long.MAX_VALUE;

  public boolean footerIsGiven;
  public int givenFooterLines;

  public int columns;

  /** A row's least and greatest width, which differ if lines end in spare delimiters. */
  public int fewestCells;

  public int mostCells;

  /** Whether enough rows end in a spare delimiter to show that it means nothing. */
  public boolean spareIsCommon;

  /** The options {@code fill}, {@code onBadRow=skip}, {@code totals=keep}, {@code totals=skip}. */
  public boolean fillsShortRows;

  public boolean skipsBadRows;
  public boolean keepsTotals;
  public boolean skipsTotals;

  /** The column whose labels mark subtotals, or -1. */
  public int totalsColumn = -1;

  /** Whether the user has not said if a line that starts with # is a comment. */
  public boolean guessesComments;

  /** Whether this kind of file seldom has quoting, so a quote may be an ordinary character. */
  public boolean mayHaveStrayQuotes;

  public RowRules(Dialect dialect, Line first, Body body) {
    this.dialect = dialect;
    this.first = first;
    this.body = body;
  }

  /** Whether a quote is broken, or the number of cells is wrong. */
  public boolean isMalformed(CsvRecord record) {
    return record.outcome() != CsvRecord.Outcome.CELLS || !fitsTheWidth(record);
  }

  private boolean fitsTheWidth(CsvRecord record) {
    if (record.size() <= columns) {
      return record.size() >= fewestCells || fillsShortRows;
    }
    // A spare cell at the end may also be the last one, pushed there by a delimiter inside another.
    return record.filled() <= columns
        && (record.size() <= mostCells
            || fillsShortRows
            || (spareIsCommon && body.showsNoShift(new Line(record, false))));
  }

  /** Whether two stray quotes may have made the record out of several rows. */
  boolean mayJoinRows(CsvRecord record) {
    if (record.lastLine() == record.line() || !mayHaveStrayQuotes) {
      return false;
    }
    long swallowed =
        IntStream.range(0, record.filled())
            .mapToObj(record::cell)
            .filter(cell -> cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)
            .mapToLong(cell -> StringUtils.countMatches(cell, dialect.delimiter))
            .sum();
    return swallowed >= (fillsShortRows ? 1 : fewestCells - 1)
        || (swallowed > 0 && !fitsTheWidth(record));
  }

  /**
   * Why a record below the table's first line is skipped, or null if it is meant as a row. Ask
   * {@link #mayBeCommentedOut} first.
   */
  @Nullable String reasonToSkip(CsvRecord record, boolean followsFirstLine) {
    if (record.outcome() == CsvRecord.Outcome.COMMENT || isComment(record)) {
      return SkippedNote.COMMENTS;
    } else if (hasHeader && repeats(record, first)) {
      return SkippedNote.REPEATED_HEADER;
    } else if (hasHeader && followsFirstLine && new Line(record, false).isRule()) {
      return SkippedNote.TITLE;
    }
    for (int i = 0; i < titles.size(); i++) {
      if (repeats(record, titles.get(i))) {
        return SkippedNote.TITLE;
      }
    }
    return skipsTotals && TotalLabels.marksSubtotal(record, totalsColumn)
        ? SkippedNote.TOTALS
        : null;
  }

  /**
   * Whether the record starts with # and has the values of a row, so that only the user can say
   * what it is.
   */
  boolean mayBeCommentedOut(CsvRecord record) {
    Line line = record.outcome() == CsvRecord.Outcome.COMMENT ? null : possibleComment(record);
    return line != null
        && hasWidthOfARow(line)
        && isUnlikeARow(line)
        && body.fits(line) > 0
        && !body.isProse(line);
  }

  /** By default a line that starts with # is a comment if it does not fit the table. */
  private boolean isComment(CsvRecord record) {
    Line line = possibleComment(record);
    return line != null
        && (!hasWidthOfARow(line)
            || (isUnlikeARow(line)
                && (body.misfits(line) > 0
                    || body.isProse(line)
                    || (line.values().size() == 1 && line.size > 1))));
  }

  /** The record as a line, if it starts with a # that the table's own values do not explain. */
  private @Nullable Line possibleComment(CsvRecord record) {
    if (!guessesComments || !Line.isHashed(record)) {
      return null;
    }
    Line line = new Line(record, false);
    return body.hasHashes() && !line.isMarkedAsComment() ? null : line;
  }

  private boolean hasWidthOfARow(Line line) {
    return !line.broken && line.hasWidthBetween(fewestCells, columns);
  }

  private boolean isUnlikeARow(Line hashed) {
    return body.misfits(hashed) > 0 || hashed.isMarkedAsComment();
  }

  private boolean repeats(CsvRecord record, Line line) {
    // Every row passes here, and nearly all differ in the length or the start of their first cell.
    String start = line.cell(0);
    int length = record.end(0) - record.start(0);
    if (length != start.length()
        || (length > 0
            && Character.toLowerCase(record.chars()[record.start(0)])
                != Character.toLowerCase(start.charAt(0)))) {
      return false;
    }
    if (isOneColumnOfWords() || record.filled() != line.cells.size()) {
      return false;
    }
    // CsvFormat marks a row that is like its header with needless quotes around one cell.
    if (Line.needlessQuotesIn(record) == line.needlessQuotes + 1) {
      return false;
    }
    return IntStream.range(0, line.cells.size())
        .allMatch(i -> StringUtils.strip(record.cell(i)).equalsIgnoreCase(line.cell(i)));
  }

  /** In a file of one column of words, any line could be a row, even the column's name. */
  boolean isOneColumnOfWords() {
    return fewestCells < 2 && body.typedColumns() == 0;
  }
}
