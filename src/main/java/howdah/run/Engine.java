package howdah.run;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A place where attempts run. Each method throws if what the engine depends on is away. */
public interface Engine {
  /**
   * Prepares an attempt and has the caller record it. Nothing runs unless the caller says that it
   * did, and the attempt may not run until it is polled.
   */
  void start(Workload workload, Predicate<Attempt> record);

  /**
   * Looks at an attempt that any replica recorded this long ago. It may wait briefly for news, so
   * it can be called in a loop.
   */
  Observation poll(Attempt attempt, Duration age);

  /** Returns once nothing of the attempt runs or can start, with its applications as they ended. */
  List<Application> stop(Attempt attempt);
}
