package howdah.publish;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import howdah.error.Failure;
import howdah.run.Attempt;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.work.StoredAsJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import java.util.Optional;

/**
 * The database row of a result that is being published, and its transitions. It exists from the
 * choice of its first engine until its job ends, and changes only in a transaction that has locked
 * the job.
 */
@Entity
public class Publication {
  /** How far publishing has come. Only a large result in Parquet passes through Measured. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(name = "begun", value = Begun.class),
    @JsonSubTypes.Type(name = "measured", value = Measured.class),
    @JsonSubTypes.Type(name = "drafted", value = Drafted.class),
    @JsonSubTypes.Type(name = "moving", value = Moving.class),
    @JsonSubTypes.Type(name = "undoing", value = Undoing.class)
  })
  sealed interface Step {}

  record Begun() implements Step {}

  /** An attempt has found a large result's widest values, by which Parquet's types are chosen. */
  record Measured(StoredTable extremes) implements Step {}

  /** An attempt has written all parts into the draft, {@code folder}. */
  record Drafted(String folder, String storage, int parts) implements Step {}

  /** The draft and its targets have been checked. Any of the moves may have been made. */
  record Moving(Drafted draft, List<Moves.Move> moves) implements Step {}

  /** A move could not be made, and those before it are being taken back. */
  record Undoing(Moving moving, Failure cause) implements Step {}

  @Id String jobId = "";

  String owner = "";

  @StoredAsJson OutputRequest output;

  @StoredAsJson StoredTable result;

  @StoredAsJson Step step = new Begun();

  Publication() {}

  Publication(String jobId, String owner, OutputRequest output, StoredTable result) {
    this.jobId = jobId;
    this.owner = owner;
    this.output = output;
    this.result = result;
  }

  public long resultBytes() {
    return result.logicalBytes();
  }

  /** What its attempts read: the result, and the extremes once they are known. */
  public List<StoredRows> tables() {
    return step instanceof Measured measured
        ? List.of(result, measured.extremes())
        : List.of(result);
  }

  /** Moves to the next step after {@code attempt} has succeeded, with the output it wrote. */
  public void complete(Attempt.OfStages attempt, StoredTable written) {
    String draft = attempt.expected().draft();
    step =
        draft == null
            ? new Measured(written)
            : new Drafted(draft, attempt.storage(), attempt.expected().parts());
  }

  public boolean isDrafted() {
    return step instanceof Drafted;
  }

  /** Empty until all parts are written. */
  Optional<Drafted> draft() {
    Step reached = step instanceof Undoing undoing ? undoing.moving() : step;
    return reached instanceof Moving moving
        ? Optional.of(moving.draft())
        : reached instanceof Drafted drafted ? Optional.of(drafted) : Optional.empty();
  }
}
