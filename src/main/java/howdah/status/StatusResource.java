package howdah.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

@Path("/v1/status")
@Tag(name = "Status")
public class StatusResource {
  public record ClusterStatus(
      Dependencies.Status postgresql,
      Dependencies.Status hdfs,
      Dependencies.Status yarn,
      @JsonInclude(JsonInclude.Include.NON_NULL) Dependencies.@Nullable Status metastore) {}

  private final Dependencies dependencies;

  StatusResource(Dependencies dependencies) {
    this.dependencies = dependencies;
  }

  @GET
  @Operation(summary = "See which of PostgreSQL, HDFS, YARN and any metastore is away, and why")
  public ClusterStatus getStatus() {
    return new ClusterStatus(
        dependencies.of("postgresql"),
        dependencies.of("hdfs"),
        dependencies.of("yarn"),
        dependencies.ofMetastore());
  }
}
