package howdah.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.expression.InvalidValueException;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.error.HowdahException;
import howdah.sql.binding.Clauses;
import howdah.sql.binding.Item;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.storage.Column;
import howdah.testing.Cells;
import howdah.testing.Plans;
import howdah.testing.TestSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values of expressions on one row. The oracle holds most of them to PostgreSQL's as well. */
class ExpressionsTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("s", Type.STRING),
          Column.of("n", Type.INTEGER),
          Column.of("day", Type.DATE),
          Column.of("time", Type.TIME),
          Column.of("at", Type.TIMESTAMP),
          Column.of("utc", Type.TIMESTAMPTZ),
          Column.of("paid", Type.BOOLEAN),
          Column.of("json", Type.STRING),
          Column.of("nothing", Type.NULL));
  private static final String ROW =
      String.join(
          "\t",
          "é,😀,c",
          "-7",
          "2024-01-31",
          "23:30:00",
          "2024-10-27T02:30:05.25",
          "2024-07-01T22:00:00",
          "true",
          "{\"a\": [1.10, {\"b\": \"x\\\\u00e9\\\\\"]\"}, null], \"odd key\": {\"c\": true}}",
          "\\N\n");

  private static Item item(String expression) {
    // The first symbols of a plan are numbered as the row's cells are.
    Symbols symbols = new Symbols("column", Long.MAX_VALUE, Plans.AS_OF);
    List<Item> columns = COLUMNS.stream().map(column -> Item.of(column, null, symbols)).toList();
    return new Clauses(columns, symbols, TestSettings.DEFAULTS.limits())
        .item(new Clause("column", expression));
  }

  private static String evaluate(String expression) {
    Item item = item(expression);
    Value value = Cells.valueOf(item.expression(), Cells.row(COLUMNS, ROW));
    Type type = item.term().type();
    return type.spelling() + " " + (value.isNull() ? null : type.shown(value, new Value()).text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      paid = true and not false                         => boolean true
      paid = 'TRUE'                                     => boolean true
      (n > 0) or nothing                                => boolean null
      (n > nothing) is not true                         => boolean true
      n > 0 is false                                    => boolean true
      lower(paid) || '!' || n                           => string true!-7
      s || nothing                                      => string null
      concat(nothing, utc, ' ', 1.50)                   => string 2024-07-01T22:00:00Z 1.5
      cast(' 12 ' as integer) + cast('1e-2' as numeric) => decimal 12.01
      cast(-2.5 as int)                                 => integer -3
      cast('2.345' as decimal(10, 2))                   => decimal 2.35
      cast(n * 2 as string) < '-2'                      => boolean true
      cast(paid as integer)                             => integer 1
      cast(at as date)                                  => date 2024-10-27
      cast(at as time)                                  => time 02:30:05.25
      cast(day as timestamp with time zone)             => timestamptz 2024-01-31T00:00:00Z
      cast(trim(' May 5, 2020, 10:10:57 PM') as timestamp) => timestamp 2020-05-05T22:10:57
      try_cast('1.5' as integer)                        => integer null
      try_cast('01/02/2024' as date)                    => date null
      coalesce(n, cast(s as integer))                   => integer -7
      nullif(n, -7.0)                                   => integer null
      greatest(n, nothing, -10.5)                       => decimal -7
      least(day, at, '2024-02-01')                      => timestamp 2024-01-31T00:00:00
      n % 3                                             => integer -1
      7.5 % 2 % 0                                       => decimal null
      floor(-1.5) * 10 + ceil(1.01)                     => integer -18
      sqrt(2)                                           => decimal 1.4142135623730950488
      sqrt(1e40) + sqrt(0)                              => decimal 100000000000000000000
      sqrt(4e-60)                                       => decimal 0.000000000000000000000000000002
      trim(s, 'é,c')                                    => string 😀
      replace(s, ',', '') || replace('a', '', 'b')      => string é😀ca
      strpos(s, 'c')                                    => integer 5
      split_part(s, ',', -2) || split_part(s, ',', 4)   => string 😀
      left(s, -2) || right(s, 1)                        => string é,😀c
      s ilike 'É,_,C'                                   => boolean true
      regexp_extract(s, ',(.),', 1)                     => string 😀
      regexp_extract(s, 'z')                            => string null
      regexp_replace(s, '(.),', '\\1\\&;')              => string éé,;😀,c
      regexp_replace(s, 'x*', '-', 'g')                 => string -é-,-😀-,-c-
      json_extract(json, '$.a[0]')                      => string 1.10
      json_extract(json, '$.a[1].b')                    => string xé"]
      json_extract(json, '$.a[2]')                      => string null
      json_extract(json, '$.a[3]')                      => string null
      json_extract(json, '$."odd key"')                 => string {"c": true}
      json_extract('{"a": 12', '$.a')                   => string null
      timestamptz '2024-01-01 23:30-05:00' = timestamptz '2024-01-02 04:30Z' => boolean true
      json_extract('{"e\\u0301": "e\\u0301"}', '$.é') = 'é' => boolean true
      substring(at, 1, 7)                               => string 2024-10
      at = '2024-10-27 02:30:05.250'                    => boolean true
      utc = '2024-07-02T00:00+02:00' and utc > day      => boolean true
      time > '9:05 PM'                                  => boolean true
      hour(time) * 10000 + minute(at) * 100 + second(at) => integer 233005
      extract(second from at)                           => decimal 5.25
      extract(epoch from utc)                           => decimal 1719871200
      extract(dow from at) + extract(quarter from at)   => integer 4
      date_trunc('week', at)                            => timestamp 2024-10-21T00:00:00
      date_trunc('month', day)                          => date 2024-01-01
      day + interval '1' month                          => timestamp 2024-02-29T00:00:00
      interval '2 hours' + utc - interval '1' day       => timestamptz 2024-07-01T00:00:00Z
      time + interval '45' minute                       => time 00:15:00
      day - date '2023-12-31' - 1                       => integer 30
      1 + 1 + day - n                                   => date 2024-02-09
      date_diff('hour', at, utc)                        => integer -2812
      utc at time zone 'europe/berlin'                  => timestamp 2024-07-02T00:00:00
      at at time zone 'Europe/Berlin'                   => timestamptz 2024-10-27T01:30:05.25Z
      parse_timestamp('17/MAY/2015:10:05:03 +0200', 'dd/MMM/yyyy:HH:mm:ss Z') => timestamptz 2015-05-17T08:05:03Z
      parse_timestamp('2024-01-31 +0200', 'yyyy-MM-dd Z') => timestamptz 2024-01-30T22:00:00Z
      date '2024-02-29' + interval '5' quarter          => timestamp 2025-05-29T00:00:00
      cast('2024-01-31 23:00:00-05' as date)            => date 2024-01-31
      -n * n between 0 and sqrt(-n * n)                 => boolean false
      cast(day || ' 24:00:00' as date)                  => date 2024-02-01
      parse_timestamp('Jan-99', 'MMM-yy')               => timestamp 1999-01-01T00:00:00
      at - utc                                          => interval P117DT4H30M5.25S
      (utc - at) / 1000                                 => interval PT-2H-48M-45.00525S
      power(2, 100)                                     => decimal 1267650600228229401496703205376
      ln(2)                                             => decimal 0.69314718055994530942
      exp(-50)                                          => decimal 0.0000000000000000000001928749847963917783
      """)
  void givesItsValue(String expression, String expected) {
    assertThat(evaluate(expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      cast(s as integer)               => 'é,😀,c' cannot be cast to integer
      sqrt(n)                          => '-7' is negative
      parse_timestamp(s, 'yyyy')       => 'é,😀,c' does not fit
      at at time zone s                => is not a time zone
      day + 3000000                    => '2024-01-31' is moved out of the years
      day + 99999999999999999999999    => '2024-01-31' is moved out of the years
      split_part(s, ',', 0)            => the first part is 1
      to_number('1234', '99')          => does not fit the template
      exp(1e9)                         => over the limit of 1000 digits
      repeat(s, 2000000000)            => past its limit
      json_extract('"\\u0000"', '$')   => NUL
      """)
  void failsWithTheValueThatHasNoAnswer(String expression, String message) {
    assertThatThrownBy(() -> evaluate(expression))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining(message);
  }

  @Test
  void textCannotGrowWithoutBound() {
    String doubling = "replace(".repeat(40) + "s" + ", 'c', 'cc')".repeat(40);

    assertThatThrownBy(() -> evaluate(doubling))
        .hasMessageContaining("replace takes past its limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      at + utc                              => add an interval
      at + 1                                => interval
      interval '1' month                    => an interval of months or years is not supported
      day + 1.5 * interval '1 month'        => an integer is needed
      day + interval '1 fortnight'          => The units are
      time + interval '1' month             => a time of day has no month
      year(time)                            => a date is needed
      extract(century from day)             => the field must be
      time = day                            => do not mix
      at > '2024-13-01'                     => is not a timestamp
      day = '2024-01-31 10:00'              => is not a date
      cast(day as integer)                  => cannot be cast
      cast(n as flot)                       => a type (integer
      2 / (at - utc)                        => a number is needed
      sum(n) over ()                        => a window is not supported
      n in (select 1)                       => a subquery is not supported
      to_char(day, 'RM')                    => RM is not supported
      to_timestamp(s, 'yyyy-MM-dd HH:mm')   => MI
      date_format(day, '%Y')                => java.time
      unnest(s)                             => of a sql job
      at at time zone '+02:00'              => no such time zone
      day at time zone 'UTC'                => only a timestamp
      parse_timestamp(s, 'yyyy-mm-dd')      => MM for the month
      parse_timestamp(s, 'YYYY-MM-dd')      => yyyy for the year
      parse_timestamp(s, 'yyyy-MM-dd hh:mm') => HH for the hour
      parse_timestamp(s, 'yyyy{')           => not a java.time pattern
      parse_timestamp(s, 'ppdMMyyyy')       => not a java.time pattern
      cast(n as decimal(n, 1))              => decimal(10, 2)
      regexp_extract(s, '(a)', 2)           => from 0, the whole match, to 1
      regexp_replace(s, 'a', 'b', 'i')      => (?i)
      json_extract(json, 'a.b')             => a path is $
      left(s)                               => write it as left(s, count)
      """)
  void refusesWhatCouldNeverWork(String expression, String message) {
    assertThatThrownBy(() -> item(expression))
        .isInstanceOf(HowdahException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLongChainOfIntervalsIsRefusedBeforeItFillsAStack() {
    assertThatThrownBy(() -> item("at" + " + interval '1' day".repeat(2000)))
        .hasMessageContaining("over the limit");
  }

  @Test
  void everyFunctionIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("docs/expressions.md"));

    assertThat(ScalarFunctions.names())
        .filteredOn(name -> Character.isLetter(name.charAt(0)))
        .allSatisfy(name -> assertThat(manual).containsPattern("[`\\s]\\Q" + name + "\\E[( `]"));
  }
}
