package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.http.Authentication;
import howdah.http.Gates;
import howdah.http.JsonBodies;
import howdah.http.Listing;
import howdah.http.Paging;
import howdah.http.Waiting;
import howdah.plan.Catalog;
import howdah.result.Result;
import howdah.result.ResultQuery;
import howdah.result.Results;
import howdah.table.Page;
import howdah.text.Ids;
import howdah.work.Changes;
import howdah.work.Idempotency;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/jobs")
@Tag(name = "Jobs")
@Blocking
public class JobResource {
  private static final int LARGE_EVENT = 100_000;

  private final Jobs jobs;
  private final StatusReader statuses;
  private final Submissions submissions;
  private final Results results;
  private final Changes changes;
  private final JsonBodies bodies;
  private final Gates gates;

  JobResource(
      Jobs jobs,
      StatusReader statuses,
      Submissions submissions,
      Results results,
      Changes changes,
      JsonBodies bodies,
      Gates gates) {
    this.jobs = jobs;
    this.statuses = statuses;
    this.submissions = submissions;
    this.results = results;
    this.changes = changes;
    this.bodies = bodies;
    this.gates = gates;
  }

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Submit a job",
      description =
          "The request is checked in full, against the input's columns too, before anything runs.")
  @APIResponse(
      responseCode = "200",
      description = "Finished. A dry run gives only columns and engine.",
      content = @Content(schema = @Schema(implementation = JobView.class)))
  @APIResponse(
      responseCode = "202",
      description = "Accepted, and not finished",
      content = @Content(schema = @Schema(implementation = JobView.class)))
  public Uni<Response> submitJob(
      @Context RoutingContext request,
      @BeanParam Waiting waiting,
      @RestQuery
          @Parameter(
              description = "Check the request and give the result's columns, but run nothing.")
          @Nullable Boolean dryRun,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    Idempotency.checkKey(key);
    String owner = Authentication.owner(request);
    if (Boolean.TRUE.equals(dryRun)) {
      return bodies.handle(
          request,
          body,
          json -> Response.ok(submissions.dryRun(owner, JobRequest.of(json))).build(),
          answer -> true);
    }
    Predicate<JobView> isAnswer = job -> job.done() || waiting.duration().isZero();
    return bodies
        .handle(
            request, body, json -> submissions.submit(owner, key, JobRequest.of(json)), isAnswer)
        .chain(
            job ->
                isAnswer.test(job)
                    ? Uni.createFrom().item(job)
                    : afterWaiting(request, job, waiting))
        .map(
            job ->
                Response.status(job.done() ? 200 : 202)
                    .header(HttpHeaders.LOCATION, "/v1/jobs/" + job.id())
                    .entity(job)
                    .build());
  }

  /**
   * If the wait fails, the job as it was accepted is the answer: an error would invite a retry, and
   * the job would run twice. It is held softly, since many large ones could fill the heap.
   */
  private Uni<JobView> afterWaiting(RoutingContext request, JobView accepted, Waiting waiting) {
    SoftReference<JobView> fallback = new SoftReference<>(accepted);
    return getJob(request, accepted.id(), waiting)
        .onFailure()
        .recoverWithUni(
            failure -> Uni.createFrom().item(fallback.get()).onItem().ifNull().failWith(failure));
  }

  @GET
  @Operation(summary = "List jobs, newest first")
  public Uni<Listing<JobView>> listJobs(
      @Context RoutingContext request,
      @RestQuery @Nullable State state,
      @RestQuery @Nullable String type,
      @BeanParam Paging paging) {
    String known = type == null ? null : Catalog.checkType(type);
    return gates.lists.serve(
        request, () -> jobs.list(Authentication.owner(request), state, known, paging));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a job")
  @NonBlocking
  public Uni<JobView> getJob(
      @Context RoutingContext request, @RestPath String id, @BeanParam Waiting waiting) {
    return whenDone(request, id, waiting).chain(() -> statuses.read(request, id));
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
        @Content(mediaType = MediaType.TEXT_PLAIN, schema = @Schema(type = SchemaType.STRING))
      })
  public Uni<Response> getResults(
      @Context RoutingContext request,
      @RestPath String id,
      @BeanParam Waiting waiting,
      @BeanParam ResultQuery query,
      @BeanParam Paging paging) {
    query.check(request, paging);
    return whenDone(request, id, waiting)
        .chain(
            () ->
                results.answer(
                    request,
                    id,
                    () -> jobs.get(Authentication.owner(request), id, JobResource::resultOf),
                    query,
                    paging));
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

  @GET
  @Path("{id}/events")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  @Operation(
      summary = "Follow a job",
      description =
          "Server-sent events: the job now, then at each change, ending after its final state.")
  @APIResponse(
      responseCode = "200",
      description = "Each event's data is the job",
      content = @Content(schema = @Schema(type = SchemaType.STRING)))
  public Multi<OutboundSseEvent> followJob(
      @Context RoutingContext request, @RestPath String id, @Context Sse sse) {
    String owner = Authentication.owner(request);
    jobs.isDone(owner, id); // Refuses an unknown job before the stream starts.

    request.response().putHeader("X-Accel-Buffering", "no");
    AtomicReference<String> sent = new AtomicReference<>("");
    return gates
        .descriptions
        .pass(request, () -> jobs.get(owner, id, Job::weight) > LARGE_EVENT)
        .chain(
            large ->
                large ? gates.largeEvents.serve(request, () -> true) : Uni.createFrom().item(true))
        .onItem()
        .transformToMulti(
            admitted -> changes.follow(id, () -> jobs.get(owner, id, JobView::of), JobView::done))
        .map(
            job ->
                sent.getAndSet(Ids.hash(job)).equals(sent.get())
                    ? sse.newEventBuilder().comment("unchanged").build()
                    : sse.newEventBuilder()
                        .mediaType(MediaType.APPLICATION_JSON_TYPE)
                        .data(job)
                        .build())
        .onFailure()
        .transform(failure -> new HowdahException(Failures.explain(failure), failure));
  }

  @GET
  @Path("{id}/logs")
  @Produces("text/plain; charset=UTF-8")
  @Operation(summary = "Read the diagnostics and log tails kept for a job")
  public String getLogs(@Context RoutingContext request, @RestPath String id) {
    return jobs.logOf(Authentication.owner(request), id);
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "Cancel a job", description = "Repeatable. A finished job is left as it is.")
  public Uni<JobView> cancelJob(@Context RoutingContext request, @RestPath String id) {
    return gates.descriptions.serve(request, () -> jobs.cancel(Authentication.owner(request), id));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete a finished job and its result")
  public Uni<Void> deleteJob(@Context RoutingContext request, @RestPath String id) {
    return gates.descriptions.run(request, () -> jobs.delete(Authentication.owner(request), id));
  }

  private Uni<Void> whenDone(RoutingContext request, String id, Waiting waiting) {
    return changes.await(
        id, waiting.duration(), () -> jobs.isDone(Authentication.owner(request), id));
  }
}
