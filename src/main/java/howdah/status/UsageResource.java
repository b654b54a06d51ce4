package howdah.status;

import howdah.http.Authentication;
import howdah.storage.Quotas;
import howdah.work.Database;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.function.ToLongFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

@Path("/v1/usage")
@Tag(name = "Status")
@Blocking
public class UsageResource {
  @Schema(description = "What you keep in Howdah.")
  public record Usage(
      @Schema(description = "What counts against your quota.") long bytes,
      @Schema(description = "Null if you have no quota.") @Nullable Long quotaBytes,
      long datasets,
      long jobs,
      long tables) {}

  private final Database database;
  private final Quotas quotas;

  UsageResource(Database database, Quotas quotas) {
    this.database = database;
    this.quotas = quotas;
  }

  @GET
  @Operation(summary = "See how much you keep")
  public Usage getUsage(@Context RoutingContext request) {
    String owner = Authentication.owner(request);
    ToLongFunction<String> count =
        rows ->
            database
                .query("select count(*) from " + rows + " owner = ?", row -> row.getLong(1), owner)
                .get(0);
    return new Usage(
        quotas.usedBy(owner),
        quotas.quotaOf(owner).orElse(null),
        count.applyAsLong("dataset where precedent is null and"),
        count.applyAsLong("job where"),
        count.applyAsLong("named_table where"));
  }
}
