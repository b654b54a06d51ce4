package howdah.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.file.PartFormat;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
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
    header = names.stream().map(this::guarded).collect(Collectors.toList());
  }

  @Override
  public Encoder open(OutputStream out, long memory) throws IOException {
    Lines lines = new Lines(out);
    if (writesHeader) {
      lines.writeLine(new ArrayList<>(header), NO_FIELD);
    }
    return lines;
  }

  private String guarded(String text) {
    boolean formula = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0;
    return formula && guardsFormulas ? "'" + text : text;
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

  private static boolean isBlank(List<@Nullable String> cells) {
    return cells.get(0) == null && cells.stream().allMatch(Objects::isNull);
  }

  private boolean isLikeTheHeader(List<@Nullable String> cells) {
    return cells.size() > 1 && header.get(0).equalsIgnoreCase(cells.get(0));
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

  /** Holds each row back until it is known whether the row is the last. */
  private final class Lines implements Encoder {
    private final Writer out;
    private final List<@Nullable String> held = new ArrayList<>();
    private final Value cell = new Value();
    private final Value scratch = new Value();

    Lines(OutputStream bytes) {
      out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER);
    }

    @Override
    public void write(Batch batch) throws IOException {
      for (int row = 0; row < batch.size; row++) {
        writeHeld(false);
        hold(batch, row);
      }
    }

    private void hold(Batch batch, int row) {
      for (int column = 0; column < types.size(); column++) {
        Type type = types.get(column);
        Value value = type.shown(batch.column(column).get(row, cell), scratch);
        held.add(
            value.isNull() ? null : type == Type.STRING ? guarded(value.text()) : value.text());
      }
    }

    @Override
    public void finish() throws IOException {
      writeHeld(true);
      out.flush();
    }

    private void writeHeld(boolean last) throws IOException {
      if (!held.isEmpty()) {
        boolean atRisk = isBlank(held) || isLikeTheHeader(held) || (last && isLikeAnEnding(held));
        writeLine(held, atRisk ? fieldToQuote(held) : NO_FIELD);
        held.clear();
      }
    }

    /** Quotes also keep an empty string apart from null, and a first cell from being a comment. */
    void writeLine(List<@Nullable String> cells, int quotedField) throws IOException {
      for (int field = 0; field < cells.size(); field++) {
        String text = cells.get(field);
        if (field == quotedField
            || (text != null
                && (text.isEmpty()
                    || Dialect.needsQuotes(text)
                    || (field == 0 && text.charAt(0) == '#')))) {
          out.append('"').append(text == null ? "" : text.replace("\"", "\"\"")).append('"');
        } else if (text != null) {
          out.append(text);
        }
        out.append(field == cells.size() - 1 ? '\n' : ',');
      }
    }
  }
}
