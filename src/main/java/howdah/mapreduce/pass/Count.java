package howdah.mapreduce.pass;

/** Howdah's own Hadoop counters. The service publishes no result that they do not account for. */
public enum Count {
  FILTERED,
  UNMATCHED,
  /** Pairs of rows that a join formed, before its filter. */
  JOINED,
  WRITTEN,
  WRITTEN_BYTES,
  WRITTEN_LONG_ROWS,
  /** Splits that were not read to their end, because the limit was reached. */
  ENDED_EARLY;

  public static final String GROUP = "Howdah";

  /** The counters of this group are for the service's checks, and are not shown to users. */
  public static final String CHECKSUMS = "HowdahChecksums";

  /** The name of the counter for the rows that were read from one of an attempt's tables. */
  public static String read(int table) {
    return table == 0 ? "READ" : table == 1 ? "READ_WITH" : "READ_" + table;
  }
}
