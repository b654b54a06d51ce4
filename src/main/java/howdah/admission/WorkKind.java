package howdah.admission;

/**
 * The kinds of work that can be held up for different reasons, such as a slow client or an outage
 * of HDFS. An owner's work of one kind never waits behind their work of another.
 */
public enum WorkKind {
  UPLOAD("uploads", 2),
  SUBMISSION("submissions", 10),
  DESCRIPTION("reads of datasets and jobs", 6),
  LIST("lists", 10),
  WATCH("calls that wait for large jobs", 0),
  STORED_PAGE("reads of rows", 2),
  STORED_EXPORT("exports", 2),
  HDFS_PAGE("reads of rows", 2),
  HDFS_EXPORT("exports and downloads", 2),
  SMALL_CONVERSION("conversions", 8),
  LARGE_CONVERSION("conversions", 8),
  STAGING("applications being prepared", 3),
  LOAD("loads", 2);

  /** What a message calls it. */
  final String plural;

  /** What a piece takes for its buffers and its description, before any rows or body. */
  final long baseBytes;

  WorkKind(String plural, long baseMib) {
    this.plural = plural;
    baseBytes = baseMib << 20;
  }
}
