package howdah.benchmark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.List;

/** Checks that the spellings which Howdah takes from Hive, Spark and Trino give Spark's rows. */
final class SparkSpellings {
  private static final String TABLE =
      "with t as (select * from (values (1, 'a', 5, timestamp '2024-02-29 23:30:00', '{\"k\": [1, {\"m\": \"x\"}]}'), (2, 'a', null, timestamp '2024-03-01 00:10:00', '{\"k\": 2.50}'), (3, 'b', -7, timestamp '1969-12-31 12:00:00', 'broken'), (4, null, 9, null, null), (5, 'a', 1, timestamp '2023-12-31 00:00:00', '[]')) v (id, s, n, t, j)) ";

  private static final List<String> STATEMENTS =
      List.of(
          "select if(n > 1, s, 'no'), nvl(n, 0), ifnull(s, '-'), instr(s, 'b'), pow(n, 2) = n * n from t order by id",
          "select datediff(t, date '2024-02-29'), date_sub(t, 1), date_add(t, n) from t order by id",
          "select from_unixtime(n * 1000000), from_unixtime(n, 'HH:mm:ss'), unix_timestamp(t) from t order by id",
          "select date_format(t, 'EEEE, d MMM yyyy hh:mm a'), date_format(t, 'yy-MM-dd HH') from t order by id",
          "select get_json_object(j, '$.k[1].m'), get_json_object(j, '$.k[0]'), get_json_object(j, '$.z') from t order by id",
          "select s rlike '^a', s not rlike 'b|c', s regexp 'A' from t order by id",
          "select date_format(t + interval 7 days - interval 1 hour 30 minutes + interval -1 month, 'yyyy-MM-dd HH:mm') from t order by id",
          "select id, last_value(n) ignore nulls over w, lag(n) ignore nulls over w, lead(n, 2, 0) ignore nulls over w, nth_value(n, 2) ignore nulls over w from t window w as (order by id) order by id",
          "select id from t left semi join (select 'a' as k union all select 'a') u on s = k order by id",
          "select id from t anti join (select 'a' as s) u using (s) order by id",
          "select id, e from t lateral view explode(array(n, id)) x as e order by id, e nulls last",
          "select id, col from t lateral view outer explode(if(n > 1, array(s), null)) x order by id",
          "select id, array_contains(array(n, 1), 5) and n is not null, array_join(array(s, 'z'), '+') from t where n is not null order by id",
          "select max_by(s, n), min_by(s, n), count_if(n > 0), mode(s), listagg(s, '') within group (order by id desc) from t",
          "select s, count(*), grouping(s) from t group by s with rollup order by 3, 1 nulls last",
          "select id, row_number() over (partition by s order by id desc) as r from t qualify r = 1 order by id");

  private SparkSpellings() {}

  static void compare(Howdah howdah) throws Exception {
    List<String> theirs = new ArrayList<>();
    try (SqlPeer spark = new SqlPeer("spark")) {
      for (String statement : STATEMENTS) {
        spark.query(TABLE + statement, theirs);
        howdah.runStatement(
            "auto", JsonNodeFactory.instance.objectNode().put("query", TABLE + statement));
        Report.checkEqual(
            "Spark, on " + statement,
            theirs.stream().map(row -> row.replaceAll("(?<![^\t])null(?![^\t])", "")).toList(),
            howdah.answer());
      }
    }
    System.out.println(
        "Howdah and Spark agree on " + STATEMENTS.size() + " statements in Spark's spellings.");
  }
}
