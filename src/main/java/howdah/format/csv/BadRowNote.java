package howdah.format.csv;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the service of a record that is meant as a row and cannot be one. Its lines count from the
 * start of its piece.
 */
public final class BadRowNote implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most characters kept of a cell, which is more than any message shows. */
  private static final int LONGEST_VALUE = 500;

  /**
   * What the service needs to word its question about a piece's first bad row. The converter reuses
   * the records, so they are valid only until {@code Notes.add} returns.
   */
  public static final class Context implements Serializable {
    private static final long serialVersionUID = 1;

    public final CsvRecord record;

    /** The piece's good rows before the record. */
    public final long rowsBefore;

    /** The next hundred or so records that are meant as rows. */
    public final List<CsvRecord> upcoming;

    /**
     * The {@code skipFooter} that drops the record and all below it, or null if the end of the
     * piece has not been read. If {@link #isCutShort}, it counts only to the end of the piece.
     */
    public final @Nullable Long linesToTheEnd;

    /** Whether the end of the piece has cut {@link #upcoming} short. */
    public final boolean isCutShort;

    Context(CsvRecord record, long rowsBefore, CandidateRows candidates) {
      this.record = record;
      this.rowsBefore = rowsBefore;
      upcoming = candidates.upcoming();
      linesToTheEnd = candidates.hasEnded() ? candidates.linesToTheEnd(record.line()) : null;
      isCutShort = candidates.isCutShort();
    }
  }

  public final long line;
  public final long firstLine;
  public final CsvRecord.Outcome outcome;
  public final int cells;

  /**
   * The column whose cell breaks its given type, or {@link RowConverter#NONE} if the record is
   * malformed.
   */
  public final int column;

  /** The first characters of the cell in {@link #column}. */
  public final String value;

  /**
   * Whether the row is bad only by the unit or the decimal mark that the layout assumes, which the
   * whole file may yet overturn.
   */
  public final boolean isTentative;

  /** Null except for a piece's first bad row. */
  public final @Nullable Context context;

  BadRowNote(CsvRecord record, int column, boolean isTentative, @Nullable Context context) {
    line = record.line();
    firstLine = record.firstLine();
    outcome = record.outcome();
    cells = record.size();
    this.column = column;
    value = column == RowConverter.NONE ? "" : record.cell(column, LONGEST_VALUE);
    this.isTentative = isTentative;
    this.context = context;
  }
}
