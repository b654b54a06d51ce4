package howdah.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Scan;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.jobtype.plan.Input;
import howdah.testing.Client;
import howdah.testing.Plans;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The stages that statements get, and the limits on making them. */
class PlanningTest {
  private static List<String> stagesOf(String query) {
    return Statements.plan(query).descriptions();
  }

  @Test
  void filtersAndTheChoiceOfColumnsReachTheScans() {
    String query =
        "select city, total from (select store, sum(amount) as total, max(id) from sales group by store) t"
            + " left join stores using (store) where store <> 'b' and city like 'O%' order by total";

    assertThat(stagesOf(query))
        .containsExactly(
            "1. Read sales (store, amount), filtered by store; group by store.",
            "2. Read stores (store, city), filtered by city; join with stage 1 on store, in memory if that is small.",
            "3. Read stage 2; sort by total.");
    Scan scan = Statements.plan(query).stages().get(0).feeds().get(0).scan();
    assertThat(IntStream.range(0, 7).filter(scan::reads)).containsExactly(1, 3);
    assertThat(scan.filter()).isNotNull();
  }

  @Test
  void theSmallerSideIsTheOneToHoldAndNoJoinIsLeftWithoutItsKey() {
    String query =
        "select count(*) from sales a, sales b, stores t where (a.store = t.store and city = 'x' or a.store = t.store and city = 'y') and b.id = a.id";
    Input fewSales = new Input("ds_1", Statements.SALES.columns(), 10);
    Input manyStores = new Input("ds_2", Statements.STORES.columns(), 1_000_000);
    Input manySales = new Input("ds_1", Statements.SALES.columns(), 1_000_000);

    assertThat(Statements.plan(query, manySales, Statements.STORES).descriptions())
        .startsWith("1. Read stores (store, city), filtered by city.")
        .noneMatch(line -> line.contains("without a key"));
    assertThat(Statements.plan(query, fewSales, manyStores).descriptions())
        .anyMatch(line -> line.matches(".*Read stores .*; join with stage.*"));
  }

  @Test
  void aWithThatIsUsedTwiceRunsOnceAndOneThatIsNotUsedNever() {
    List<String> stages =
        stagesOf(
            "with t as (select store, sum(amount) as total from sales group by 1), u as (select * from stores)"
                + " select store from t where total = (select max(total) from t)");

    assertThat(stages).filteredOn(line -> line.contains("Read sales")).hasSize(1);
    assertThat(stages).noneMatch(line -> line.contains("stores"));
  }

  @Test
  void aCorrelatedSubqueryIsOneJoin() {
    assertThat(
            stagesOf(
                "select id from sales s where not exists (select 1 from stores t where t.store = s.store and city > user.name)"))
        .hasSize(3)
        .anyMatch(
            line ->
                line.contains(
                    "no partner in stage 1 on store, with a condition on city, user.name"));
  }

  @Test
  void aJobTypeIsAShortWayToTheSamePlan() {
    JsonNode params =
        Client.parse(
            "{groupBy: ['store'], measures: ['sum(amount) as total'], where: 'id > 1', orderBy: ['total desc'], limit: 2}");

    assertThat(Plans.of("aggregate", params, List.of(Statements.SALES)).descriptions())
        .isEqualTo(
            stagesOf(
                    "select store, sum(amount) as total from sales as input where id > 1 group by 1 order by 2 desc limit 2")
                .stream()
                .map(line -> line.replace("sales", "input"))
                .toList());
  }

  @Test
  void theFingerprintFollowsMeaningAndValuesButNotLayout() {
    Optional<String> fingerprint =
        Statements.plan("select id from sales where amount > 2").fingerprint();

    assertThat(
            Statements.plan("SELECT s.ID\nFROM sales s WHERE (amount > :n); -- note").fingerprint())
        .isEqualTo(fingerprint);
    assertThat(Statements.plan("select id from sales where amount > :half").fingerprint())
        .isNotEqualTo(fingerprint);
  }

  private static String chain(int steps, String first, String next) {
    return IntStream.range(1, steps)
        .mapToObj(i -> ", t" + i + " as (" + next.replace("#", "t" + (i - 1)) + ")")
        .collect(joining("", "with t0 as (" + first + ")", " select * from t" + (steps - 1)));
  }

  static Stream<Arguments> largeStatements() {
    return Stream.of(
        arguments(chain(99, "select 1 as x", "select x + x - x as x from # where x * x > 0"), "1"),
        arguments(
            chain(40, "select 1 as x", "select max(a.x) as x from # a join # b using (x) limit 1"),
            "1"),
        arguments(
            "select sum(n) from (select 1 as n" + " union all select 1".repeat(190) + ") t", "191"),
        arguments(
            IntStream.range(1, 60)
                .mapToObj(i -> " join stores t" + i + " using (store)")
                .collect(joining("", "select count(*) from stores", "")),
            "3"),
        arguments(
            "select "
                + "(select ".repeat(40)
                + "store"
                + ")".repeat(40)
                + " from stores where city = 'Oslo'",
            "a"),
        arguments(
            "select count(*) from sales where id in (values (0)" + ", (2)".repeat(5000) + ")",
            "1"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("largeStatements")
  void aStatementWithinTheLimitsRuns(String query, String rows)
      throws IOException, InterruptedException {
    assertThat(Statements.run(query)).isEqualTo(rows);
  }

  static Stream<Arguments> statementsOverALimit() {
    String doubling = chain(40, "select store", "select a.store from # a, # b");
    String functions =
        IntStream.range(0, 201).mapToObj(i -> "lag(id, " + i + ") over ()").collect(joining(", "));
    return Stream.of(
        arguments("select 1" + " ".repeat(70_000), "65536 characters"),
        arguments(
            "select * from " + "(select * from ".repeat(51) + "sales" + ") t".repeat(51),
            "50 levels"),
        arguments("(".repeat(30_000) + "select 1", "50 levels"),
        arguments(
            "select 1" + " union select 1".repeat(200), "200 selects, tables and named windows"),
        arguments("select " + functions + " from sales", "200 window functions"),
        arguments("select *" + ", *".repeat(300) + " from sales", "2000 columns"),
        arguments("select (" + doubling + ") from stores", "steps of planning"));
  }

  @Test
  void aLongValueCannotBeNamedWithoutEnd() {
    ObjectNode params =
        Client.JSON.createObjectNode().put("query", "select :v" + " || :v".repeat(1000));
    params.putObject("values").put("v", "x".repeat(100_000));

    assertThatThrownBy(() -> Plans.of("sql", params, List.of()))
        .hasMessageContaining("2000000 characters");
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("statementsOverALimit")
  void aStatementOverALimitIsRefusedWithTheLimit(String query, String limit) {
    assertThatThrownBy(() -> Statements.plan(query))
        .hasMessageContaining(limit)
        .isInstanceOfSatisfying(
            HowdahException.class,
            refusal -> assertThat(refusal.failure().code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
  }
}
