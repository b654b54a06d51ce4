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
        dice.oneIn(3)
            ? function(cell.kind)
            : switch (cell.kind) {
              case NUMBER -> dice.pick("(%s + 1)", "abs(%s)", "coalesce(%s, 1)");
              case TEXT -> dice.pick("left(%s, 1)", "coalesce(%s, 'a')");
              case DATE -> "(%s + 1)";
            };
    return new Cell(form.formatted(cell.sql), cell.kind);
  }

  private String function(Kind kind) {
    return switch (kind) {
      case NUMBER ->
          dice.pick(
              "sign((%s)::numeric)",
              "trunc((%s)::numeric, 1)",
              "width_bucket((%s)::numeric, 0, 10, 4)",
              "round(power((%s)::numeric, 2), 9)",
              "round(ln(abs((%s)::numeric) + 1), 9)",
              "extract(epoch from sign((%s)::numeric) * interval '90 minutes')",
              "to_number(to_char(sign((%s)::numeric), 'S0.0'), 'S9.9')");
      case TEXT ->
          dice.pick(
              "lpad(%s, 2, 'a')",
              "rtrim(%s, 'b')",
              "translate(%s, 'ab', 'B')",
              "concat_ws('b', %s, 'a')",
              "array_to_string(string_to_array(%s, 'a'), 'B')",
              "(('{\"a\":[\"' || %s || '\"]}')::json -> 'a' ->> 0)");
      case DATE ->
          dice.pick(
              "to_date(to_char(%s, 'DD Mon YYYY'), 'DD Mon YYYY')",
              "make_date(2024, 1, extract(day from %s)::int)",
              "(%1$s + ((%1$s)::timestamp - timestamp '2024-01-31 12:00') * 2)::date");
    };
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
