package howdah.status;

import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/**
 * A replica is ready while it has PostgreSQL. Hadoop's state is shown but decides nothing: without
 * it stored results can still be read and jobs queued, and every replica would drop out together.
 */
@Readiness
@Singleton
class Ready implements HealthCheck {
  private final Dependencies dependencies;

  Ready(Dependencies dependencies) {
    this.dependencies = dependencies;
  }

  @Override
  public HealthCheckResponse call() {
    HealthCheckResponseBuilder response =
        HealthCheckResponse.named("dependencies").status(dependencies.of("postgresql").up());
    for (String name : List.of("postgresql", "hdfs", "yarn")) {
      Dependencies.Status status = dependencies.of(name);
      response.withData(name, status.up() ? "up" : "away: " + status.detail());
    }
    return response.build();
  }
}
