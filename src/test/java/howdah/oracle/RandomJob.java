package howdah.oracle;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.oracle.RandomExpressions.Both;
import howdah.testing.Client;
import howdah.testing.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A random job on random tables, with the SQL that must give the same rows. */
final class RandomJob {
  static final String COLUMNS =
      "id numeric, i numeric, d numeric, s text, t text, day date, at timestamp, utc timestamptz, clock time, ok boolean";
  static final String TYPES =
      "type=i:integer&type=d:decimal&type=s:string&type=t:string&type=day:date&type=at:timestamp&type=utc:timestamptz&type=clock:time&type=ok:boolean";

  final ObjectNode params = Client.JSON.createObjectNode();
  final String sql;
  private final Dice dice;
  private final RandomExpressions any;

  /** The tables are called {@code a} and {@code b} in the SQL. */
  RandomJob(Dice dice, String type) {
    this.dice = dice;
    any = new RandomExpressions(dice);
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
                orNull.apply(dice.date().toString()),
                orNull.apply(dice.moment().toString()),
                orNull.apply(dice.moment() + dice.pick("Z", "+01:00", "-03:30")),
                orNull.apply(dice.moment().toLocalTime().toString()),
                orNull.apply(dice.pick("true", "FALSE"))));
  }

  private String select() {
    List<Both> columns = dice.some(1, 3, any::value);
    boolean distinct = dice.oneIn(3);
    params.put("distinct", distinct);
    String list = named("columns", "c", columns);
    String order =
        order(
            dice.some(
                0,
                2,
                () ->
                    distinct || dice.oneIn(2)
                        ? Both.of("c" + dice.below(columns.size()))
                        : any.key()));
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
    List<Both> groups = dice.some(0, 2, any::key);
    List<Both> columns = dice.some(1, 2, any::value);
    int n = 1 + dice.below(4);
    params.put("n", n);
    String rank =
        "row_number() over (%s order by %s%s) as rank"
            .formatted(
                groups.isEmpty() ? "" : "partition by " + sqlOf(groups),
                order(dice.some(1, 2, any::key)),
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
    List<Both> groups = dice.some(0, 2, any::key);
    List<Both> measures = dice.some(1, 4, any::measure);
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
                0,
                2,
                () -> dice.oneIn(2) ? Both.of("m" + dice.below(measures.size())) : any.measure()))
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
                            List.of("day", "day"),
                            List.of("at", "utc"),
                            List.of("day", "at"),
                            List.of("clock", "clock"),
                            List.of("ok", "ok"))))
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
    String other = "b as b (id_2, i_2, d_2, s_2, t_2, day_2, at_2, utc_2, clock_2, ok_2)";
    String from =
        kind.equals("anti")
            ? "(select * from a where not exists (select from " + other + " where " + on + ")) a"
            : "a " + kind + " join " + other + " on " + on;
    any.joined = !kind.equals("anti");
    List<Both> columns = dice.some(1, 3, any::value);
    String order = order(dice.some(0, 1, any::key));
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
    Both condition = any.condition(2);
    params.put("where", condition.howdah());
    return " where " + condition.sql();
  }

  private String limit() {
    return dice.oneIn(4) ? " limit " + params.put("limit", dice.below(12)).get("limit") : "";
  }
}
