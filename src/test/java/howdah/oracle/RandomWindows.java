package howdah.oracle;

import howdah.oracle.RandomCells.Cell;
import howdah.oracle.RandomCells.Kind;
import howdah.testing.Dice;
import java.util.List;
import java.util.function.Function;

/** The window functions of a {@link RandomStatement}. */
record RandomWindows(Dice dice, RandomCells pieces) {
  /**
   * Those that tell peers apart share one window, ordered by all there is, so that ties cannot
   * show.
   */
  List<Cell> over(List<Cell> cells) {
    String total = partition(cells) + pieces.order(cells.stream().map(Cell::sql).toList());
    return dice.some(1, 3, () -> dice.oneIn(2) ? byRows(cells, total) : byPeers(cells));
  }

  private String partition(List<Cell> cells) {
    return dice.oneIn(2) ? "" : "partition by " + dice.pick(cells).sql();
  }

  private Cell byRows(List<Cell> cells, String window) {
    Cell cell = dice.pick(cells);
    String over = " over (" + window + frame("rows", "1", "2", "0") + ")";
    return switch (dice.below(6)) {
      case 0 -> new Cell(dice.pick("row_number()", "ntile(2)", "ntile(3)") + over, Kind.NUMBER);
      case 1 ->
          new Cell(
              dice.pick("lag(", "lead(")
                  + cell.sql()
                  + dice.pick("", ", 2", ", -1", ", 1, " + pieces.cellOf(cell.kind(), cells))
                  + ")"
                  + over,
              cell.kind());
      case 2 ->
          new Cell(
              dice.pick("first_value(%s)", "last_value(%s)", "nth_value(%s, 2)")
                      .formatted(cell.sql())
                  + over,
              cell.kind());
      default -> overFrame(cell, cells, over);
    };
  }

  private Cell byPeers(List<Cell> cells) {
    Cell key = dice.pick(cells);
    String window = partition(cells) + pieces.order(List.of(key.sql()));
    if (dice.oneIn(3)) {
      return RandomCells.rounded(
          dice.pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()")
              + " over ("
              + window
              + ")");
    }
    String frame =
        key.kind() == Kind.TEXT || dice.oneIn(2)
            ? frame("groups", "1", "2", "0")
            : key.kind() == Kind.DATE
                ? frame("range", "interval '1' day", "interval '48 hours'")
                : frame("range", "1", "3", "0");
    return overFrame(
        dice.pick(cells),
        cells,
        " over (" + (dice.oneIn(5) ? partition(cells) : window + frame) + ")");
  }

  private Cell overFrame(Cell cell, List<Cell> cells, String over) {
    // PostgreSQL allows no aggregate in a window's filter.
    String tested = dice.pick(cells).sql();
    String rest =
        (dice.oneIn(5) && !tested.contains("(") ? " filter (where " + tested + " is not null)" : "")
            + over;
    return switch (dice.below(cell.kind() == Kind.NUMBER ? 5 : 3)) {
      case 0 -> new Cell(dice.pick("count(*)", "count(" + cell.sql() + ")") + rest, Kind.NUMBER);
      case 1, 2 -> new Cell(dice.pick("min(", "max(") + cell.sql() + ")" + rest, cell.kind());
      case 3 -> RandomCells.rounded(dice.pick("avg(", "variance(") + cell.sql() + ")" + rest);
      default -> new Cell("sum(" + cell.sql() + ")" + rest, Kind.NUMBER);
    };
  }

  private String frame(String unit, String... distances) {
    Function<Integer, String> bound =
        place ->
            List.of(
                    "unbounded preceding",
                    dice.pick(distances) + " preceding",
                    "current row",
                    dice.pick(distances) + " following",
                    "unbounded following")
                .get(place);
    int start = dice.below(4);
    int end = Math.max(1, start + dice.below(5 - start));
    return dice.oneIn(4)
        ? ""
        : " " + unit + " between " + bound.apply(start) + " and " + bound.apply(end);
  }
}
