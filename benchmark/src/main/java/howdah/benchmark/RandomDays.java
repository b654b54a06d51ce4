package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Publishes random days of one table, with empty days and empty columns, for Spark to read as one.
 */
final class RandomDays {
  private static final int DAYS = 6;
  private static final String HEADER = "id,amount,n,day,word";

  private final Random random;
  private final Howdah howdah;
  private final String folder;
  private final List<String> published = new ArrayList<>();

  RandomDays(Random random, Howdah howdah, String folder) {
    this.random = random;
    this.howdah = howdah;
    this.folder = folder;
  }

  void check(SqlPeer spark, Cluster cluster) throws Exception {
    Path file = Cluster.FOLDER.resolve("day.csv");
    for (int day = DAYS; day > 0; day--) {
      Files.write(file, linesOf(day));
      howdah.upload(file, "&header=true");
      howdah.publish(folder + "/dt=" + day, "parquet");
    }
    List<String> rows = new ArrayList<>();
    spark.query(
        "select id, cast(amount as string), n, day, word, dt from parquet.`"
            + cluster.hdfs()
            + folder
            + "`",
        rows);
    Report.checkEqual(
        "Spark, on " + folder,
        rows.stream().map(row -> row.replaceAll("(?<=\t)null(?=\t)", "")).toList(),
        published);
  }

  /**
   * The day that is published first has values in every column, since nothing else tells their
   * types.
   */
  private List<String> linesOf(int day) {
    int places = 1 + random.nextInt(6);
    List<Supplier<Object>> columns =
        new ArrayList<>(
            List.of(
                () -> BigDecimal.valueOf(1_000_000 + random.nextInt(1_000_000), places),
                () -> random.nextInt(1000),
                () -> LocalDate.ofEpochDay(random.nextInt(30_000)),
                () -> List.of("tea", "jam", "ink").get(random.nextInt(3))));
    columns.replaceAll(values -> day < DAYS && random.nextInt(3) == 0 ? () -> "" : values);
    List<String> lines = new ArrayList<>(List.of(HEADER));
    for (int rows = day == DAYS ? 3 : random.nextInt(4); rows > 0; rows--) {
      String cells =
          published.size()
              + ","
              + columns.stream().map(values -> values.get().toString()).collect(joining(","));
      lines.add(cells);
      published.add(cells.replace(',', '\t') + "\t" + day);
    }
    return lines;
  }
}
