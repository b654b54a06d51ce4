package howdah.job;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import howdah.error.Failure;
import howdah.publish.OutputRequest;
import howdah.run.ApplicationStatus;
import howdah.run.EngineName;
import howdah.storage.Column;
import howdah.webhook.Notification;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(name = "Job")
public record JobView(
    String id,
    String type,
    @Schema(
            description =
                "The version of the type that it was submitted with. Null for one that is built in.")
        @Nullable Integer typeVersion,
    @Nullable String input,
    @Schema(description = "All that it reads, with each table's version.") List<InputView> inputs,
    @JsonRawValue @Schema(implementation = Map.class) String params,
    @JsonRawValue
        @Schema(
            implementation = Map.class,
            description = "Its params, with its type's defaults filled in.")
        String effectiveParams,
    @Schema(description = "What current_date and now() give.") Instant asOf,
    Map<String, String> labels,
    @Schema(description = "The token's subject, or the key's owner.") @Nullable String submittedBy,
    @Nullable OutputRequest output,
    State state,
    boolean done,
    @Schema(description = "What it is doing or waiting for, in words that may change.")
        String phase,
    double progress,
    @Schema(description = "The one chosen; null until the inputs are ready.")
        @Nullable EngineName engine,
    List<Column.View> columns,
    @Nullable String applicationId,
    @Nullable ApplicationStatus yarn,
    @Schema(description = "All that did its work on YARN, oldest first.")
        List<YarnApplication> applications,
    int attempts,
    @Nullable RowCounts counts,
    @JsonRawValue @Schema(implementation = Map.class, description = "Hadoop's, by group and name.")
        String counters,
    Timings timings,
    @Nullable String reusedFrom,
    @Nullable Failure error,
    @Schema(description = "How its webhook stands, if it has one.")
        @Nullable Notification notification,
    Instant createdAt,
    @Nullable Instant startedAt,
    @Nullable Instant finishedAt,
    @Schema(description = "When it will be deleted, once it is done, if it has asked to be.")
        @Nullable Instant expiresAt) {

  public record YarnApplication(
      String id,
      String name,
      String state,
      String finalStatus,
      String queue,
      @Nullable String trackingUrl) {
    static YarnApplication of(ListedApplication listed) {
      ApplicationStatus status = listed.status();
      return new YarnApplication(
          listed.id(),
          listed.name(),
          status.state(),
          status.finalStatus(),
          status.queue(),
          status.trackingUrl());
    }
  }

  @Schema(description = "Each is null until that part is over.")
  public record Timings(
      @Nullable Long queuedMillis,
      @Nullable Long runningMillis,
      @Nullable Long loadingMillis,
      @Nullable Long totalMillis) {
    static Timings of(Job job) {
      return new Timings(
          between(job.createdAt, job.startedAt != null ? job.startedAt : job.finishedAt),
          between(job.startedAt, job.computedAt != null ? job.computedAt : job.finishedAt),
          between(job.computedAt, job.finishedAt),
          between(job.createdAt, job.finishedAt));
    }

    private static @Nullable Long between(@Nullable Instant start, @Nullable Instant end) {
      return start == null || end == null
          ? null
          : Math.max(0, Duration.between(start, end).toMillis());
    }
  }

  /** Call it within the transaction that read the job. */
  static JobView of(Job job) {
    return of(job, job.params(), job.effectiveParams(), job.columns());
  }

  /** Takes the lazy fields as arguments, so that one query can fetch them for many jobs. */
  static JobView of(
      Job job, String params, @Nullable String effectiveParams, List<Column> columns) {
    return new JobView(
        job.id,
        job.type,
        job.typeVersion,
        job.inputId,
        inputsOf(job),
        params,
        requireNonNullElse(effectiveParams, params),
        job.asOf(),
        job.labels,
        job.submittedBy,
        job.output,
        job.state,
        job.state.isDone(),
        job.phase,
        job.progress,
        job.engine,
        Column.views(columns),
        job.applicationId,
        job.yarn,
        job.applications.stream().map(YarnApplication::of).toList(),
        job.attempts,
        job.state == State.SUCCEEDED ? job.counts : null,
        job.counters,
        Timings.of(job),
        job.reusedFrom,
        job.shownError(),
        job.notification,
        job.createdAt,
        job.startedAt,
        job.finishedAt,
        job.expiresAt);
  }

  private static List<InputView> inputsOf(Job job) {
    List<String> ids = job.inputIds();
    return IntStream.range(0, ids.size())
        .mapToObj(
            i ->
                job.versionAt(i)
                    .map(read -> new InputView(read.table(), read.version(), null))
                    .orElseGet(() -> new InputView(null, null, ids.get(i))))
        .distinct()
        .toList();
  }
}
