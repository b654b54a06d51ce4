package howdah.read.input;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import java.util.List;

/** Refuses an option that would have no effect on a dataset's format. */
public final class Applicability {
  private static final List<FileFormat> CSV = List.of(FileFormat.CSV);
  private static final List<FileFormat> TABLES = List.of(FileFormat.CSV, FileFormat.XLSX);
  private static final List<FileFormat> CELLS =
      List.of(FileFormat.CSV, FileFormat.XLSX, FileFormat.NDJSON, FileFormat.JSON);

  private final FileFormat format;

  private Applicability(FileFormat format) {
    this.format = format;
  }

  /** The options that name a partition column must have been taken out of {@code options}. */
  public static void check(ReadOptions options, FileFormat format) {
    Applicability check = new Applicability(format);
    check.option("column", !options.columns().isEmpty(), TABLES);
    check.option("comment", options.comment() != null, CSV);
    check.option("dateOrder", options.dateOrder() != null, CELLS);
    check.option("datePattern", !options.datePatterns().isEmpty(), CELLS);
    check.option("decimal", options.decimal() != null, CELLS);
    check.option("delimiter", options.delimiter() != null, CSV);
    check.option("escape", options.escape() != null, CSV);
    // In the formats that name every value, a column that is missing is null in any case.
    check.option("fill", options.fill() && format == FileFormat.TEXT, TABLES);
    check.option("header", options.header() != null, TABLES);
    check.option("nullValue", !options.nullValues().isEmpty(), CELLS);
    check.option("onBadRow", options.skipsBadRows(), CELLS);
    check.option("quote", options.quote() != null, CSV);
    check.option("quotedEmpty", options.quotedEmpty() != null, CSV);
    check.option("rows", options.rows() != null, List.of(FileFormat.NDJSON, FileFormat.JSON));
    check.option("sheet", options.sheet() != null, List.of(FileFormat.XLSX));
    check.option("skipFooter", options.skipFooter() != null, TABLES);
    check.option("skipRows", options.skipRows() != null && format != FileFormat.TEXT, TABLES);
    check.option("totals", options.totals() != null, TABLES);
    check.option("type", !options.types().isEmpty(), CELLS);
  }

  private void option(String name, boolean isGiven, List<FileFormat> formats) {
    if (!isGiven || formats.contains(format)) {
      return;
    }
    boolean mayBeCsv = format == FileFormat.TEXT && formats.contains(FileFormat.CSV);
    throw HowdahException.invalid(
            name,
            "it applies to %s, and these files are read as %s. %s it out."
                .formatted(
                    Messages.list(formats.stream().map(FileFormat::spelling).toList()),
                    format.spelling(),
                    mayBeCsv ? "Set format=csv, or leave" : "Leave"))
        .with(mayBeCsv ? List.of(Remedy.of("format", "csv")) : List.of());
  }
}
