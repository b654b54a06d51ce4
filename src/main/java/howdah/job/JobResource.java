package howdah.job;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.JsonBodies;
import howdah.http.WaitParameters;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import howdah.text.Ids;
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
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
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
  private final Jobs jobs;
  private final JobListings listings;
  private final StatusReader statuses;
  private final Submissions submissions;
  private final JsonBodies bodies;
  private final Admission admission;

  JobResource(
      Jobs jobs,
      JobListings listings,
      StatusReader statuses,
      Submissions submissions,
      JsonBodies bodies,
      Admission admission) {
    this.jobs = jobs;
    this.listings = listings;
    this.statuses = statuses;
    this.submissions = submissions;
    this.bodies = bodies;
    this.admission = admission;
  }

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Submit a job",
      description =
          "The request is checked in full, against the input's columns too, before anything runs."
              + " Beside params, engine chooses where it runs: auto, the default, keeps a small input off YARN; yarn and local insist.")
  @APIResponse(
      responseCode = "200",
      description = "Finished",
      content = @Content(schema = @Schema(implementation = JobView.class)))
  @APIResponse(
      responseCode = "202",
      description = "Accepted, and not finished",
      content = @Content(schema = @Schema(implementation = JobView.class)))
  public Uni<Response> submitJob(
      @Context RoutingContext request,
      @BeanParam WaitParameters waiting,
      @RestQuery @Parameter(hidden = true) @Nullable Boolean dryRun,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    Idempotency.checkKey(key);
    String owner = Authentication.owner(request);
    if (Boolean.TRUE.equals(dryRun)) {
      return dryRunJob(request, body).map(plan -> Response.ok(plan).build());
    }
    return bodies
        .handle(
            request,
            body,
            (json, memory) ->
                answer(
                    owner,
                    submissions.submit(
                        new Submission(
                            owner, Authentication.subject(request), key, JobRequest.of(json)),
                        memory),
                    waiting,
                    memory))
        .chain(answer -> answer)
        .map(
            job ->
                Response.status(job.done() ? 200 : 202)
                    .header(HttpHeaders.LOCATION, "/v1/jobs/" + job.id())
                    .entity(job)
                    .build());
  }

  /** A generated client needs a call of its own for this, since the answer is not a job. */
  @POST
  @Path("dry-run")
  @Operation(
      summary = "Check a job, and run nothing",
      description =
          "Gives the result's columns, the engine and the stages. POST /v1/jobs?dryRun=true does the same.")
  public Uni<Submissions.DryRun> dryRunJob(@Context RoutingContext request, InputStream body) {
    String owner = Authentication.owner(request);
    return bodies.handle(
        request, body, (json, memory) -> submissions.dryRun(owner, JobRequest.of(json), memory));
  }

  /**
   * If the wait fails, the job as it was accepted is the answer: an error would invite a retry, and
   * the job would run twice. A large job is the answer at once if there is no room to hold it.
   */
  private Uni<JobView> answer(
      String owner, Submissions.Accepted accepted, WaitParameters waiting, Reservation memory) {
    JobView job = accepted.job();
    if (job.done() || waiting.duration().isZero() || !accepted.fitsWaitIn(memory)) {
      return Uni.createFrom().item(job);
    }
    return jobs.whenDone(owner, job.id(), waiting.duration())
        .map(over -> jobs.get(owner, job.id(), JobView::of))
        .onFailure()
        .recoverWithItem(job);
  }

  @GET
  @Operation(summary = "List jobs, newest first")
  public Uni<Listing<JobView>> listJobs(
      @Context RoutingContext request,
      @RestQuery @Nullable State state,
      @RestQuery @Nullable String type,
      @RestQuery @Parameter(description = "key:value. With several, a job must have them all.")
          List<String> label,
      @RestQuery
          @Parameter(
              description =
                  "Only those submitted at or after this time, such as 2024-01-31T09:00:00Z, or this day in UTC.")
          @Nullable String since,
      @RestQuery @Parameter(description = "Only those that read this table, dataset or job.")
          @Nullable String input,
      @BeanParam PageParameters paging) {
    return admission.serve(
        request,
        Demand.of(WorkKind.LIST),
        memory ->
            listings.list(
                Authentication.owner(request),
                new JobListings.Filter(state, type, label, since, input),
                paging,
                memory));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a job")
  @NonBlocking
  public Uni<JobView> getJob(
      @Context RoutingContext request, @RestPath String id, @BeanParam WaitParameters waiting) {
    String owner = Authentication.owner(request);
    Supplier<Uni<JobView>> large =
        () ->
            admission.serveDescription(
                request,
                () -> jobs.descriptionMemory(owner, id),
                memory -> jobs.get(owner, id, JobView::of));
    return jobs.whenDone(owner, id, waiting.duration())
        .chain(() -> statuses.readIfSmall(owner, id))
        .chain(small -> small.map(Uni.createFrom()::item).orElseGet(large));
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
    // This also refuses an unknown job before the stream starts.
    long bytes = jobs.descriptionMemory(owner, id);
    request.response().putHeader("X-Accel-Buffering", "no");
    AtomicReference<String> sent = new AtomicReference<>("");
    Uni<Boolean> admitted =
        bytes < StatusReader.SMALL_VIEW
            ? Uni.createFrom().item(true)
            : admission.serve(request, new Demand(WorkKind.WATCH, bytes), memory -> true);
    return admitted
        .onItem()
        .transformToMulti(yes -> jobs.follow(owner, id))
        .map(
            job ->
                isRepeat(Ids.hash(job), sent)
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
    String owner = Authentication.owner(request);
    return admission.serveDescription(
        request, () -> jobs.descriptionMemory(owner, id), memory -> jobs.cancel(owner, id));
  }

  @DELETE
  @Path("{id}")
  @Operation(summary = "Delete a finished job and its result")
  public Uni<Void> deleteJob(@Context RoutingContext request, @RestPath String id) {
    return admission
        .serve(
            request,
            Demand.of(WorkKind.DESCRIPTION),
            memory -> {
              jobs.delete(Authentication.owner(request), id);
              return id;
            })
        .replaceWithVoid();
  }

  private static boolean isRepeat(String hash, AtomicReference<String> latest) {
    return hash.equals(latest.getAndSet(hash));
  }
}
