package howdah.mapreduce.pass;

/** Howdah's own Hadoop counters. The service publishes no result that they do not account for. */
public enum Count {
  /** Rows of the job's input. */
  READ,
  /** Rows of the table that it is joined with. */
  READ_WITH,
  FILTERED,
  UNMATCHED,
  /** Pairs of rows that a join formed, before its filter. */
  JOINED,
  WRITTEN,
  WRITTEN_BYTES,
  WRITTEN_LONG_ROWS;

  public static final String GROUP = "Howdah";
}
