package howdah.webhook;

import howdah.http.Authentication;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.Cache;

@Path("/v1/webhook-secret")
@Tag(name = "Webhooks")
@Blocking
public class WebhookSecretResource {
  public record WebhookSecret(
      @Schema(description = "whsec_ and then Base64, as Standard Webhooks has it.")
          String secret) {}

  private final Secrets secrets;

  WebhookSecretResource(Secrets secrets) {
    this.secrets = secrets;
  }

  @GET
  @Cache(noStore = true)
  @Operation(summary = "Get the secret that your webhooks are signed with")
  public WebhookSecret getWebhookSecret(@Context RoutingContext request) {
    return new WebhookSecret(secrets.current(Authentication.owner(request)));
  }

  @POST
  @Operation(
      summary = "Make a new secret",
      description = "For a day, messages carry a signature by the one before as well.")
  public WebhookSecret replaceWebhookSecret(@Context RoutingContext request) {
    return new WebhookSecret(secrets.replace(Authentication.owner(request)));
  }
}
