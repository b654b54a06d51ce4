package howdah.jobtype.plan;

import howdah.settings.Settings;
import java.util.List;

/** A kind of job: one that is built in and listed in {@code Catalog}, or one an owner defined. */
public interface JobType {
  String name();

  String description();

  List<Field<?>> parameters();

  /** The parameters of a request that runs on one of the samples, as JSON. */
  String example();

  /**
   * The tables, datasets and jobs that {@code params} names. They follow the job's own input in a
   * plan.
   */
  default List<String> otherInputs(Fields params) {
    return List.of();
  }

  /** The tables that its statement names by themselves. They come last in a plan. */
  default List<TableMention> tablesInText(Fields params, boolean hasInput, Settings.Limits limits) {
    return List.of();
  }

  default boolean needsInput() {
    return true;
  }

  /**
   * Whether a job's {@code counts} are of its own input alone, and say how many of those rows had
   * no partner.
   */
  default boolean countsUnmatched() {
    return false;
  }

  /** Checks the parameters against the inputs' columns. */
  Plan plan(Request request);
}
