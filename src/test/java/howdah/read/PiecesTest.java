package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.HowdahException;
import howdah.format.csv.Dialect;
import howdah.testing.Client;
import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.api.Test;

/** Files that are cut anywhere and converted by tasks read exactly as they do in one piece. */
class PiecesTest {
  private static final List<String> KINDS = List.of("integer", "decimal", "date", "text", "code");

  /** All that a user can see of a conversion: its rows and its description, or its refusal. */
  private static Object outcome(List<byte[]> files, List<String> options, MemoryTasks tasks) {
    try {
      return Read.files(files, options, tasks);
    } catch (HowdahException refusal) {
      return refusal.failure();
    }
  }

  private static void compare(Dice dice, List<byte[]> files, List<String> options) {
    MemoryTasks tasks =
        new MemoryTasks(1 + dice.below(dice.oneIn(2) ? 300 : 1 + files.get(0).length));
    Object whole = outcome(files, options, null);

    assertThat(outcome(files, options, tasks))
        .as(() -> options + "\n" + new String(files.get(0), UTF_8))
        .isEqualTo(whole);

    boolean byTasks =
        whole instanceof Read read
            && tasks.rows == read.rows().size()
            && tasks.splits > files.size();
    Statistics.label("outcome")
        .collect(!(whole instanceof Read) ? "refused" : byTasks ? "cut" : "uncut");
    // Tasks that always gave up, or files that were always refused, would also be equal.
    Statistics.label("outcome")
        .coverage(
            coverage -> {
              coverage.check("cut").percentage(share -> share > 40);
              coverage.check("refused").percentage(share -> share > 5);
            });
  }

  private static String cell(Dice dice, String kind, boolean late) {
    if (dice.oneIn(late ? 150 : 2000)) {
      return dice.pick("", "NA", "ND", "1.10", "1.1", "2,5", "13/01/2024", "9 kg", "#tag", "5\"");
    }
    return switch (kind) {
      case "integer" -> String.valueOf(dice.below(50));
      case "decimal" -> dice.below(90) + "." + dice.below(10);
      case "date" -> dice.date().toString();
      case "code" -> "K" + dice.below(9) + "x";
      default -> "w" + dice.text(dice.oneIn(8) ? 30 : 3) + "z";
    };
  }

  private static String quoted(Dice dice, String cell) {
    return (Dialect.needsQuotes(cell) && !cell.equals("5\"")) || dice.oneIn(40)
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }

  private static byte[] randomCsv(Dice dice, List<String> kinds, String delimiter, int dirt) {
    String header =
        IntStream.range(0, kinds.size())
            .mapToObj(i -> kinds.get(i) + "_" + i)
            .collect(joining(delimiter));
    List<String> lines = new ArrayList<>();
    if (dice.oneIn(4)) {
      lines.addAll(List.of(dice.pick("Sales of the year", "# it's \"made\" by a program"), ""));
    }
    lines.add(header);
    long sum = 0;
    int rows = dice.oneIn(10) ? dice.below(4) : dice.below(dice.oneIn(8) ? 3000 : 400);
    for (int row = 0; row < rows; row++) {
      boolean late = row > rows / 2;
      List<String> cells = kinds.stream().map(kind -> cell(dice, kind, late)).toList();
      sum += NumberUtils.toLong(cells.get(cells.size() - 1));
      lines.add(cells.stream().map(cell -> quoted(dice, cell)).collect(joining(delimiter)));
      if (dirt > 0 && dice.oneIn(dirt)) {
        lines.add(
            dice.pick(
                "",
                "",
                "# a comment",
                header,
                "short",
                "a" + (delimiter + "b").repeat(kinds.size()),
                "\"open" + delimiter + "1",
                "#x" + (delimiter + "1").repeat(kinds.size() - 1),
                "Subtotal" + (delimiter + "1").repeat(kinds.size() - 1),
                lines.get(lines.size() - 1) + delimiter));
      }
    }
    if (dice.oneIn(4)) {
      lines.add("Total" + delimiter.repeat(kinds.size() - 1) + (dice.oneIn(4) ? sum + 1 : sum));
    }
    if (dice.oneIn(5)) {
      lines.addAll(
          List.of(
              "",
              "Source: the shop's own books"
                  + delimiter.repeat(dice.oneIn(2) ? 0 : kinds.size() - 1)));
    }
    return (String.join(dice.pick("\n", "\r\n"), lines) + dice.pick("", "\n", "\n\n"))
        .getBytes(UTF_8);
  }

  @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void quotedCsv(@ForAll Random random) {
    Dice dice = new Dice(random);
    List<String> kinds = dice.some(1, 4, () -> dice.pick(KINDS));
    kinds.add("integer");
    String delimiter = dice.pick(",", ",", ";", "\t");
    int dirt = dice.pick(List.of(0, 0, 20, 300));
    List<String> options = new ArrayList<>();
    for (String option :
        List.of(
            "totals=skip",
            "fill=true",
            "skipFooter=2",
            "comment=#",
            "type=integer_" + (kinds.size() - 1) + ":integer")) {
      if (dice.oneIn(7)) {
        options.add(option);
      }
    }
    if (dice.oneIn(dirt == 0 ? 4 : 1) && !dice.oneIn(5)) {
      options.add("onBadRow=skip");
    }
    compare(
        dice,
        dice.some(1, dice.oneIn(3) ? 3 : 1, () -> randomCsv(dice, kinds, delimiter, dirt)),
        options);
  }

  @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void text(@ForAll Random random) {
    Dice dice = new Dice(random);
    Supplier<byte[]> file =
        () -> {
          byte[] bytes =
              ("first\n" + dice.text(4000) + (dice.oneIn(10) ? "a\0b" : "") + dice.text(300))
                  .getBytes(UTF_8);
          return dice.oneIn(12) ? ArrayUtils.addAll(bytes, (byte) '\n', (byte) 0xFF) : bytes;
        };
    compare(
        dice,
        dice.some(1, 2, file),
        List.of("format=text", "skipRows=" + dice.pick("0", "0", "1", "40")));
  }

  @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void jsonLines(@ForAll Random random) {
    Dice dice = new Dice(random);
    Supplier<String> line =
        () -> {
          ObjectNode row =
              Client.JSON
                  .createObjectNode()
                  .put("n", dice.integer())
                  .put("at", dice.date().toString());
          if (dice.oneIn(300)) {
            row.put(dice.pick("n", "at", "late"), dice.pick("N/A", "2024-01-31T09:00:00", "12"));
          }
          row.putObject("user").put("name", dice.text(5));
          return dice.oneIn(900) ? dice.pick("{\"n\":", "7", "") : row.toString();
        };
    List<String> options =
        new ArrayList<>(List.of("format=ndjson", "onBadRow=" + dice.pick("fail", "skip")));
    if (dice.oneIn(4)) {
      options.add("type=n:integer");
    }
    compare(
        dice,
        dice.some(1, 2, () -> String.join("\n", dice.some(1, 2500, line)).getBytes(UTF_8)),
        options);
  }

  @Test
  void aCutInsideAQuotedCellThatHoldsRowsIsNoticedAndTheFileIsReadUncut() {
    String inner = "7,looks like a row\n".repeat(200);
    byte[] file = ("n,text\n1,plain\n2,\"" + inner + "\"\n3,plain\n").getBytes(UTF_8);
    MemoryTasks tasks = new MemoryTasks(500);

    Read read = Read.files(List.of(file), List.of(), tasks);

    assertThat(read.rows()).extracting(row -> row.get(1)).containsExactly("plain", inner, "plain");
    assertThat(List.of(tasks.rounds, tasks.splits)).containsExactly(2, 1);
  }

  /** How many records are held back must not depend on the rows before a cut. */
  @Test
  void aFooterBelowLongRowsIsJudgedAlikeWhereverTheFileIsCut() {
    StringBuilder text = new StringBuilder("n,text\n");
    IntStream.range(0, 400)
        .forEach(
            i -> text.append(i).append(',').append("x".repeat(i < 200 ? 15_000 : 50)).append('\n'));
    text.append("\nNotes\n").append("Some words of the authors\n".repeat(60));
    List<byte[]> file = List.of(text.toString().getBytes(UTF_8));

    Read whole = Read.files(file, List.of(), null);

    assertThat(whole.skipped()).isEqualTo("403+61 footer");
    assertThat(Read.files(file, List.of(), new MemoryTasks(100_000))).isEqualTo(whole);
  }

  @Test
  void aCleanFileTakesOneRoundAndSoDoesOneWithRejects() {
    String rows = "a,1\n".repeat(3000);
    for (String between : List.of("", "short\n# note\nk,v\n")) {
      MemoryTasks tasks = new MemoryTasks(1000);

      Read read =
          Read.files(
              List.of(("k,v\n" + rows + between + rows).getBytes(UTF_8)),
              List.of("onBadRow=skip"),
              tasks);

      assertThat(tasks.rounds).isOne();
      assertThat(tasks.rows).isEqualTo(6000);
      assertThat(read.rejects())
          .extracting(reject -> reject.get(1))
          .isEqualTo(between.isEmpty() ? List.of() : List.of("3002"));
    }
  }
}
