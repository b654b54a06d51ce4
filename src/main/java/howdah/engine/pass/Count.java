package howdah.engine.pass;

/** Howdah's own Hadoop counters. The service publishes no result that they do not account for. */
public enum Count {
  FILTERED,
  /** Rows that were filtered by their partition or their row group's statistics, and never read. */
  SKIPPED,
  /** Parquet and ORC files, each once for every split that opened it. */
  FILES_OPENED,
  UNMATCHED,
  /** Pairs of rows that a join formed, before its filter. */
  JOINED,
  WRITTEN,
  WRITTEN_BYTES,

  /** Splits that were not read to their end, because the limit was reached. */
  ENDED_EARLY;

  public static final String GROUP = "Howdah";

  /**
   * The counters of this group are not shown to users. It has a checksum under the name of the
   * count of rows that were written, and of each count of rows of text that were read.
   */
  public static final String INTERNAL = "HowdahInternal";

  /** In the internal group, the sum of each part's longest row, which bounds the table's. */
  public static final String LONGEST_ROWS = "LONGEST_ROWS";

  /** In the internal group, how many parts have a row of over a mebibyte. */
  public static final String PARTS_WITH_LONG_ROWS = "PARTS_WITH_LONG_ROWS";

  /** In the internal group, what the rows that were written take as text, and as batches. */
  public static final String BYTES_AS_TEXT = "BYTES_AS_TEXT";

  public static final String BYTES_AS_BATCHES = "BYTES_AS_BATCHES";

  /**
   * In the internal group, with a slot's number after it, what some columns take beyond numbers.
   */
  public static final String EXTRA_BYTES = "EXTRA_BYTES_";

  /** Hadoop allows a job few counters, so the readings of tables from this one on share theirs. */
  private static final int LAST_READING = 11;

  /** The name of the counter for the rows that were read from one of an attempt's tables. */
  public static String read(int table) {
    return table == 0 ? "READ" : table == 1 ? "READ_WITH" : "READ_" + Math.min(table, LAST_READING);
  }

  /** In the internal group, the counter for the splits of one table that ended early. */
  public static String endedEarly(int table) {
    return ENDED_EARLY + "_" + read(table);
  }
}
