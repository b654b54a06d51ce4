package howdah.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How time and memory hold up as a job grows, and when all its rows have one key. */
record LargeJobs(Howdah howdah) {
  private static final long MANY_ROWS = 20_000_000;

  void scale() throws Exception {
    Report.table("Ten times the data, on YARN in the same heaps", "", "Small", "Large", "Ratio");
    growth(
        "Word count, 100 MiB to 1 GiB",
        Data.words(100 * Data.MIB),
        Data.words(Data.GIB),
        "word-count",
        "{}");
    growth(
        "Aggregate, 2 to 20 million distinct keys",
        Data.keys(MANY_ROWS / 10),
        Data.keys(MANY_ROWS),
        "aggregate",
        "{'groupBy': ['v'], 'measures': ['count(*)']}");
    checkWritten(MANY_ROWS);
  }

  private void growth(String title, Path small, Path large, String type, String params)
      throws Exception {
    howdah.upload(small);
    double before = howdah.run(type, "yarn", params).seconds();
    howdah.upload(large);
    double after = howdah.run(type, "yarn", params).seconds();
    Report.row(title, Report.seconds(before), Report.seconds(after), Report.times(after / before));
  }

  void skew() throws Exception {
    Report.table(
        "One group of 20 million rows, on YARN in 512 MB heaps", "", "Time", "Peak memory");
    howdah.upload(Data.keys(1));
    String one = howdah.dataset();
    howdah.upload(Data.keys(MANY_ROWS));
    String many = howdah.dataset();
    onYarn(
        "Median and distinct count",
        "aggregate",
        "{'groupBy': ['g'], 'measures': ['median(v)', 'count(distinct v)']}");
    Report.check(
        howdah.answer().equals(List.of("1\t9999999.5\t20000000")),
        "the median or the count is wrong");
    onYarn(
        "A running total, and the partition's total and least remaining value",
        "sql",
        "{'query': 'select max(a), min(b), max(c) from (select sum(v) over w as a, sum(v) over (w rows between unbounded"
            + " preceding and unbounded following) as b, min(v) over (w rows between current row and unbounded following)"
            + " as c from input window w as (partition by g order by v)) t'}");
    Report.check(
        howdah.answer().equals(List.of("199999990000000\t199999990000000\t19999999")),
        "a window's values are wrong");
    onYarn("Join, with the group as the input", "join", "{'with': '" + one + "', 'on': ['g']}");
    checkWritten(MANY_ROWS);
    howdah.upload(Data.keys(1));
    onYarn(
        "Join, with the group as the other table", "join", "{'with': '" + many + "', 'on': ['g']}");
    checkWritten(MANY_ROWS);
  }

  private void onYarn(String title, String type, String params) throws Exception {
    Run run = howdah.run(type, "yarn", params);
    Report.row(title, Report.seconds(run.seconds()), Report.memory(run));
  }

  private void checkWritten(long rows) throws IOException, InterruptedException {
    Report.check(
        howdah.get("jobs/" + howdah.job()).at("/counts/written").asLong() == rows,
        "a result does not have " + rows + " rows");
  }

  void large() throws Exception {
    Run upload = howdah.upload(Data.words(2 * Data.GIB));
    Run count = howdah.run("word-count", "auto", "{}");
    long words =
        howdah.answer().stream()
            .mapToLong(row -> Long.parseLong(row.substring(row.indexOf('\t') + 1)))
            .sum();
    Report.check(
        words
            == Data.WORDS_IN_A_LINE
                * howdah.get("datasets/" + howdah.dataset()).get("rowCount").asLong(),
        "the words do not add up");
    System.out.printf(
        "%n2 GiB of text: upload %s, word count %s.%n",
        Report.seconds(upload.seconds()), Report.seconds(count.seconds()));
  }
}
