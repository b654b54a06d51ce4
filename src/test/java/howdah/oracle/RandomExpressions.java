package howdah.oracle;

import howdah.testing.Dice;
import java.util.List;
import java.util.stream.Stream;

/** Random expressions over the columns of {@link RandomJob}'s tables. */
final class RandomExpressions {
  /** An expression in Howdah's language and in PostgreSQL's. */
  record Both(String howdah, String sql) {
    static Both of(String same) {
      return new Both(same, same);
    }

    Both in(String form, Both... others) {
      return as(form, form, others);
    }

    /** This is the first argument of both forms. */
    Both as(String howdahForm, String sqlForm, Both... others) {
      List<Both> all = Stream.concat(Stream.of(this), Stream.of(others)).toList();
      return new Both(
          howdahForm.formatted(all.stream().map(Both::howdah).toArray()),
          sqlForm.formatted(all.stream().map(Both::sql).toArray()));
    }
  }

  private final Dice dice;

  /** Whether the second table's columns are there too. */
  boolean joined;

  RandomExpressions(Dice dice) {
    this.dice = dice;
  }

  private Both column(String... names) {
    return Both.of(dice.pick(names) + (joined && dice.oneIn(2) ? "_2" : ""));
  }

  Both key() {
    return dice.oneIn(3) ? value() : column("i", "d", "s", "day", "at", "utc", "clock", "ok");
  }

  Both value() {
    return switch (dice.below(9)) {
      case 0 -> date();
      case 1 -> timestamp(2);
      case 2 -> dice.oneIn(2) ? clock() : condition(1).in("(%s)");
      case 3, 4, 5 -> string(2);
      default -> number(2);
    };
  }

  Both measure() {
    return switch (dice.below(7)) {
      case 0 -> Both.of("count(*)");
      case 1 -> key().in(dice.pick("count(%s)", "count(distinct %s)"));
      case 2 ->
          dice.oneIn(6)
              ? column("ok").as("max(%s)", "bool_or(%s)")
              : dice.pick(List.of(number(1), string(1), date(), timestamp(1), clock()))
                  .in(dice.pick("min(%s)", "max(%s)"));
      case 3 -> number(1).as("round(avg(%s), 12)", "round(avg((%s)::numeric(1000, 200)), 12)");
      case 4 ->
          number(1)
              .as(
                  "median(%s)",
                  "((array_agg(%1$s order by %1$s))[(count(%1$s) + 1) / 2] + (array_agg(%1$s order by %1$s))[count(%1$s) / 2 + 1]) * 0.5");
      case 5 -> number(1).in("sum(%s) * 2 - count(%s)", key());
      default -> number(1).in("sum(%s)");
    };
  }

  private Both number(int depth) {
    Both literal = Both.of(Dice.plain(dice.decimal())).as("(%s)", "(%s)::numeric");
    return switch (depth == 0 ? 0 : dice.below(17)) {
      case 1 ->
          number(depth - 1)
              .in(
                  "(%s " + dice.pick("+", "-", "*") + " %s " + dice.pick("+", "-", "*") + " %s)",
                  number(depth - 1),
                  literal);
      case 2 ->
          number(depth - 1)
              .as(
                  "round(%s / %s, 9)",
                  "round((%s)::numeric(1000, 200) / nullif(%s, 0), 9)", number(depth - 1));
      case 3 ->
          number(depth - 1)
              .in(dice.pick("abs(%s)", "(- %s)", "round(%s, 1)", "round(%s, -1)", "round(%s)"));
      case 4 -> number(depth - 1).in("coalesce(%s, %s)", literal);
      case 5 ->
          condition(depth - 1).in("case when %s then %s else %s end", number(depth - 1), literal);
      case 6 -> string(depth - 1).as("length(%s)", "length(%s)::numeric");
      case 7 -> {
        String part = dice.pick("year", "month", "day");
        yield date().as(part + "(%s)", "extract(" + part + " from %s)");
      }
      case 8 -> number(depth - 1).as("(%s %% %s)", "(%s %% nullif(%s, 0))", number(0));
      case 9 ->
          number(depth - 1)
              .in(
                  dice.pick(
                      "floor(%s)",
                      "ceil(%s)", "nullif(%s, 1)", "greatest(%s, %s)", "least(%s, %s, 2)"),
                  number(0));
      case 10 ->
          number(0).as("round(sqrt(abs(%s)), 12)", "round(sqrt(abs(%s)::numeric(1000, 60)), 12)");
      case 11 -> {
        String field =
            dice.pick(
                "year", "isoyear", "quarter", "week", "doy", "dow", "isodow", "hour", "minute",
                "second", "epoch");
        yield timestamp(depth - 1).in("extract(" + field + " from %s)");
      }
      case 12 -> date().as("(%s - %s)", "(%s - %s)::numeric", date());
      case 13 ->
          column("at", "utc")
              .as(
                  "date_diff('minute', %s, %s)",
                  "trunc(extract(epoch from %2$s - %1$s) / 60)", column("at", "utc"));
      case 14 -> string(depth - 1).as("strpos(%s, %s)", "strpos(%s, %s)::numeric", text(1));
      default -> column("i", "d");
    };
  }

  private Both string(int depth) {
    return switch (depth == 0 ? 0 : dice.below(12)) {
      case 1 -> {
        String function = dice.pick("lower", "upper");
        yield string(depth - 1)
            .as(function + "(%s)", "(" + function + "(%s collate pg_c_utf8) collate \"C\")");
      }
      case 2 ->
          string(depth - 1)
              .in(
                  "substring(%s, "
                      + (dice.below(6) - 2)
                      + dice.pick("", ", " + dice.below(5))
                      + ")");
      case 3 -> date().as("dayname(%s)", "to_char(%s, 'FMDay')");
      case 4 ->
          string(depth - 1)
              .in(
                  "case %s when %s then %s when 'a' then null else %s end",
                  text(1), text(2), string(depth - 1));
      case 5 ->
          string(depth - 1)
              .in(dice.pick("(%s || %s)", "concat(%s, %s)", "greatest(%s, %s)"), string(0));
      case 6 ->
          string(depth - 1).in(dice.pick("left", "right") + "(%s, " + (dice.below(7) - 3) + ")");
      case 7 ->
          string(depth - 1)
              .in(
                  dice.pick(
                      "replace(%s, %s, 'ab')", "split_part(%s, %s, 2)", "split_part(%s, %s, -1)"),
                  text(1));
      case 8 -> string(depth - 1).as("trim(%s, %s)", "btrim(%s, %s)", text(3));
      case 9 ->
          string(depth - 1)
              .in(
                  "regexp_replace(%s, '"
                      + dice.pick("([ab])", "(z*)", "(?s)^(.)")
                      + "', '<\\1>'"
                      + dice.pick(")", ", 'g')"));
      default -> column("s", "t");
    };
  }

  private Both text(int longest) {
    return Both.of("'" + dice.text(longest).replace("'", "''") + "'");
  }

  private Both date() {
    return dice.oneIn(3)
        ? column("day")
            .in(
                dice.pick(
                    "coalesce(%s, '2024-01-01')", "(%s + 31)", "coalesce(%s, cast(%s as date))"),
                column("at", "utc"))
        : column("day");
  }

  private Both timestamp(int depth) {
    String unit = dice.pick("year", "month", "week", "day", "hour", "minute", "second");
    return switch (depth == 0 ? 0 : dice.below(6)) {
      case 1 -> timestamp(depth - 1).in("date_trunc('" + dice.pick(unit, "quarter") + "', %s)");
      case 2 ->
          (dice.oneIn(3) ? date() : timestamp(depth - 1))
              .in(
                  "(%s "
                      + dice.pick("+", "-")
                      + " interval '"
                      + dice.below(14)
                      + " "
                      + unit
                      + "')");
      case 3 ->
          column("at", "utc")
              .in("(%s at time zone '" + dice.pick("Europe/Berlin", "Asia/Kolkata", "UTC") + "')");
      case 4 ->
          timestamp(depth - 1)
              .in(dice.pick("coalesce", "least") + "(%s, %s)", column("day", "at", "utc"));
      default -> column("at", "utc");
    };
  }

  private Both clock() {
    return column("clock")
        .in(
            dice.pick("%s", "(%s - interval '90' minute)", "coalesce(%s, cast(%s as time))"),
            column("at", "utc"));
  }

  Both condition(int depth) {
    String comparison = "%s " + dice.pick("=", "<>", "!=", "<", "<=", ">", ">=") + " %s";
    String not = dice.pick("", "not ");
    return switch (dice.below(depth == 0 ? 12 : 16)) {
      case 0 -> number(depth).in(comparison, number(0));
      case 1 -> string(depth).in(comparison, text(1));
      case 2 -> date().in(comparison, Both.of("'" + dice.date() + "'"));
      case 3 -> number(depth).in("%s " + not + "in (1, 2.0, -3, %s)", number(0));
      case 4 -> number(depth).in("%s " + not + "between %s and 3", number(0));
      case 5 ->
          string(depth)
              .as(
                  "%s " + not + "like %s",
                  "%s " + not + "like %s escape ''",
                  Both.of(
                      "'"
                          + String.join(
                              "", dice.some(1, 4, () -> dice.pick("%", "%", "_", "a", "😀", "\\")))
                          + "'"));
      case 6 ->
          string(depth)
              .in(dice.pick("regexp_like(%s, '^[aé]|b$')", "%s like '%%!%%%%' escape '!'"));
      case 8 ->
          timestamp(depth)
              .in(
                  comparison,
                  dice.oneIn(2)
                      ? column("day", "at", "utc")
                      : Both.of("'" + dice.moment() + dice.pick("", "+02:00") + "'"));
      case 9 -> clock().in(comparison, Both.of("'1:30'"));
      case 10 ->
          column("ok")
              .in(dice.pick("%s", "%s = false", "%s is " + not + "true", "%s is " + not + "false"));
      case 11 ->
          string(depth)
              .as("%s " + not + "ilike '%%Ж_'", "(%s collate pg_c_utf8) " + not + "ilike '%%Ж_'");
      case 7 -> column("i", "s", "day").in("%s is " + not + "null");
      default ->
          condition(depth - 1)
              .in(
                  not + "(%s " + dice.pick("and", "or") + " %s " + dice.pick("and", "or") + " %s)",
                  condition(0),
                  condition(0));
    };
  }
}
