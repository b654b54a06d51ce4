package howdah.oracle;

import howdah.engine.value.Type;
import howdah.storage.Column;
import howdah.testing.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** The small tables that a {@link RandomStatement} reads. */
public final class RandomTables {
  static final List<String> NAMES = List.of("a", "b", "c");
  public static final List<Column> COLUMNS =
      List.of(
          Column.of("k", Type.INTEGER),
          Column.of("n", Type.INTEGER),
          Column.of("d", Type.DECIMAL),
          Column.of("s", Type.STRING),
          Column.of("day", Type.DATE));

  private RandomTables() {}

  /** Few values, so that keys match and whole rows repeat. */
  static List<List<String>> rows(Dice dice) {
    UnaryOperator<String> orNull = value -> dice.oneIn(6) ? null : value;
    List<List<String>> rows =
        dice.some(
            dice.oneIn(12) ? 0 : 3,
            7,
            () ->
                Arrays.asList(
                    orNull.apply(dice.pick("1", "2", "3")),
                    orNull.apply(dice.pick("-1", "0", "1", "2", "10")),
                    orNull.apply(dice.pick("-2.5", "1", "1.25", "2")),
                    orNull.apply(dice.pick("a", "B", "ab", "é")),
                    orNull.apply(dice.pick("2024-01-30", "2024-01-31", "2024-02-02"))));
    rows.addAll(rows.isEmpty() ? List.of() : dice.some(0, 2, () -> dice.pick(rows)));
    return rows;
  }

  /** As {@link #rows}, with numbers around the ends of a long and at scales that no long shares. */
  static List<List<String>> rowsAtEdges(Dice dice) {
    List<String> integers =
        dice.some(
            2,
            4,
            () ->
                dice.pick(
                    "9223372036854775807",
                    "9223372036854775808",
                    "-9223372036854775808",
                    "4611686018427387904",
                    "3037000500",
                    "1",
                    "-1"));
    List<String> decimals =
        dice.some(
            2,
            4,
            () ->
                dice.pick(
                    "92233720368547758.07",
                    "0.000000000000000001",
                    "-0.0000000000000000001",
                    "9223372036854775807",
                    "1",
                    "2.5"));
    List<List<String>> rows = rows(dice);
    for (List<String> row : rows) {
      row.set(1, row.get(1) == null ? null : dice.pick(integers));
      row.set(2, row.get(2) == null ? null : dice.pick(decimals));
    }
    return rows;
  }
}
