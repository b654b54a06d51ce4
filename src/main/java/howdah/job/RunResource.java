package howdah.job;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.JsonBodies;
import howdah.http.Problem;
import howdah.http.paging.PageParameters;
import howdah.result.Result;
import howdah.result.ResultParameters;
import howdah.storage.Page;
import howdah.work.Idempotency;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/jobs")
@Tag(name = "Jobs")
@Blocking
public class RunResource {
  private static final long EXPIRY_SECONDS = 3600;

  private final Submissions submissions;
  private final Jobs jobs;
  private final ResultResource results;
  private final JsonBodies bodies;
  private final Admission admission;

  RunResource(
      Submissions submissions,
      Jobs jobs,
      ResultResource results,
      JsonBodies bodies,
      Admission admission) {
    this.submissions = submissions;
    this.jobs = jobs;
    this.results = results;
    this.bodies = bodies;
    this.admission = admission;
  }

  @POST
  @Path("run")
  @Operation(
      summary = "Run a job, and fetch its rows in the same call",
      description =
          "The body is a job's, and the options are those of its results. Location names the job, which is deleted an hour after it is done unless it has its own expiresAfterSeconds. A job that fails is a 422. "
              + Page.EXACT_NUMBERS)
  @APIResponse(
      responseCode = "200",
      description = "The first page",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = Page.class)))
  @APIResponse(
      responseCode = "202",
      description = "No rows yet: the job, whose results can be waited for",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = JobView.class)))
  public Uni<Response> runJob(
      @Context RoutingContext request,
      @RestQuery
          @DefaultValue("50")
          @Min(0)
          @Max(50)
          @Parameter(description = "Seconds to wait for the rows.")
          int wait,
      @BeanParam ResultParameters query,
      @BeanParam PageParameters paging,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    Idempotency.checkKey(key);
    ResultResource.chooseFormat(request, query, paging);
    query.check(request.queryParams().get("equals"), paging);
    String owner = Authentication.owner(request);
    return bodies
        .handle(
            request,
            body,
            (json, memory) -> {
              Submissions.Accepted accepted =
                  submissions.submit(
                      new Submission(
                          owner,
                          Authentication.subject(request),
                          key,
                          JobRequest.of(json),
                          EXPIRY_SECONDS,
                          query::check),
                      memory);
              request.response().putHeader(HttpHeaders.LOCATION, "/v1/jobs/" + accepted.job().id());
              Call call = new Call(request, owner, accepted.job(), query, paging, wait);
              if (accepted.job().done()) {
                // It waits for nothing, and asks anew for the memory of its rows.
                memory.close();
              }
              return accepted.job().done() || accepted.fitsWaitIn(memory)
                  ? call.answer(accepted.result(), accepted.memory())
                  : Uni.createFrom().item(unfinished(accepted.job()));
            })
        .chain(answer -> answer);
  }

  private static Response unfinished(JobView job) {
    return Response.accepted(job).type(MediaType.APPLICATION_JSON).build();
  }

  /** A call whose job has been accepted. */
  private final class Call {
    private final RoutingContext request;
    private final String owner;
    private final JobView accepted;
    private final ResultParameters query;
    private final PageParameters paging;
    private final long deadline;

    Call(
        RoutingContext request,
        String owner,
        JobView accepted,
        ResultParameters query,
        PageParameters paging,
        int seconds) {
      this.request = request;
      this.owner = owner;
      this.accepted = accepted;
      this.query = query;
      this.paging = paging;
      deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    }

    private Duration timeLeft() {
      return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }

    /**
     * In an outage the answer is the job as it was accepted: an error would invite a retry, and the
     * job would run twice.
     */
    Uni<Response> answer(CompletableFuture<Optional<Result>> early, long description) {
      return Uni.createFrom()
          .completionStage(
              early.completeOnTimeout(Optional.empty(), timeLeft().toNanos(), TimeUnit.NANOSECONDS))
          .chain(
              result ->
                  result
                      .map(rows -> withRows(new ResultResource.Found(rows, description)))
                      .orElseGet(this::whenDone))
          .onFailure(failure -> Failures.explain(failure).code() == ErrorCode.BACKEND_UNAVAILABLE)
          .recoverWithItem(() -> unfinished(accepted));
    }

    private Uni<Response> withRows(ResultResource.Found found) {
      return admission.serve(
          request,
          Demand.of(WorkKind.STORED_PAGE),
          memory -> results.rows(request, accepted.id(), found, query, paging, memory));
    }

    private Uni<Response> whenDone() {
      return jobs.whenDone(owner, accepted.id(), timeLeft())
          .chain(
              () ->
                  admission.serveDescription(
                      request,
                      () -> jobs.descriptionMemory(owner, accepted.id()),
                      memory ->
                          jobs.get(owner, accepted.id(), job -> answerOf(job, memory)).get()));
    }

    /** Reads the job within its transaction. The rows are read after that, by the supplier. */
    private Supplier<Response> answerOf(Job job, Reservation memory) {
      Failure error = job.shownError();
      if (error != null) {
        return () -> Problem.answer(error, 422);
      }
      if (!job.state.isDone()) {
        JobView view = JobView.of(job);
        return () -> unfinished(view);
      }
      ResultResource.Found found =
          new ResultResource.Found(job.requireResult(), job.descriptionMemory());
      return () -> results.rows(request, job.id, found, query, paging, memory);
    }
  }
}
