package howdah.run;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.storage.StoredRows;
import howdah.task.worker.Worker;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Chooses the engine that would finish a job sooner, from the size of its inputs. */
@Singleton
public class EngineChooser {
  private final Settings.Local local;

  EngineChooser(Settings settings) {
    local = settings.local();
  }

  private boolean hasLocal() {
    return local.workers() > 0;
  }

  /**
   * The most bytes that {@code auto} keeps local: what a worker processes in the time that YARN
   * takes to start an application and a round of containers, or less if the settings say so.
   */
  long mostKeptLocal() {
    long soonerHere = 2 * Sizing.START_UP_BYTES * Worker.THREADS;
    return Math.min(
        soonerHere, Math.min(local.autoInput().asLongValue(), local.maxInput().asLongValue()));
  }

  /** Refuses an engine that the administrator has turned off. */
  public void check(EngineName requested) {
    if (requested == EngineName.LOCAL && !hasLocal()) {
      throw HowdahException.invalid(
          "engine", "the local engine is turned off here. Use auto or yarn.");
    }
  }

  /** Empty if the choice depends on how much of a large table the job can skip. */
  public Optional<EngineName> choose(EngineName requested, List<StoredRows> inputs) {
    long bytes = inputs.stream().mapToLong(StoredRows::logicalBytes).sum();
    boolean maySkip =
        inputs.stream()
            .anyMatch(
                table ->
                    requested == EngineName.AUTO ? table.hasColumnarFiles() : table.readsInPlace());
    boolean open = requested != EngineName.YARN && bytes > mostKeptLocal() && maySkip;
    return open ? Optional.empty() : Optional.of(choose(requested, bytes));
  }

  public EngineName choose(EngineName requested, long bytes) {
    if (requested == EngineName.LOCAL && bytes > local.maxInput().asLongValue()) {
      throw HowdahException.overLimit(
          "engine",
          "the input is over the limit of "
              + Messages.size(local.maxInput().asLongValue())
              + " for the local engine. Use auto or yarn.");
    }
    boolean small = requested == EngineName.AUTO && bytes <= mostKeptLocal();
    return hasLocal() && (small || requested == EngineName.LOCAL)
        ? EngineName.LOCAL
        : EngineName.YARN;
  }
}
