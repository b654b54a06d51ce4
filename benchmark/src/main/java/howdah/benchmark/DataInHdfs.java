package howdah.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Datasets of many files, and the conversion of a large one. */
final class DataInHdfs {
  private static final int PARTITIONS = 1000;
  private static final int FILES_IN_EACH = 10;
  private static final int SMALL_FILES = 305;

  private final Cluster cluster;
  private final Howdah howdah;

  DataInHdfs(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  void manyFiles() throws Exception {
    Report.table("Many files", "", "Time", "Peak memory");
    String folder = cluster.variable("HDFS_FOLDER") + "/days";
    cluster.putMany(dailyFolders(), folder);
    Run found = howdah.find(folder);
    Report.check(
        howdah.get("datasets/" + howdah.dataset()).get("fileCount").asInt()
            == PARTITIONS * FILES_IN_EACH,
        "the dataset does not have every file");
    Report.row(
        "10,000 Parquet files in 1,000 partitions, until `READY`",
        Report.seconds(found.seconds()),
        Report.memory(found));

    Run day =
        Run.median(
            3,
            () ->
                howdah.run(
                    "aggregate",
                    "auto",
                    "{'measures': ['count(*)', 'sum(n)'], 'where': 'day = 17'}"));
    Report.check(howdah.answer().equals(List.of("1000\t49500")), "the partition's sum is wrong");
    long opened = howdah.get("jobs/" + howdah.job()).at("/counters/Howdah/FILES_OPENED").asLong();
    Report.check(opened == FILES_IN_EACH, "the job opened " + opened + " files");
    Report.row(
        "A job on one partition, which opens its 10 files",
        Report.seconds(day.seconds()),
        Report.memory(day));

    Path whole = Data.sales(3 * Data.MIB);
    List<Path> parts = inParts(whole);
    Run one = Run.median(9, () -> howdah.upload(whole));
    Run many = Run.median(9, () -> howdah.upload(parts));
    Report.row("Upload of 3 MiB of CSV in one file", Report.seconds(one.seconds()), "");
    Report.row("The same rows in " + SMALL_FILES + " files", Report.seconds(many.seconds()), "");
  }

  /** Every file has the numbers from 0 to 99. */
  static Path dailyFolders() throws Exception {
    Path folder = Files.createDirectories(Data.FOLDER).resolve("days");
    if (!Files.exists(folder)) {
      Path file = Data.FOLDER.resolve("day.parquet");
      try (SqlPeer duckDb = new SqlPeer("duckdb")) {
        duckDb.query(
            "copy (select i as n, 'store-' || i % 7 as store from range(100) t (i)) to '"
                + file
                + "'",
            new ArrayList<>());
      }
      for (int i = 0; i < PARTITIONS * FILES_IN_EACH; i++) {
        Files.copy(
            file,
            Files.createDirectories(folder.resolve("day=" + i / FILES_IN_EACH))
                .resolve(i + ".parquet"));
      }
    }
    return folder;
  }

  private static List<Path> inParts(Path csv) throws IOException {
    List<String> lines = Files.readAllLines(csv);
    int rows = lines.size() - 1;
    List<Path> parts = new ArrayList<>();
    for (int i = 0; i < SMALL_FILES; i++) {
      List<String> some =
          new ArrayList<>(
              lines.subList(1 + i * rows / SMALL_FILES, 1 + (i + 1) * rows / SMALL_FILES));
      some.add(0, lines.get(0));
      parts.add(
          Files.write(
              Files.createDirectories(Data.FOLDER.resolve("parts")).resolve(i + ".csv"), some));
    }
    return parts;
  }

  void conversion() throws Exception {
    Path file = Data.sales(Data.GIB);
    String path = cluster.variable("HDFS_FOLDER") + "/sales.csv";
    cluster.dfs("-put", file.toString(), path);
    Report.table("Converting 1 GiB of CSV", "", "Time", "Cores busy");
    for (int run = 1; run <= 3; run++) {
      cluster.awaitIdle();
      long before = idleTicks();
      double seconds = howdah.find(path).seconds();
      double busy =
          Runtime.getRuntime().availableProcessors()
              - (double) (idleTicks() - before) / 100 / seconds;
      Report.row(
          "By path, run " + run, Report.seconds(seconds), String.format(Locale.ROOT, "%.1f", busy));
    }
    Report.row("Uploaded", Report.seconds(Run.median(3, () -> howdah.upload(file)).seconds()), "");
    Report.row(
        "The table's share of the file's size",
        Report.times(tableBytes() / (double) Files.size(file)),
        "");
  }

  /** The size of the latest dataset's table, which is what its storage holds. */
  private double tableBytes() throws SQLException {
    try (Connection database = cluster.database();
        PreparedStatement sizes =
            database.prepareStatement(
                "select sum((part ->> 'bytes')::bigint) from dataset, jsonb_array_elements(content -> 'rows' -> 'parts') part where id = ?")) {
      sizes.setString(1, howdah.dataset());
      try (ResultSet sum = sizes.executeQuery()) {
        sum.next();
        return sum.getDouble(1);
      }
    }
  }

  /** Hundredths of a second for which a core has been idle, or has waited for a disk. */
  private static long idleTicks() throws IOException {
    String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1);
    return Long.parseLong(ticks[4]) + Long.parseLong(ticks[5]);
  }
}
