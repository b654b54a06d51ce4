package howdah.dataset.read.input;

/** The most that an upload may hold, unpacked. */
public record ReadLimits(long bytes, int lineBytes, int columns, ReadingMemory memory) {
  public static final int LONGEST_NAME = 4000;
  public static final int LONGEST_HEADER = 200_000;
}
