package howdah.hadoop;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Tells an outage of HDFS, which background work waits out, from a permanent failure. No list of
 * Hadoop's errors is complete, so an error that is not known to be temporary is tested: it is
 * permanent if the work keeps meeting it while HDFS can write other files.
 */
@Singleton
public class Outages {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final int FEWEST_FAILURES = 4;

  /** Work that has not failed for this long has got past its failure, or has ended. */
  private static final Duration FORGET_AFTER = Duration.ofMinutes(10);

  private record Streak(Instant first, Instant latest, int failures) {}

  private final Hdfs hdfs;
  private final Map<String, Streak> streaks = new ConcurrentHashMap<>();

  Outages(Hdfs hdfs) {
    this.hdfs = hdfs;
  }

  /**
   * What an exception means for the job, dataset or storage whose id is {@code workId}. The code is
   * {@code BACKEND_UNAVAILABLE} only if the work should wait and try again.
   */
  public Failure failureOf(String workId, Throwable thrown) {
    Failure failure = Failures.explain(thrown);
    if (Hdfs.isOutOfSpace(thrown)) {
      return Failure.of(ErrorCode.OUT_OF_SPACE, failure.detail());
    }
    Hdfs.UnclassifiedFailure refusal =
        ExceptionUtils.throwableOfType(thrown, Hdfs.UnclassifiedFailure.class);
    if (refusal == null || !hdfsWorks()) {
      streaks.remove(workId);
      return failure;
    }
    return lasts(workId)
        ? Failure.of(
            ErrorCode.CLUSTER_FAULT,
            failure.detail()
                + " It works for other files, so waiting will not help. The service's log has Hadoop's message.")
        : failure;
  }

  private boolean hdfsWorks() {
    try {
      hdfs.checkByWriting();
      return true;
    } catch (HowdahException away) {
      return false;
    }
  }

  private boolean lasts(String workId) {
    Instant now = Instant.now();
    streaks.values().removeIf(streak -> streak.latest().isBefore(now.minus(FORGET_AFTER)));
    Streak streak =
        streaks.merge(
            workId,
            new Streak(now, now, 1),
            (earlier, next) -> new Streak(earlier.first(), now, earlier.failures() + 1));
    return streak.failures() >= FEWEST_FAILURES && streak.first().isBefore(now.minus(PATIENCE));
  }
}
