package howdah.read.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Value;
import howdah.error.Messages;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.NoValueException;
import howdah.format.csv.Dialect;
import howdah.read.input.ReadingMemory;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** One sheet, which is written out in {@link Dialect#SHEET} to be judged as CSV is. */
public final class Sheet {
  private static final int MOST_ROWS = 1 << 20;
  private static final int MOST_COLUMNS = 1 << 14;
  private static final int MOST_MERGED = 1_000_000;
  private static final long BYTES_PER_RANGE = 48;

  private static final Pattern RANGE =
      Pattern.compile("([A-Z]{1,3})(\\d{1,7}):([A-Z]{1,3})(\\d{1,7})");

  /** How Excel writes a character that XML cannot hold. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** Takes the cells that have a value, in order, and says whether it wants more. */
  interface Cells {
    boolean accept(int row, int column, String spelled) throws IOException;
  }

  private final Workbook book;
  private final String name;
  private final String part;
  private final ForeignValues foreign = new ForeignValues();

  Sheet(Workbook book, String name, String part) {
    this.book = book;
    this.name = name;
    this.part = part;
  }

  public String name() {
    return name;
  }

  boolean hasData() throws IOException {
    return !forEach((row, column, spelled) -> false, range -> {});
  }

  /** Writes row N as line N, padded to the width of the widest row, as Excel would save it. */
  public void writeTo(OutputStream bytes) throws IOException {
    int[] width = {0};
    List<MergedCells.Range> ranges = new ArrayList<>();
    forEach(
        (row, column, spelled) -> (width[0] = Math.max(width[0], column)) <= book.limits.columns(),
        range -> {
          ranges.add(range);
          if (ranges.size() > MOST_MERGED) {
            throw book.zip
                .file()
                .overLimit("is over the limit of " + MOST_MERGED + " merged cells.");
          }
          book.limits
              .memory()
              .expect(ReadingMemory.Use.MERGED_CELLS, BYTES_PER_RANGE * ranges.size());
        });
    if (width[0] > book.limits.columns()) {
      throw book.zip
          .file()
          .overLimit("is over the limit of " + book.limits.columns() + " columns.");
    }
    Lines lines = new Lines(bytes, width[0]);
    MergedCells merged = new MergedCells(ranges, lines);
    forEach(merged, range -> {});
    merged.finishRow();
    lines.finish();
  }

  private static final class Lines implements Cells {
    private final Writer out;
    private final int width;
    private int line = 1;

    /** The last column that the line has so far, or zero. */
    private int filled;

    Lines(OutputStream bytes, int width) {
      out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
      this.width = width;
    }

    @Override
    public boolean accept(int row, int column, String spelled) throws IOException {
      for (; line < row; line++) {
        endLine();
      }
      out.append(",".repeat(column - Math.max(filled, 1))).append(spelled);
      filled = column;
      return true;
    }

    private void endLine() throws IOException {
      out.append(",".repeat(filled == 0 ? 0 : width - filled)).append('\n');
      filled = 0;
    }

    void finish() throws IOException {
      endLine();
      out.flush();
    }
  }

  /** Returns false if {@code cells} stopped early. {@code merged} is called after all rows. */
  private boolean forEach(Cells cells, Consumer<MergedCells.Range> merged) throws IOException {
    try (XmlPart xml = book.open(part)) {
      for (int row = 0; xml.nextWithin(0); ) {
        if (!xml.is("row")) {
          rangeOf(xml).ifPresent(merged);
          continue;
        }
        row = following(xml, row, NumberUtils.toInt(xml.attribute("r")), MOST_ROWS);
        for (int within = xml.depth(), column = 0; xml.nextWithin(within); ) {
          if (xml.is("c")) {
            column = following(xml, column, columnIn(xml.attribute("r")), MOST_COLUMNS);
            String spelled = readCell(xml, row);
            if (!spelled.isEmpty() && !cells.accept(row, column, spelled)) {
              return false;
            }
          }
        }
      }
      return true;
    }
  }

  private static Optional<MergedCells.Range> rangeOf(XmlPart xml) {
    Matcher corners = RANGE.matcher(xml.is("mergeCell") ? xml.attribute("ref") : "");
    return corners.matches()
        ? Optional.of(
            new MergedCells.Range(
                Integer.parseInt(corners.group(2)),
                columnIn(corners.group(1)),
                Integer.parseInt(corners.group(4)),
                columnIn(corners.group(3))))
        : Optional.empty();
  }

  /** A row or a cell that does not give its place is the next one. */
  private static int following(XmlPart xml, int previous, int given, int most) {
    int place = given == 0 ? previous + 1 : given;
    if (place <= previous || place > most) {
      throw xml.damaged();
    }
    return place;
  }

  private static int columnIn(String reference) {
    int column = 0;
    for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
      column = 26 * column + (reference.charAt(i) - 'A' + 1);
    }
    return column;
  }

  private String readCell(XmlPart xml, int row) throws IOException {
    String type = xml.attribute("t");
    int style = NumberUtils.toInt(xml.attribute("s"));
    String value = null;
    boolean formula = false;
    for (int within = xml.depth(); xml.nextWithin(within); ) {
      formula |= xml.is("f");
      value = xml.is("v") ? xml.text() : xml.is("is") ? xml.richText() : value;
    }
    if (value == null || value.isEmpty()) {
      if (formula && !type.equals("str")) {
        throw book.zip
            .file()
            .unreadable(
                "has a formula with no saved value in row %d of sheet %s. Open the workbook in a spreadsheet program, and save it."
                    .formatted(row, Messages.quote(name)));
      }
      return "";
    }
    try {
      return switch (type) {
        case "s" ->
            quoted(
                Optional.ofNullable(book.sharedString(Integer.parseInt(value)))
                    .orElseThrow(xml::damaged));
        case "str", "inlineStr" -> quoted(value);
        case "b" -> foreign.truth(value.matches("1|true")).text();
        case "d", "e" -> value.replaceAll("[^\\w#/!?:.+-]", "");
        default -> number(Double.parseDouble(value), style);
      };
    } catch (NumberFormatException | NoValueException e) {
      throw xml.damaged();
    }
  }

  private String number(double number, int style) {
    NumberFormat format =
        (style >= 0 && style < book.formats.size()) ? book.formats.get(style) : NumberFormat.NUMBER;
    Value value;
    try {
      value = format.read(number, book.from1904, foreign);
    } catch (NoValueException noSuchDay) {
      value = foreign.number(number);
    }
    return value.isNull() ? "" : value.text();
  }

  private static String quoted(String held) {
    String text =
        held.contains("_x")
            ? ESCAPE
                .matcher(held)
                .replaceAll(
                    escape ->
                        Matcher.quoteReplacement(
                            String.valueOf((char) Integer.parseInt(escape.group(1), 16))))
            : held;
    return text.isEmpty()
        ? ""
        : '"'
            + text.replace("\"", "\"\"")
                .replace('\n', Dialect.SHEET_LINE_FEED)
                .replace('\r', Dialect.SHEET_CARRIAGE_RETURN)
            + '"';
  }
}
