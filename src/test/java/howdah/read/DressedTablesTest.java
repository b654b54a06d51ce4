package howdah.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.read.RandomColumn.Spelled;
import howdah.read.line.Skipped;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Workbooks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** Random tables, dressed as people dress them, read back equal, or one of their remedies does. */
class DressedTablesTest {
  private static final class Dressed {
    private final Dice dice;
    private final RandomColumn.Habits habits;
    private final String delimiter;
    private final boolean quoteAll;
    private final boolean padTitles;
    private final List<RandomColumn> columns = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    /** The same rows as they are written. */
    private final List<List<Spelled>> cells = new ArrayList<>();

    private final boolean hasHeader;
    private int skippedLines;

    Dressed(Dice dice) {
      this.dice = dice;
      habits = RandomColumn.Habits.of(dice);
      delimiter =
          habits.decimalComma()
              ? dice.pick(";", ";", "\t")
              : dice.pick(",", ",", ",", "\t", "|", "\u0001");
      quoteAll = dice.oneIn(6);
      padTitles = dice.oneIn(2);
      // A table has something to count. Of text alone, a missing header could not be noticed.
      columns.add(dice.oneIn(4) ? RandomColumn.any(dice, habits) : RandomColumn.text(dice));
      columns.addAll(dice.some(0, 3, () -> RandomColumn.any(dice, habits)));
      columns.add(RandomColumn.number(dice, habits));
      hasHeader = !dice.oneIn(6);
      addTop();
      String header = line(header());
      if (hasHeader) {
        lines.add(header);
      }
      for (int i = 4 + dice.below(25); i > 0; i--) {
        addRow();
        if (dice.oneIn(40)) {
          lines.add(dice.pick("", delimiter.repeat(columns.size() - 1)));
        } else if (dice.oneIn(60)) {
          skip(hasHeader && dice.oneIn(2) ? header : "# The logger was restarted");
        }
      }
      addBottom();
    }

    private void addTop() {
      if (dice.oneIn(5)) {
        dice.some(
                1,
                4,
                () ->
                    dice.pick(
                        "# Station readings",
                        "# Gaps, if any, are filled",
                        "#",
                        "## Version: 2",
                        "# A 5\" gauge"))
            .forEach(this::skip);
      }
      if (dice.oneIn(3)) {
        dice.some(
                1,
                3,
                () ->
                    dice.pick(
                        List.of(
                            List.of("Quarterly report of the county"),
                            List.of("Table 4: Sales, by shop and day"),
                            List.of("All figures are provisional until 2025"))))
            .forEach(this::skipNote);
        if (hasHeader && dice.oneIn(3)) {
          skipNote(List.of("Exported", "2024-03-01"));
          lines.add("");
        } else if (dice.oneIn(2)) {
          lines.add(padTitles ? delimiter.repeat(columns.size() - 1) : "");
        }
      }
    }

    private List<String> header() {
      int style = dice.below(6);
      return IntStream.range(0, columns.size())
          .mapToObj(
              i ->
                  (style > 1 || !columns.get(i).adds() || i == 0)
                      ? dice.pick("Name", "amount due", "x", "Größe (cm)", "Q", "when")
                          + "_"
                          + (char) ('a' + i)
                      : style == 0 ? String.valueOf(2015 + 2 * i) : "2024-0" + i + "-28")
          .toList();
    }

    /** The first rows are whole, as they mostly are, so that every column shows what it is. */
    private void addRow() {
      List<Spelled> row =
          columns.stream()
              .map(
                  column ->
                      (rows.size() > 2 && !column.equals(columns.get(0)) && dice.oneIn(8))
                          ? new Spelled(dice.pick(column.missing()), null)
                          : column.values().get())
              .toList();
      cells.add(row);
      rows.add(row.stream().map(Spelled::meant).toList());
      lines.add(line(row.stream().map(Spelled::written).toList()));
    }

    private void addBottom() {
      if (dice.oneIn(4)) {
        Stream<String> sums = IntStream.range(1, columns.size()).mapToObj(this::sumOf);
        skip(
            line(
                Stream.concat(
                        Stream.of(dice.pick("Total", "TOTALS:", "Grand total", "Summe")), sums)
                    .toList()));
      }
      if (dice.oneIn(4)) {
        if (!dice.oneIn(4)) {
          lines.add("");
        }
        dice.some(
                1,
                2,
                () ->
                    dice.pick(
                        "Source: county survey",
                        "Note: figures are rounded, and may not add up",
                        "(12 rows)",
                        "The office is closed on public holidays"))
            .forEach(note -> skipNote(List.of(note)));
      }
    }

    private String sumOf(int column) {
      if (!columns.get(column).adds()) {
        return "";
      }
      BigDecimal sum =
          rows.stream()
              .map(row -> row.get(column))
              .filter(Objects::nonNull)
              .map(BigDecimal::new)
              .reduce(dice.oneIn(10) ? BigDecimal.TEN : BigDecimal.ZERO, BigDecimal::add);
      return RandomColumn.spell(sum, "", habits);
    }

    /** A spreadsheet pads and quotes a note as it does a row. A person types it as it is. */
    private void skipNote(List<String> cells) {
      skip(
          padTitles
              ? line(cells) + delimiter.repeat(columns.size() - cells.size())
              : String.join(delimiter, cells));
    }

    private void skip(String line) {
      lines.add(line);
      skippedLines++;
    }

    private String line(List<String> cells) {
      return cells.stream()
          .map(
              cell ->
                  (quoteAll || cell.contains(delimiter) || cell.contains("\""))
                      ? '"' + cell.replace("\"", "\"\"") + '"'
                      : cell)
          .collect(joining(delimiter));
    }

    /**
     * For the formats that carry types: each column has its values as they are written, in strings,
     * or as numbers and booleans. Plain digits in strings would be codes, so they are always
     * numbers.
     */
    private List<List<Object>> typedRows() {
      List<List<Object>> typed =
          cells.stream().<List<Object>>map(row -> new ArrayList<>()).toList();
      for (int column = 0; column < columns.size(); column++) {
        int at = column;
        List<Spelled> values =
            cells.stream().map(row -> row.get(at)).filter(cell -> cell.meant() != null).toList();
        boolean truths = values.stream().allMatch(cell -> cell.meant().matches("true|false"));
        boolean numbers =
            columns.get(column).adds()
                && (dice.oneIn(2)
                    || values.stream().allMatch(cell -> cell.written().matches("\\d+")));
        for (int row = 0; row < cells.size(); row++) {
          Spelled cell = cells.get(row).get(column);
          Object value = cell.written().isEmpty() ? null : cell.written();
          if (truths || numbers) {
            value =
                cell.meant() == null
                    ? null
                    : truths ? Boolean.valueOf(cell.meant()) : new BigDecimal(cell.meant());
          }
          typed.get(row).add(value);
        }
      }
      return typed;
    }

    /** As lines, an array or an object around one, on one line or many. */
    String asJson() {
      List<String> names = header();
      ArrayNode objects = Client.JSON.createArrayNode();
      for (List<Object> row : typedRows()) {
        ObjectNode object = objects.addObject();
        IntStream.range(0, row.size()).forEach(i -> object.putPOJO(names.get(i), row.get(i)));
      }
      ObjectNode page = Client.JSON.createObjectNode().put("page", 1);
      page.putObject("result").set("items", objects);
      if (dice.oneIn(3)) {
        page.putArray("links").addObject().put("rel", "next");
      }
      JsonNode whole = dice.oneIn(2) ? page : objects;
      return dice.pick(
          Client.list(objects).stream().map(JsonNode::toString).collect(joining("\n")),
          whole.toString(),
          whole.toPrettyString());
    }

    /** With a title and a note, perhaps. */
    byte[] asWorkbook() {
      List<List<?>> sheet = new ArrayList<>();
      if (dice.oneIn(2)) {
        sheet.addAll(List.of(List.of("Quarterly report of the county"), List.of()));
      }
      sheet.add(header());
      sheet.addAll(typedRows());
      if (dice.oneIn(3)) {
        sheet.addAll(List.of(List.of(), List.of("Source: county survey")));
      }
      return Workbooks.of(sheet);
    }

    boolean hasItsRows(Read read) {
      return read.rows().equals(rows);
    }

    boolean isReadRightly(Read read) {
      Reading reading = read.conversion().readings().get(0);
      long skipped = reading.skipped().stream().mapToLong(Skipped::lines).sum();
      // Where a table has no header, a title of its width may serve as one.
      return read.rows().equals(rows)
          && skipped + (reading.header() ? 1 : 0) >= skippedLines + (hasHeader ? 1 : 0);
    }
  }

  @Property(seed = "1", tries = 1500, shrinking = ShrinkingMode.OFF)
  void eachReadsBackEqualOrARemedyDoes(@ForAll Random random) {
    Dressed table = new Dressed(new Dice(random));
    String file = String.join("\n", table.lines) + "\n";

    check(Dialogue.start(file), table::isReadRightly, file, 54, 95);
  }

  @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
  void soDoesEachAsJson(@ForAll Random random) {
    Dressed table = new Dressed(new Dice(random));
    String file = table.asJson();

    check(Dialogue.start(file, "format=json"), table::hasItsRows, file, 15, 95);
  }

  @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
  void soDoesEachAsAWorkbook(@ForAll Random random) {
    Dressed table = new Dressed(new Dice(random));

    check(
        Dialogue.start(table.asWorkbook(), List.of("format=xlsx")),
        table::hasItsRows,
        table.cells.toString(),
        15,
        95);
  }

  /** The floors are percentages: of all files, and of those that are asked about. */
  private static void check(
      Dialogue dialogue,
      Predicate<Read> isRight,
      String file,
      int readUnasked,
      int readByFirstRemedy) {
    assertThat(dialogue.leadsTo(isRight, 6))
        .as(() -> file + "\n" + (dialogue.asks() ? dialogue.question() : dialogue.read().table()))
        .isTrue();
    Statistics.label("questions")
        .collect(dialogue.asks() ? "asked" : "read")
        .coverage(share -> share.check("read").percentage(percent -> percent >= readUnasked));
    if (dialogue.asks()) {
      dialogue.assertEveryRemedyWorks();
      Dialogue end = dialogue.byFirstRemedies();

      Statistics.label("first remedy")
          .collect(!end.asks() && isRight.test(end.read()) ? "right" : "wrong")
          .coverage(
              share -> share.check("right").percentage(percent -> percent >= readByFirstRemedy));
    }
  }
}
