package howdah.testing;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.jobtype.Catalog;
import howdah.jobtype.TypeVersion;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import java.time.Instant;
import java.util.List;

/** Plans jobs of the types that are built in, with the default settings. */
public final class Plans {
  private static final Catalog CATALOG = new Catalog(TestSettings.DEFAULTS);

  public static final Instant AS_OF = Instant.parse("2024-02-29T23:30:00.5Z");

  private Plans() {}

  public static Plan.OfStages of(String type, JsonNode params, List<Input> inputs) {
    return (Plan.OfStages) CATALOG.plan(new TypeVersion(type, null), params, inputs, AS_OF);
  }
}
