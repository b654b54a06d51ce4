package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Cells of every kind that vectors hold in a way of their own. */
public record RandomColumns(Dice dice) {
  private static final List<String> EDGES =
      List.of(
          "9223372036854775807",
          "9223372036854775808",
          "-9223372036854775808",
          "-9223372036854775809",
          "999999999999999999",
          "1000000000000000000",
          "0.000000000000000001",
          "0.0000000000000000001",
          "92233720368547758.07",
          "0",
          "-1");

  public Type type() {
    return dice.pick(
        List.of(
            Type.INTEGER,
            Type.DECIMAL,
            Type.DECIMAL,
            Type.STRING,
            Type.STRING,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.BOOLEAN));
  }

  /**
   * Its cells come in runs: of nulls, of few values, of many, and of values at the ends of their
   * type.
   */
  public List<String> column(Type type, int rows) {
    List<String> cells = new ArrayList<>();
    while (cells.size() < rows) {
      int style = dice.below(8);
      List<String> few = dice.some(1, 4, () -> cell(type, false));
      for (int run = 1 + dice.below(1 + rows / 2); run > 0 && cells.size() < rows; run--) {
        cells.add(
            style == 0 || (style == 1 && dice.oneIn(3))
                ? null
                : style < 4 ? dice.pick(few) : cell(type, style == 7));
      }
    }
    return cells;
  }

  public List<List<String>> rows(List<Type> types, int count) {
    List<List<String>> columns = types.stream().map(type -> column(type, count)).toList();
    return IntStream.range(0, count)
        .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
        .toList();
  }

  private String cell(Type type, boolean atEdge) {
    return switch (type) {
      case INTEGER ->
          atEdge
              ? dice.pick(EDGES.stream().filter(edge -> !edge.contains(".")).toList())
              : String.valueOf(dice.below(2000) - 1000);
      case DECIMAL ->
          atEdge
              ? dice.pick(EDGES)
              : Dice.plain(BigDecimal.valueOf(dice.below(2000) - 1000L, dice.below(4)));
      case DATE ->
          atEdge
              ? dice.pick("0001-01-01", "9999-12-31")
              : LocalDate.ofEpochDay(dice.below(2000) - 1000L).toString();
      case TIME ->
          atEdge
              ? dice.pick("24:00:00", "00:00:00.000000001")
              : "09:05:%02d".formatted(dice.below(60));
      case TIMESTAMP ->
          cell(Type.DATE, atEdge)
              + "T23:59:"
              + dice.pick("00", "59.5", atEdge ? "59.999999999" : "01.000001");
      case BOOLEAN -> String.valueOf(dice.oneIn(2));
      default ->
          (atEdge ? "a prefix of over eight bytes ".repeat(dice.below(12)) : "")
              + dice.text(3).replace("\0", "");
    };
  }

  /** The order of cells of a type, as the obvious code has it. */
  public static Comparator<String> orderOf(Type type, boolean descending) {
    Comparator<String> order =
        type.isNumber()
            ? Comparator.comparing(BigDecimal::new)
            : Comparator.comparing(cell -> cell.getBytes(UTF_8), Arrays::compareUnsigned);
    return Comparator.nullsLast(descending ? order.reversed() : order);
  }

  /** Gives the sink the rows in batches of any size, each held in whatever way its values need. */
  public void feed(List<Type> types, List<List<String>> rows, BatchSink sink) throws IOException {
    int most = dice.pick(List.of(3, 100, Batch.MOST_ROWS));
    for (int from = 0, to; from < rows.size(); from = to) {
      to = Math.min(rows.size(), from + 1 + dice.below(most));
      sink.accept(Cells.batch(types, rows.subList(from, to)));
    }
  }
}
