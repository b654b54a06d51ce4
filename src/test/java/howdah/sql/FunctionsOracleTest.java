package howdah.sql;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.expression.Expression;
import howdah.engine.expression.InvalidValueException;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.error.HowdahException;
import howdah.sql.binding.Clauses;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.testing.Cells;
import howdah.testing.Plans;
import howdah.testing.Sandbox;
import howdah.testing.Sql;
import howdah.testing.TestSettings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds every function to PostgreSQL, on all combinations of some values at the edges. Where one
 * refuses, so must the other.
 */
class FunctionsOracleTest {
  /** What each letter stands for after a question mark. */
  private static final Map<String, String> EDGES =
      Map.of(
          "n", "0.0|1.0|-1.0|0.5|-2.5|10.0|2.675|0.000001|123456789.987654321|null::numeric",
          "i", "0|1|-1|2|5|-7|null::int",
          "s", "''|'a'|' a b '|'Café ÉTÉ x_y'|'a,b,,c,'|'😀a😀'|null::text",
          "p", "''|'a'|','|'😀a'|null::text",
          "d", "date '2024-02-29'|date '2021-01-03'|date '1969-12-31'|date '0100-01-31'|null::date",
          "t",
              "timestamp '2024-02-29 00:00:00'|timestamp '2020-12-31 23:59:59.999999'|timestamp '1969-07-01 12:05:09.5'|null::timestamp",
          "v",
              "interval '0 seconds'|interval '1 day 2 hours'|interval '-90 minutes'|interval '0.000001 seconds'|interval '400 days 00:00:01.5'|null::interval",
          "j",
              "'{\"a\":[1.10,\"x\",null,{\"b\":true}],\"0\":null}'::json|'[1,\"é\\n\",[2]]'::json|'\"a\"'::json|null::json",
          "l", "array[1, 2, null]|array[2]|array[null::int]");

  /**
   * A line has an expression, and then PostgreSQL's spelling if that differs. In it, {@code ?n} is
   * each of those edges in turn, and <code>{a|b}</code> each of the given texts. {@code $1} in the
   * other spelling is the first such choice.
   */
  private static final String CALLS =
      """
      abs(?n)
      round(?n, ?i)
      trunc(?n, ?i)
      {floor|ceil|ceiling|sign|trunc|round|sqrt|ln|log|log10}(?n)
      exp({0.0|1.0|-1.0|0.000001|100.5|-40.0|null::numeric})
      log(?n, ?n)
      {power|pow}(?n, {0.0|1.0|-1.0|0.5|-2.5|10.0|3.0|null::numeric})
      ?n ^ 2 ^ 3
      width_bucket(?n, {0.0|10.0}, {-3.0|10.0}, {0|1|7})
      cast({1|2.5|'1e3'} as {float|real|double precision})
      {coalesce|nullif|greatest|least}(?n, ?n)
      {nvl|ifnull}(?s, ?p) => coalesce($2, $3)
      if({true|false|null::boolean}, 1, 2) => case when $1 then 1 else 2 end
      {lower|upper|initcap}(?s) => $1($2 collate pg_c_utf8)
      {length|char_length|character_length|reverse|trim|ltrim|rtrim}(?s)
      {ltrim|rtrim|btrim|strpos|starts_with|concat}(?s, ?p)
      trim({leading|trailing|both} ?p from ?s)
      position(?p in ?s)
      instr(?s, ?p) => strpos($1, $2)
      {left|right|repeat|lpad|rpad|substring|substr}(?s, ?i)
      {lpad|rpad}(?s, ?i, ?p)
      {replace|translate}(?s, ?p, ?p)
      split_part(?s, ?p, ?i)
      concat_ws(?p, ?s, ?i, ?p)
      ?s || ?p
      ?s {like|ilike} {'%a'|'_a%'|'caf_ é%'} => $1 collate pg_c_utf8 $2 $3
      ?s {~|~*|!~|!~*} {'^a'|'é'|'^\\w+ \\w+'|'[[:upper:]][[:lower:]]+ '|''} => $1 collate pg_c_utf8 $2 $3
      ?s {rlike|regexp} 'a.' => $1 ~ 'a.'
      regexp_like(?s, 'b|x')
      regexp_replace(?s, {'\\w'|'\\W'|'[^[:alpha:]]'|'[\\w,]+'|'[^\\W]'|'[[:alnum:]]'}, '.', 'g') => regexp_replace($1 collate pg_c_utf8, $2, '.', 'g')
      regexp_extract(?s, '[a-c]+') => regexp_substr($1, '[a-c]+')
      regexp_split_to_array(?s, {','|'\\s*'|'a'|''})
      string_to_array(?s, ?p)
      string_to_array(?s, ',', ?p)
      array[?s, ?p]
      array[?d]
      cardinality(?l)
      {array_to_string|array_join}(?l, ?p) => array_to_string($2, $3)
      array_contains(?l, {1|2.0|3|null::int}) => $2 = any ($1)
      ?p = any (string_to_array('a,b', ','))
      array_cat(?l, ?l)
      ?l || ?i
      {json_array_length|jsonb_array_length}({'[]'|'[1,[2,3],null]'|'"a"'|'1'})
      ?j {->|->>} {'a'|'0'|'z'|0|1|-1|-9|5} => ($1 $2 $3)::text
      ?j -> 'a' {->|->>} {0|1|2|3} => ($1 -> 'a' $2 $3)::text
      {json_extract|get_json_object}(?j, '$.a[' || {0|1|2|3|4} || ']') => $2 -> 'a' ->> $3
      {year|month|day}(?d) => extract($1 from $2)
      {hour|minute|second}(?t) => floor(extract($1 from $2))
      dayname(?d) => to_char($1, 'FMDay')
      extract({year|isoyear|quarter|month|week|day|doy|dow|isodow|hour|minute|second|epoch} from ?t)
      date_part('minute', ?t)
      date_trunc({'year'|'quarter'|'week'|'hour'|'second'}, ?t)
      make_date({2024|2023|1}, {2|12|13|0}, {29|1|32|null::int})
      date_add('month', ?i, ?t) => $2 + $1 * interval '1 month'
      date_add(?d, ?i) => $1 + $2
      date_sub(?d, ?i) => $1 - $2
      date_diff('hour', ?t, ?t) => trunc(extract(epoch from $2 - $1) / 3600)
      datediff(?t, ?d) => $1::date - $2
      timezone('Europe/Berlin', ?t)
      unix_timestamp(?t) => floor(extract(epoch from $1))
      to_timestamp({0|1700000000|-1.5|1700000000.123456|null::numeric})
      from_unixtime({0|1700000000|null::int}) => to_char(to_timestamp($1), 'YYYY-MM-DD HH24:MI:SS')
      date_format(?t, 'EEE d MMM yyyy hh:mm a') => to_char($1, 'Dy FMDD Mon YYYY HH12:MI AM')
      parse_timestamp({'31/01/2024'|'30/02/2024'}, 'dd/MM/yyyy') => to_timestamp($1, 'DD/MM/YYYY')::timestamp
      ?t - ?t
      ?d - ?t
      ?t {+|-} ?v
      ?d {+|-} ?v
      ?v + ?t
      ?d + time '23:30'
      time '01:00' {+|-} ?v
      time '01:00' - time '23:59:59.5'
      ?t + '1 day'
      ?t {+|-} {interval '1 month - 1 day'|2 * interval '1 year 1 hour'|'P1M2DT3H'::interval}
      ?v {+|-|<|=|>=} ?v
      ?v {*|/} {2|-3|0.5|64|null::int}
      - ?v
      extract({day|hour|minute|second|epoch} from ?v)
      cast({'1:30'|'-1 day +02:00:00'|'1.5 hours'|'3 weeks'|'PT36H'|'2 mins 5 s'|'soon'|''} || '' as interval)
      to_char(?t, {'YYYY-MM-DD HH24:MI:SS.MS'|'Day, Month DDth'|'FMDay, FMMonth FMDDTH YY'|'DY MON dy mon'|'HH12 AM pm US'|'IYYY-IW-ID D DDD'|'"Q"Q WW W J CC SSSS'})
      to_char(?d, {'YYYY/MM'|'FMYYYY Dy'})
      to_char(?n, {'999'|'0999.99'|'FM999,999,990.00'|'FM9.999'|'S999D9'|'999.9S'|'999MI'|'999PR'|'9G999G999G999'|'FM90.0%'|'L999'})
      to_number({'12'|'-12.5'|' 1.239'|'+3'|'abc'|null::text}, 'S999.99')
      to_number({'1,234.50'|'12,345.67'}, {'99,999.99'|'99G999D99'})
      to_number('$1,234.56', 'L9,999.99')
      to_number({'12-'|'12'}, '99MI')
      to_date({'02/01/2024'|'2-1-2024'|'31/02/2024'|'29.02.2024 10:00'|'x'|null::text}, 'DD/MM/YYYY')
      to_date({'05 Dec 69'|'5 dec 70'|'05 Dez 00'}, 'DD Mon YY')
      to_date({'20240131'|'202401'}, 'YYYYMMDD')
      to_date('March 3rd, 2024', 'Month DDth, YYYY')
      to_date('2020-53-7', 'IYYY-IW-ID')
      to_timestamp({'2024-01-31 12:05:09.5 AM'|'2024-01-31 1:05:09.123 pm'|'2024-01-31 13:05:09.0 AM'}, 'YYYY-MM-DD HH12:MI:SS.MS AM')
      to_timestamp({'2024-01-31T23:05 -05:30'|'2024-01-31T23:05 +01:00'|'2024-01-31T24:05 +01:00'}, 'YYYY-MM-DD"T"HH24:MI TZH:TZM')
      """;

  private static final Pattern CHOICE = Pattern.compile("\\?([a-z])\\b|\\{([^{}]*)}");
  private static final String REFUSED = "refused";

  /**
   * PostgreSQL's logarithms and powers have 16 significant digits, and no more than 16 places
   * unless their arguments do.
   */
  private static final MathContext DIGITS = new MathContext(15);

  private final Sql postgres = Sandbox.postgres();

  static Stream<String> calls() {
    return CALLS.lines();
  }

  @ParameterizedTest
  @MethodSource("calls")
  void agreesWithPostgresql(String line) {

    String[] spellings = line.split(" => ", -1);
    SoftAssertions all = new SoftAssertions();
    int answered = 0;
    for (List<String> chosen : combinations(spellings[0])) {
      Iterator<String> next = chosen.iterator();
      String own =
          CHOICE.matcher(spellings[0]).replaceAll(any -> Matcher.quoteReplacement(next.next()));
      String theirs =
          spellings.length == 1
              ? own
              : Pattern.compile("\\$(\\d)")
                  .matcher(spellings[1])
                  .replaceAll(
                      place ->
                          Matcher.quoteReplacement(
                              chosen.get(Integer.parseInt(place.group(1)) - 1)));
      answered += compare(own, theirs, all) ? 1 : 0;
    }
    all.assertAll();
    assertThat(answered).as("calls with an answer").isPositive();
  }

  @Test
  void everyFunctionIsAmongTheCalls() {
    assertThat(ScalarFunctions.names())
        .filteredOn(name -> Character.isLetter(name.charAt(0)))
        .allSatisfy(name -> assertThat(CALLS).containsPattern("\\b" + name + "\\b"));
  }

  private static List<List<String>> combinations(String template) {
    List<List<String>> all = List.of(List.of());
    for (MatchResult choice : CHOICE.matcher(template).results().toList()) {
      String[] values =
          (choice.group(1) == null ? choice.group(2) : EDGES.get(choice.group(1))).split("\\|", -1);
      all =
          all.stream()
              .flatMap(
                  before -> Stream.of(values).map(value -> Relation.concat(before, List.of(value))))
              .toList();
    }
    return all;
  }

  /** Returns whether Howdah had a value. */
  private boolean compare(String own, String theirs, SoftAssertions all) {
    Type type;
    Value value;
    try {
      Expression expression =
          new Clauses(
                  List.of(),
                  new Symbols("call", Long.MAX_VALUE, Plans.AS_OF),
                  TestSettings.DEFAULTS.limits())
              .item(new Clause("call", own))
              .expression();
      type = expression.type();
      value = Cells.valueOf(expression, Batch.ONE_ROW);
    } catch (InvalidValueException | HowdahException refusal) {
      all.assertThat(inPostgres(theirs)).as("%s: %s", own, refusal.getMessage()).isEqualTo(REFUSED);
      return false;
    }
    String expected =
        inPostgres(type == Type.INTERVAL ? "extract(epoch from " + theirs + ")" : theirs);
    if (value.isNull()
        || expected == null
        || expected.equals(REFUSED)
        || !(type.isNumber() || type == Type.INTERVAL)) {
      all.assertThat(value.isNull() ? null : type.shown(value, new Value()).text())
          .as(own)
          .isEqualTo(expected == null ? null : expected.replace("+00:00", "Z"));
    } else {
      BigDecimal number = new BigDecimal(expected);
      BigDecimal slack =
          own.matches(".*\\b(sqrt|ln|log|log10|exp|pow|power)\\(.*|.* \\^ .*")
              ? number
                  .round(DIGITS)
                  .abs()
                  .movePointLeft(DIGITS.getPrecision())
                  .max(new BigDecimal("1e-15"))
              : BigDecimal.ZERO;
      all.assertThat(value.number().toBigDecimal()).as(own).isCloseTo(number, Offset.offset(slack));
    }
    return !value.isNull();
  }

  /** As in JSON, which is how Howdah spells its values. */
  private String inPostgres(String expression) {
    try {
      return postgres.column("select to_json(" + expression + ") #>> '{}'").get(0);
    } catch (AssertionError refusal) {
      return REFUSED;
    }
  }
}
