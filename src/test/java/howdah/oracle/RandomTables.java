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
}
