package howdah.run;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import java.util.Optional;

/**
 * Decides whether work gets another attempt, and where.
 *
 * @param requested the engine that the work asked for
 * @param faults how many attempts at its current stage have gone wrong before this one
 */
public record RetryPolicy(EngineName requested, int faults) {
  private static final int MOST_FAULTS = 3;

  /** Empty if the work has failed for good. */
  public Optional<EngineName> nextEngine(EngineName last, Outcome outcome) {
    boolean mayMove = last == EngineName.LOCAL && requested != EngineName.LOCAL;
    if (faults + 1 >= MOST_FAULTS) {
      return Optional.empty();
    } else if (outcome instanceof Outcome.Failed failed) {
      return mayMove && failed.needsRoom() ? Optional.of(EngineName.YARN) : Optional.empty();
    }
    // Work that has lost two workers may itself be crashing them, so it moves to YARN.
    return Optional.of(
        mayMove && (faults > 0 || requested == EngineName.YARN) ? EngineName.YARN : last);
  }

  /** What the user is told when there is no further attempt. */
  public static Failure failureOf(Outcome outcome) {
    return outcome instanceof Outcome.Lost lost
        ? Failure.of(
            ErrorCode.CLUSTER_FAULT,
            "The cluster lost " + MOST_FAULTS + " attempts. The last time, " + lost.reason())
        : ((Outcome.Failed) outcome).failure();
  }
}
