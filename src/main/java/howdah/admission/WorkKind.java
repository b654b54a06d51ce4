package howdah.admission;

/**
 * The kinds of work that can be held up for different reasons, such as a slow client or an outage
 * of HDFS. An owner's work of one kind does not wait behind their work of another, unless both are
 * heavy.
 */
public enum WorkKind {
  UPLOAD("uploads", 2),
  SMALL_BODY("submissions", 2),
  SUBMISSION("submissions", 10),
  LARGE_SUBMISSION("large submissions", 10),
  DESCRIPTION("reads of datasets and jobs", 2),
  LIST("lists", 2),
  WATCH("calls that wait for large jobs", 0),
  STORED_PAGE("reads of rows", 2),
  STORED_EXPORT("exports", 2),
  HDFS_PAGE("reads of rows", 2),
  HDFS_EXPORT("exports and downloads", 2),
  SMALL_CONVERSION("conversions", 8),
  LARGE_CONVERSION("conversions", 8),
  QUICK_RUN("quick runs", 1),
  STAGING("applications being prepared", 3),
  PROGRAM_FILES("programs' inputs and outputs", 4),
  LOAD("loads", 2),
  MERGE("merges", 2);

  /** What an error message calls work of this kind. */
  final String plural;

  /** The bytes that any work of this kind takes for buffers, before its demand's extra bytes. */
  final long baseBytes;

  WorkKind(String plural, long baseMib) {
    this.plural = plural;
    baseBytes = baseMib << 20;
  }
}
