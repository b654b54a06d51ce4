package howdah.oracle;

import static java.util.stream.Collectors.joining;

import howdah.engine.value.Type;
import howdah.oracle.RandomCells.Cell;
import howdah.oracle.RandomCells.Kind;
import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random statement over the tables a, b and c, which has the same rows in Howdah and in
 * PostgreSQL. So it never divides, says where nulls sort, and never lets the order of ties matter.
 */
public final class RandomStatement {
  private record Table(String name, List<Cell> columns) {}

  /** What an expression may use, and which of that a subquery within it may. */
  private record Names(List<Cell> cells, List<Cell> forSubqueries) {
    static Names of(List<Cell> own, List<Cell> outer) {
      // The select's own columns come twice, to be picked more often.
      return new Names(concat(concat(own, own), outer), concat(own, outer));
    }
  }

  private record From(String sql, List<Cell> cells) {}

  public final String text;

  /** Whether the statement says in full how its rows are ordered. */
  final boolean ordered;

  private final Dice dice;
  private final RandomCells pieces;
  private final RandomRowSources rowSources;
  private final List<Table> tables = new ArrayList<>();
  private int aliases;

  /** How many more tables it may name, which keeps cross joins small. */
  private int tablesLeft;

  public RandomStatement(Dice dice) {
    this.dice = dice;
    pieces = new RandomCells(dice);
    rowSources = new RandomRowSources(dice, pieces);
    tablesLeft = 2 + dice.below(6);
    List<Cell> columns =
        RandomTables.COLUMNS.stream()
            .map(
                each ->
                    new Cell(
                        each.name(),
                        each.type().isNumber()
                            ? Kind.NUMBER
                            : each.type() == Type.DATE ? Kind.DATE : Kind.TEXT))
            .toList();
    RandomTables.NAMES.forEach(name -> tables.add(new Table(name, columns)));
    List<Kind> kinds = kinds();
    ordered = dice.oneIn(2);
    text = query(kinds, List.of(), 3, ordered);
  }

  private List<Kind> kinds() {
    return dice.some(1, 3, this::kind);
  }

  private Kind kind() {
    return dice.oneIn(2) ? Kind.NUMBER : dice.pick(List.of(Kind.values()));
  }

  private String query(List<Kind> kinds, List<Cell> outer, int depth, boolean sorted) {
    int known = tables.size();
    List<String> definitions = new ArrayList<>();
    boolean recursive = depth > 0 && dice.oneIn(15);
    if (recursive) {
      String name = "w" + ++aliases;
      definitions.add(name + " as (" + rowSources.recursion(name) + ")");
      tables.addAll(
          Collections.nCopies(
              6, new Table(name, columnsOf(List.of(Kind.NUMBER, Kind.TEXT, Kind.NUMBER)))));
    }
    while (depth > 0 && tablesLeft > 0 && dice.oneIn(6)) {
      List<Kind> own = kinds();
      String name = "w" + ++aliases;
      definitions.add(name + " as (" + subquery(own, outer, depth) + ")");
      // It is listed several times, so that it is often used twice.
      tables.addAll(Collections.nCopies(4, new Table(name, columnsOf(own))));
    }
    String body = select(kinds, outer, depth);
    while (depth > 0 && tablesLeft > 0 && dice.oneIn(6)) {
      body += dice.pick(" union ", " intersect ", " except ") + dice.pick("", "all ");
      body +=
          dice.oneIn(3)
              ? "(" + subquery(kinds, outer, depth) + ")"
              : select(kinds, outer, depth - 1);
    }
    tables.subList(known, tables.size()).clear();
    String with =
        definitions.isEmpty()
            ? ""
            : (recursive ? "with recursive " : "with ") + String.join(", ", definitions) + " ";
    return with + body + (sorted ? pieces.order(positions(kinds)) + limit() : "");
  }

  private String subquery(List<Kind> kinds, List<Cell> outer, int depth) {
    return query(kinds, outer, depth - 1, dice.oneIn(6));
  }

  private static List<String> positions(List<Kind> kinds) {
    return IntStream.range(0, kinds.size())
        .mapToObj(i -> i % 2 == 0 ? "c" + i : String.valueOf(i + 1))
        .toList();
  }

  private static List<Cell> columnsOf(List<Kind> kinds) {
    return IntStream.range(0, kinds.size()).mapToObj(i -> new Cell("c" + i, kinds.get(i))).toList();
  }

  private String limit() {
    return dice.pick("", " limit " + dice.below(5))
        + dice.pick("", "", "", " offset " + dice.below(3));
  }

  private String select(List<Kind> kinds, List<Cell> outer, int depth) {
    From from = from(outer, depth);
    Names rows = Names.of(from.cells, outer);
    String rest = " from " + from.sql + where(from.cells, outer, depth);
    List<Cell> own = from.cells;
    Names names = rows;
    if (dice.oneIn(4)) {
      List<Cell> plain = dice.some(0, 2, () -> dice.pick(from.cells));
      Cell first = dice.pick(from.cells);
      List<Cell> keys =
          concat(plain, dice.oneIn(4) ? List.of(pieces.computedFrom(first)) : List.of());
      own = concat(keys, dice.some(1, 3, () -> aggregate(from.cells, rows, depth)));
      if (!keys.isEmpty() && dice.oneIn(3)) {
        own =
            concat(
                own,
                List.of(
                    new Cell(
                        "grouping(" + dice.pick(keys).sql() + ", " + keys.get(0).sql() + ")",
                        Kind.NUMBER)));
        rest += " group by " + groupingSets(keys);
      } else {
        rest += keys.isEmpty() ? "" : " group by " + listOf(keys);
      }
      names = new Names(concat(own, outer), concat(plain, outer));
      rest +=
          dice.oneIn(3)
              ? " having " + condition(names, depth)
              : keys.isEmpty() ? " having count(*) >= 0" : "";
    }
    if (dice.oneIn(4)) {
      List<Cell> windows = new RandomWindows(dice, pieces).over(own);
      names =
          new Names(
              concat(concat(windows, windows), dice.oneIn(2) ? own : List.of()),
              names.forSubqueries);
    }
    List<String> items = new ArrayList<>();
    for (Kind kind : kinds) {
      items.add(
          (dice.oneIn(25)
                  ? rowSources.call(kind, from.cells.equals(own) ? own : List.of())
                  : value(kind, names, depth))
              + " as c"
              + items.size());
    }
    return "select " + dice.pick("", "", "", "", "distinct ") + String.join(", ", items) + rest;
  }

  private String groupingSets(List<Cell> keys) {
    return dice.pick(
            "rollup (%s)",
            "cube (%s)",
            "%2$s, rollup (%1$s)",
            "grouping sets ((%s), (), ())",
            "grouping sets (%s, (%s), rollup ((%1$s)))")
        .formatted(listOf(keys), dice.pick(keys).sql());
  }

  private static String listOf(List<Cell> cells) {
    return cells.stream().map(Cell::sql).collect(joining(", "));
  }

  /** A subquery is often correlated in the usual way, by an equality. */
  private String where(List<Cell> own, List<Cell> outer, int depth) {
    List<String> parts =
        dice.some(0, dice.oneIn(3) ? 2 : 1, () -> condition(Names.of(own, outer), depth));
    if (!outer.isEmpty() && dice.oneIn(2)) {
      parts.add(dice.below(parts.size() + 1), pieces.equality(own, outer));
    }
    return parts.isEmpty() ? "" : " where " + String.join(" and ", parts);
  }

  private From from(List<Cell> outer, int depth) {
    From left = source(outer, List.of(), depth);
    while (tablesLeft > 0 && dice.oneIn(3)) {
      String kind =
          dice.pick(
              "join", "join", "left join", "left join", "right join", "full join", "cross join");
      boolean mayBeLateral = !kind.equals("right join") && !kind.equals("full join");
      From right = source(outer, mayBeLateral ? left.cells : List.of(), depth);
      List<Cell> both = concat(left.cells, right.cells);
      List<String> on = new ArrayList<>();
      if (kind.equals("full join") || !dice.oneIn(4)) {
        on.add(pieces.equality(left.cells, right.cells));
      }
      if (on.isEmpty() || dice.oneIn(3)) {
        // A subquery in an outer join's condition may read only one of its sides.
        List<Cell> side = kind.equals("join") ? both : dice.pick(List.of(left.cells, right.cells));
        on.add(
            dice.oneIn(4)
                ? condition(Names.of(side, outer), depth)
                : condition(Names.of(both, outer), 0));
      }
      left =
          new From(
              left.sql
                  + " "
                  + kind
                  + " "
                  + right.sql
                  + (kind.equals("cross join") ? "" : " on " + String.join(" and ", on)),
              both);
    }
    return left;
  }

  private From source(List<Cell> outer, List<Cell> before, int depth) {
    String alias = "t" + ++aliases;
    Table table;
    if (dice.oneIn(before.isEmpty() ? 25 : 5)) {
      Kind kind = kind();
      tablesLeft--;
      return new From(
          rowSources.call(kind, concat(before, outer)) + " with ordinality " + alias + " (v, i)",
          List.of(new Cell(alias + ".v", kind), new Cell(alias + ".i", Kind.NUMBER)));
    } else if (depth > 0 && tablesLeft > 0 && dice.oneIn(4)) {
      List<Kind> kinds = kinds();
      boolean lateral = !before.isEmpty() && dice.oneIn(3);
      String inside = subquery(kinds, lateral ? concat(before, outer) : outer, depth);
      table = new Table((lateral ? "lateral (" : "(") + inside + ")", columnsOf(kinds));
    } else {
      tablesLeft--;
      table = dice.pick(tables);
    }
    return new From(
        table.name + " " + alias,
        table.columns.stream()
            .map(each -> new Cell(alias + "." + each.sql(), each.kind()))
            .toList());
  }

  private String value(Kind kind, Names names, int depth) {
    String cell = pieces.cellOf(kind, names.cells);
    return switch (dice.below(12)) {
      case 0 -> pieces.computedFrom(new Cell(cell, kind)).sql();
      case 1 ->
          "case when "
              + condition(names, depth - 1)
              + " then "
              + cell
              + " else "
              + pieces.literal(kind)
              + " end";
      case 2 ->
          kind == Kind.NUMBER
              ? "(" + cell + dice.pick(" - ", " * ") + pieces.cellOf(kind, names.cells) + ")"
              : cell;
      case 3, 4 -> depth > 0 && tablesLeft > 0 ? scalar(kind, names.forSubqueries, depth) : cell;
      default -> cell;
    };
  }

  private String scalar(Kind kind, List<Cell> outer, int depth) {
    if (dice.oneIn(3)) {
      return "(("
          + query(List.of(kind), outer, depth - 1, false)
          + ")"
          + pieces.order(List.of("1"))
          + " limit 1"
          + dice.pick(")", " offset 1)");
    }
    From from = from(outer, depth - 1);
    List<Cell> aggregates =
        dice.some(3, 3, () -> aggregate(from.cells, Names.of(from.cells, outer), 0));
    String having = dice.oneIn(4) ? " having count(*) <> 1" : "";
    String value = value(kind, new Names(concat(aggregates, outer), outer), 0);
    // Without an aggregate in the value, it would have a row for each of its input's.
    return "(select %s from %s%s%s)"
        .formatted(
            aggregates.stream().anyMatch(each -> value.contains(each.sql()))
                ? value
                : "case when count(*) < 3 then " + value + " end",
            from.sql,
            where(from.cells, outer, depth - 1),
            having);
  }

  private String condition(Names names, int depth) {
    Kind kind = dice.pick(names.cells).kind();
    String subject = pieces.cellOf(kind, names.cells);
    String comparison = dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    String not = dice.pick(" ", " not ");
    List<Cell> outer = dice.oneIn(4) ? List.of() : names.forSubqueries;
    return switch (dice.below(depth > 0 && tablesLeft > 0 ? 14 : 7)) {
      case 0 -> subject + " is" + not + "null";
      case 1 -> subject + " is" + not + "distinct from " + pieces.cellOf(kind, names.cells);
      case 2 ->
          not
              + "("
              + condition(names, depth - 1)
              + dice.pick(" or ", " or ", " and ")
              + condition(names, depth - 1)
              + ")";
      case 3 -> {
        String common = condition(names, 0);
        yield "(%s and %s or %s and %1$s)"
            .formatted(common, condition(names, 0), condition(names, 0));
      }
      case 4 -> subject + comparison + pieces.literal(kind);
      case 5 ->
          kind == Kind.TEXT
              ? subject + dice.pick(" ~ '^a'", " ~* 'b$'", " !~ 'a.'", " !~* 'A'")
              : subject
                  + dice.pick(" = any (array[%s])", " <> all (array[%s])")
                      .formatted(pieces.cellOf(kind, names.cells));
      case 7, 8 -> not + "exists (" + subquery(kinds(), outer, depth) + ")";
      case 9, 10 -> subject + not + "in (" + subquery(List.of(kind), outer, depth) + ")";
      case 11 ->
          subject
              + comparison
              + dice.pick("any (", "all (")
              + subquery(List.of(kind), outer, depth)
              + ")";
      case 12 -> {
        Kind other = kind();
        yield "("
            + subject
            + ", "
            + pieces.cellOf(other, names.cells)
            + ")"
            + not
            + "in ("
            + subquery(List.of(kind, other), outer, depth)
            + ")";
      }
      case 13 -> subject + comparison + scalar(kind, outer, depth);
      default -> subject + comparison + pieces.cellOf(kind, names.cells);
    };
  }

  /**
   * Its argument has one of the select's own columns, or the aggregate would be the outer query's.
   */
  private Cell aggregate(List<Cell> own, Names rows, int depth) {
    Cell cell = dice.pick(own);
    String argument =
        dice.oneIn(5)
            ? "coalesce(" + cell.sql() + ", " + value(cell.kind(), rows, depth) + ")"
            : cell.sql();
    String filter =
        dice.oneIn(5) ? " filter (where " + condition(Names.of(own, List.of()), 0) + ")" : "";
    String within =
        "("
            + dice.pick("0", "0.25", "0.5", "0.95", "1")
            + ") within group (order by "
            + argument
            + dice.pick(")", " desc)");
    if (dice.oneIn(4)) {
      return ofSeveralValues(new Cell(argument, cell.kind()), own, filter);
    }
    return switch (dice.below(cell.kind() == Kind.NUMBER ? 9 : 5)) {
      case 0 -> new Cell("count(*)" + filter, Kind.NUMBER);
      case 1 ->
          new Cell(dice.pick("count(", "count(distinct ") + argument + ")" + filter, Kind.NUMBER);
      case 2, 3 -> new Cell(dice.pick("min(", "max(") + argument + ")" + filter, cell.kind());
      case 4 -> new Cell("percentile_disc" + within + filter, cell.kind());
      case 5 -> RandomCells.rounded("percentile_cont" + within + filter);
      case 6 ->
          RandomCells.rounded(
              dice.pick("avg(", "avg(distinct ", "stddev(", "variance(", "var_pop(")
                  + argument
                  + ")"
                  + filter);
      default ->
          new Cell(
              dice.pick("sum(", "sum(", "sum(distinct ") + argument + ")" + filter, Kind.NUMBER);
    };
  }

  /** The aggregates that take their values in an order, or in pairs. */
  private Cell ofSeveralValues(Cell value, List<Cell> own, String filter) {
    String x = value.sql();
    String order = pieces.order(List.of(dice.pick(own).sql())) + ", " + x;
    if (dice.oneIn(3)) {
      return new Cell(
          "mode() within group (order by " + x + dice.pick(")", " desc)") + filter, value.kind());
    }
    return switch (value.kind()) {
      case TEXT ->
          new Cell(
              dice.pick("string_agg(%s, ','%s)%s", "array_to_string(array_agg(%s%s)%s, '')")
                  .formatted(x, order, filter),
              Kind.TEXT);
      case DATE ->
          new Cell("cardinality(array_agg(distinct " + x + ")" + filter + ")", Kind.NUMBER);
      case NUMBER ->
          RandomCells.rounded(
              dice.pick("corr(", "covar_samp(", "covar_pop(", "regr_slope(", "regr_intercept(")
                  + x
                  + ", "
                  + pieces.cellOf(Kind.NUMBER, own)
                  + ")"
                  + filter);
    };
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
