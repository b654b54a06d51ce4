package howdah.jobtype;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.value.Type;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.storage.Column;
import howdah.testing.Client;
import howdah.testing.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class CatalogTest {
  public static final Input STAFF =
      new Input(
          "ds_staff",
          List.of(
              Column.of("name", Type.STRING),
              Column.of("dept", Type.INTEGER),
              Column.of("Pay Rate", Type.DECIMAL),
              Column.of("end", Type.DATE),
              new Column(
                  "size",
                  Type.STRING,
                  null,
                  "'9kg' (a.csv, line 2) is odd.",
                  false,
                  List.of(Remedy.type("size", Type.DECIMAL)),
                  null),
              Column.of("blank", Type.NULL),
              Column.of("2019", Type.INTEGER),
              Column.of("at", Type.TIMESTAMPTZ),
              Column.of("paid", Type.BOOLEAN),
              new Column("badge", Type.STRING, null, "'007' is odd.", true, List.of(), null),
              new Column(
                  "zip",
                  Type.STRING,
                  null,
                  null,
                  false,
                  List.of(Remedy.type("zip", Type.INTEGER)),
                  null)));
  private static final Input DEPARTMENTS =
      new Input(
          "ds_departments",
          List.of(Column.of("dept", Type.DECIMAL), Column.of("name", Type.STRING)));

  private static Plan.OfStages plan(String type, String params) {
    return Plans.of(type, Client.parse(params), List.of(STAFF, DEPARTMENTS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select    | {columns: ['NAME', 'pay rate', 'Pay Rate as pay', '`Pay Rate` * 12', 'dept / 2 as name']} | name:string Pay Rate:decimal pay:decimal `Pay Rate` * 12:decimal name_2:decimal
      select    | {columns: ['year(end) as y', 'blank + 1 as b', '2019', 'coalesce(size, name) as s', 'upper(size) as u']} | y:integer b:integer 2019:integer s:string? u:string
      select    | {columns: ['name'], where: "size = '9kg' and blank > 3 and blank like 'a' and end > '2024-01-31'", orderBy: ['Pay Rate desc']} | name:string
      select    | {columns: ['02019 + `2019` as n', 'round(dept, 2019) as r', 'dept > 1 as b', 'cast(size as string) as s'], orderBy: ['paid', 'badge']} | n:integer r:integer b:boolean s:string
      top-n     | {groupBy: ['size'], orderBy: ['dept'], columns: ['dept as rank']} | size:string? rank:integer rank_2:integer
      aggregate | {groupBy: ['year(end) as y'], measures: ['year(end) + count(*) as a', 'y + 1 as b', 'avg(dept)', 'min(end)'], orderBy: ['avg(dept) desc', 'max(name)']} | y:integer a:integer b:integer avg(dept):decimal min(end):date
      join      | {with: 'x', on: ['dept'], columns: ['name', 'name_2', 'dept_2']} | name:string name_2:string dept_2:decimal
      join      | {with: 'x', on: ['dept = Pay Rate', 'lower(name) = lower(name)'], kind: 'anti', columns: ['name']} | name:string
      """)
  void namesAndTypesTheResult(String type, String params, String columns) {
    assertThat(
            plan(type, params).columns().stream()
                .map(
                    each ->
                        each.name() + ":" + each.shownType() + (each.unclear() == null ? "" : "?"))
                .collect(joining(" ")))
        .isEqualTo(columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select     | {columns: ['name', 'dpt']}                  | params.columns[1] & Did you mean 'dept'
      select     | {columns: ['name + 1']}                     | 'name' is a string & a number is needed
      select     | {columns: ['(dept > 1) + 1']}               | is a boolean & a number is needed
      select     | {columns: ['2019 - dept']}                  | also a column's name & 02019
      select     | {columns: ['dept as `7`'], orderBy: ['dept * 7']} | also a column's name
      select     | {orderBy: ['badge']}                        | unclear
      select     | {orderBy: ['dept', 'size']}                 | unclear
      select     | {columns: ['greatest(size, name)']}         | unclear
      select     | {columns: ['name, dept']}                   | character 5 & its own item
      select     | {columns: ['lowr(name)']}                   | Did you mean 'lower'
      select     | {columns: ['sum(dept)']}                    | measures
      select     | {columns: ['dept -- 1']}                    | a comment
      select     | {columns: []}                               | at least one
      select     | {columns: 'name'}                           | a list of strings
      select     | {where: 'dept >'}                           | params.where & character 7 & the expression ends
      select     | {where: 'dept'}                             | a condition is needed
      select     | {where: 'name = "Asha"'}                    | no column 'Asha' & single quotes
      select     | {where: "dept = '1'"}                       | do not mix
      select     | {where: "end < '31/01/2024'"}               | not a date
      select     | {where: "name = 'open"}                     | never closes
      select     | {where: "size > '5'"}                       | unclear & line 2
      select     | {where: 'size = 5'}                         | unclear & line 2
      select     | {where: "regexp_like(name, '(?=a)')"}       | RE2
      select     | {where: "regexp_like(name, '((a{999}){999}){999}')"} | limit
      select     | {where: 'dept < 1e999999999'}               | 100 digits
      select     | {where: "name = '\\u0000'"}                 | NUL
      select     | {orderBy: ['1']}                            | same for every row
      select     | {orderBy: ['coalesce(size, name)']}         | unclear
      select     | {orderBy: ['dept nulls first']}             | 'nulls' cannot stand here
      select     | {columns: ['name'], distinct: true, orderBy: ['dept']} | with distinct
      aggregate  | {measures: ['dept']}                        | differs within a group
      aggregate  | {measures: ['sum(2019)']}                   | also a column's name
      aggregate  | {measures: ['sum(2019) / sum(dept)']}       | also a column's name
      aggregate  | {measures: ['sum(dept, dept)']}             | sum(x)
      aggregate  | {measures: ['max(count(*))']}               | not inside another
      aggregate  | {measures: ['max(size)']}                   | unclear
      aggregate  | {measures: ['count(*)'], groupBy: ['1']}    | not given by position
      top-n      | {orderBy: ['dept'], n: 1000001}             | params.n & limit
      top-n      | {orderBy: ['dept'], n: '5'}                 | params.n & whole number
      join       | {with: 'x', on: ['name = dept']}            | do not mix & type=dept:string
      join       | {with: 'x', on: ['dept < dept']}            | a = b
      word-count | {}                                          | params.column & name, dept
      word-count | {column: 'name', keep: '-'}                 | lettersOnly
      word-count | {column: 'name', pattern: 'a'}              | go together
      word-count | {column: 'name', lowerCase: true}           | Did you mean 'lowercase'
      """)
  void refusesAMistakeWithItsPlaceAndARemedy(String type, String params, String mentions) {
    assertThatThrownBy(() -> plan(type, params))
        .isInstanceOf(HowdahException.class)
        .hasMessageContainingAll(mentions.split(" & ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select | {orderBy: ['size']}                | type=size:decimal
      select | {columns: ['zip + 1']}             | type=zip:integer
      select | {where: "dept like '1%'"}          | type=dept:string
      join   | {with: 'x', on: ['zip = dept']}    | type=zip:integer, type=dept:string
      """)
  void aRefusalForHowAColumnWasReadCarriesOtherReadings(
      String type, String params, String remedies) {
    assertThatThrownBy(() -> plan(type, params))
        .isInstanceOfSatisfying(
            HowdahException.class,
            refusal ->
                assertThat(refusal.failure().remedies())
                    .extracting(Remedy::inWords)
                    .containsExactly(remedies.split(", ", -1)));
  }

  @Test
  void anUnclearDateIsNotComparedWithOneThatItCouldNeverEqual() {
    Column day =
        new Column(
            "day",
            Type.STRING,
            null,
            "It is odd.",
            false,
            List.of(Remedy.of("dateOrder", "dmy")),
            null);
    Function<String, Plan> where =
        condition ->
            Plans.of(
                "select",
                Client.JSON.createObjectNode().put("where", condition),
                List.of(new Input("ds_days", List.of(day))));

    assertThat(where.apply("day = '01/02/2024'").columns()).hasSize(1);
    assertThatThrownBy(() -> where.apply("day in ('2024-02-01')")).hasMessageContaining("unclear");
  }

  @Test
  void aColumnCalledTrueWinsOverTheValue() {
    Input table = new Input("ds_counts", List.of(Column.of("TRUE", Type.INTEGER)));

    assertThat(
            Plans.of("select", Client.parse("{columns: ['true + 1', 'false']}"), List.of(table))
                .columns())
        .extracting(Column::type)
        .containsExactly(Type.INTEGER, Type.BOOLEAN);
  }

  @Test
  void nestingIsLimitedButLongFlatExpressionsAreNot() {
    assertThat(
            plan("select", "{where: '" + "(".repeat(50) + "dept > 0" + ")".repeat(50) + "'}")
                .fingerprint())
        .isNotEmpty();
    assertThat(
            plan(
                    "select",
                    "{where: '"
                        + "dept - 1 + ".repeat(2000)
                        + "1 in ("
                        + "1, ".repeat(5000)
                        + "2)'}")
                .fingerprint())
        .isNotEmpty();
    for (String deep :
        List.of(
            "(".repeat(51) + "dept > 0" + ")".repeat(51),
            "not ".repeat(9000) + "dept > 0",
            "dept" + " * 2 / 2".repeat(4000) + " > 0",
            "-".repeat(70_000))) {
      assertThatThrownBy(() -> plan("select", "{where: '" + deep + "'}"))
          .isInstanceOfSatisfying(
              HowdahException.class,
              refusal -> assertThat(refusal.failure().code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }
  }

  @Test
  void patternsThatWouldHangOrFillTheHeapAreRefused() {
    Function<String, Plan> where =
        condition ->
            Plans.of(
                "select", Client.JSON.createObjectNode().put("where", condition), List.of(STAFF));

    for (String pattern :
        List.of(
            "(?i)\u1C80",
            "(?si:[\\x{80}-\\x{ffff}])",
            "(a{999}[)]){999}",
            "(\\Q(\\Ea{999}){999}")) {
      assertThatThrownBy(() -> where.apply("regexp_like(name, '" + pattern + "')"))
          .isInstanceOf(HowdahException.class);
    }
    assertThatThrownBy(() -> where.apply("regexp_like(name, 'a') or ".repeat(101) + "null"))
        .hasMessageContaining("100 patterns");
    assertThat(
            where
                .apply("regexp_like(name, '(?i)中[а-я]" + "|([0-9a-f]{1,4}:){1,7}".repeat(9) + "')")
                .columns())
        .isNotEmpty();
  }

  /**
   * Tasks may run on Java 8, which cannot read back what {@code List.of} and {@code toList} make.
   */
  @Test
  void aPlanHoldsNoCollectionThatJava8Lacks() {
    List<Plan> plans =
        List.of(
            plan(
                "word-count",
                "{column: 'name', stopWords: ['a'], tokenizer: 'pattern', pattern: 'a'}"),
            plan("top-n", "{groupBy: ['dept'], orderBy: ['name'], where: 'dept in (1, 2)'}"),
            plan("select", "{distinct: true, orderBy: ['name']}"),
            plan(
                "aggregate",
                "{groupBy: ['dept'], measures: ['median(dept)'], orderBy: ['dept desc']}"),
            plan("join", "{with: 'x', on: ['dept']}"),
            plan(
                "sql",
                "{tables: {d: 'x'}, query: 'select rank() over (order by dept range 1 preceding), (select count(*) from d where d.dept < input.dept) from input union all values (1, 2) limit 3'}"));

    assertThat(plans)
        .hasSameSizeAs(Catalog.builtIn())
        .allSatisfy(
            plan ->
                assertThat(
                        new String(
                            SerializationUtils.serialize(
                                new ArrayList<>(((Plan.OfStages) plan).stages())),
                            UTF_8))
                    .doesNotContain("java.util.CollSer"));
  }

  @Test
  void theFingerprintFollowsMeaningNotLayout() {
    Optional<String> fingerprint = plan("top-n", "{orderBy: ['dept']}").fingerprint();

    assertThat(plan("top-n", "{n: 5, orderBy: [' DEPT  asc']}").fingerprint())
        .isEqualTo(fingerprint);
    assertThat(plan("top-n", "{orderBy: ['dept desc']}").fingerprint()).isNotEqualTo(fingerprint);
  }
}
