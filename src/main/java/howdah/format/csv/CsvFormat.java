package howdah.format.csv;

import howdah.engine.value.AsciiSet;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.format.file.PartFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV that reads back as the same rows. One cell gets needless quotes in any row that a
 * reader could misjudge: a row of nulls, a row like the header, or a last row like totals or a
 * note.
 */
public final class CsvFormat implements PartFormat {
  private static final long serialVersionUID = 1;
  private static final int NO_FIELD = -1;
  private static final int BUFFER = 32 << 10;
  private static final AsciiSet QUOTE = new AsciiSet("\"");

  private final List<String> header;
  private final List<Type> types;
  private final boolean writesHeader;
  private final boolean guardsFormulas;

  /** {@code guardsFormulas} puts a ' before text that a spreadsheet would run as a formula. */
  public CsvFormat(
      List<String> names, List<Type> types, boolean writesHeader, boolean guardsFormulas) {
    this.types = new ArrayList<>(types);
    this.writesHeader = writesHeader;
    this.guardsFormulas = guardsFormulas;
    header =
        names.stream()
            .map(name -> guarded(new Value().setText(name), new Value()).text())
            .collect(Collectors.toList());
  }

  @Override
  public Encoder open(OutputStream out, long memory) throws IOException {
    Lines lines = new Lines(out);
    if (writesHeader) {
      lines.writeHeader();
    }
    return lines;
  }

  private Value guarded(Value text, Value scratch) {
    boolean formula =
        guardsFormulas
            && text.start() < text.end()
            && "=+-@\t\r".indexOf(text.bytes()[text.start()]) >= 0;
    return formula ? scratch.setText(scratch.buffer().append('\'').append(text)) : text;
  }

  /**
   * Chooses an otherwise unquoted cell to quote, or {@link #NO_FIELD}. A null in a string column is
   * the last choice, since a pair of quotes there could be read as the empty string.
   */
  private int fieldToQuote(List<@Nullable String> cells) {
    int nullString = NO_FIELD;
    for (int field = 0; field < cells.size(); field++) {
      String text = cells.get(field);
      if (text == null
          ? types.get(field) != Type.STRING
          : !text.isEmpty() && !Dialect.needsQuotes(text)) {
        return field;
      }
      nullString = text == null && nullString == NO_FIELD ? field : nullString;
    }
    return nullString;
  }

  private static boolean isLikeAnEnding(List<@Nullable String> cells) {
    List<String> values = cells.stream().filter(Objects::nonNull).collect(Collectors.toList());
    boolean remark =
        values.size() == 1
            && (cells.size() > 1
                ? StringUtils.containsAny(values.get(0), " :")
                : values.get(0).startsWith("("));
    return remark
        || values.stream()
            .anyMatch(
                text ->
                    TotalLabels.isTotal(text)
                        || TotalLabels.meansAll(text)
                        || TotalLabels.isSummary(text)
                        || TotalLabels.isStatistic(text));
  }

  /** Holds a batch's last row back until it is known whether that is the last of all. */
  private final class Lines implements Encoder {
    private final OutputStream out;
    private final Bytes text = new Bytes();
    private final BatchBuilder held = new BatchBuilder();
    private final Value cell = new Value();
    private final Value scratch = new Value();

    Lines(OutputStream out) {
      this.out = out;
    }

    void writeHeader() {
      for (int column = 0; column < header.size(); column++) {
        append(cell.setText(header.get(column)), column, needsQuotes(cell, column));
      }
    }

    @Override
    public void write(Batch batch) throws IOException {
      if (held.size() > 0) {
        writeLine(held.take(), 0, false);
      }
      for (int row = 0; row < batch.size - 1; row++) {
        writeLine(batch, row, false);
      }
      held.append(batch.slice(batch.size - 1, batch.size));
    }

    @Override
    public void finish() throws IOException {
      if (held.size() > 0) {
        writeLine(held.take(), 0, true);
      }
      flush();
      out.flush();
    }

    private void writeLine(Batch batch, int row, boolean isLast) throws IOException {
      boolean atRisk =
          isBlank(batch, row)
              || isLikeTheHeader(batch, row)
              || (isLast && isLikeAnEnding(cellsOf(batch, row)));
      int quotedField = atRisk ? fieldToQuote(cellsOf(batch, row)) : NO_FIELD;
      for (int column = 0; column < types.size(); column++) {
        Value value = shown(batch, row, column);
        append(
            value,
            column,
            column == quotedField
                || (types.get(column) == Type.STRING && needsQuotes(value, column)));
      }
      if (text.length() >= BUFFER) {
        flush();
      }
    }

    private Value shown(Batch batch, int row, int column) {
      Type type = types.get(column);
      Value value = batch.column(column).get(row, cell);
      return type == Type.STRING && !value.isNull()
          ? guarded(value, scratch)
          : type.shown(value, scratch);
    }

    private List<@Nullable String> cellsOf(Batch batch, int row) {
      List<@Nullable String> cells = new ArrayList<>();
      for (int column = 0; column < types.size(); column++) {
        Value value = shown(batch, row, column);
        cells.add(value.isNull() ? null : value.text());
      }
      return cells;
    }

    private boolean isBlank(Batch batch, int row) {
      return batch.column(0).isNull(row)
          && IntStream.range(0, types.size()).allMatch(column -> batch.column(column).isNull(row));
    }

    private boolean isLikeTheHeader(Batch batch, int row) {
      Value first = shown(batch, row, 0);
      return types.size() > 1 && !first.isNull() && header.get(0).equalsIgnoreCase(first.text());
    }

    /** Quotes also keep an empty string apart from null, and a first cell from being a comment. */
    private boolean needsQuotes(Value value, int column) {
      return !value.isNull()
          && (value.start() == value.end()
              || Dialect.needsQuotes(value)
              || (column == 0 && value.bytes()[value.start()] == '#'));
    }

    private void append(Value value, int column, boolean inQuotes) {
      if (inQuotes) {
        appendQuoted(value.isNull() ? value.setText("") : value);
      } else if (!value.isNull()) {
        text.append(value);
      }
      text.append(column == types.size() - 1 ? '\n' : ',');
    }

    private void appendQuoted(Value value) {
      byte[] bytes = value.bytes();
      int copied = value.start();
      text.append('"');
      for (int at;
          (at = QUOTE.indexIn(bytes, copied, value.end())) < value.end();
          copied = at + 1) {
        text.append(bytes, copied, at + 1).append('"');
      }
      text.append(bytes, copied, value.end()).append('"');
    }

    private void flush() throws IOException {
      out.write(text.array(), 0, text.length());
      text.clear();
    }
  }
}
