package howdah.job;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.admission.Reservation;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.Downloads;
import howdah.http.Negotiation;
import howdah.http.WaitParameters;
import howdah.http.paging.PageParameters;
import howdah.result.Export;
import howdah.result.Result;
import howdah.result.ResultParameters;
import howdah.result.ResultParameters.Format;
import howdah.result.Results;
import howdah.storage.Page;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.output.CloseShieldOutputStream;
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

  /** A result, and the heap that its description takes. */
  record Found(Result result, long memory) {}

  private final Jobs jobs;
  private final Results results;
  private final Admission admission;
  private final ObjectMapper json;

  ResultResource(Jobs jobs, Results results, Admission admission, ObjectMapper json) {
    this.jobs = jobs;
    this.results = results;
    this.admission = admission;
    this.json = json;
  }

  /** For generated clients' sake, OpenAPI lists other formats only at {@link #exportResults}. */
  @GET
  @Path("{id}/results")
  @Operation(
      summary = "Fetch a page of a job's rows",
      description =
          Page.EXACT_NUMBERS
              + " With format, or an Accept header that prefers another to JSON, this call is an export too.")
  @APIResponse(
      responseCode = "200",
      description = "A page",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = Page.class)))
  public Uni<Response> getResults(
      @Context RoutingContext request,
      @RestPath String id,
      @BeanParam WaitParameters waiting,
      @BeanParam ResultParameters query,
      @BeanParam PageParameters paging) {
    chooseFormat(request, query, paging);
    return answer(request, id, waiting, query, paging);
  }

  @GET
  @Path("{id}/export")
  @Operation(
      summary = "Download all of a job's rows as a file",
      description = "Its numbers are exact. The format is csv by default.")
  @APIResponse(
      responseCode = "200",
      description = "The whole result",
      content = {
        @Content(
            mediaType = "text/csv",
            schema = @Schema(type = SchemaType.STRING, format = "binary")),
        @Content(
            mediaType = "application/x-ndjson",
            schema = @Schema(type = SchemaType.STRING, format = "binary")),
        @Content(
            mediaType = MediaType.TEXT_PLAIN,
            schema = @Schema(type = SchemaType.STRING, format = "binary")),
        @Content(
            mediaType = "application/vnd.apache.parquet",
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  public Uni<Response> exportResults(
      @Context RoutingContext request,
      @RestPath String id,
      @BeanParam WaitParameters waiting,
      @BeanParam ResultParameters query) {
    query.defaultTo(
        Negotiation.choose(
            request,
            List.of(Format.CSV, Format.NDJSON, Format.TEXT, Format.PARQUET),
            Format::mediaType));
    if (query.isPage()) {
      throw HowdahException.invalid(
          "format", "for all rows as JSON, use ndjson. Pages are at /v1/jobs/{id}/results.");
    }
    return answer(request, id, waiting, query, new PageParameters());
  }

  /** A page, unless the request asks for an export by its query or its headers. */
  static void chooseFormat(RoutingContext request, ResultParameters query, PageParameters paging) {
    if (!paging.isGiven()) {
      query.defaultTo(Negotiation.choose(request, List.of(Format.values()), Format::mediaType));
    }
  }

  private Uni<Response> answer(
      RoutingContext request,
      String id,
      WaitParameters waiting,
      ResultParameters query,
      PageParameters paging) {
    query.check(request.queryParams().get("equals"), paging);
    String owner = Authentication.owner(request);
    Function<Reservation, Response> answer =
        memory -> {
          Found found =
              jobs.get(owner, id, job -> new Found(job.requireResult(), job.descriptionMemory()));
          return rows(request, id, found, query, paging, memory);
        };
    return jobs.whenDone(owner, id, waiting.duration())
        .chain(
            () ->
                admission.serveDescription(
                    request, () -> jobs.descriptionMemory(owner, id), answer));
  }

  Response rows(
      RoutingContext request,
      String id,
      Found found,
      ResultParameters query,
      PageParameters paging,
      Reservation memory) {
    Result result = found.result();
    memory.require(results.demandOf(result, query, paging).plus(found.memory()));
    if (query.isPage()) {
      Page page = results.page(id, result, query, paging, memory);
      return Negotiation.ok(
              request,
              MediaType.APPLICATION_JSON + ";charset=UTF-8",
              out -> json.writeValue(CloseShieldOutputStream.wrap(out), page))
          .build();
    }
    Export export = results.export(result, query, memory);
    return Downloads.attachment(
        request, export.mediaType(), id + export.suffix(), export.rows(), export::write);
  }
}
