package howdah.format.csv;

import howdah.format.cell.Profile;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a piece of CSV showed, besides its notes. Lines count from the start of the piece. */
public final class CsvFindings implements Serializable {
  private static final long serialVersionUID = 1;

  /** One for each of the file's columns. {@link #sums} is empty unless sums were asked for. */
  public final List<Profile> profiles = new ArrayList<>();

  public final List<BigDecimal> sums = new ArrayList<>();

  /** The file's first row, if this piece has it and it could hold totals. */
  public @Nullable CsvRecord firstRow;

  /**
   * A row at the end of the file that could hold totals. If it is labelled so, it has been left out
   * of the table.
   */
  public @Nullable CsvRecord lastRow;

  /** The number of lines from {@link #lastRow} to the end of the file. */
  public long linesFromLastRow;

  /** Whether rows such as an average follow {@link #lastRow}. */
  public boolean hasStatistics;

  /** The first of the file's last rows that could be notes instead. */
  public @Nullable Line possibleNote;

  /** The number of lines from {@link #possibleNote} to the end of the file. */
  public long linesFromPossibleNote;

  /** The number of lines that were taken for a footer. */
  public long footerLines;
}
