package howdah.table;

import howdah.settings.Settings;
import howdah.web.Gate;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Lets only a few pages be in memory at once. */
@Singleton
public class Pages {
  private final Gate gate;

  Pages(Settings settings) {
    gate = new Gate("reads of rows", settings.capacity().pages());
  }

  public <T> Uni<T> inTurn(RoutingContext request, Supplier<T> read) {
    return gate.enter(request).map(place -> read.get());
  }
}
