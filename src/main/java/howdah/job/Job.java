package howdah.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.error.Failure;
import howdah.result.Result;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.EngineName;
import howdah.table.Column;
import howdah.table.Table;
import howdah.work.Leased;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.Mutability;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.java.Immutability;
import org.jspecify.annotations.Nullable;

/** A job's row: the request, how far it has come, and what came of it. */
@Entity
@DynamicUpdate
class Job extends Leased {

  String type = "";
  String inputId = "";
  @Nullable String withId;

  /** JSON, as it was sent. With the inputs' columns, it gives the plan. */
  String params = "{}";

  @Enumerated(EnumType.STRING)
  EngineName requestedEngine = EngineName.AUTO;

  boolean reuse;
  Instant deadline = Instant.EPOCH;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  List<Column> columns = List.of();

  @Enumerated(EnumType.STRING)
  State state = State.QUEUED;

  String phase = "";
  double progress;

  /** Null until the inputs are ready. */
  @Enumerated(EnumType.STRING)
  @Nullable EngineName engine;

  /** Identifies the inputs, the plan and the job code. */
  @Nullable String fingerprint;

  /** The hash of the job code that the work so far was done by. */
  @Nullable String jar;

  /** With the next three, the work in hand. All four are dropped when the job is done. */
  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable List<Table> inputs;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Attempt attempt;

  /** The first pass's rows, waiting for the sort. */
  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Table unsorted;

  /** The result's rows, waiting to be loaded. */
  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Table output;

  int attempts;

  /** How many attempts at the current pass the cluster has lost. */
  int faults;

  @Nullable String applicationId;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  Application.@Nullable Status yarn;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  JobView.@Nullable Counts counts;

  /** JSON. It is most of a status answer, and is passed on without being parsed. */
  String counters = "{}";

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Result result;

  @Nullable String reusedFrom;

  /** On an unfinished job, why it will fail once nothing of it runs. */
  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Failure error;

  @Nullable Instant readyAt;
  @Nullable Instant startedAt;
  @Nullable Instant computedAt;
  @Nullable Instant finishedAt;

  @Override
  public long weight() {
    return (long) params.length() + counters.length() + Column.weight(columns);
  }

  List<String> inputIds() {
    return withId == null ? List.of(inputId) : List.of(inputId, withId);
  }

  JsonNode parameters() {
    return StoredJson.parse(params);
  }

  /** The tables that the pass in hand reads. */
  List<Table> passInputs() {
    return unsorted != null ? List.of(unsorted) : requireNonNull(inputs);
  }

  /** Whether it has been cancelled, has run out of time, or has failed. */
  boolean mustStop() {
    return state == State.CANCELLING || error != null || !now.isBefore(deadline);
  }

  /** Puts it in an engine's queue. */
  void waitFor(EngineName next) {
    engine = next;
    report(
        next == EngineName.LOCAL ? "Waiting for a local worker" : "Waiting for a turn on YARN", 0);
  }

  /** Progress is kept in hundredths, and never goes back. */
  void report(String doing, double reached) {
    if (state != State.CANCELLING) {
      phase = doing;
    }
    progress = Math.max(progress, Math.floor(100 * reached) / 100);
  }
}
