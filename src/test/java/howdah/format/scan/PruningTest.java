package howdah.format.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.engine.expression.Expression;
import howdah.engine.pass.Scan;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.columnar.ValueRange;
import howdah.jobtype.plan.Input;
import howdah.storage.Column;
import howdah.testing.Cells;
import howdah.testing.Client;
import howdah.testing.Dice;
import howdah.testing.Plans;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;

class PruningTest {
  private static final Input TABLE =
      new Input(
          "ds_1",
          List.of(
              Column.of("n", Type.DECIMAL),
              Column.of("s", Type.STRING),
              Column.of("b", Type.BOOLEAN),
              Column.of("dt", Type.DATE)));

  /** Some are not in NFC, and so order otherwise in a file than as Howdah's values. */
  private static final List<String> TEXTS =
      List.of("", "1", "12", "a", "b", "K", "Z", "e\u0301", "\u212A", "é", "f");

  private static Scan scanOf(String where) {
    JsonNode params = Client.JSON.createObjectNode().put("where", where);
    return Plans.of("select", params, List.of(TABLE)).stages().get(0).feeds().get(0).scan();
  }

  private static String condition(Dice dice, int depth) {
    String comparison = dice.pick("=", "<>", "<", "<=", ">", ">=");
    return switch (dice.below(depth == 0 ? 9 : 14)) {
      case 0 -> "n " + comparison + " " + (dice.below(12) - 2);
      case 1 -> dice.below(9) + ".5 " + comparison + " n";
      case 2 -> "s " + comparison + " '" + dice.pick(TEXTS) + "'";
      case 3 ->
          "n "
              + dice.pick("", "not ")
              + "in ("
              + dice.below(9)
              + ", "
              + dice.pick("null", "3", "n")
              + ")";
      case 4 -> "n " + dice.pick("", "not ") + "between " + dice.below(6) + " and " + dice.below(9);
      case 5 -> dice.pick("n", "s", "b", "dt") + dice.pick(" is null", " is not null");
      case 6 -> dice.pick("b", "not b", "b = false", "b is true", "b is not true");
      case 7 -> "dt " + comparison + " '2024-01-0" + (1 + dice.below(3)) + "'";
      case 8 -> "day(dt) " + comparison + " " + dice.pick("2", "n");
      case 9 -> "not (" + condition(dice, depth - 1) + ")";
      default ->
          "("
              + condition(dice, depth - 1)
              + dice.pick(" and ", " and ", " or ")
              + condition(dice, depth - 1)
              + ")";
    };
  }

  private static ValueRange rangeOf(List<String> cells, Type type) {
    Comparator<String> order =
        type.isNumber()
            ? Comparator.comparing(BigDecimal::new)
            : Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);
    List<String> values = cells.stream().filter(Objects::nonNull).sorted(order).toList();
    if (values.isEmpty()) {
      return ValueRange.NULLS;
    }
    String greatest = values.get(values.size() - 1);
    boolean nulls = values.size() < cells.size();
    return type == Type.STRING
        ? ValueRange.ofText(values.get(0).getBytes(UTF_8), greatest.getBytes(UTF_8), nulls, true)
        : ValueRange.between(
            () -> new Value().setText(values.get(0)), () -> new Value().setText(greatest), nulls);
  }

  @Property(seed = "1", tries = 4000, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void noRowThatPassesTheFilterIsRuledOut(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    int count = 1 + dice.below(3);
    List<List<String>> columns =
        Stream.<Supplier<String>>of(
                () -> "" + dice.below(9), () -> dice.pick(TEXTS), () -> dice.pick("true", "false"))
            .map(value -> dice.some(count, count, () -> dice.oneIn(5) ? null : value.get()))
            .toList();
    String day = dice.oneIn(6) ? null : "2024-01-0" + (1 + dice.below(3));
    String where = condition(dice, 2);
    Scan scan = scanOf(where);

    boolean somePass =
        IntStream.range(0, count)
            .anyMatch(
                i ->
                    holds(
                        scan.filter(),
                        row(
                            TABLE.columns(),
                            columns.get(0).get(i),
                            columns.get(1).get(i),
                            columns.get(2).get(i),
                            day)));
    Batch partition = row(TABLE.columns().subList(3, 4), day);

    boolean ruledOut =
        Pruning.rulesOut(
            scan,
            new Constants(List.of(3), partition),
            i -> rangeOf(columns.get(i), TABLE.columns().get(i).type()),
            true);

    assertThat(somePass && (ruledOut || rulesOutPartition(scan, partition)))
        .as("%s over %s, %s", where, columns, day)
        .isFalse();
    Statistics.collect(ruledOut);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 25));
  }

  @Test
  void theServiceComparesAndMovesDatesAndOnlyATaskRunsOtherFunctions() throws IOException {
    Batch partition = row(TABLE.columns().subList(3, 4), "2024-01-01");

    assertThat(rulesOutPartition(scanOf("n > 1 and dt in ('2024-01-02', '2024-01-03')"), partition))
        .isTrue();
    assertThat(rulesOutPartition(scanOf("dt >= date '2024-01-09' - 7"), partition)).isTrue();
    assertThat(rulesOutPartition(scanOf("dt >= date '2024-01-08' - 7"), partition)).isFalse();
    assertThat(
            rulesOutPartition(
                scanOf("dt > date '2024-02-02' - interval '1 month 1 day'"), partition))
        .isTrue();
    assertThat(rulesOutPartition(scanOf("year(dt) = 2023"), partition)).isFalse();
    assertThat(
            Pruning.rulesOut(
                scanOf("year(dt) = 2023"),
                new Constants(List.of(3), partition),
                column -> ValueRange.UNKNOWN,
                true))
        .isTrue();
  }

  private static Batch row(List<Column> columns, String... cells) {
    return Cells.batch(
        Column.types(columns),
        List.of(
            Stream.of(cells).map(cell -> cell == null ? null : Unicode.normalize(cell)).toList()));
  }

  private static boolean holds(Expression filter, Batch row) {
    Value truth = Cells.valueOf(filter, row);
    return !truth.isNull() && truth.text().equals("true");
  }

  private static boolean rulesOutPartition(Scan scan, Batch partition) throws IOException {
    return Pruning.rulesOut(
        scan, new Constants(List.of(3), partition), column -> ValueRange.UNKNOWN, false);
  }
}
