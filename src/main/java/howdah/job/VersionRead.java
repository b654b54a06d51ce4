package howdah.job;

import howdah.table.TableVersion;

/**
 * The version of a table that a job reads.
 *
 * @param position its place among the job's inputs
 * @param isInText whether the job's statement names it, and no parameter
 * @see TableVersion
 */
record VersionRead(
    int position,
    boolean isInText,
    String table,
    long version,
    boolean isOwn,
    boolean followsFolder) {
  static VersionRead of(int position, boolean isInText, TableVersion fixed) {
    return new VersionRead(
        position, isInText, fixed.table(), fixed.version(), fixed.isOwn(), fixed.followsFolder());
  }
}
