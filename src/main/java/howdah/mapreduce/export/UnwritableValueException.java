package howdah.mapreduce.export;

/** A result has a value that Parquet's readers cannot hold. The message names it. */
public final class UnwritableValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnwritableValueException(String column, String problem) {
    super("Column '" + column + "' cannot be written as Parquet: " + problem + ", or use CSV.");
  }
}
