package howdah.format.csv;

import howdah.format.cell.Profile;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** What the rows of a piece of CSV showed. */
public final class CsvFindings implements Serializable {
  private static final long serialVersionUID = 1;

  /** For each of the file's columns. There are sums only if they were asked for. */
  public final List<Profile> profiles = new ArrayList<>();

  public final List<BigDecimal> sums = new ArrayList<>();

  /** The first row and the last ones, as {@link CsvNote}s. Totals and footers are among those. */
  public final List<byte[]> edges = new ArrayList<>();

  public boolean endsWithBlank;
}
