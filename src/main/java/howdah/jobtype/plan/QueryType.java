package howdah.jobtype.plan;

import howdah.sql.binding.Selection;

/** A job type whose result is a relation over its inputs, which is planned into stages. */
public interface QueryType extends JobType {
  Selection select(Request request);

  @Override
  default Plan plan(Request request) {
    return Plan.OfStages.of(select(request), request);
  }
}
