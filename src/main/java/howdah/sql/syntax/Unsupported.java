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
          "into", "To write the result to HDFS, give the job an output.",
          "for tablesample collate overlaps symmetric exclude ignore respect percent ties", "",
          "qualify", "Filter by a window's value in a query around this one.",
          "minus", "Write except.",
          "isnull notnull", "Write is null, or is not null.",
          "similar rlike regexp ~ ~* !~ !~*", "Write regexp_like(s, 'pattern').",
          "^", "Write the product out.",
          "-> ->>", "Write json_extract(s, '$.a[0]').",
          "[", "Howdah has no arrays. Put an odd column name in \"double quotes\".",
          "? $", "Give a value its name, as in :since.");

  private static final String AS_ALIAS = " To give a table this name, write as in front of it.";

  /** The words that other engines have before {@code join}. */
  private static final Map<String, String> JOINS =
      table(
          "semi", "Write where exists (…)." + AS_ALIAS,
          "anti", "Write where not exists (…)." + AS_ALIAS,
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
          "rollup cube grouping",
          "Join a query for each grouping with union all.",
          "string_agg group_concat listagg array_agg json_agg jsonb_agg collect_list collect_set",
          "No aggregate holds a group's values.",
          "mode corr covar_pop covar_samp regr_slope regr_intercept regr_r2 bit_and bit_or any_value",
          "",
          "approx_count_distinct approx_distinct approx_percentile percentile percentile_approx",
          "Write count(distinct x), or percentile_cont(0.5) within group (order by x). Both are exact.",
          "power pow exp ln log log10 cbrt pi sin cos tan atan atan2",
          "Howdah's numbers are exact decimals.",
          "sign trunc div width_bucket",
          "Write it with case, floor or round.",
          "to_char date_format strftime",
          "Write it with date_trunc, extract, or cast(x as string).",
          "to_date to_timestamp",
          "Write parse_timestamp(s, 'yyyy-MM-dd').",
          "to_number",
          "Write cast(s as decimal).",
          "date_bin",
          "Write date_trunc('hour', t).",
          "age datediff",
          "Write date_diff('day', from, to).",
          "ifnull nvl isnull",
          "Write coalesce(x, y).",
          "if iif",
          "Write case when … then … else … end.",
          "ltrim rtrim",
          "Write trim(s), or regexp_replace.",
          "regexp_match regexp_matches regexp_substr",
          "Write regexp_extract(s, 'pattern', group).",
          "lpad rpad repeat reverse initcap translate overlay format concat_ws starts_with md5 ascii chr octet_length regexp_count",
          "",
          "make_date make_time make_timestamp make_timestamptz make_interval to_json to_jsonb array row unnest generate_series string_to_array",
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
