package howdah.oracle;

import static java.util.stream.Collectors.joining;

import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The simplest pieces of a {@link RandomStatement}, which need no subquery. */
record RandomCells(Dice dice) {
  enum Kind {
    NUMBER,
    TEXT,
    DATE
  }

  record Cell(String sql, Kind kind) {}

  String order(List<String> keys) {
    List<String> shuffled = new ArrayList<>(keys);
    Collections.shuffle(shuffled, dice.random());
    return shuffled.stream()
        .map(
            key -> key + dice.pick("", "", " desc nulls last", " nulls first", " desc nulls first"))
        .collect(joining(", ", " order by ", ""));
  }

  String equality(List<Cell> first, List<Cell> second) {
    Cell left = dice.pick(first);
    List<Cell> alike = second.stream().filter(each -> each.kind == left.kind).toList();
    return alike.isEmpty()
        ? "(" + left.sql + " is null) = (" + dice.pick(second).sql + " is null)"
        : (dice.oneIn(6) ? computedFrom(left) : left).sql + " = " + dice.pick(alike).sql;
  }

  Cell computedFrom(Cell cell) {
    String form =
        switch (cell.kind) {
          case NUMBER -> dice.pick("(%s + 1)", "abs(%s)", "coalesce(%s, 1)");
          case TEXT -> dice.pick("left(%s, 1)", "coalesce(%s, 'a')");
          case DATE -> "(%s + 1)";
        };
    return new Cell(form.formatted(cell.sql), cell.kind);
  }

  String cellOf(Kind kind, List<Cell> cells) {
    List<Cell> alike = cells.stream().filter(each -> each.kind == kind).toList();
    return alike.isEmpty() ? literal(kind) : dice.pick(alike).sql;
  }

  String literal(Kind kind) {
    return switch (kind) {
      case NUMBER -> dice.pick("1", "2", "0", "1.25", "cast(null as integer)");
      case TEXT -> dice.pick("cast('a' as text)", "'B'::text");
      case DATE -> "date '2024-01-31'";
    };
  }

  /** PostgreSQL gives some of these as floats, and others to fewer places. */
  static Cell rounded(String number) {
    return new Cell("round(cast(" + number + " as numeric), 9)", Kind.NUMBER);
  }
}
