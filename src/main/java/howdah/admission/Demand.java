package howdah.admission;

import howdah.error.HowdahException;

/**
 * The memory that a piece of work asks for.
 *
 * @param extraBytes what it takes beyond the least that work of its kind does
 */
public record Demand(WorkKind kind, long extraBytes) {
  public static Demand of(WorkKind kind) {
    return new Demand(kind, 0);
  }

  public Demand plus(long bytes) {
    return new Demand(kind, extraBytes + bytes);
  }

  long bytes() {
    return kind.baseBytes + extraBytes;
  }

  /** The refusal for work that has waited too long, or cannot wait. */
  public HowdahException busy() {
    return HowdahException.unavailable(
        "Too many " + kind.plural + " are in progress. Try again shortly.", null);
  }
}
