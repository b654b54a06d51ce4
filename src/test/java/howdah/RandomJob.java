package howdah;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random job on random tables, with the SQL that must give the same rows. */
final class RandomJob {
  static final String COLUMNS = "id numeric, i numeric, d numeric, s text, t text, day date";
  static final String TYPES =
      "type=i:integer&type=d:decimal&type=s:string&type=t:string&type=day:date";

  /** An expression in Howdah's language and in PostgreSQL's. */
  private record Both(String howdah, String sql) {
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

  final ObjectNode params = Client.JSON.createObjectNode();
  final String sql;
  private final Dice dice;
  private boolean joined;

  /** The tables are called {@code a} and {@code b} in the SQL. */
  RandomJob(Dice dice, String type) {
    this.dice = dice;
    sql =
        switch (type) {
          case "select" -> select();
          case "top-n" -> topN();
          case "aggregate" -> aggregate();
          case "join" -> join();
          default -> wordCount();
        };
  }

  static List<List<String>> table(Dice dice, int fewest, int most) {
    AtomicInteger id = new AtomicInteger();
    UnaryOperator<String> orNull = value -> value.isEmpty() || dice.oneIn(6) ? null : value;
    return dice.some(
        fewest,
        most,
        () ->
            Arrays.asList(
                String.valueOf(id.incrementAndGet()),
                orNull.apply(Dice.plain(dice.integer())),
                orNull.apply(Dice.plain(dice.decimal())),
                orNull.apply(dice.text(1)),
                orNull.apply(dice.text(10)),
                orNull.apply(dice.date().toString())));
  }

  private String select() {
    List<Both> columns = dice.some(1, 3, this::value);
    boolean distinct = dice.oneIn(3);
    params.put("distinct", distinct);
    String list = named("columns", "c", columns);
    String order =
        order(
            dice.some(
                0,
                2,
                () ->
                    distinct || dice.oneIn(2) ? Both.of("c" + dice.below(columns.size())) : key()));
    return "select "
        + (distinct ? "distinct " : "")
        + list
        + " from a"
        + where()
        + " order by "
        + (order.isEmpty() && !distinct ? "id" : order + positions(columns.size()))
        + limit();
  }

  private String topN() {
    List<Both> groups = dice.some(0, 2, this::key);
    List<Both> columns = dice.some(1, 2, this::value);
    int n = 1 + dice.below(4);
    params.put("n", n);
    String rank =
        "row_number() over (%s order by %s%s) as rank"
            .formatted(
                groups.isEmpty() ? "" : "partition by " + sqlOf(groups),
                order(dice.some(1, 2, this::key)),
                sqlOf(columns));
    String list =
        (groups.isEmpty() ? "" : named("groupBy", "g", groups) + ", ")
            + rank
            + ", "
            + named("columns", "c", columns);
    return "select * from (select %s from a%s) ranked where rank <= %d order by %s"
        .formatted(list, where(), n, positions(groups.size() + 1));
  }

  private String aggregate() {
    List<Both> groups = dice.some(0, 2, this::key);
    List<Both> measures = dice.some(1, 4, this::measure);
    String list =
        (groups.isEmpty() ? "" : named("groupBy", "g", groups) + ", ")
            + named("measures", "m", measures);
    return "select "
        + list
        + " from a"
        + where()
        + (groups.isEmpty() ? "" : " group by " + positions(groups.size()))
        + " order by "
        + order(
            dice.some(
                0, 2, () -> dice.oneIn(2) ? Both.of("m" + dice.below(measures.size())) : measure()))
        + positions(groups.size() + measures.size())
        + limit();
  }

  private String join() {
    String kind = dice.pick("inner", "left", "anti");
    List<List<String>> keys =
        dice
            .some(
                1,
                2,
                () ->
                    dice.pick(
                        List.of(
                            List.of("i", "d"),
                            List.of("i", "i"),
                            List.of("s", "s"),
                            List.of("day", "day"))))
            .stream()
            .distinct()
            .toList();
    params.put("kind", kind);
    keys.forEach(
        key ->
            params
                .withArray("on")
                .add(key.get(0).equals(key.get(1)) ? key.get(0) : key.get(0) + " = " + key.get(1)));
    String on =
        keys.stream().map(key -> key.get(0) + " = " + key.get(1) + "_2").collect(joining(" and "));
    String other = "b as b (id_2, i_2, d_2, s_2, t_2, day_2)";
    String from =
        kind.equals("anti")
            ? "(select * from a where not exists (select from " + other + " where " + on + ")) a"
            : "a " + kind + " join " + other + " on " + on;
    joined = !kind.equals("anti");
    List<Both> columns = dice.some(1, 3, this::value);
    String order = order(dice.some(0, 1, this::key));
    return "select "
        + named("columns", "c", columns)
        + " from "
        + from
        + where()
        + " order by "
        + (order.isEmpty() ? keys.stream().map(key -> key.get(0) + ", ").collect(joining()) : order)
        + positions(columns.size())
        + limit();
  }

  private String wordCount() {
    String tokenizer = dice.pick("whitespace", "space", "letters", "pattern");
    params
        .put("column", "t")
        .put("tokenizer", tokenizer)
        .put("minCount", 1 + dice.below(2))
        .put("minLength", dice.below(3))
        .put("sort", dice.pick("count", "word"));
    params
        .put("lowercase", dice.oneIn(2))
        .put("lettersOnly", dice.oneIn(2))
        .putArray("stopWords")
        .add("b");
    String letters = "a-zA-ZéЖж中";
    String pattern =
        Map.of(
                "whitespace",
                "[^ \t\n\r\u00A0]+",
                "space",
                "[^ ]+",
                "letters",
                "[" + letters + "]+",
                "pattern",
                "[^aé]+")
            .get(tokenizer);
    String word =
        params.get("lowercase").asBoolean() ? "lower(token[1] collate pg_c_utf8)" : "token[1]";
    if (tokenizer.equals("pattern")) {
      params.put("pattern", pattern);
    }
    if (params.get("lettersOnly").asBoolean()) {
      params.put("keep", "-");
      word = "regexp_replace(" + word + ", '[^" + letters + "-]', '', 'g')";
    }
    return """
        select word, count(*) from (select %s as word from a, regexp_matches(t, '%s', 'g') token%s) words
        where word not in ('', 'b') and length(word) >= %s group by 1 having count(*) >= %s order by %s%s"""
        .formatted(
            word,
            pattern,
            where(),
            params.get("minLength"),
            params.get("minCount"),
            params.get("sort").asText().equals("count") ? "2 desc, 1" : "1",
            limit());
  }

  private String named(String parameter, String prefix, List<Both> items) {
    List<String> list = new ArrayList<>();
    for (Both item : items) {
      Both named = item.in("%s as " + prefix + list.size());
      params.withArray(parameter).add(named.howdah());
      list.add(named.sql());
    }
    return String.join(", ", list);
  }

  /** Each key is followed by a comma. */
  private String order(List<Both> keys) {
    StringBuilder order = new StringBuilder();
    for (Both key : keys) {
      Both directed = key.in("%s" + dice.pick("", " asc", " desc"));
      params.withArray("orderBy").add(directed.howdah());
      order.append(directed.sql()).append(" nulls last, ");
    }
    return order.toString();
  }

  private static String sqlOf(List<Both> items) {
    return items.stream().map(Both::sql).collect(joining(", "));
  }

  private static String positions(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(String::valueOf).collect(joining(", "));
  }

  private String where() {
    if (!dice.oneIn(3)) {
      return "";
    }
    Both condition = condition(2);
    params.put("where", condition.howdah());
    return " where " + condition.sql();
  }

  private String limit() {
    return dice.oneIn(4) ? " limit " + params.put("limit", dice.below(12)).get("limit") : "";
  }

  private Both column(String... names) {
    return Both.of(dice.pick(names) + (joined && dice.oneIn(2) ? "_2" : ""));
  }

  private Both key() {
    return dice.oneIn(3) ? value() : column("i", "d", "s", "day");
  }

  private Both value() {
    return dice.oneIn(6) ? date() : dice.oneIn(3) ? string(2) : number(2);
  }

  private Both measure() {
    return switch (dice.below(7)) {
      case 0 -> Both.of("count(*)");
      case 1 -> key().in(dice.pick("count(%s)", "count(distinct %s)"));
      case 2 -> key().in(dice.pick("min(%s)", "max(%s)"));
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
    return switch (depth == 0 ? 0 : dice.below(9)) {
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
      default -> column("i", "d");
    };
  }

  private Both string(int depth) {
    return switch (depth == 0 ? 0 : dice.below(6)) {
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
      default -> column("s", "t");
    };
  }

  private Both text(int longest) {
    return Both.of("'" + dice.text(longest).replace("'", "''") + "'");
  }

  private Both date() {
    return dice.oneIn(4) ? column("day").in("coalesce(%s, '2024-01-01')") : column("day");
  }

  private Both condition(int depth) {
    String comparison = "%s " + dice.pick("=", "<>", "!=", "<", "<=", ">", ">=") + " %s";
    String not = dice.pick("", "not ");
    return switch (dice.below(depth == 0 ? 8 : 11)) {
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
