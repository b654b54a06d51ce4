package howdah.format.columnar;

import howdah.engine.value.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of a column's values in some rows, without reading them. */
public final class ValueRange {
  public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true, false);
  public static final ValueRange NULLS = new ValueRange(null, null, true, false, false);

  /** A bound that is null is not known. */
  public final @Nullable Value least;

  public final @Nullable Value greatest;
  public final boolean mayBeNull;
  public final boolean mayHaveValues;

  /** Whether the bounds are of text as its file has it, which need not be in NFC. */
  public final boolean isRawText;

  private ValueRange(
      @Nullable Value least,
      @Nullable Value greatest,
      boolean mayBeNull,
      boolean mayHaveValues,
      boolean isRawText) {
    this.least = least;
    this.greatest = greatest;
    this.mayBeNull = mayBeNull;
    this.mayHaveValues = mayHaveValues;
    this.isRawText = isRawText;
  }

  public static ValueRange of(Value constant) {
    Value copy = copyOf(constant);
    return copy == null ? NULLS : new ValueRange(copy, copy, false, true, false);
  }

  public static ValueRange unbounded(boolean mayBeNull) {
    return new ValueRange(null, null, mayBeNull, true, false);
  }

  /** A bound that has no value in Howdah, such as an infinity, is not known. */
  public static ValueRange between(
      Supplier<Value> least, Supplier<Value> greatest, boolean mayBeNull) {
    return new ValueRange(bound(least), bound(greatest), mayBeNull, true, false);
  }

  public static ValueRange ofText(
      byte[] least, byte[] greatest, boolean mayBeNull, boolean isRawText) {
    return new ValueRange(
        new Value().setText(least, 0, least.length),
        new Value().setText(greatest, 0, greatest.length),
        mayBeNull,
        true,
        isRawText);
  }

  private static @Nullable Value bound(Supplier<Value> value) {
    try {
      return copyOf(value.get());
    } catch (NoValueException e) {
      return null;
    }
  }

  private static @Nullable Value copyOf(Value value) {
    if (value.isNull()) {
      return null;
    }
    Value copy = new Value();
    copy.copy(value);
    return copy;
  }
}
