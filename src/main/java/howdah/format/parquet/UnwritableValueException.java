package howdah.format.parquet;

import howdah.engine.value.Value;
import org.apache.commons.lang3.StringUtils;

/** A result has a value that Parquet's readers cannot hold. The message names it. */
public final class UnwritableValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final int LONGEST_SHOWN = 120;

  public UnwritableValueException(String column, String problem) {
    super(
        ("Column '" + column + "' cannot be written as Parquet: " + problem + ".")
            .replaceAll("\\R", " "));
  }

  public static String show(Value value) {
    return value.isNull() ? "null" : StringUtils.abbreviate(value.text(), LONGEST_SHOWN);
  }
}
