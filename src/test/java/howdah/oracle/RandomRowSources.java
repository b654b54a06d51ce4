package howdah.oracle;

import howdah.oracle.RandomCells.Cell;
import howdah.oracle.RandomCells.Kind;
import howdah.testing.Dice;
import java.util.List;

/** The parts of a {@link RandomStatement} that make rows of their own. */
record RandomRowSources(Dice dice, RandomCells pieces) {
  /** A call that gives several values of this kind for a row of the cells. */
  String call(Kind kind, List<Cell> cells) {
    String cell = pieces.cellOf(kind, cells);
    return dice.oneIn(3)
        ? "unnest(array[%s, %s])".formatted(cell, pieces.cellOf(kind, cells))
        : switch (kind) {
          case NUMBER ->
              dice.pick(
                      "generate_series(0, greatest(-1, least(%s, 2)))",
                      "generate_series(%1$s, %1$s - 1, -0.5)")
                  .formatted("cast(" + cell + " as numeric)");
          case TEXT ->
              dice.pick(
                      "unnest(string_to_array(%s, 'a'))",
                      "regexp_split_to_table(%s, 'b*')",
                      "json_array_elements_text(('[\"a\",null,\"' || %s || '\"]')::json)")
                  .formatted(cell);
          case DATE ->
              "unnest(array[%s, (select max(day::date) from generate_series(%1$s + interval '1 hour', timestamp '2024-02-03', interval '36 hours') day)])"
                  .formatted(pieces.literal(kind));
        };
  }

  /**
   * The body of a recursive query of this name, whose columns are a number, a text and the round's
   * number.
   */
  String recursion(String name) {
    String table = dice.pick(RandomTables.NAMES);
    String step =
        dice.pick(
            "select r.c0 + 1, r.c1 || 'a', r.c2 + 1 from %s r where",
            "select t.n, t.s, r.c2 + 1 from %s r join %s t on t.k = r.c0 where",
            "select coalesce(t.n, 1), r.c1, r.c2 + 1 from %s r left join %s t on t.s = r.c1 and t.k > 1 where",
            "select u.n, t.s, r.c2 + 1 from %2$s t, a u, %1$s r where t.k = r.c0 and u.d = r.c0 and",
            "select r.c0 + v, r.c1, r.c2 + 1 from %s r, generate_series(1, 2) v where r.c0 not in (select k from %s where k > 2) and");
    String first =
        "select n as c0, s as c1, 0 as c2 from " + dice.pick(RandomTables.NAMES) + " where k <> 2";
    // Without the round's number, only the dropping of repeats ends it.
    return dice.oneIn(4)
        ? first
            + " union select t.n, t.s, 0 from %s r join %s t on t.k >= r.c0".formatted(name, table)
        : first + dice.pick(" union ", " union all ") + step.formatted(name, table) + " r.c2 < 2";
  }
}
