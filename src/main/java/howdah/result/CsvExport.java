package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import howdah.mapreduce.cell.Labels;
import howdah.mapreduce.csv.Dialect;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import howdah.table.Column;
import howdah.table.RowCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as CSV that reads back as the same rows. A row that a reader could take for something
 * else has quotes that one cell does not need: a row of nulls, one like the header, or a last one
 * like totals or a note.
 */
final class CsvExport implements QuoteStrategy {
  private static final int NO_FIELD = -1;

  private final List<Column> columns;
  private final ResultParameters query;
  private final List<String> header;
  private final Value cell = new Value();
  private final Value scratch = new Value();
  private int setOffField = NO_FIELD;

  CsvExport(List<Column> columns, ResultParameters query) {
    this.columns = columns;
    this.query = query;
    header = Column.names(columns).stream().map(this::inert).toList();
  }

  void write(RowCursor rows, OutputStream out) throws IOException {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(this)
            .bufferSize(Export.BUFFER)
            .build(out, UTF_8);
    if (requireNonNullElse(query.header, true)) {
      csv.writeRecord(header);
    }
    List<@Nullable String> cells = new ArrayList<>();
    for (Row row = rows.next(); row != null; cells.clear()) {
      for (int i = 0; i < columns.size(); i++) {
        cells.add(text(row, i));
      }
      row = rows.next();
      boolean atRisk =
          isBlank(cells) || isLikeTheHeader(cells) || (row == null && isLikeAnEnding(cells));
      setOffField = atRisk ? setOff(cells) : NO_FIELD;
      csv.writeRecord(cells);
    }
    csv.flush();
  }

  private @Nullable String text(Row row, int column) {
    Type type = columns.get(column).type();
    Value value = type.shown(row.read(column, cell), scratch);
    return value.isNull() ? null : type == Type.STRING ? inert(value.text()) : value.text();
  }

  private String inert(String text) {
    boolean formula = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0;
    return formula && requireNonNullElse(query.escapeFormulas, true) ? "'" + text : text;
  }

  /** Chooses the first cell that would have no quotes. A null one becomes a pair of them. */
  private static int setOff(List<@Nullable String> cells) {
    for (int field = 0; field < cells.size(); field++) {
      String text = requireNonNullElse(cells.get(field), "");
      if (!Dialect.needsQuotes(text)) {
        cells.set(field, text);
        return field;
      }
    }
    return NO_FIELD;
  }

  private static boolean isBlank(List<@Nullable String> cells) {
    return cells.get(0) == null && cells.stream().allMatch(Objects::isNull);
  }

  private boolean isLikeTheHeader(List<@Nullable String> cells) {
    return cells.size() > 1 && header.get(0).equalsIgnoreCase(cells.get(0));
  }

  private static boolean isLikeAnEnding(List<@Nullable String> cells) {
    List<String> values = cells.stream().filter(Objects::nonNull).toList();
    boolean remark =
        values.size() == 1
            && (cells.size() > 1
                ? StringUtils.containsAny(values.get(0), " :")
                : values.get(0).startsWith("("));
    return (remark
        || values.stream()
            .anyMatch(
                text ->
                    Labels.isTotal(text)
                        || Labels.isWhole(text)
                        || Labels.isSummary(text)
                        || Labels.isStatistic(text)));
  }

  /** Keeps an empty string apart from null. */
  @Override
  public boolean quoteEmpty(int line, int field) {
    return true;
  }

  @Override
  public boolean quoteValue(int line, int field, String value) {
    return field == setOffField || Dialect.needsQuotes(value);
  }
}
