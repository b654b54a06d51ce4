package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.Downloads;
import howdah.http.WaitParameters;
import howdah.paging.PageParameters;
import howdah.result.Export;
import howdah.result.Result;
import howdah.result.ResultParameters;
import howdah.result.Results;
import howdah.table.Page;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path("/v1/jobs")
@Tag(name = "Jobs")
@Blocking
public class ResultResource {

  private record Found(Result result, long memory) {}

  private final Jobs jobs;
  private final Results results;
  private final Admission admission;

  ResultResource(Jobs jobs, Results results, Admission admission) {
    this.jobs = jobs;
    this.results = results;
    this.admission = admission;
  }

  @GET
  @Path("{id}/results")
  @Operation(summary = "Fetch a job's rows")
  @APIResponse(
      responseCode = "200",
      description = "A page, or the whole result in the format asked for",
      content = {
        @Content(
            mediaType = MediaType.APPLICATION_JSON,
            schema = @Schema(implementation = Page.class)),
        @Content(mediaType = "text/csv", schema = @Schema(type = SchemaType.STRING)),
        @Content(mediaType = "application/x-ndjson", schema = @Schema(type = SchemaType.STRING)),
        @Content(mediaType = MediaType.TEXT_PLAIN, schema = @Schema(type = SchemaType.STRING)),
        @Content(
            mediaType = "application/vnd.apache.parquet",
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  public Uni<Response> getResults(
      @Context RoutingContext request,
      @RestPath String id,
      @BeanParam WaitParameters waiting,
      @BeanParam ResultParameters query,
      @BeanParam PageParameters paging) {
    query.check(request.queryParams().get("equals"), paging);
    String owner = Authentication.owner(request);
    Function<Reservation, Response> answer =
        memory -> {
          Found found =
              jobs.get(owner, id, job -> new Found(resultOf(job), job.descriptionMemory()));
          Result result = found.result();
          memory.require(results.demandOf(result, query, paging).plus(found.memory()));
          if (query.isPage()) {
            Page page = results.page(id, result, query, paging, memory);
            return Response.ok(page, MediaType.APPLICATION_JSON).build();
          }
          Export export = results.export(result, query, memory);
          return Downloads.attachment(
              request, export.mediaType(), id + export.suffix(), export.rows(), export::write);
        };
    return jobs.whenDone(owner, id, waiting.duration())
        .chain(() -> admission.describe(request, () -> jobs.descriptionMemory(owner, id), answer));
  }

  private static Result resultOf(Job job) {
    Result result = job.result();
    if (result != null) {
      return result;
    }
    if (!job.state.isDone()) {
      throw new HowdahException(
          ErrorCode.JOB_NOT_FINISHED,
          "The job is " + job.state + ". Add wait=50 to wait for its rows.");
    }
    throw new HowdahException(
        ErrorCode.JOB_HAS_NO_RESULT,
        job.state == State.FAILED
            ? "The job failed. " + requireNonNull(job.error).detail()
            : "The job was cancelled.");
  }
}
