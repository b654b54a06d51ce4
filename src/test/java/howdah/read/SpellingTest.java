package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.storage.Column;
import howdah.testing.Dice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random tables, saved as people and spreadsheets save them, read back as they were. */
class SpellingTest {
  private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(\\.\\d*[1-9])?";
  private static final List<String> NAMES = List.of("name", "Amount due", "day", "n", "zip");

  /** One file's habits. */
  private static final class Spelling {
    private final Dice dice;
    private final String delimiter;
    private final String lineEnd;
    private final boolean comma;
    private final String thousands;
    private final String currency;
    private final DateTimeFormatter dates;
    private final String padding;
    private final boolean quoteAll;
    private final String spare;
    private final List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));

    Spelling(Dice dice, boolean shuffled) {
      this.dice = dice;
      delimiter = dice.pick(",", ";", "\t", "|");
      lineEnd = dice.pick("\n", "\r\n", "\r");
      comma = dice.oneIn(2);
      thousands = dice.pick("", comma ? "." : ",", " ", "\u00A0", "'");
      currency = dice.pick("", "€%s", "%s €");
      dates =
          DateTimeFormatter.ofPattern(
              dice.pick(
                  "uuuu-MM-dd", "uuuu/MM/dd", "dd/MM/uuuu", "M/d/uuuu", "dd.MM.uuuu", "d MMM uuuu"),
              Locale.US);
      padding = dice.pick("", " ");
      quoteAll = dice.oneIn(3);
      spare = dice.pick("", delimiter);
      if (shuffled) {
        Collections.shuffle(order, dice.random());
      }
    }

    byte[] save(List<List<String>> rows) throws IOException {
      StringBuilder text = new StringBuilder(dice.pick("", "", "sep=" + delimiter + lineEnd));
      text.append(
          dice.pick(
              "",
              "",
              "Report 2024" + lineEnd,
              "Report" + delimiter.repeat(4) + lineEnd + delimiter.repeat(4) + lineEnd,
              "By" + delimiter + "us" + lineEnd + lineEnd));
      text.append(
          line(
              column ->
                  dice.oneIn(2) ? NAMES.get(column) : NAMES.get(column).toUpperCase(Locale.ROOT)));
      for (List<String> row : rows) {
        text.append(lineEnd)
            .append(dice.oneIn(10) ? dice.pick("", "  ", delimiter.repeat(4)) + lineEnd : "")
            .append(line(column -> spell(column, row.get(column))));
      }
      text.append(dice.pick("", lineEnd, lineEnd + lineEnd));
      String saved =
          dice.oneIn(4) ? Normalizer.normalize(text, Normalizer.Form.NFD) : text.toString();
      byte[] bytes =
          dice.oneIn(2)
              ? saved.getBytes(UTF_8)
              : ("\uFEFF" + saved)
                  .getBytes(Charset.forName(dice.pick("UTF-8", "UTF-16LE", "UTF-16BE")));
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      try (OutputStream out = dice.oneIn(4) ? new GZIPOutputStream(file) : file) {
        out.write(bytes);
      }
      return file.toByteArray();
    }

    private String line(IntFunction<String> cells) {
      return order.stream()
              .map(cells::apply)
              .map(this::quote)
              .map(cell -> padding + cell + padding)
              .collect(joining(delimiter))
          + spare;
    }

    private String quote(String cell) {
      boolean needed = cell.contains(delimiter) || cell.matches("(?s).*[\"\r\n].*|.*[ \t\u00A0]");
      return needed || quoteAll ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    private String spell(int column, String value) {
      if (value == null) {
        return column == 0 || column == 4
            ? ""
            : dice.pick("", "NA", "n/a", "NULL", "NaN", "#N/A", "\\N");
      }
      return switch (column) {
        case 1 -> currency.isEmpty() ? number(value) : currency.formatted(number(value));
        case 2 -> dates.format(LocalDate.parse(value));
        case 3 -> number(value);
        default -> value;
      };
    }

    private String number(String value) {
      String[] parts = value.split("\\.", 2);
      String whole =
          parts[0]
              .replaceAll("(?<=\\d)(?=(\\d{3})+$)", thousands)
              .replace("-", dice.pick("-", "−"));
      return parts.length == 1
          ? whole
          : whole + (comma ? "," : ".") + parts[1] + dice.pick("", "0");
    }
  }

  /**
   * The first row settles the decimal mark and the order of dates, as some row of a real file does.
   */
  private static List<List<String>> table(Dice dice) {
    List<List<String>> rows =
        dice.some(
            0,
            12,
            () ->
                Arrays.asList(
                    dice.oneIn(6) ? null : "x" + dice.text(6),
                    dice.oneIn(6) ? null : Dice.plain(dice.decimal()),
                    dice.oneIn(6) ? null : dice.date().toString(),
                    Dice.plain(dice.integer()),
                    dice.oneIn(6)
                        ? null
                        : String.valueOf(100_000 + dice.below(100_000)).substring(1)));
    rows.add(0, List.of("Köln", "-3.5", "2024-01-31", "7", "02134"));
    return rows;
  }

  @Property(seed = "1", tries = 2000)
  void everySpellingReadsBackEqual(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    List<List<String>> expected = new ArrayList<>();
    List<byte[]> files = new ArrayList<>();
    do {
      List<List<String>> rows = table(dice);
      files.add(new Spelling(dice, !files.isEmpty()).save(rows));
      expected.addAll(rows);
    } while (dice.oneIn(3));

    Read read = Read.files(files);

    assertThat(read.schema())
        .isEqualToIgnoringCase("name:string amount due:decimal day:date n:integer zip:string");
    assertThat(read.rows()).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 6000)
  void aDamagedFileIsReadIntoWellFormedRowsOrRefusedWithAMessage(@ForAll Random random)
      throws IOException {
    Dice dice = new Dice(random);
    byte[] file =
        dice.oneIn(2)
            ? new Spelling(dice, false).save(table(dice))
            : String.join(
                    "",
                    dice.some(
                        0,
                        25,
                        () ->
                            dice.pick(
                                ",", ",", ";", "\n", "\n", "\r", "\"", " ", "1", "0", "234", ".",
                                "-", "e", "/", "2024", "NA", "a", "$", "\0", "sep=", "Jan", "#",
                                "Total", "\t", ":", "09", "(", ")", "%", "\\", "true", "PM", "Z")))
                .getBytes(UTF_8);
    for (int i = dice.below(3); i > 0 && file.length > 0; i--) {
      file[dice.below(file.length)] =
          (byte) (dice.oneIn(5) ? dice.below(256) : dice.pick(",", "\"", "\n", "0", ".").charAt(0));
    }
    String[] options =
        dice.some(
                0,
                3,
                () ->
                    dice.pick(
                        "format=text",
                        "header=true",
                        "header=false",
                        "skipRows=1",
                        "trim=false",
                        "onBadRow=skip",
                        "onBadRow=skip",
                        "nullValue=1",
                        "decimal=comma",
                        "dateOrder=mdy",
                        "column=a",
                        "type=c1:integer",
                        "type=day:date",
                        "delimiter=;",
                        "fill=true",
                        "quote=none",
                        "escape=backslash",
                        "comment=1",
                        "totals=skip",
                        "skipFooter=1",
                        "type=c1:timestamptz",
                        "datePattern=day:d/M/yy"))
            .toArray(String[]::new);
    // Refusing every file would pass the rest of this test.
    Statistics.coverage(share -> share.check("read").percentage(percent -> percent >= 25));
    Read read;
    try {
      read = Read.files(List.of(file), options);
    } catch (HowdahException refusal) {
      assertThat(refusal.failure().code())
          .isIn(ErrorCode.UNREADABLE_FILE, ErrorCode.INVALID_PARAMETER);
      Statistics.collect("asked");
      return;
    }
    boolean clear = read.conversion().columns().stream().allMatch(each -> each.unclear() == null);
    Statistics.collect(clear ? "read" : "asked");

    assertThat(read.rows()).hasSize((int) read.conversion().rowCount());
    List<Column> columns = read.conversion().columns();
    for (List<String> row : read.rows()) {
      assertThat(row).hasSameSizeAs(columns);
      for (int i = 0; i < row.size(); i++) {
        String form =
            switch (columns.get(i).type()) {
              case INTEGER -> "0|-?[1-9]\\d*";
              case DECIMAL -> "0|-?[1-9]\\d*|-?(0|[1-9]\\d*)\\.\\d*[1-9]";
              case DATE -> "\\d{4}-\\d\\d-\\d\\d";
              case TIME -> CLOCK;
              case TIMESTAMP, TIMESTAMPTZ -> "\\d{4}-\\d\\d-\\d\\dT" + CLOCK;
              case BOOLEAN -> "true|false";
              case NULL -> "(?!)";
              default -> "[^\\x00]*";
            };
        assertThat(row.get(i) == null || row.get(i).matches(form))
            .as("%s in %s", row.get(i), columns.get(i))
            .isTrue();
      }
    }
  }
}
