package howdah.http;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.ws.rs.DefaultValue;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;

/** The query parameter of every call that can wait. */
public class WaitParameters {
  @RestQuery
  @DefaultValue("0")
  @Min(0)
  @Max(50)
  @Parameter(description = "Seconds to wait for it to finish. The answer comes as soon as it does.")
  public int wait;

  public Duration duration() {
    return Duration.ofSeconds(wait);
  }
}
