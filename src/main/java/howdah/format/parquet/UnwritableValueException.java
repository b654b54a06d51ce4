package howdah.format.parquet;

import howdah.engine.value.Value;
import org.apache.commons.lang3.StringUtils;

/** A result has a value that its published files or folders cannot hold. The message names it. */
public final class UnwritableValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final int LONGEST_SHOWN = 120;

  public UnwritableValueException(String column, String problem) {
    this(column, "be written as Parquet", problem);
  }

  private UnwritableValueException(String column, String purpose, String problem) {
    super(
        ("Column '" + column + "' cannot " + purpose + ": " + problem + ".")
            .replaceAll("\\R", " "));
  }

  /** For a value that no partition's folder can be named for. */
  public static UnwritableValueException inFolder(String column, Value value) {
    return new UnwritableValueException(
        column,
        "name a folder",
        "'"
            + show(value)
            + "' is empty, has spaces around it, is Hive's word for null, or is too long for HDFS. Change such values in the job, as with nullif(trim(…), '')");
  }

  public static String show(Value value) {
    return value.isNull() ? "null" : StringUtils.abbreviate(value.text(), LONGEST_SHOWN);
  }
}
