package howdah.jobtype;

import howdah.admission.Demand;
import howdah.admission.WorkKind;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.JsonBodies;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/job-types")
@Tag(name = "Job types")
@Blocking
public class JobTypeResource {
  private final JobTypes types;
  private final Definitions definitions;
  private final JsonBodies bodies;
  private final Admission admission;

  JobTypeResource(JobTypes types, Definitions definitions, JsonBodies bodies, Admission admission) {
    this.types = types;
    this.definitions = definitions;
    this.bodies = bodies;
    this.admission = admission;
  }

  @GET
  @Operation(
      summary = "List the job types: those built in, and then your own and those that are shared")
  public Uni<Listing<Catalog.Entry>> listJobTypes(
      @Context RoutingContext request, @BeanParam PageParameters paging) {
    return admission.serve(
        request,
        Demand.of(WorkKind.LIST),
        memory -> types.list(Authentication.owner(request), paging, memory));
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Get a job type, with the JSON Schema of its parameters")
  public Uni<Catalog.Entry> getJobType(
      @Context RoutingContext request,
      @RestPath String name,
      @RestQuery
          @Min(1)
          @Max(Integer.MAX_VALUE)
          @Parameter(description = "A job's typeVersion. By default the latest.")
          @Nullable Integer version) {
    String owner = Authentication.owner(request);
    return admission.serve(
        request,
        Demand.of(WorkKind.DESCRIPTION),
        memory ->
            version == null ? types.describe(owner, name) : types.describe(owner, name, version));
  }

  @PUT
  @Path("{name}")
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Define a job type: a saved query, or a MapReduce jar",
      description =
          "The body is JSON or YAML. Jobs that were submitted before keep the version that they had.")
  @APIResponse(
      responseCode = "200",
      description = "A new version",
      content = @Content(schema = @Schema(implementation = Catalog.Entry.class)))
  @APIResponse(
      responseCode = "201",
      description = "A new type",
      content = @Content(schema = @Schema(implementation = Catalog.Entry.class)))
  public Uni<Response> putJobType(
      @Context RoutingContext request, @RestPath String name, InputStream body) {
    return bodies
        .handleJsonOrYaml(
            request,
            body,
            (definition, memory) ->
                definitions.put(Authentication.owner(request), name, definition))
        .map(
            type ->
                Response.status(Objects.equals(type.version(), 1) ? 201 : 200)
                    .entity(type)
                    .build());
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Delete a job type", description = "Its jobs go on, and their results stay.")
  public void deleteJobType(@Context RoutingContext request, @RestPath String name) {
    definitions.delete(Authentication.owner(request), name);
  }
}
