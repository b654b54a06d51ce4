package howdah.dataset.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.dataset.read.RandomColumn.Spelled;
import howdah.dataset.read.shape.Skipped;
import howdah.testing.Dice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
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
      List<Spelled> cells =
          columns.stream()
              .map(
                  column ->
                      (rows.size() > 2 && !column.equals(columns.get(0)) && dice.oneIn(8))
                          ? new Spelled(dice.pick(column.missing()), null)
                          : column.values().get())
              .toList();
      rows.add(cells.stream().map(Spelled::meant).toList());
      lines.add(line(cells.stream().map(Spelled::written).toList()));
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

    Dialogue dialogue = Dialogue.start(file);

    assertThat(dialogue.leadsTo(table::isReadRightly, 6))
        .as(() -> file + "\n" + (dialogue.asks() ? dialogue.question() : dialogue.read().table()))
        .isTrue();
    if (dialogue.asks()) {
      dialogue.assertEveryRemedyWorks();
    }
    Statistics.collect(dialogue.asks() ? "asked" : "read");
    Statistics.coverage(share -> share.check("read").percentage(percent -> percent >= 54));
  }
}
