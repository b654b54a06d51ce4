package howdah.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.expression.InvalidValueException;
import howdah.engine.pass.Stage;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.storage.Column;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the oracle cannot hold to PostgreSQL's answers, or never writes. */
class StatementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      select id from sales                                                    => 3; 1; 2; 5; 4
      select id from sales limit 2 offset 1                                   => 1; 2
      select id from sales offset 3 rows fetch first row only                 => 5
      select id, row_number() over (), lag(id) over () from sales limit 2     => 3,1,null; 1,2,3
      select * from (select id from sales order by amount desc) where id <> 4 => 1; 3; 2; 5
      select store, count(*) from sales group by 1                            => a,3; b,1; null,1
      select city, id from sales join stores using (store)                    => Oslo,2; Oslo,3; Oslo,5; Rome,1
      select city from stores union all select 'All' union all select min(city) from sales natural join stores => Rome; Oslo; Bern; All; Oslo
      select 1 / 3, 1 / 0, 7 % 0, 1e30 + 1                                    => 0.33333333333333333333,null,null,1000000000000000000000000000001
      select stddev(amount), variance(id), var_pop(id), stddev(id) filter (where id = 1) from sales => 6.65050123424292484107,2.5,2,null
      select median(amount), percentile_cont(0.95) within group (order by amount), percentile_disc(:half) within group (order by date desc) from sales => 8.75,18.575,2024-02-09
      select bool_and(amount > 5), bool_or(amount > 5) from sales             => false,true
      select order, max(date) as end from sales group by order order by order desc limit 1 => 9,2024-03-02
      select user.name, s.user.name, "user.name" from sales s where user.name like 'a\\_b' => a_b,a_b,a_b
      SELECT Sales.ID FROM SALES WHERE `Order` = 9; -- the last               => 4
      select /* a /* nested */ comment */ 1                                   => 1
      select count(*), max(:trap) from sales where date >= :since and :yes    => 2,x' or '1'='1 :n
      select id from sales where id in (:ids, 4) and id not in (:none) limit :n => 1; 2
      select date :since + interval :n day, coalesce(:nothing, -:half)        => 2024-03-03T00:00:00,-0.5
      select store, id, city from sales full join stores using (store) where id is null or store is null => c,null,Bern; null,4,null
      select * from stores right join (values ('z', 1), ('a', 2.5)) v (store, n) using (store) => a,Oslo,2.5; z,null,1
      select date from sales where id = 1 union select '2024-01-01'           => 2024-01-01; 2024-02-07
      select distinct on (store) store, id from sales order by store, date desc => a,5; b,1; null,4
      select order + id + 1, count(*) from sales group by order + id having count(*) > 1 => 11,2; 14,2
      select (select count(*) from stores t where t.store < s.store) as n, count(*) from sales s group by n => 0,4; 1,1
      select id, sum(amount) over w, count(*) over (w rows 1 preceding) from sales window w as (order by id) limit 2 => 1,20,1; 2,25,2
      select case when id = 1 then (select id from sales t where t.store = s.store) end from sales s order by 1 limit 2 => 1; null
      select substring(city from 2 for 2), position('e' in city), trim(both 'R' from city), city::varchar(2) from stores limit 1 => om,4,ome,Ro
      select id from sales where (store, order) in (('a', 8), ('b', 8)) and (id, 1) <> (2, 1) => 5
      select city from stores, (values ('r'), ('O')) v (p) where city ilike p || '%' and city not like '%' || :trap => Oslo; Rome
      select n from stores t, (select 1) one join lateral (select length(t.city) + 1 as n) l on true limit 1 => 5
      select c::numeric(10, 2) from (values ('9'), ('100'), ('10')) q (c) order by c => 9; 10; 100
          select c::text::int from (values ('9'), ('100'), ('10')) q (c) order by c => 9; 10; 100
          select date(t), n from (values (timestamp '2024-01-01 09:00', 1), (timestamp '2024-01-01 10:00', 2)) q (t, n) order by t desc limit 1 => 2024-01-01,2
          select case when id = 1 then 99 else id end from sales order by id limit 1 => 2
          select max, sum from (select (select max(id) from sales), sum(all id)::int from sales) q => 5,15
          select mod(7, 4), 2.5::decimal(3), every(id > 0) from sales             => 3,3,true
          select timestamp with time zone '2024-01-01 12:00' at time zone 'Europe/Berlin' => 2024-01-01T13:00:00
          select count(*) over (order by d range between current row and interval '7 days' following), count(*) over (order by d range between interval '1 day' following and interval '2 days' following), count(*) over (order by d desc range between current row and interval '1 day' following) from (values (date '0001-01-01'), (date '9999-12-30'), (date '9999-12-31')) q (d) order by d => 1,0,1; 2,1,1; 1,0,2
          select (select sum(c::int) from (values (1, '5'), (9, 'x')) r (i, c) where i = id) from sales order by 1 limit 2 => 5; null
          select id in (select 1), count(*) from sales group by id in (select 1)  => false,4; true,1
          select id, sum(id) over (order by id), row_number() over () from sales order by id limit 2 => 1,1,2; 2,3,3
          ((select 1) union (select 2)) order by 1 desc                           => 2; 1
      select ((select 1) + 1), ((select 1) union (select 1))                  => 2,1
      select store, sum(id), grouping(store) from sales group by store with rollup => a,10,0; b,1,0; null,4,0; null,15,1
      select count(*), count(distinct id) from sales where id < 0 group by cube (store) => 0,0
      select count(*) from sales group by ()                                  => 5
      select string_agg(id, '+'), array_agg(store), listagg(distinct store, '') within group (order by store desc) from sales => 3+1+2+5+4,["a","b","a","a",null],ba
      select string_agg(id, ''), string_agg(city, '') from sales join stores using (store) => 1235,RomeOsloOsloOslo
      select store, string_agg(id, '' order by order desc) from sales group by rollup (store) => a,253; b,1; null,4; null,42531
      select max_by(id, amount), min_by(store, amount), count_if(amount > 6), mode(order) from sales => 1,a,3,7
      select unnest(array_agg(id * 5)) from sales order by 1 limit 2          => 5; 10
      select unnest(array[timestamptz '2024-01-01 10:00+01']) - timestamptz '2024-01-01 00:00Z' => PT9H
      select unnest(string_to_array(user.name, '_')), count(*) from sales group by 1 => a,1; axb,1; b,1; c,2
      select * from unnest('["a", null]', '[1]') with ordinality              => a,1,1; null,null,2
      select e ->> 'a', value -> 'a', * from json_array_elements('[{"a":"x"}]') e => x,"x",{"a":"x"}
      select id, part from sales lateral view outer explode(string_to_array(user.name, '_')) t as part where id in (2, 3) => 3,a; 3,b; 2,null
      select d::date from generate_series(date '2024-01-31', '2024-03-31', '1 month') d => 2024-01-31; 2024-02-29; 2024-03-29
      select n from generate_series(1, 1e30) n limit 2                        => 1; 2
      with recursive up(n) as (select 1 union all select n * 1.5 from up) select n from up limit 3 => 1; 1.5; 2.25
      with recursive way(at, path) as (select 7, array[7] union all select order, path || order from way, sales where order <> all (path) and id in (2, 4)) select path from way => [7]; [7,8]; [7,9]; [7,9,8]; [7,8,9]
      with recursive sales as (select 1 union select 2) select * from sales   => 1; 2
      select id from sales anti join stores using (store)                     => 4
      select city from stores t left semi join sales s on s.store = t.store   => Oslo; Rome
      select store, id, rank() over (partition by store order by date desc) as r from sales qualify r = 1 => a,5,1; b,1,1; null,4,1
      select left(store, 1), count(*) as n from sales group by 1 qualify n = max(count(*)) over () => a,3
      select lag(amount) ignore nulls over w, last_value(amount ignore nulls) over w, lead(amount, 2, 0) ignore nulls over w from sales window w as (order by date) => null,10.5,5; 10.5,20,7; 20,5,0; 5,5,0; 5,7,0
      select sum(t), avg(t), median(t), max(t) from (select id * interval 7 hours 1 minute as t from sales) => P4DT9H15M,PT21H3M,PT21H3M,P1DT11H5M
      select count(*) over (order by t range interval '1 hour' preceding), sum(t) over (order by t) from (select id * interval '1 hour' as t from sales) limit 3 => 1,PT1H; 2,PT3H; 2,PT6H
      select date(from_unixtime(86400)), year(from_unixtime(0))               => 1970-01-02,1970
      select (select string_agg(x, '') from unnest(l) x), (select unnest(l) limit 1) from (values ('["b","a"]')) t (l) => ba,b
      select row_number() over (order by a), rank() over (order by c desc) from (values (1, 1), (1, 2)) t (a, c) qualify row_number() over (order by a) = 1 => 1,2
      select id, row_number() over (order by id) as r from sales qualify sum(r) over (order by id) = 3 => 2,2
      select null <> all (l), '2024-01-05 00:00' = any (t), date '2024-01-05' = any (t) from (select '[]' as l, array_agg(date::timestamp) as t from sales) => true,true,true
      select interval '1 day' + n < now(), extract(epoch from now() - n), n - interval '1 day' < now() from (select null as n) => null,null,null
      """)
  void givesItsRows(String query, String rows) throws IOException, InterruptedException {
    assertThat(Statements.run(query)).isEqualTo(rows);
  }

  @Test
  void aSubqueryThatGivesTwoRowsForOneValueFailsTheJob() {
    assertThatThrownBy(
            () ->
                Statements.run(
                    "select (select id from sales s where s.store = t.store) from stores t"))
        .rootCause()
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("3 rows");
  }

  @Test
  void aNumberThatIsSquaredAgainAndAgainFailsTheJobAtItsLimit()
      throws IOException, InterruptedException {
    String squares =
        "select x from "
            + "(select x * x as x from ".repeat(30)
            + "(select %s as x) q"
            + ") q".repeat(30);

    assertThat(Statements.run(squares.formatted("4 / 4"))).isEqualTo("1");
    assertThatThrownBy(() -> Statements.run(squares.formatted("9")))
        .hasStackTraceContaining("over the limit of 10000 digits");
  }

  @Test
  void aRecursionWithoutAnEndFailsAtItsLimit() {
    assertThatThrownBy(
            () ->
                Statements.run(
                    "with recursive r(n) as (select 1 union all select n from r) select count(*) from r"))
        .hasStackTraceContaining("'r' is over the limit of 100000 rounds");
  }

  @Test
  void aCubeOfThirteenKeysIsOverALimit() {
    assertThatThrownBy(
            () ->
                Statements.plan("select 1 from sales group by cube (id" + ", id".repeat(12) + ")"))
        .hasMessageContaining("4096 grouping sets");
    assertThatThrownBy(
            () ->
                Statements.plan(
                    "select 1 from sales group by id"
                        + (", cube (id" + ", id".repeat(11) + ")").repeat(340)))
        .hasMessageContaining("4096 grouping sets");
  }

  @Test
  void aValueThatFailsIsPlacedByItsOwnExpression() {
    assertThatThrownBy(
            () ->
                Statements.run(
                    "select n + 1 from (select 2 *\n  cast(store as integer) as n from sales where store = 'a')"))
        .hasStackTraceContaining("'a' cannot be cast")
        .hasStackTraceContaining("line 2, column 3 of params.query");
  }

  @Test
  void whereAnExpressionStandsHasNoBearingOnReuse() {
    assertThat(Statements.plan("select sqrt(id) as r from sales").fingerprint())
        .isEqualTo(Statements.plan("select\n  sqrt( id ) as r from sales").fingerprint())
        .isNotEqualTo(Statements.plan("select ln(id) as r from sales").fingerprint());
  }

  @Test
  void groupingSetsReadTheirInputOnce() {
    assertThat(
            Statements.plan("select count(distinct id) from sales group by cube (store, date)")
                .stages())
        .flatMap(Stage::feeds)
        .filteredOn(feed -> feed.table() == 0)
        .hasSize(1);
  }

  @Test
  void aLongChainOfNamedWindowsIsOverALimit() {
    String windows =
        IntStream.range(0, 2800)
            .mapToObj(i -> ", w" + (i + 1) + " as (w" + i + ")")
            .collect(joining());

    assertThatThrownBy(
            () -> Statements.plan("select rank() over w2800 from sales window w0 as ()" + windows))
        .hasMessageContaining("200 selects, tables and named windows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "day = '2024-01-02'",
        "case day when '2024-01-02' then true end",
        "nullif(day, '2024-01-02') is null",
        "day like '2024-01%'",
        "day in (values ('2024-01-02'))",
        "day not in (select '2024-01-02' from stores)",
        "day = (select '2024-01-02')",
        "day = cast(date '2024-01-02' as string)",
        "exists (select 1 from (values ('2024-01-02')) v(d) where d = day)",
        "exists (select 1 from stores join (values ('2024-01-02')) v(day) using (day))",
        "exists (select day from stores except select '2024-01-02')"
      })
  void datesInAnUnclearOrderAreNotMatchedWithOnesThatTheyCouldNeverEqual(String condition) {
    assertThatThrownBy(() -> planOverUnclearDays(condition)).hasMessageContaining("is unclear");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "day = '01/02/2024'",
        "day in (select day from stores group by day)",
        "day = trim(day)",
        "day in (select day from stores intersect select day from sales)",
        "cast(day as string) in (values ('01/02/2024'))"
      })
  void datesInAnUnclearOrderAreMatchedWithTextOfTheirOwnKind(String condition) {
    assertThat(planOverUnclearDays(condition).stages()).isNotEmpty();
  }

  private static Plan.OfStages planOverUnclearDays(String condition) {
    List<Remedy> remedies = List.of(Remedy.of("dateOrder", "dmy"));
    Column day =
        new Column("day", Type.STRING, null, "'01/02/2024' is odd.", false, remedies, null);
    Input days = new Input("ds_days", List.of(day), 1);
    return Statements.plan("select 1 from sales where " + condition, days, days);
  }

  @Test
  void namesAndTypesItsColumnsAsPostgresDoes() {
    Plan.OfStages plan =
        Statements.plan(
            "select S.ID, count(*), Sum(amount), sum(id) total, cast(order as string), id  *  2, avg(id), avg(1), size from sales s group by id, order, size");

    assertThat(plan.columns())
        .extracting(
            each ->
                each.name() + ":" + each.type().spelling() + (each.unclear() == null ? "" : "?"))
        .containsExactly(
            "id:integer",
            "count:integer",
            "sum:decimal",
            "total:integer",
            "order:string",
            "id * 2:integer",
            "avg:decimal",
            "avg_2:decimal",
            "size:string?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      select amout from sales                                   => line 1, column 8 & Did you mean 'amount'
      select s.amout from sales s                               => Did you mean 's.amount'
      select x.id from sales s                                  => no table 'x' here
      select * from sails                                       => Did you mean 'sales'
      select * from input                                       => no table 'input'
      select * from pg_catalog.pg_user                          => no table 'pg_catalog.pg_user'
      select * from read_csv('/etc/passwd')                     => 'read_csv' is not supported
      select * from '/etc/passwd'                               => a table's name, or a query
      select store from sales, stores                           => sales.store or stores.store
      select 1 from sales, sales                                => two tables here are called
      select id, from sales                                     => column 12 & a column or a value should come here
      select id from sales wehre id = 1                         => there is 'id' & Did you mean 'where' for 'wehre'
          selec 1                                                   => Did you mean 'select'
          select id from sales limt 5                               => Did you mean 'limit'
          select '2024-01-01 12:00' at time zone 'Europe/Berlin'    => in that zone, or in UTC
          select 1 from sales where date < '2024-01-31 23:59:59'    => has a time of day
          select (select 2019) from (values (1)) v ("2019")         => also a column's name
          select 1 from sales s group by store having exists (select 1 from stores where sum(s.id) > 1) => outer query's columns is not supported
          select (select sum(s.id)) from sales s group by store     => outer query's columns is not supported
          select 1 where exists (select from sales)                 => no columns is not supported
          select date::timestamp(0) from sales                      => precision is not supported
      select grouping(id) from sales group by rollup (store)    => only what the rows are grouped by
          select 1 from (sales join stores using (store)) j         => a name for a join is not supported
          select id is null = true from sales                       => Put the test in brackets
          select true = not false                                   => Put it in brackets
          select substring(store from '[a-z]+') from sales          => regexp_extract
      select generate_series(date, date) from sales             => needs an interval
      select id from sales join stores                          => on or using
      select 1 from sales join stores using (stor)              => Did you mean 'store'
      select id from sales group by store                       => 'id' differs within a group
      select * from sales group by id                           => 'store' differs within a group
      select (select id) from sales group by store              => differs within a group
      select id * 2 as twice from sales where twice > 2         => repeat its expression
      select id from sales where sum(amount) > 1                => use having
      select id from sales where rank() over (order by id) = 1  => a window function cannot stand here
      select rank() from sales                                  => with over
      select sum(id) over w from sales                          => no window 'w'
      select sum(id) over w from sales window w as (w)          => no window 'w'
      select lag() over () from sales                           => lag(x, rows, default)
      select sum(id) over (order by store range 1 preceding) from sales => a number is needed
      select percentile_cont(95) within group (order by id) from sales  => from 0 to 1
      select id from sales order by 2                           => from 1 to 1
      select id from sales order by :n                          => the same for every row
      select distinct id from sales order by amount             => with distinct
      select id from sales limit -1                             => at least 0
      select id, store from sales union select id from sales    => as many columns
      select id from sales union select city from stores        => do not mix
      select (select id, store from sales)                      => must give one column
      select :sinse                                             => Did you mean 'since'
      select count(s.*) from sales s                            => a star stands only in
      select :nul                                               => NUL
      select :ids                                               => only in in
      delete from sales                                         => select should come here
      select 1; select 2                                        => a second statement is not supported
      with recursive r as (select * from r) select * from r     => its first rows, then union
      with recursive r(n) as (select 1 union select n from r where n not in (select n from r)) select 1 => reads 'r' once
      select (with recursive r(n) as (select id union select n from r) select 1) from sales => outer query's columns is not supported
      select city from sales anti join stores using (store)     => no column 'city'
      select 1 from sales right semi join stores using (store)  => Write left semi join
      select * from sales pivot (sum(id) for store in ('a'))    => 'pivot' is not supported & filter (where
      select 1 from (select 1) ASOF left join stores on true    => 'asof join' is not supported
      select id into copy from sales                            => 'into' is not supported
      select id from sales for update                           => 'for' is not supported
      select top 3 id from sales                                => 'top' is not supported
      select 1 from sales where unnest(store) = 'a'             => gives several rows
      select array_agg(id) from sales order by 1                => the order of lists is not supported
      select string_agg(store, store) from sales                => text in 'single quotes'
      select string_agg(store, '' order by 1) from sales        => not its position
      select string_agg(distinct store, '' order by id) from sales => only by themselves
      select array_agg(id) over () from sales                   => array_agg is not supported
      select today()                                            => Write current_date or now()
      select now(3)                                             => write it as now()
      select sysdate                                            => 'sysdate' is not supported
      select "current_date"                                     => there is no column
      select store[1] from sales                                => list ->> 0
      select unnest(store) || 'a' from sales group by store, unnest(store) => Call it after from
      select store similar to 'a' from sales                    => 'similar' is not supported
      select count(distinct id) over () from sales              => distinct is not supported
      select sum(id) over (rows 1 preceding exclude ties) from sales    => 'exclude' is not supported
      select sum(id) ignore nulls over () from sales            => ignore nulls is not supported
      select (select max(s.id) from stores) from sales s        => outer query's columns is not supported
      select size from sales order by 1                         => unclear & line 2
      select max(s) from (select size as s from sales) t        => unclear
      with t as (select lag(size) over () as s from sales) select 1 from t where s > '5' => unclear
      select city from stores union select size from sales order by 1   => unclear
      select rank() over (order by size) from sales             => unclear
      select 1 from stores where city < all (select size from sales)    => unclear
      select 1 from stores order by (select size from sales)    => unclear
      """)
  void refusesAMistakeWithItsPlaceAndARemedy(String query, String mentions) {
    assertThatThrownBy(() -> Statements.plan(query))
        .isInstanceOf(HowdahException.class)
        .hasMessageStartingWith("params.query: at line 1, column ")
        .hasMessageContainingAll(mentions.split(" & ", -1));
  }

  @Test
  void aMistakeIsPlacedByItsLineAndItsColumnInCharacters() {
    assertThatThrownBy(
            () ->
                Statements.plan(
                    "select id -- first\r\nfrom sales\n\nwhere '😀' = stor\norder by 1"))
        .hasMessageContaining("at line 4, column 13, in 'where '😀' = stor'");
  }
}
