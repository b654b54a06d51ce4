package howdah.sql.syntax;

import howdah.error.Messages;
import howdah.text.Text;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** What users know from other databases and Howdah lacks, so that it is not taken for a typo. */
public final class Unsupported {
  private static final String OTHER_CLOCK =
      "Write current_date or now(), which give the job's asOf.";

  /** Advice for each word or symbol that is unsupported syntax if the parser stops at it. */
  private static final Map<String, String> SYNTAX =
      table(
          "into",
          "To write the result to HDFS, give the job an output.",
          "for tablesample collate overlaps symmetric exclude percent ties search cycle",
          "",
          "pivot",
          "Write a column for each value, as in sum(x) filter (where k = 'a').",
          "unpivot",
          "Write cross join lateral (select 'a', a union all select 'b', b) as t(name, value).",
          "minus",
          "Write except.",
          "isnull notnull",
          "Write is null, or is not null.",
          "similar rlike regexp",
          "Write s ~ 'pattern', with the pattern in quotes.",
          "[",
          "For a list's first element, write list ->> 0. Put an odd column name in \"double quotes\".",
          "? $",
          "Give a value its name, as in :since.");

  private static final String AS_ALIAS = " To give a table this name, write as in front of it.";

  /** The words that other engines have before {@code join}. */
  private static final Map<String, String> JOINS =
      table(
          "semi anti",
              "Write left semi join or left anti join, with the table whose rows are kept on the left."
                  + AS_ALIAS,
          "asof", "Join a lateral subquery with order by and limit 1." + AS_ALIAS,
          "positional paste", "Join on row_number() over () of each table." + AS_ALIAS,
          "any", "Join a subquery with distinct on." + AS_ALIAS);

  private static final Map<String, String> CLOCKS =
      table("current_time localtime sysdate", OTHER_CLOCK);

  private static final Map<String, String> FUNCTIONS =
      table(
          "today getdate",
          OTHER_CLOCK,
          "random rand gen_random_uuid uuid",
          "A job gives the same rows whenever it runs.",
          "rollup cube",
          "It belongs right after a statement's group by.",
          "grouping_id",
          "Write grouping(a, b), with the keys.",
          "group_concat",
          "Write string_agg(x, ',').",
          "json_agg jsonb_agg collect_list",
          "Write array_agg(x) filter (where x is not null).",
          "collect_set",
          "Write array_agg(distinct x) filter (where x is not null).",
          "any_value",
          "Write min(x).",
          "regr_r2",
          "Write power(corr(y, x), 2).",
          "approx_count_distinct approx_distinct approx_percentile percentile percentile_approx",
          "Write count(distinct x), or percentile_cont(0.5) within group (order by x). Both are exact.",
          "cbrt",
          "Write power(x, 1 / 3).",
          "div",
          "Write trunc(x / y).",
          "strftime",
          "Write to_char(t, 'YYYY-MM-DD').",
          "date_bin",
          "Write date_trunc('hour', t), or to_timestamp(floor(extract(epoch from t) / 900) * 900).",
          "age months_between",
          "Write to - from, or date_diff('month', from, to).",
          "add_months",
          "Write d + n * interval '1 month'.",
          "make_interval",
          "Write n * interval '1 day'.",
          "make_time make_timestamp make_timestamptz",
          "Write make_date(year, month, day) + hours * interval '1 hour'.",
          "isnull",
          "Write coalesce(x, y), or x is null.",
          "iif",
          "Write if(condition, x, y).",
          "regexp_match regexp_matches regexp_substr",
          "Write regexp_extract(s, 'pattern', group).",
          "split",
          "Write string_to_array(s, ','), or regexp_split_to_array(s, 'pattern').",
          "size array_length array_size",
          "Write cardinality(list).",
          "array_append",
          "Write array_cat(list, array[x]).",
          "element_at",
          "For a list's first element, write list ->> 0.",
          "posexplode",
          "Write cross join unnest(list) with ordinality as t(element, position), which counts from 1.",
          "explode_outer",
          "Write left join unnest(list) as element on true.",
          "sequence range",
          "Write generate_series(first, last, step).",
          "bit_and bit_or pi sin cos tan atan atan2 overlay format md5 ascii chr octet_length regexp_count to_json to_jsonb row",
          "");

  private Unsupported() {}

  private static Map<String, String> table(String... wordsThenAdvice) {
    Map<String, String> table = new HashMap<>();
    for (int i = 0; i < wordsThenAdvice.length; i += 2) {
      for (String word : StringUtils.split(wordsThenAdvice[i])) {
        table.put(word, wordsThenAdvice[i + 1]);
      }
    }
    return Map.copyOf(table);
  }

  /** Throws if the token starts unsupported syntax. Call it only where the token cannot stand. */
  static void checkSyntax(Clause clause, Token token) {
    if (token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.SYMBOL) {
      check(SYNTAX, clause, token.text(), token.start());
    }
  }

  /** Throws if the word, which stands before a join's own words, makes it another kind of join. */
  static void checkJoin(Clause clause, Token word) {
    String advice = word.kind() == Token.Kind.WORD ? JOINS.get(Text.lower(word.text())) : null;
    if (advice != null) {
      throw clause.unsupported(
          word.start(), Messages.quote(Text.lower(word.text()) + " join"), advice);
    }
  }

  /** Throws if {@code name} is a function that other databases have and Howdah lacks. */
  static void checkFunction(Clause clause, Token name) {
    check(FUNCTIONS, clause, name.text(), name.start());
  }

  /** Throws if {@code name}, known to be no column, is a clock such as {@code sysdate}. */
  public static void checkColumn(Clause clause, String name, int position) {
    check(CLOCKS, clause, name, position);
  }

  private static void check(Map<String, String> table, Clause clause, String word, int position) {
    String advice = table.get(Text.lower(word));
    if (advice != null) {
      throw clause.unsupported(position, Messages.quote(word), advice);
    }
  }
}
