package howdah.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of some work, which writes to storage of its own. It is recorded in PostgreSQL before it
 * starts, and holds all that any replica needs to follow it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "local", value = Attempt.Local.class),
  @JsonSubTypes.Type(name = "yarn", value = Attempt.OnYarn.class),
  @JsonSubTypes.Type(name = "program", value = Attempt.OfProgram.class)
})
public sealed interface Attempt {
  /** The folder or file, within its storage, that holds the rows that it writes. */
  String OUTPUT = "rows";

  String storage();

  EngineName engine();

  /** Whether it finishes its plan, so that no further attempt follows a success. */
  boolean endsPlan();

  /** Roughly what fraction of its job's remaining work this attempt does. */
  double share();

  /** The job's phase until the engine has more to tell. */
  String firstPhase();

  /** An attempt whose tasks run Howdah's own stages. */
  sealed interface OfStages extends Attempt {
    Expectation expected();

    @Override
    default boolean endsPlan() {
      return expected().last();
    }

    @Override
    default double share() {
      return expected().share();
    }
  }

  /** It runs in a worker of the replica that started it, and ends if that replica does. */
  record Local(String storage, Expectation expected) implements OfStages {
    @Override
    public EngineName engine() {
      return EngineName.LOCAL;
    }

    @Override
    public String firstPhase() {
      return "Running on the local engine";
    }
  }

  /**
   * One YARN application, which any replica can send, follow or stop.
   *
   * @param submission what to send to YARN, in Base64, until YARN is seen to know the application
   * @param recordedAtMillis by PostgreSQL's clock
   */
  record OnYarn(
      String storage,
      Expectation expected,
      String applicationId,
      @Nullable String submission,
      long recordedAtMillis)
      implements OfStages {
    @Override
    public EngineName engine() {
      return EngineName.YARN;
    }

    @Override
    public String firstPhase() {
      return "Submitting to YARN";
    }

    public OnYarn recordedAt(Instant now) {
      return new OnYarn(storage, expected, applicationId, submission, now.toEpochMilli());
    }

    /**
     * Drops the submission, so that it is never sent again. If YARN had forgotten the id, sending
     * it would start a second master.
     */
    public OnYarn sent() {
      return new OnYarn(storage, expected, applicationId, null, recordedAtMillis);
    }
  }

  /**
   * A program's driver, which ends if the replica that started it does.
   *
   * @param tag the tag of the applications of all the job's attempts. This attempt's also have
   *     {@code storage} as a tag.
   */
  record OfProgram(String storage, String tag) implements Attempt {
    public static final String FIRST_PHASE = "Starting the program";

    @Override
    public EngineName engine() {
      return EngineName.YARN;
    }

    @Override
    public boolean endsPlan() {
      return true;
    }

    @Override
    public double share() {
      return 1;
    }

    @Override
    public String firstPhase() {
      return FIRST_PHASE;
    }
  }
}
