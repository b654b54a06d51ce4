package howdah.run;

import howdah.error.Failure;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.Map;

/** How an attempt ended. */
public sealed interface Outcome {
  /** Diagnostics and log tails, for the job's owner. */
  String log();

  /** An engine says that the attempt has finished. The counters are by group and name. */
  record Finished(Map<String, Map<String, Long>> counters, String log) implements Outcome {}

  /**
   * The attempt has finished, and its counters account for what it read and wrote.
   *
   * @param rowsRead how many rows it read from each of the plan's tables so far
   * @param inputsChecked false if a limit ended its reading early, so that a table of text went
   *     unchecked
   */
  record Verified(
      StoredTable output,
      List<Long> rowsRead,
      boolean inputsChecked,
      Map<String, Map<String, Long>> counters,
      String log)
      implements Outcome {
    /** The name of the stage that wrote the output. */
    public String stage() {
      return output.fingerprint();
    }
  }

  /**
   * The job is at fault, or running it again would not help.
   *
   * @param needsRoom whether it might succeed with more memory or disk
   */
  record Failed(Failure failure, boolean needsRoom, String log) implements Outcome {}

  /** The cluster is at fault, and a new attempt may succeed. */
  record Lost(String reason, String log) implements Outcome {}
}
