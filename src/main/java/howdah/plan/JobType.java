package howdah.plan;

import java.util.List;

/** A kind of job. To add one, implement this, list it in {@link Catalog}, and write its pass. */
interface JobType {
  String name();

  String description();

  List<Field<?>> parameters();

  /** The parameters of a request that runs on one of the samples, as JSON. */
  String example();

  /** Checks the parameters against the inputs' columns. */
  Plan plan(Request request);
}
