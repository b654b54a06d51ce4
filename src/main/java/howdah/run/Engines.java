package howdah.run;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.table.Table;
import jakarta.inject.Singleton;
import java.util.List;

/** Chooses a job's engine from the size of its inputs. */
@Singleton
public class Engines {
  private final Settings.Local local;

  Engines(Settings settings) {
    local = settings.local();
  }

  private boolean hasLocal() {
    return local.workers() > 0;
  }

  /** Refuses an engine that the operator has turned off. */
  public void check(Engine requested) {
    if (requested == Engine.LOCAL && !hasLocal()) {
      throw HowdahException.invalid(
          "engine", "the local engine is turned off here. Use auto or yarn.");
    }
  }

  public Engine choose(Engine requested, List<Table> inputs) {
    long bytes = inputs.stream().mapToLong(Table::bytes).sum();
    if (requested == Engine.LOCAL && bytes > local.maxInput().asLongValue()) {
      throw HowdahException.overLimit(
          "engine",
          "the input is over the limit of "
              + Messages.size(local.maxInput().asLongValue())
              + " for the local engine. Use auto or yarn.");
    }
    boolean small = requested == Engine.AUTO && bytes <= local.autoInput().asLongValue();
    return hasLocal() && (small || requested == Engine.LOCAL) ? Engine.LOCAL : Engine.YARN;
  }
}
