package howdah.dataset.read;

/** The most that an upload may hold, unpacked. */
public record ReadLimits(long bytes, int lineBytes, int columns) {}
