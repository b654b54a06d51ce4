package howdah.run;

import howdah.error.Failure;
import java.util.Map;

/** How an attempt ended. */
public sealed interface Outcome {
  /** Diagnostics and log tails, for the job's owner. */
  String log();

  /** Hadoop's counters, by group and name. */
  record Succeeded(Map<String, Map<String, Long>> counters, String log) implements Outcome {}

  /** The job is at fault, or running it again would not help. */
  record Failed(Failure failure, String log) implements Outcome {}

  /** The cluster is at fault, and a new attempt may succeed. */
  record Lost(String reason, String log) implements Outcome {}
}
